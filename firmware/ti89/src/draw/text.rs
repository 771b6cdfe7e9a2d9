//! Text in the built-in font.

use core::mem::offset_of;

use super::digits::{Digits, Integer};
use super::font::{self, CELL_HEIGHT, CELL_WIDTH, FONT, Font};
use super::plane::{Pair, clip_small};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

/// Rows from one line of text to the next. Capitals take the first six, and descenders one more.
pub const LINE_HEIGHT: i16 = 8;

/// How far [`Frame::draw_text`] moves along the widest line of `text`, with the blank column after
/// its last character.
///
/// ```
/// assert_eq!(ti89::draw::text_width("1234"), 20);
/// assert_eq!(ti89::draw::text_width("Hi\n1"), 7);
/// ```
pub fn text_width(text: &str) -> i16 {
    let (mut widest, mut width) = (0, 0_i16);
    for byte in text.bytes() {
        if byte == b'\n' {
            width = 0;
        } else if let Some(character) = font::character(byte) {
            width = width.saturating_add(font::advance(character));
            widest = width.max(widest);
        }
    }
    widest
}

impl Frame {
    /// Draws text with its top left corner at `at`, and returns where more would go.
    ///
    /// `\n` starts a new line below `at`. The font has printable ASCII; other characters show as a
    /// box.
    ///
    /// ```no_run
    /// # use ti89::{Frame, Point, Shade};
    /// # let mut frame = Frame::WHITE;
    /// let end = frame.draw_text("Score ", Point::new(2, 2), Shade::Dark);
    /// frame.draw_number(1250, end, Shade::Black);
    /// ```
    #[inline(never)]
    pub fn draw_text(&mut self, text: &str, at: Point, shade: Shade) -> Point {
        let (mut pen, mut rest) = (at, text.as_bytes());
        loop {
            let left;
            (pen.x, left) = self.draw_ascii(rest, pen, shade);
            let Some(&[byte, ref after @ ..]) = rest.get(rest.len() - usize::from(left)..) else {
                return pen;
            };
            rest = after;
            if byte == b'\n' {
                pen = Point::new(at.x, pen.y.wrapping_add(LINE_HEIGHT));
            } else if font::character(byte).is_some() {
                pen.x = self.draw_ascii(&[font::BOX], pen, shade).0;
            }
        }
    }

    /// Draws a number in decimal, like [`draw_text`](Self::draw_text). Each digit takes five
    /// columns.
    #[inline]
    pub fn draw_number(&mut self, number: impl Integer, at: Point, shade: Shade) -> Point {
        self.draw_digits(number.magnitude(), number.is_negative(), at, shade)
    }

    #[inline(never)]
    fn draw_digits(&mut self, magnitude: u32, is_negative: bool, at: Point, shade: Shade) -> Point {
        let mut digits = Digits::EMPTY;
        digits.write(magnitude, is_negative, 1);
        Point::new(self.draw_ascii(digits.as_bytes(), at, shade).0, at.y)
    }

