//! Compressed images.
//!
//! Cells of 16 pixels come in reading order, frame after frame, as yes-or-no decisions. The first
//! asks whether the cell equals the one above. If not, up to four name each pixel: is it the same as
//! the last one named, or the next after that in the round of transparent, white, light, dark and
//! black, and so on? Each decision has an adaptive chance, chosen by that last pixel and the one
//! above, and a binary rANS coder carries them.

use core::marker::PhantomData;
use core::ops::Range;

use super::blit::step;
use super::{Cell, Sheet, SheetBuf, SpriteBuf, strips_for};
use crate::heap::OutOfMemory;
use crate::{Calculator, Size};

const TRANSPARENT: u16 = 3;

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
fn decode(sheet: &mut Sheet, bytes: &[u8]) {
    let mut chances = [128; 256];
    let mut decoder = Decoder {
        bytes: bytes.as_ptr_range(),
        state: 0,
        before: TRANSPARENT,
        chances: &mut chances,
    };
    for index in 0..sheet.len() {
        let sprite = sheet.frame_mut(index);
        let (strips, height) = (strips_for(sprite.width), sprite.height);
        let mut row = sprite.cells.as_mut_ptr();
        // The top row is read before it is written, so all above it is transparent.
        let mut above = 0;
        for _ in 0..height {
            let mut cell = row;
            for _ in 0..strips {
                // SAFETY: both cells are inside.
                unsafe { *cell = decoder.cell(*cell.offset(above)) };
                cell = step(cell, height).cast_mut();
            }
            (row, above) = (row.wrapping_add(1), -1);
        }
    }
}

struct Decoder<'a> {
    bytes: Range<*const u8>,
    state: u32,
    /// The last pixel named: `TRANSPARENT`, or 4 plus its level.
    before: u16,
    /// In 256ths, the chance that each decision is yes.
    chances: &'a mut [u8; 256],
}

impl Decoder<'_> {
    #[inline(always)]
    fn cell(&mut self, mut cell: Cell) -> Cell {
        if self.decide(0) {
            return cell;
        }
        for _ in 0..16 {
            let above = cell.mask >> 15 << 2 | cell.dark >> 15 << 1 | cell.light >> 15;
            let mut decision = ((self.before << 3 | above) << 2) as u8;
            while !self.decide(decision) {
                self.before = if self.before == 7 { TRANSPARENT } else { self.before + 1 };
                decision = decision.wrapping_add(1);
                if decision & 3 == 0 {
                    break;
                }
            }
            let bits = if self.before == TRANSPARENT { 0 } else { self.before };
            cell.mask = cell.mask << 1 | bits >> 2;
            cell.dark = cell.dark << 1 | bits >> 1 & 1;
            cell.light = cell.light << 1 | bits & 1;
        }
        cell
    }

    fn decide(&mut self, decision: u8) -> bool {
        while self.state < 0x1000 {
            let mut byte = 1;
            if self.bytes.start != self.bytes.end {
                byte = unsafe { *self.bytes.start };
                self.bytes.start = self.bytes.start.wrapping_add(1);
            }
            self.state = self.state << 8 | u32::from(byte);
        }
        let stored = &mut self.chances[usize::from(decision)];
        let chance = *stored;
        let (high, low) = ((self.state >> 8) as u16, self.state as u8);
        let share = crate::math::mul_unsigned(high, chance.into());
        if low < chance {
            self.state = share + u32::from(low);
            *stored += (!chance + 4) >> 3;
        } else {
            self.state -= share + u32::from(chance);
            *stored -= (chance + 3) >> 3;
        }
        low < chance
    }
}
