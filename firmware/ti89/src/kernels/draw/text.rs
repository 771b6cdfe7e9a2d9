//! A line of text in a font of up to 5x7.

use core::mem::offset_of;

use crate::Shade;
use crate::frame::ROW_BYTES;
use crate::kernels::ink::{paint, painting_asm};
use crate::kernels::plane::{Pair, ROW};
use crate::kernels::use_assembly;

/// Pixels across the widest character.
pub const CELL_WIDTH: u32 = 5;
/// Rows from the top of a capital to the bottom of a descender.
pub const CELL_HEIGHT: usize = 7;
/// Added to the advance of a character that starts a row down.
pub const DESCENDS: u8 = 0x80;
/// The most characters in a font. They are numbered from the space.
pub const CHARACTERS: usize = 96;

#[repr(C)]
pub struct SmallFont<const COUNT: usize> {
    /// Pixels from a character's left edge to the next one's, and [`DESCENDS`].
    pub advances: [u8; CHARACTERS],
    /// Six rows of five bits: the even ones from the top of the high half, and the odd ones from
    /// the top of the low half.
    pub shapes: [u32; COUNT],
}

/// Where a line of text may be painted.
#[repr(C)]
pub struct Line {
    /// Must be zero. Sixteen columns gather here, so that each word of the frame is painted once.
    pub strip: [u16; CELL_HEIGHT],
    /// Twice the number of the characters' rows that are left out at the top.
    pub skipped_bytes: u16,
    /// The rows that show, which may be none.
    pub rows: u16,
    /// The first word that shows in the first of them, and the columns that show from there on.
    pub first_word: *mut u16,
    pub width: u16,
    pub font: *const SmallFont<0>,
}

