//! Compressed images.
//!
//! Pixels come in reading order, frame after frame, each as one of five symbols: the four levels,
//! and 4 for transparent. Up to four yes-or-no decisions name it: is it the same as the pixel
//! before, or the symbol after that one, and so on round the five? Each decision has an adaptive
//! probability, chosen by the pixels before and above, and a binary rANS coder carries them.

use core::marker::PhantomData;

use super::{SheetBuf, SpriteBuf};
use crate::heap::OutOfMemory;
use crate::{Calculator, Point, Shade, Size};

const TRANSPARENT: u8 = 4;

/// A compressed image, as the macros make it when told `compressed`. It unpacks to a `T`.
///
/// ```text
/// static TIGER: Packed<SheetBuf> = include_sheet!("art/tiger.png", frame = (64, 32), compressed);
/// let tiger = TIGER.unpack(&calc)?;
/// ```
#[derive(Debug)]
pub struct Packed<T> {
    size: Size,
    frames: u16,
    bytes: &'static [u8],
    unpacked: PhantomData<fn() -> T>,
}

impl<T> Clone for Packed<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Packed<T> {}

impl<T> Packed<T> {
    /// For the macros. Wrong bytes give wrong pixels, and nothing worse.
    #[doc(hidden)]
    pub const fn new(width: i16, height: i16, frames: u16, bytes: &'static [u8]) -> Self {
        Self {
            size: Size::new(width, height),
            frames,
            bytes,
            unpacked: PhantomData,
        }
    }

    /// The size of the image, or of one frame of a sheet.
    pub const fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    pub(super) fn unpack_frames(&self, calc: &Calculator) -> Result<SheetBuf, OutOfMemory> {
        let mut sheet = SheetBuf::new(calc, self.size, self.frames)?;
        decode(&mut sheet, self.bytes);
        Ok(sheet)
    }
}

impl Packed<SheetBuf> {
    /// Unpacks it into the heap.
    pub fn unpack(&self, calc: &Calculator) -> Result<SheetBuf, OutOfMemory> {
        self.unpack_frames(calc)
    }
}

impl Packed<SpriteBuf> {
    /// Unpacks it into the heap.
    pub fn unpack(&self, calc: &Calculator) -> Result<SpriteBuf, OutOfMemory> {
        self.unpack_frames(calc).map(SpriteBuf)
    }
}

#[inline(never)]
fn decode(sheet: &mut super::Sheet, bytes: &[u8]) {
    let mut decoder = Decoder {
        bytes: bytes.iter(),
        state: 0,
        before: 0,
        chances: [0; 256],
        above: [0; 256],
    };
    for index in 0..sheet.len() {
        sheet.frame_mut(index).paint(&mut |at| decoder.pixel(at));
    }
}

#[repr(C)]
struct Decoder<'a> {
    bytes: core::slice::Iter<'a, u8>,
    state: u32,
    before: u8,
    /// In 256ths and less 128, the chance that a decision is yes.
    chances: [u8; 256],
    /// The latest symbol in each column. Columns that are 256 apart share one.
    above: [u8; 256],
}

impl Decoder<'_> {
    #[inline(always)]
    fn pixel(&mut self, at: Point) -> Option<Shade> {
        let above = &mut self.above[usize::from(at.x as u8)];
        let mut symbol = self.before;
        let mut decision = (symbol << 3 | *above) << 2;
        loop {
            while self.state < 0x1000 {
                let byte = self.bytes.next().copied().unwrap_or(1);
                self.state = self.state << 8 | u32::from(byte);
            }
            let stored = &mut self.chances[usize::from(decision)];
            let chance = *stored ^ 128;
            let (high, low) = ((self.state >> 8) as u16, self.state as u8);
            let share = crate::math::mul_unsigned(high, chance.into());
            if low < chance {
                self.state = share + u32::from(low);
                *stored = stored.wrapping_add((!chance + 4) >> 3);
                break;
            }
            self.state -= share + u32::from(chance);
            *stored = stored.wrapping_sub((chance + 3) >> 3);
            symbol = if symbol == TRANSPARENT { 0 } else { symbol + 1 };
            decision += 1;
            if decision & 3 == 0 {
                break;
            }
        }
        (self.before, *above) = (symbol, symbol);
        (symbol != TRANSPARENT).then_some(Shade::from_level(symbol))
    }
}
