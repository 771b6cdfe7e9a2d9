//! The words of a row, and rectangles of a pattern.

use crate::Frame;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::kernels::plane::{DARK, ROW, column_offset, mask_from, mask_through};
use crate::kernels::use_assembly;
use crate::kernels::visible::{Columns, Rows};

/// The words that some columns of a row take.
#[derive(Clone, Copy)]
pub struct Span {
    first: *mut u16,
    /// Bytes from the first word to the last.
    between: i16,
    /// The columns from the first on in its word, and those up to the last in its word.
    left: u16,
    right: u16,
}

impl Span {
    /// The columns `left..=right` of the row that starts at `row`.
    #[inline(always)]
    pub fn new(row: *mut u16, left: u16, right: u16) -> Self {
        Self {
            first: row.wrapping_byte_offset(column_offset(left).into()),
            between: column_offset(right) - column_offset(left),
            left: mask_from(left),
            right: mask_through(right),
        }
    }

    #[inline(always)]
    pub fn of(frame: &mut Frame, columns: Columns, y: u16) -> Self {
        Self {
            first: frame.word_at(columns.first(), y),
            ..Self::new(core::ptr::null_mut(), columns.first(), columns.last())
        }
    }

    /// The plain body of the kernels that fill: gives its pixels those of a word for each plane.
    ///
    /// # Safety
    /// It must be on screen.
    #[inline(always)]
    pub unsafe fn fill(self, [light, dark]: [u16; 2]) {
        let (mut word, last) = (
            self.first,
            self.first.wrapping_byte_offset(self.between.into()),
        );
        // SAFETY: the words from the first to the last are in both planes.
        unsafe {
            let edge = |word: *mut u16, mask: u16| {
                *word ^= (*word ^ light) & mask;
                *word.add(DARK) ^= (*word.add(DARK) ^ dark) & mask;
            };
            let mut mask = self.right;
            if word == last {
                mask &= self.left;
            } else {
                edge(word, self.left);
                word = word.add(1);
                while word != last {
                    (*word, *word.add(DARK)) = (light, dark);
                    word = word.add(1);
                }
            }
            edge(word, mask);
        }
    }

    #[inline(always)]
    pub fn next_row(&mut self) {
        self.first = self.first.wrapping_add(ROW);
    }
}

/// Fills a rectangle with a pattern for each plane: four rows, a byte each from the low end.
#[inline(always)]
pub fn pattern(frame: &mut Frame, columns: Columns, rows: Rows, mut squares: (u32, u32)) {
    let left = columns.first();
    // As `Span::of`, without its table.
    let mut span = Span {
        first: frame.word_at(left, rows.first()),
        between: column_offset(left % 16 + columns.count() - 1),
        left: 0xffff >> (left % 16),
        right: !(0x7fff >> (columns.last() % 16)),
    };
    // SAFETY: either way paints from the span's first word to its last, in rows that are on screen.
    unsafe {
        if use_assembly() {
            let (left, skipped) = match span.between {
                0 => (span.left & span.right, 0),
                between => (span.left, -12 - 2 * between),
            };
            // | a0, a1 | the planes' words     | d0, d1 | the planes' patterns for this row |
            // | a2     | the first whole store | d6, d7 | those for the next row            |
            // | a3     | bytes to the next row | d2, d3 | the left and right masks          |
            // | d4     | rows after this       | d5     | scratch                           |
            return m68k_asm!(
                // Makes words of a square's rows: 0 and 2 in `now`, and 1 and 3 in `next`.
                ".macro spread now, next",
                "move.l \\now,\\next",
                "andi.l #0x00ff00ff,\\now",
                "eor.l \\now,\\next",
                "move.l \\now,%d5",
                "lsl.l #8,%d5",
                "or.l %d5,\\now",
                "move.l \\next,%d5",
                "lsr.l #8,%d5",
                "or.l %d5,\\next",
                ".endm",
                ".macro edge pattern, mask, word",
                "move.w (\\word),%d5",
                "eor.w \\pattern,%d5",
                "and.w \\mask,%d5",
                "eor.w %d5,(\\word)+",
                ".endm",
                "lea .Lnext_row(%pc,%d5.w),%a2",
                "lea {dark}(%a0),%a1",
                "spread %d0,%d6",
                "spread %d1,%d7",
                ".Lrow:",
                "edge %d0,%d2,%a0",
                "edge %d1,%d2,%a1",
                "jmp (%a2)",
                ".rept 8",
                "move.w %d0,(%a0)+",
                "move.w %d1,(%a1)+",
                ".endr",
                "edge %d0,%d3,%a0",
                "edge %d1,%d3,%a1",
                ".Lnext_row:",
                "adda.w %a3,%a0",
                "adda.w %a3,%a1",
                "swap %d0",
                "exg %d0,%d6",
                "swap %d1",
                "exg %d1,%d7",
                "dbra %d4,.Lrow",
                ".purgem spread",
                ".purgem edge",
                dark = const PLANE_BYTES,
                inout("a0") span.first => _,
                in("a3") ROW_BYTES as i16 - 2 - span.between,
                inout("d0") squares.0 => _,
                inout("d1") squares.1 => _,
                in("d2") left,
                in("d3") span.right,
                inout("d4") rows.count() - 1 => _,
                inout("d5") skipped => _,
                out("d6") _, out("d7") _, out("a1") _, out("a2") _,
            );
        }
        for _ in rows.range() {
            let (light, dark) = squares;
            let word = |square: u32| u16::from_ne_bytes([square as u8; 2]);
            span.fill([word(light), word(dark)]);
            span.next_row();
            squares = (light.rotate_right(8), dark.rotate_right(8));
        }
    }
}
