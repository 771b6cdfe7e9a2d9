//! Rectangles.

use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::kernels::ink::{Ink, Pixels, for_each_ink, paint, plane_words};
use crate::kernels::plane::{DARK, Pair, ROW, column_offset, mask_from, mask_through};
use crate::kernels::use_assembly;
use crate::kernels::visible::{Columns, Rows};
use crate::{Frame, Shade};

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

    /// The plain body of all the kernels here: gives its pixels those of a word for each plane.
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
    fn next_row(&mut self) {
        self.first = self.first.wrapping_add(ROW);
    }
}

/// Paints a rectangle. The shades share all but a few instructions.
#[inline(always)]
pub fn rectangle(frame: &mut Frame, columns: Columns, rows: Rows, shade: Shade) {
    let span = Span::of(frame, columns, rows.first());
    let (first, rows) = (span.first, rows.count());
    // SAFETY: the columns and the rows are on screen.
    unsafe {
        match span.between {
            0 => for_each_ink!(shade, ink => column(first, span.left & span.right, rows, ink)),
            2 => {
                let mask = Pair::new(u32::from(span.left) << 16 | u32::from(span.right));
                for_each_ink!(shade, ink => column(first.cast(), mask, rows, ink))
            }
            _ => wide(span, rows, shade),
        }
    }
}

/// # Safety
/// `rows` rows, at least one, must be on screen from `word` down.
#[inline(always)]
unsafe fn column<T: Pixels>(mut word: *mut T, mask: T, mut rows: u16, ink: impl Ink) {
    loop {
        // SAFETY: this is one of those rows.
        unsafe { paint(word, mask, ink) };
        (word, rows) = (word.wrapping_byte_add(ROW_BYTES), rows - 1);
        if rows == 0 {
            break;
        }
    }
}

/// The size of the loops of [`wide`] for each number of planes to set.
const SHADE_BYTES: i16 = 140;
/// For one to eight whole words: where their loop starts among those, and its first store to run.
static WIDTHS: [(i16, i16); 8] = [
    (0, 0),
    (28, 0),
    (56, 18),
    (98, 18),
    (56, 14),
    (98, 14),
    (56, 10),
    (98, 10),
];

/// # Safety
/// `span` must have three words or more, and be on screen in `rows` rows, at least one.
#[inline(always)]
unsafe fn wide(mut span: Span, rows: u16, shade: Shade) {
    // SAFETY: either way paints from the span's first word to its last, in those rows.
    unsafe {
        if use_assembly() {
            // A plane that is set comes first, so that the two grays are painted alike.
            let (light, dark) = (span.first, span.first.add(DARK));
            let (first, second, fills, loops) = match shade {
                Shade::White => (light, dark, [0, 0], 0),
                Shade::Light => (light, dark, [-1, 0], SHADE_BYTES),
                Shade::Dark => (dark, light, [-1, 0], SHADE_BYTES),
                Shade::Black => (light, dark, [-1, -1_i32], 2 * SHADE_BYTES),
            };
            let (start, stores) = WIDTHS.get_unchecked(span.between as usize / 2 - 2);
            // | a0, a1 | the planes' words     | d0, d1 | the left and right masks |
            // | a2     | the first whole store | d3, d4 | their inverses           |
            // | a3     | bytes to the next row | d5, d6 | the planes' whole words  |
            // | d2     | rows after this       | d3, d4 | at first, `WIDTHS`       |
            return m68k_asm!(
                ".macro edges set, mask, inverse, step",
                ".if \\set>0",
                "or.w \\mask,(%a0)\\step",
                ".else",
                "and.w \\inverse,(%a0)\\step",
                ".endif",
                ".if \\set>1",
                "or.w \\mask,(%a1)\\step",
                ".else",
                "and.w \\inverse,(%a1)\\step",
                ".endif",
                ".endm",
                // Rows with `whole` words between their edges. Over two, a jump may skip pairs.
                ".macro rows set, whole",
                "move.w %d1,%d4",
                "not.w %d4",
                ".Lset\\set\\()_whole\\whole:",
                "edges \\set,%d0,%d3,+",
                ".if \\whole>2",
                "jmp (%a2)",
                ".endif",
                ".rept \\whole/2",
                "move.l %d5,(%a0)+",
                "move.l %d6,(%a1)+",
                ".endr",
                ".if \\whole&1",
                "move.w %d5,(%a0)+",
                "move.w %d6,(%a1)+",
                ".endif",
                "edges \\set,%d1,%d4",
                "adda.w %a3,%a0",
                "adda.w %a3,%a1",
                "dbra %d2,.Lset\\set\\()_whole\\whole",
                "bra.w .Lend",
                ".endm",
                "add.w %d4,%d3",
                "lea .Lloops(%pc,%d3.w),%a2",
                "move.w %d0,%d3",
                "not.w %d3",
                "jmp .Lloops(%pc,%d4.w)",
                ".Lloops:",
                ".irp set,0,1,2",
                ".org .Lloops+{shade_bytes}*\\set",
                ".irp whole,1,2,7,8",
                "rows \\set,\\whole",
                ".endr",
                ".endr",
                ".Lend:",
                ".purgem edges",
                ".purgem rows",
                shade_bytes = const SHADE_BYTES,
                inout("a0") first => _,
                inout("a1") second => _,
                out("a2") _,
                in("a3") ROW_BYTES as i16 - span.between,
                in("d0") span.left,
                in("d1") span.right,
                inout("d2") rows - 1 => _,
                inout("d3") *stores => _,
                inout("d4") loops + start => _,
                in("d5") fills[0],
                in("d6") fills[1],
            );
        }
        for _ in 0..rows {
            span.fill(plane_words(shade));
            span.next_row();
        }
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
