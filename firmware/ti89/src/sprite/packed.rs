//! Compressed images.
//!
//! Cells of 16 pixels come in reading order, frame after frame, as yes-or-no decisions. The first
//! asks whether the cell equals the one above. If not, up to four name each pixel: is it the same as
//! the last one named, or the next after that in the round of transparent, white, light, dark and
//! black, and so on? Each decision has an adaptive chance, chosen by that last pixel and the one
//! above, and a binary rANS coder carries them.

use core::marker::PhantomData;
use core::mem::offset_of;

use super::{Cell, SheetBuf, SpriteBuf, step};
use crate::heap::OutOfMemory;
use crate::{Calculator, Size};

const TRANSPARENT: u32 = 3;

/// A compressed image, as the macros make it when told `compressed`. It unpacks to a `T`.
///
/// ```text
/// static TIGER: Packed<SheetBuf> = include_sheet!("art/tiger.png", frame = (64, 32), compressed);
/// let tiger = TIGER.unpack(&calc)?;
/// ```
#[derive(Debug)]
pub struct Packed<T> {
    /// The width, the height, the number of frames, and then the coder's bytes.
    words: &'static [u16],
    unpacked: PhantomData<fn() -> T>,
}

impl<T> Clone for Packed<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Packed<T> {}

impl<T> Packed<T> {
    /// For the macros. Wrong words give wrong pixels, and nothing worse.
    #[doc(hidden)]
    pub const fn from_words(words: &'static [u16]) -> Self {
        assert!(words.len() >= 3);
        Self {
            words,
            unpacked: PhantomData,
        }
    }

    /// The size of the image, or of one frame of a sheet.
    pub const fn size(&self) -> Size {
        Size::new(self.words[0] as i16, self.words[1] as i16)
    }

    #[inline(always)]
    pub(super) fn unpack_frames(&self, calc: &Calculator) -> Result<SheetBuf, OutOfMemory> {
        unpack(calc, self.words)
    }
}

impl Packed<SheetBuf> {
    /// Unpacks it into the heap.
    #[inline(always)]
    pub fn unpack(&self, calc: &Calculator) -> Result<SheetBuf, OutOfMemory> {
        self.unpack_frames(calc)
    }
}

impl Packed<SpriteBuf> {
    /// Unpacks it into the heap.
    #[inline(always)]
    pub fn unpack(&self, calc: &Calculator) -> Result<SpriteBuf, OutOfMemory> {
        self.unpack_frames(calc).map(SpriteBuf)
    }
}

#[inline(never)]
fn unpack(calc: &Calculator, words: &[u16]) -> Result<SheetBuf, OutOfMemory> {
    // SAFETY: `from_words` has checked the length.
    let [width, height, frames] = unsafe { *words.as_ptr().cast::<[u16; 3]>() };
    let mut sheet = SheetBuf::new(calc, Size::new(width as i16, height as i16), frames)?;
    let mut decoder = Decoder {
        state: 0,
        before: TRANSPARENT,
        next: words.as_ptr().wrapping_add(3),
        end: words.as_ptr_range().end,
        chances: [128; 256],
    };
    for index in 0..frames {
        let sprite = sheet.frame_mut(index);
        // The top row is read before it is written, so all above it is transparent.
        let mut row = sprite.cells.as_mut_ptr();
        let mut above = row;
        let end = step(row, sprite.height).cast_mut();
        while row != end {
            // SAFETY: both rows are inside.
            unsafe { decoder.row(row, above, sprite.width, sprite.height) };
            (above, row) = (row, row.wrapping_add(1));
        }
    }
    Ok(sheet)
}

#[repr(C)]
struct Decoder {
    state: u32,
    /// The last pixel named: `TRANSPARENT`, or 4 plus its level.
    before: u32,
    next: *const u16,
    end: *const u16,
    /// In 256ths, the chance that each decision is yes.
    chances: [u8; 256],
}