impl Line {
    /// Draws `text` from column `x`, counted from the first word, up to any byte that is not
    /// printable ASCII. It returns the next column, and how many bytes are left.
    ///
    /// # Safety
    /// The line's rows and columns must be on screen, and its rows among a character's. The font
    /// must have a shape for each byte.
    #[inline(always)]
    pub unsafe fn draw(&mut self, text: &[u8], mut x: i16, shade: Shade) -> (i16, u16) {
        // The calculator's memory cannot hold 65,536 bytes of text.
        let mut left = text.len() as u16;
        // SAFETY: either way reads the text and the font, and paints only the line's words.
        unsafe {
            if use_assembly() {
                // | a0 | the text          | d7 | bytes to go             | d5 | the shade's loop |
                // | a1 | the font, or a word | d6 | the strip's first column | d1 | the shape       |
                // | a2 | the strip's row   | d3 | the pen's column in it  | d2 | its cell's mask  |
                // | a3 | the line          | d4 | the advance             | d0 | scratch          |
                painting_asm!(
                    // Adds the columns d2 of the shape to the strip, two rows at a time.
                    ".macro gather",
                    ".irp pair,0,1,2",
                    "move.l %d1,%d0",
                    "and.l %d2,%d0",
                    "or.l %d0,(%a2)+",
                    ".if \\pair<2",
                    "rol.l #{cell},%d1",
                    ".endif",
                    ".endr",
                    ".endm",
                    "move.w %d5,%d0",
                    "lsl.w #2,%d5",
                    "add.w %d0,%d5",
                    "lsl.w #2,%d5",
                    "moveq #15,%d3",
                    "and.w %d6,%d3",
                    "sub.w %d3,%d6",
                    "bra .Lstart_strip",
                    ".Lshades:",
                    ".irp known,0,1,2,3",
                    ".org .Lshades+{loop_bytes}*\\known",
                    ".Lrow\\known:",
                    "move.w (%a2)+,%d0",
                    "paint_level \\known,%d0,%d0,{dark}(%a1),(%a1),{dark}(%a1)",
                    "lea {row}(%a1),%a1",
                    ".if \\known==3",
                    "nop",
                    ".endif",
                    "dbra %d7,.Lrow\\known",
                    "bra.s .Lpainted",
                    ".endr",
                    ".Lpaint_strip:",
                    "cmp.w {width}(%a3),%d6",
                    "bcc.s .Lempty_strip",
                    "move.w %d6,%d0",
                    "lsr.w #3,%d0",
                    "movea.l {first_word}(%a3),%a1",
                    "adda.w %d0,%a1",
                    "movea.l %a3,%a2",
                    "adda.w {skipped}(%a3),%a2",
                    "swap %d7",
                    "move.w {rows}(%a3),%d7",
                    // To the loop's `dbra`.
                    "jmp .Lshades+{loop_bytes}-6(%pc,%d5.w)",
                    ".Lpainted:",
                    "swap %d7",
                    ".Lempty_strip:",
                    "movea.l %a3,%a2",
                    "moveq #0,%d0",
                    ".rept 3",
                    "move.l %d0,(%a2)+",
                    ".endr",
                    "move.w %d0,(%a2)",
                    "rts",
                    ".Lgather:",
                    "gather",
                    "rts",
                    ".Ldescends:",
                    "addq.l #2,%a2",
                    "subi.b #{descends},%d4",
                    "bra.s .Lshape",
                    // The character reaches the strip's end. What sticks out starts the next strip.
                    ".Lstrip_full:",
                    "move.l %d2,%d4",
                    "andi.l #0x00ff00ff,%d2",
                    "pea (%a2)",
                    "bsr.s .Lgather",
                    "bsr.s .Lpaint_strip",
                    "movea.l (%sp)+,%a2",
                    "addi.w #16,%d6",
                    "subi.w #16,%d3",
                    "eor.l %d4,%d2",
                    "beq.s .Lstart_strip",
                    "rol.l #16-2*{cell},%d1",
                    "bsr.s .Lgather",
                    ".Lstart_strip:",
                    "movea.l {font}(%a3),%a1",
                    "move.l #{cells},%d2",
                    "ror.l %d3,%d2",
                    "bra.s .Lany_bytes",
                    ".Lcharacter:",
                    "moveq #0,%d0",
                    "move.b (%a0)+,%d0",
                    "cmpi.b #32,%d0",
                    "blt.s .Lend",
                    "movea.l %a3,%a2",
                    "move.b -32(%a1,%d0.w),%d4",
                    "bmi.s .Ldescends",
                    ".Lshape:",
                    "add.w %d0,%d0",
                    "add.w %d0,%d0",
                    "move.l {shapes}-4*32(%a1,%d0.w),%d1",
                    "ror.l %d3,%d1",
                    "add.b %d4,%d3",
                    "cmpi.w #16,%d3",
                    "bcc.s .Lstrip_full",
                    "gather",
                    "ror.l %d4,%d2",
                    ".Lany_bytes:",
                    "dbra %d7,.Lcharacter",
                    ".Lend:",
                    "addq.w #1,%d7",
                    "bsr .Lpaint_strip",
                    "add.w %d3,%d6",
                    ".purgem gather",
                    level = const 0,
                    loop_bytes = const LOOP_BYTES,
                    shapes = const offset_of!(SmallFont<0>, shapes),
                    descends = const DESCENDS,
                    cell = const CELL_WIDTH,
                    cells = const Pair::twice(!(u16::MAX >> CELL_WIDTH)),
                    first_word = const offset_of!(Line, first_word),
                    skipped = const offset_of!(Line, skipped_bytes),
                    rows = const offset_of!(Line, rows),
                    width = const offset_of!(Line, width),
                    font = const offset_of!(Line, font),
                    row = const ROW_BYTES,
                    inout("a0") text.as_ptr() => _,
                    in("a3") self,
                    inout("d5") shade as u16 => _,
                    inout("d6") x,
                    inout("d7") left,
                    out("a1") _, out("a2") _,
                    out("d0") _, out("d1") _, out("d2") _, out("d3") _, out("d4") _,
                );
                return (x, left);
            }
            for &byte in text.iter().take_while(|&&byte| byte as i8 >= b' ' as i8) {
                let shape = (&raw const (*self.font).shapes)
                    .cast::<u32>()
                    .add(usize::from(byte - b' '));
                let rows = rows(*shape, (*self.font).advances[usize::from(byte - b' ')]);
                let rows = &rows[usize::from(self.skipped_bytes / 2)..][..self.rows.into()];
                for (column, shift) in [(x & !15, 0), ((x & !15).wrapping_add(16), 16)] {
                    if (column as u16) < self.width && (shift == 0 || x & 15 > 11) {
                        let mut word = self.first_word.add(column as usize / 16);
                        for &row in rows {
                            let mask = u32::from(row) << 16 >> (x & 15) << shift >> 16;
                            paint(word, mask as u16, shade);
                            word = word.wrapping_add(ROW);
                        }
                    }
                }
                x = x.wrapping_add((*self.font).advance(byte));
                left = left.wrapping_sub(1);
            }
        }
        (x, left)
    }
}

/// The size of the assembly's loop for each shade, by which it multiplies the shade.
const LOOP_BYTES: u16 = 20;

impl<const COUNT: usize> SmallFont<COUNT> {
    /// Pixels from the left edge of a character to the next one's.
    #[inline(always)]
    pub fn advance(&self, character: u8) -> i16 {
        let advance = self.advances.get(usize::from(character.wrapping_sub(32)));
        advance.map_or(0, |advance| (advance & !DESCENDS).into())
    }
}

/// A character's rows, each from the high bit of a word.
fn rows(mut shape: u32, advance: u8) -> [u16; CELL_HEIGHT] {
    let (mut rows, cell) = ([0; CELL_HEIGHT], !(u16::MAX >> CELL_WIDTH));
    for pair in rows[usize::from(advance & DESCENDS != 0)..]
        .as_chunks_mut()
        .0
    {
        *pair = [(shape >> 16) as u16 & cell, shape as u16 & cell];
        shape <<= CELL_WIDTH;
    }
    rows
}
