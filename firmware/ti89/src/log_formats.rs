//! `defmt::Format` for the public types whose fields would say little, or far too much.

use defmt::{Format, Formatter, write};

use crate::draw::{
    Backdrop, Background, BackgroundBuf, Layer, LayerBuf, Snapshot, StatusBar, TileMap,
    TileScroller, TileSet, TileSetBuf,
};
use crate::field::{Blob, Field};
use crate::heap::{Allocator, Buffer};
use crate::map::{Map, MapView, Objects, TileLayer};
use crate::math::{Fixed, Fixed32};
use crate::sprite::{
    Hitmask, Packed, Preshifted, Sheet, SheetBuf, Sprite, SpriteBuf, SpriteStore, Unpacked,
};
use crate::test::Stepper;
use crate::{Calculator, Digits, Display, Frame, Picture, Step};

impl<const BITS: u8> Format for Fixed<BITS> {
    fn format(&self, f: Formatter) {
        // As a fraction, since a float would bring in its library.
        write!(f, "{=i16}/{=u32}", self.to_bits(), 1 << BITS);
    }
}

impl<const BITS: u8> Format for Fixed32<BITS> {
    fn format(&self, f: Formatter) {
        write!(f, "{=i32}/{=u32}", self.to_bits(), 1 << BITS);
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

/// Types that hold pixels show only their name, and their size if they have one.
macro_rules! summarised {
    ($($type:ty $(where $generic:ident)? => $text:literal $(.$size:ident())?,)*) => {$(
        impl$(<$generic>)? Format for $type {
            fn format(&self, f: Formatter) {
                write!(f, $text $(, self.$size())?);
            }
        }
    )*};
}

summarised! {
    Backdrop => "Backdrop",
    SpriteStore<'_> => "SpriteStore {{ free_bytes: {} }}".free_bytes(),
    StatusBar<T> where T => "StatusBar",
    Unpacked<T> where T => "Unpacked",
    Background<'_> => "Background {{ size: {} }}".size(),
    Blob => "Blob {{ size: {} }}".size(),
    Hitmask => "Hitmask {{ size: {} }}".size(),
    Layer<'_> => "Layer {{ size: {} }}".size(),
    Preshifted => "Preshifted {{ size: {} }}".size(),
    Sprite => "Sprite {{ size: {} }}".size(),
    Allocator => "Allocator",
    BackgroundBuf => "BackgroundBuf",
    Display => "Display",
    Field => "Field",
    Frame => "Frame",
    LayerBuf => "LayerBuf",
    Map => "Map",
    MapView<'_> => "MapView",
    Objects => "Objects",
    Packed<T> where T => "Packed",
    Snapshot => "Snapshot",
    Stepper<S> where S => "Stepper",
    TileLayer<'_, C> where C => "TileLayer",
    TileMap<'_, C> where C => "TileMap",
    TileScroller<'_, C> where C => "TileScroller",
    TileSet<'_> => "TileSet",
    TileSetBuf => "TileSetBuf",
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_log_statement_runs_on_a_pc() {
        let mut points = [crate::Point::ZERO].into_iter();
        defmt::println!("{}", points.next());
        assert_eq!(points.next(), None);
    }
}
