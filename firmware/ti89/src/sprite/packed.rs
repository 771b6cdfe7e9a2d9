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
    /// The next cell, given the one above. In Rust this measured 2.3 times as slow.
    #[inline(always)]
    fn cell(&mut self, mut cell: Cell) -> Cell {
        // SAFETY: it reads no byte past the end, and a decision's number is below 256.
        unsafe {
            m68k_asm!(
                // The pixel above is shifted out of the three words as the new one goes in. The
                // count is above the decision's number, which is 0 for the cell as a whole.
                "moveq #0,{decision}; bra.s 2f",
                // Refill the state. Past the end, pretend that there are ones.
                "1: lsl.l #8,{state}; addq.b #1,{state}",
                "cmpa.l {end},{bytes}; beq.s 2f",
                "move.b ({bytes})+,{state}; bra.s 2f",
                // The answer is no: guess the next shade, unless only one is left.
                "3: sub.l {share},{state}; sub.l {chance},{state}",
                "addq.b #3,{chance}; lsr.b #3,{chance}; sub.b {chance},({chances},{decision}.w)",
                "tst.w {decision}; beq.s 6f",
                "addq.w #1,{before}; btst #3,{before}; beq.s 4f; moveq #{transparent},{before}",
                "4: addq.w #1,{decision}; moveq #3,{share}; and.w {decision},{share}; bne.s 2f",
                // The pixel is known.
                "5: move.w {before},{share}; subq.w #4,{share}; bcs.s 7f",
                "addq.w #1,{mask}",
                "lsr.w #1,{share}; bcc.s 8f; addq.w #1,{light}",
                "8: add.w {share},{dark}",
                "7: add.l #0x10000000,{decision}; bcs.s 9f",
                // Start a pixel.
                "6: move.w {before},{decision}",
                "add.w {mask},{mask}; addx.w {decision},{decision}",
                "add.w {dark},{dark}; addx.w {decision},{decision}",
                "add.w {light},{light}; addx.w {decision},{decision}",
                "add.w {decision},{decision}; add.w {decision},{decision}",
                // Decide.
                "2: move.l {state},{share}; lsr.l #8,{share}; cmp.w #16,{share}; bcs.s 1b",
                "moveq #0,{chance}; move.b ({chances},{decision}.w),{chance}",
                "mulu.w {chance},{share}",
                "cmp.b {chance},{state}; bcc.s 3b",
                "and.l #255,{state}; add.l {share},{state}",
                "not.b {chance}; addq.b #4,{chance}; lsr.b #3,{chance}",
                "add.b {chance},({chances},{decision}.w)",
                "tst.w {decision}; bne.s 5b",
                "9:",
                light = inout(reg_data) cell.light,
                dark = inout(reg_data) cell.dark,
                mask = inout(reg_data) cell.mask,
                state = inout(reg_data) self.state,
                before = inout(reg_data) self.before,
                decision = out(reg_data) _,
                share = out(reg_data) _,
                chance = out(reg_data) _,
                bytes = inout(reg_addr) self.bytes.start,
                end = in(reg_addr) self.bytes.end,
                chances = in(reg_addr) self.chances.as_mut_ptr(),
                transparent = const TRANSPARENT,
                options(nostack),
            );
        }
        cell
    }
}