    /// Draws `text` up to the first byte that the font lacks, and returns the next column and how
    /// many bytes are left. The best Rust took 880 cycles a character, and this takes 600.
    #[inline(never)]
    fn draw_ascii(&mut self, text: &[u8], at: Point, shade: Shade) -> (i16, u16) {
        const ROWS: u16 = CELL_HEIGHT as u16;
        let (mut top, mut skipped, mut rows) = (at.y as u16, 0, ROWS);
        if top > HEIGHT as u16 - ROWS {
            (top, rows) = clip_small(at.y, ROWS as i16, HEIGHT);
            skipped = top.wrapping_sub(at.y as u16);
        }
        let mut strip = Strip {
            gathered: [0; CELL_HEIGHT],
            skipped_bytes: skipped.wrapping_mul(2),
            rows,
            first_row: self.word_at(0, top),
        };
        let (mut x, mut left) = (at.x, text.len() as u16);
        // SAFETY: reads the text, of which memory cannot hold 65,536 bytes, and paints only the
        // strip's rows in words that are on screen.
        unsafe {
            m68k_asm!(
                // Adds the columns d2 of the shape d1 to the rows at a2, two rows at a time.
                ".macro gather",
                ".rept 2",
                "move.l %d1,%d0", "and.l %d2,%d0", "or.l %d0,(%a2)+", "rol.l #{cell},%d1",
                ".endr",
                "move.l %d1,%d0", "and.l %d2,%d0", "or.l %d0,(%a2)+",
                ".endm",
                // d6 is the first column of the strip, and d3 the pen's column within it.
                "moveq #15,%d3",
                "and.w %d6,%d3",
                "sub.w %d3,%d6",
                "bra 4f",
                // Each shade has a loop, 20 bytes from the last, that paints the strip.
                "82: .irp level,0,1,2,3",
                "83: move.w (%a2)+,%d0",
                paint_asm!(level "\\level", "%d0", "{dark}(%a1)", "(%a1)", "{dark}(%a1)"),
                "lea {row}(%a1),%a1",
                ".if \\level == 3\n nop\n .endif",
                "dbra %d7,83b",
                "bra.s 80f",
                ".endr",
                // Paints the strip and empties it.
                "8: cmpi.w #{width},%d6",
                "bcc.s 81f",
                "move.w %d6,%d0",
                "lsr.w #3,%d0",
                "movea.l {first_row}(%a3),%a1",
                "adda.w %d0,%a1",
                "movea.l %a3,%a2",
                "adda.w {skipped}(%a3),%a2",
                "swap %d7",
                "move.w {rows}(%a3),%d7",
                "jmp 82b+14(%pc,%d5.w)",
                "80: swap %d7",
                "81: movea.l %a3,%a2",
                "moveq #0,%d0",
                ".rept 3\n move.l %d0,(%a2)+\n .endr",
                "move.w %d0,(%a2)",
                "rts",
                "7: gather",
                "rts",
                "0: addq.l #2,%a2",
                "subi.b #{descends},%d4",
                "bra.s 2f",
                // The character reaches the strip's end. What sticks out starts the next strip.
                "3: move.l %d2,%d4",
                "andi.l #0x00ff00ff,%d2",
                "pea (%a2)",
                "bsr.s 7b",
                "bsr.s 8b",
                "movea.l (%sp)+,%a2",
                "addi.w #16,%d6",
                "subi.w #16,%d3",
                "eor.l %d4,%d2",
                "beq.s 4f",
                "rol.l #16-2*{cell},%d1",
                "bsr.s 7b",
                "4: lea {font},%a1",
                "move.l #{cells},%d2",
                "ror.l %d3,%d2",
                "bra.s 5f",
                "1: moveq #0,%d0",
                "move.b (%a0)+,%d0",
                "cmpi.b #32,%d0",
                "blt.s 6f",
                "movea.l %a3,%a2",
                "move.b -32(%a1,%d0.w),%d4",
                "bmi.s 0b",
                "2: add.w %d0,%d0",
                "add.w %d0,%d0",
                "move.l {shapes}-4*32(%a1,%d0.w),%d1",
                "ror.l %d3,%d1",
                "add.b %d4,%d3",
                "cmpi.w #16,%d3",
                "bcc.s 3b",
                "gather",
                "ror.l %d4,%d2",
                "5: dbra %d7,1b",
                "6: addq.w #1,%d7",
                "bsr 8b",
                "add.w %d3,%d6",
                ".purgem gather",
                font = sym FONT,
                shapes = const offset_of!(Font, shapes),
                descends = const font::DESCENDS,
                cell = const CELL_WIDTH,
                cells = const Pair::twice(!(u16::MAX >> CELL_WIDTH)),
                first_row = const offset_of!(Strip, first_row),
                skipped = const offset_of!(Strip, skipped_bytes),
                rows = const offset_of!(Strip, rows),
                width = const WIDTH,
                row = const ROW_BYTES,
                dark = const PLANE_BYTES,
                inout("a0") text.as_ptr() => _,
                in("a3") &mut strip,
                in("d5") shade as u16 * 20,
                inout("d6") x,
                inout("d7") left,
                out("a1") _, out("a2") _,
                out("d0") _, out("d1") _, out("d2") _, out("d3") _, out("d4") _,
            );
        }
        (x, left)
    }
}

/// Sixteen columns of a line of text. Characters gather here, so that each word of the frame is
/// painted once.
#[repr(C)]
struct Strip {
    gathered: [u16; CELL_HEIGHT],
    /// Twice the number of rows that are above the screen.
    skipped_bytes: u16,
    /// The rows that show, and the start of the first in the frame.
    rows: u16,
    first_row: *mut u16,
}