impl Decoder {
    /// # Safety
    /// Both must start a row of a sprite of that size.
    #[inline(always)]
    unsafe fn row(
        &mut self,
        mut cell: *mut Cell,
        mut above: *const Cell,
        mut width: i16,
        height: i16,
    ) {
        while width > 0 {
            // SAFETY: promised by the caller.
            unsafe { self.cell(cell, above) };
            (cell, above) = (step(cell, height).cast_mut(), step(above, height));
            width -= 16;
        }
    }

    #[inline(always)]
    unsafe fn cell(&mut self, cell: *mut Cell, above: *const Cell) {
        // SAFETY: promised by the caller.
        unsafe {
            m68k_asm!(
                "jbsr {decode_cell}",
                decode_cell = sym decode_cell,
                in("a0") cell,
                in("a1") above,
                in("a2") self,
            )
        }
    }
}

/// Writes the next cell of the [`Decoder`] at `a2` to `a0`, given the one above at `a1`. It changes
/// no register. In Rust, unpacking measured twice as slow.
#[inline(never)]
unsafe extern "C" fn decode_cell() {
    // SAFETY: it reads no byte past the end, and a decision's number is below 256.
    unsafe {
        m68k_asm!(
            // d0 to d2 are the cell, d3 the state, d4 the last pixel, d5 the decision, d6 the
            // share of the state that means yes, and d7 the chance of that.
            "movem.l %d0-%d7/%a3-%a4,-(%sp)",
            "movem.w (%a1),%d0-%d2; movem.l (%a2),%d3-%d4/%a3-%a4",
                // The pixel above is shifted out of the three words as the new one goes in. The
                // count is above the decision's number, which is 0 for the cell as a whole.
                "moveq #0,%d5; bra.s 2f",
                // Refill the state. Past the end, pretend that there are ones.
                "1: lsl.l #8,%d3; addq.b #1,%d3",
                "cmpa.l %a4,%a3; beq.s 2f",
                "move.b (%a3)+,%d3; bra.s 2f",
                // The answer is no: guess the next shade, unless only one is left.
                "3: sub.l %d6,%d3; sub.l %d7,%d3",
                "addq.b #3,%d7; lsr.b #3,%d7; sub.b %d7,{chances}(%a2,%d5.w)",
                "tst.w %d5; beq.s 6f",
                "addq.w #1,%d4; btst #3,%d4; beq.s 4f; moveq #{transparent},%d4",
                "4: addq.w #1,%d5; moveq #3,%d6; and.w %d5,%d6; bne.s 2f",
                // The pixel is known.
                "5: move.w %d4,%d6; subq.w #4,%d6; bcs.s 7f",
                "addq.w #1,%d2",
                "lsr.w #1,%d6; bcc.s 8f; addq.w #1,%d0",
                "8: add.w %d6,%d1",
                "7: add.l #0x10000000,%d5; bcs.s 9f",
                // Start a pixel.
                "6: move.w %d4,%d5",
                "add.w %d2,%d2; addx.w %d5,%d5",
                "add.w %d1,%d1; addx.w %d5,%d5",
                "add.w %d0,%d0; addx.w %d5,%d5",
                "add.w %d5,%d5; add.w %d5,%d5",
                // Decide.
                "2: move.l %d3,%d6; lsr.l #8,%d6; cmp.w #16,%d6; bcs.s 1b",
                "moveq #0,%d7; move.b {chances}(%a2,%d5.w),%d7",
                "mulu.w %d7,%d6",
                "cmp.b %d7,%d3; bcc.s 3b",
                "and.l #255,%d3; add.l %d6,%d3",
                "not.b %d7; addq.b #4,%d7; lsr.b #3,%d7",
                "add.b %d7,{chances}(%a2,%d5.w)",
                "tst.w %d5; bne.s 5b",
                "9:",
            "movem.w %d0-%d2,(%a0); movem.l %d3-%d4/%a3,(%a2)",
            "movem.l (%sp)+,%d0-%d7/%a3-%a4",
            "rts",
            chances = const offset_of!(Decoder, chances),
            transparent = const TRANSPARENT,
            options(noreturn),
        )
    }
}
