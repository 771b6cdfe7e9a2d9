//! `defmt::Format` for the public types whose fields would say little, or far too much.

use defmt::{Format, Formatter, write};

use crate::heap::Buffer;
use crate::math::Fixed;
use crate::sprite::{Sheet, SheetBuf, Sprite, SpriteBuf};
use crate::{Calculator, Digits, Picture, Step};

impl<const BITS: u8> Format for Fixed<BITS> {
    fn format(&self, f: Formatter) {
        // As a fraction, since a float would bring in its library.
        write!(f, "{=i16}/{=u32}", self.to_bits(), 1 << BITS);
    }
}

impl Format for Calculator {
    fn format(&self, f: Formatter) {
        write!(f, "{} {}", self.model(), self.hardware());
    }
}

impl Format for Picture {
    fn format(&self, f: Formatter) {
        write!(
            f,
            "Picture {{ fps: {}, buffer: {} }}",
            self.fps(),
            self.buffer()
        );
    }
}

impl<S> Format for Step<S> {
    fn format(&self, f: Formatter) {
        write!(f, "Step {{ ticks: {}, keys: {} }}", self.ticks(), self.keys);
    }
}

impl Format for Sprite {
    fn format(&self, f: Formatter) {
        write!(f, "Sprite {{ size: {} }}", self.size());
    }
}

impl Format for Sheet {
    fn format(&self, f: Formatter) {
        write!(
            f,
            "Sheet {{ frames: {}, size: {} }}",
            self.len(),
            self.frame(0).size()
        );
    }
}

impl<T: Format + ?Sized> Format for Buffer<T> {
    fn format(&self, f: Formatter) {
        write!(f, "{}", &**self);
    }
}

macro_rules! like_the_target {
    ($($owner:ty),*) => {$(
        impl Format for $owner {
            fn format(&self, f: Formatter) {
                write!(f, "{}", &**self);
            }
        }
    )*};
}

like_the_target!(Digits, SheetBuf, SpriteBuf);

#[cfg(test)]
mod tests {
    #[test]
    fn logging_on_a_pc_does_nothing() {
        defmt::println!("{}", crate::Point::ZERO);
    }
}
