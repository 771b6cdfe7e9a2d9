//! Compressed images.
//!
//! Cells of 16 pixels come in reading order, frame after frame, as answers to yes-or-no questions.
//! The first asks whether the cell differs from the one above. If so, up to four name each pixel: is
//! it the same as the last one named, or the next after that in the round of transparent, white,
//! light, dark and black, and so on? That last pixel and the one above choose among copies of each
//! question, and each copy learns which answer to expect.
//!
//! "Above" means before in memory: for the top row that is transparent, unless it is the only row.
//!
//! A range coder carries the answers. It multiplies nothing: the surprising answer has a fixed share
//! of a range that is kept between 0x8000 and 0xffff. A question learns only when a bit is read, so
//! most pixels cost two subtractions.

use core::marker::PhantomData;
use core::mem::{MaybeUninit, offset_of};
use core::ptr;

use super::{Cell, SheetBuf, SpriteBuf};
use crate::heap::OutOfMemory;
use crate::{Calculator, Size};

/// A compressed image, as the macros make it when told `compressed`. It unpacks to a `T`.
///
/// ```text
/// static TIGER: Packed<SheetBuf> = include_sheet!("art/tiger.png", frame = (64, 32), compressed);
/// let tiger = TIGER.unpack(&calc)?;
/// ```
#[derive(Debug)]
pub struct Packed<T> {
    /// The width, the height, the number of frames, and then the coder's words.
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
        assert!(words.len() >= 4);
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

const EVEN_SHARE: u16 = 0x5000;
/// A surprise that has this share of the range becomes the expected answer.
const GREATEST_SHARE: u16 = 0x5800;
const SHARE_STEP: u16 = 0x600;

/// An answer leads to a pixel, or with this to the question at twice its low bits.
const ASK: u16 = 0x8000;
/// With `ASK`, the cell is as the one above.
const REPEAT: u16 = 0x4000;

/// The round of pixels, and on again. Each has its mask, dark and light bits below `ASK`, and the
/// index of its first [`Questions`] at the bottom.
static PIXELS: [u16; 9] = [0, 0x4004, 0x5008, 0x600c, 0x7010, 0, 0x4004, 0x5008, 0x600c];

/// One guess after one kind of pixel, for each value of the three bits above.
#[repr(C)]
struct Questions {
    shares: [u16; 8],
    expected: [u16; 8],
    surprises: [u16; 8],
    _to_a_power_of_two: [u16; 8],
}

/// No pixel has these bits, so the question about the whole cell takes their place.
const WHOLE_CELL: usize = 1;

#[repr(C)]
struct Decoder {
    /// The bits still to read, above a 1.
    bits: u16,
    range: u16,
    /// Where in the range the data lies.
    place: u16,
    /// The offset of a question that follows the last pixel named.
    question: u16,
    next: *const u16,
    end: *const u16,
    /// The bytes in a strip.
    stride: u16,
    /// Four guesses after each of five pixels.
    questions: [Questions; 20],
}

#[inline(never)]
fn unpack(calc: &Calculator, words: &[u16]) -> Result<SheetBuf, OutOfMemory> {
    let mut decoder = MaybeUninit::<Decoder>::uninit();
    let decoder = decoder.as_mut_ptr();
    // SAFETY: `from_words` has checked the length, and each frame has the size that is decoded.
    unsafe {
        let [width, height, frames, first] = &*words.as_ptr().cast::<[u16; 4]>();
        ((*decoder).bits, (*decoder).range) = (0x8000, u16::MAX);
        ((*decoder).place, (*decoder).question) = (*first, 0);
        ((*decoder).next, (*decoder).end) = (words.as_ptr().add(4), words.as_ptr_range().end);
        (*decoder).stride = height.wrapping_mul(size_of::<Cell>() as u16);
        prepare((&raw mut (*decoder).questions).cast());

        let mut sheet = SheetBuf::new(calc, Size::new(*width as i16, *height as i16), *frames)?;
        for index in 0..*frames {
            let sprite = sheet.frame_mut(index);
            let cells = sprite.cells.len();
            let header = ptr::from_mut(sprite).cast::<Cell>();
            if cells != 0 {
                // The header is where the cell above the first would be.
                let size = header.cast::<[u16; 2]>().replace([0; 2]);
                decode_frame(
                    decoder,
                    header.add(1),
                    cells as u16 * size_of::<Cell>() as u16,
                );
                header.cast::<[u16; 2]>().write(size);
            }
        }
        Ok(sheet)
    }
}

/// # Safety
/// There must be room for twenty.
#[inline(always)]
unsafe fn prepare(mut this: *mut Questions) {
    let mut next = ASK;
    for round in PIXELS.array_windows::<5>() {
        let mut guess = round.as_ptr();
        // SAFETY: promised by the caller.
        unsafe {
            for left in (0..4_u16).rev() {
                next += size_of::<Questions>() as u16 / 2;
                let (expected, mut column) = (*guess, this.cast::<u16>());
                guess = guess.add(1);
                for above in 0..8 {
                    *column = EVEN_SHARE;
                    *column.add(8) = expected;
                    *column.add(16) = if left == 0 { *guess } else { next + above };
                    column = column.add(1);
                }
                this = this.add(1);
            }
            (*this.sub(4)).surprises[WHOLE_CELL] += REPEAT;
        }
    }
}

/// Decodes that many bytes of cells, which are transparent so far.
///
/// In Rust, which cannot shift through the carry, this measured 2.2 times as slow.
///
/// # Safety
/// They must be one or more whole strips, after a transparent cell.
#[inline(never)]
unsafe fn decode_frame(decoder: *mut Decoder, cells: *mut Cell, bytes: u16) {
    // SAFETY: it reads no word past the end, and every answer leads to a question.
    unsafe {
        m68k_asm!(
            // d0 to d2 are the cell, d3 the range, d4 the place, d5 the question and d6 its
            // share. d7 counts pixels. a3 is the start of the row.
            "movem.w {range}(%a0),%d3-%d5; movea.l {next}(%a0),%a2",
            "movea.l %a1,%a3; movea.w {stride}(%a0),{strip_end}; adda.l %a1,{strip_end}",
            "0: movem.w -6(%a1),%d0-%d2; moveq #16,%d7",
            "and.w #0x700,%d5; addq.w #2*{whole_cell},%d5; bra.s 6f",
            // A surprise. If it is now the likelier answer, the two change places.
            "1: add.w %d6,%d4; move.w %d6,%d3",
            "lsr.w #2,%d6; add.w %d3,%d6; add.w #{share_step},%d6",
            "cmp.w #{greatest_share},%d6; bcs.s 11f",
            "move.w {expected}(%a0,%d5.w),%d6",
            "move.w {surprises}(%a0,%d5.w),{expected}(%a0,%d5.w)",
            "move.w %d6,{surprises}(%a0,%d5.w)",
            "move.w #{even_share},{shares}(%a0,%d5.w); bra.s 3f",
            "11: move.w %d6,{shares}(%a0,%d5.w)",
            "add.w #{surprises}-{expected},%d5; bra.s 3f",
            // Fetch 16 more bits. Past the end, any will do.
            "12: cmpa.l {end}(%a0),%a2; beq.s 13f; move.w (%a2)+,%d6",
            "13: addx.w %d6,%d6; move.w %d6,(%a0); bra.s 4f",
            // The expected answer has used up a bit.
            "2: lsr.w #2,%d6; sub.w %d6,{shares}(%a0,%d5.w)",
            "3: lsl.w (%a0); beq.s 12b",
            "4: addx.w %d4,%d4; add.w %d3,%d3; bpl.s 3b",
            "bra.s 7f",
            "5: bvc.s 9f",
            // Ask.
            "6: move.w {shares}(%a0,%d5.w),%d6",
            "sub.w %d6,%d4; bcs.s 1b",
            "sub.w %d6,%d3; bpl.s 2b",
            "7: move.w {expected}(%a0,%d5.w),%d5",
            "add.w %d5,%d5; bcs.s 5b",
            // The pixel's bits go into the cell, and push out those above the next one.
            "add.w %d5,%d5",
            ".irp word,%d2,%d1,%d0",
            r"addx.w \word,\word; addx.w %d5,%d5",
            ".endr",
            "add.w %d5,%d5; dbra %d7,6b",
            "9: movem.w %d0-%d2,(%a1)",
            "adda.w {stride}(%a0),%a1; cmpa.l {frame_end},%a1; bcs.w 0b",
            "addq.l #6,%a3; movea.l %a3,%a1; cmpa.l {strip_end},%a1; bcs.w 0b",
            "movem.w %d3-%d5,{range}(%a0); move.l %a2,{next}(%a0)",
            frame_end = in(reg_addr) cells.byte_add(bytes.into()),
            strip_end = out(reg_addr) _,
            range = const offset_of!(Decoder, range),
            next = const offset_of!(Decoder, next),
            end = const offset_of!(Decoder, end),
            stride = const offset_of!(Decoder, stride),
            shares = const offset_of!(Decoder, questions) + offset_of!(Questions, shares),
            expected = const offset_of!(Decoder, questions) + offset_of!(Questions, expected),
            surprises = const offset_of!(Decoder, questions) + offset_of!(Questions, surprises),
            whole_cell = const WHOLE_CELL,
            even_share = const EVEN_SHARE,
            greatest_share = const GREATEST_SHARE,
            share_step = const SHARE_STEP,
            in("a0") decoder,
            inout("a1") cells => _,
            out("a2") _, out("a3") _,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _,
            out("d4") _, out("d5") _, out("d6") _, out("d7") _,
            options(nostack),
        )
    }
}
