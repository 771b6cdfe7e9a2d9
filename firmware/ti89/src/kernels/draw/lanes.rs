//! The four lanes of a map's cache: painting tiles into them, and showing them. A lane has its left
//! bytes first, on a PC too.

use crate::frame::{ROW_BYTES, WIDTH};
use crate::kernels::plane::{BYTE_ORDER, ROW};
use crate::kernels::use_assembly;

/// Bytes in a line: the screen's, and a word more.
pub const LINE: usize = WIDTH as usize / 8 + 2;
/// Lines in a lane: the screen's, rounded up to whole tiles.
pub const LINES: u16 = 112;
/// Lines are painted so many at a time. Fewer cost more in all, and more would make one picture late.
pub const BATCH: u16 = 4;
/// How far the lines slide.
pub const SLIDE: usize = 16 * LINE;
/// From a byte of a light lane to the same in its dark lane.
pub const LANE: usize = LINES as usize * LINE + SLIDE + 4;
/// From a byte of the first two lanes to the same in the others, where its address is odd if it was even.
pub const ODD: usize = 2 * LANE + 1;

/// Some lines of cells that lie side by side.
pub struct Row {
    /// The tile number of each.
    pub numbers: *const u8,
    /// The tile that each was last painted with.
    pub noted: *mut u8,
    /// The first of those lines, in tile 0.
    pub art: *const u16,
    /// Its place in the first lane, for the first cell.
    pub to: *mut u8,
    pub cells: u16,
    pub lines: u16,
}

/// Paints into every lane the cells that are noted as another tile than they show, or if `is_new`
/// all of them, and notes what it paints. A tile is `WIDTH` bytes across.
///
/// # Safety
/// The row must have one or more cells and whole batches of lines, which its pointers reach in each
/// tile that `shown` has. With a `WIDTH` of 2, `to` must be even.
#[inline(always)]
pub unsafe fn paint_row<const WIDTH: usize>(row: Row, shown: &[u8; 256], is_new: bool) {
    let tile_words = 8 * WIDTH * WIDTH;
    // SAFETY: either way reads and writes only those cells and lines.
    unsafe {
        if use_assembly() {
            // | a0 | numbers | a1 | noted | a2 | shown, or a line of the tile | a3 | its place |
            // | d0 | cells after this | d1 | turns after the first | d2 | is_new | d3 | art |
            // | d4 | the last cell's place | d5 | the tile, or shown | d6 | turns after this, or scratch | d7 | pixels |
            return m68k_asm!(
                ".Lsearch:",
                "moveq #0,%d5",
                ".Lcell:",
                "move.b (%a0)+,%d5",
                "move.b 0(%a2,%d5.w),%d5",
                "move.b (%a1)+,%d6",
                "eor.b %d5,%d6",
                "or.b %d2,%d6",
                "dbne %d0,.Lcell",
                "beq .Lend",
                "move.b %d5,-1(%a1)",
                "move.w %d5,%d6",
                "lsl.w #{tile_shift},%d6",
                "move.l %a2,%d5",
                "movea.l %d3,%a2",
                "adda.w %d6,%a2",
                "movea.l %d4,%a3",
                ".rept {width}",
                "suba.w %d0,%a3",
                ".endr",
                "move.w %d1,%d6",
                ".Lturn:",
                ".set .LBelow,0",
                ".rept {lines_a_turn}",
                ".irp lane,.LBelow,.LBelow+{dark}",
                ".if {width} == 2",
                "move.b (%a2),{odd}+\\lane(%a3)",
                "move.w (%a2)+,%d7",
                "move.w %d7,\\lane(%a3)",
                ".else",
                "move.b (%a2)+,%d7",
                "move.b %d7,\\lane(%a3)",
                ".endif",
                "move.b %d7,{odd}+{width}-1+\\lane(%a3)",
                ".endr",
                ".set .LBelow,.LBelow+{line}",
                ".endr",
                "lea .LBelow(%a3),%a3",
                "dbra %d6,.Lturn",
                "movea.l %d5,%a2",
                "dbra %d0,.Lsearch",
                ".Lend:",
                width = const WIDTH,
                lines_a_turn = const lines_a_turn(WIDTH),
                tile_shift = const 2 + 2 * WIDTH,
                dark = const LANE,
                odd = const ODD,
                line = const LINE,
                inout("a0") row.numbers => _,
                inout("a1") row.noted => _,
                in("a2") shown,
                inout("d0") row.cells - 1 => _,
                in("d1") row.lines / lines_a_turn(WIDTH) - 1,
                in("d2") u16::from(is_new),
                in("d3") row.art,
                in("d4") row.to.add(usize::from(row.cells - 1) * WIDTH),
                out("d5") _, out("d6") _, out("d7") _, out("a3") _,
                options(nostack),
            );
        }
        for cell in 0..usize::from(row.cells) {
            let tile = shown[usize::from(*row.numbers.add(cell))];
            if row.noted.add(cell).replace(tile) == tile && !is_new {
                continue;
            }
            let mut from = row.art.add(usize::from(tile) * tile_words).cast::<u8>();
            for line in 0..usize::from(row.lines) {
                for place in [0, LANE].into_iter().flat_map(|lane| lane..lane + WIDTH) {
                    let to = row.to.add(line * LINE + cell * WIDTH + place);
                    let pixels = *from.map_addr(|address| address ^ BYTE_ORDER);
                    (*to, *to.add(ODD), from) = (pixels, pixels, from.add(1));
                }
            }
        }
    }
}

/// A narrow tile's lines are so short that a loop's own cycles would be a quarter of them.
const fn lines_a_turn(width: usize) -> u16 {
    if width == 1 { BATCH } else { 1 }
}

/// Copies lines of a lane to rows of a plane, `shift` pixels to the left. That is from -3 to 4, and
/// a shift to the right counts from the line's second word.
///
/// # Safety
/// Both must have that many lines, at least one.
#[inline(never)]
pub unsafe fn copy_shifted(from: *const u16, to: *mut u16, lines: u16, shift: i16) {
    // SAFETY: either way reads a line's 22 bytes, and writes a row's 20.
    unsafe {
        if use_assembly() {
            // A loop for each distance: a jump into one loop would cost a twentieth more.
            return match shift {
                ..=-3 => shift_right::<3>(from, to, lines),
                -2 => shift_right::<2>(from, to, lines),
                -1 => shift_right::<1>(from, to, lines),
                0 => copy_in_pairs(from, to, lines),
                1 => shift_left::<1>(from, to, lines),
                2 => shift_left::<2>(from, to, lines),
                3 => shift_left::<3>(from, to, lines),
                4.. => shift_left::<4>(from, to, lines),
            };
        }
        for line in 0..usize::from(lines) {
            let (from, to) = (from.add(line * LINE / 2), to.add(line * ROW));
            for word in 0..LINE / 2 - 1 {
                let [left, right] =
                    [word, word + 1].map(|word| u32::from(u16::from_be(*from.add(word))));
                *to.add(word) = ((left << 16 | right) << (shift & 15) >> 16) as u16;
            }
        }
    }
}

/// With no shift, the loop's own cycles are worth halving: a game that scrolls only up and down has none.
///
/// | a0 | from | a1 | to | d0 | lines, and then pairs of them | d1-d5 | the row |
///
/// # Safety
/// As for [`copy_shifted`].
#[inline(always)]
unsafe fn copy_in_pairs(from: *const u16, to: *mut u16, lines: u16) {
    // SAFETY: it reads and writes 20 bytes a line. For an odd count it starts a line early, and
    // skips that line.
    unsafe {
        m68k_asm!(
            "lsr.w #1,%d0",
            "bcc.s .Lcount",
            "lea -{line}(%a0),%a0",
            "lea -{row}(%a1),%a1",
            "bra.s .Lsecond",
            ".Lpair:",
            "movem.l (%a0),%d1-%d5",
            "movem.l %d1-%d5,(%a1)",
            ".Lsecond:",
            "movem.l {line}(%a0),%d1-%d5",
            "movem.l %d1-%d5,{row}(%a1)",
            "lea 2*{line}(%a0),%a0",
            "lea 2*{row}(%a1),%a1",
            ".Lcount:",
            "dbra %d0,.Lpair",
            line = const LINE,
            row = const ROW_BYTES,
            inout("a0") from => _,
            inout("a1") to => _,
            inout("d0") lines => _,
            out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _,
            options(nostack),
        );
    }
}

/// | a0 | from | a1 | to | d0 | lines after this | d1-d5 | the row | d6 | the word after it |
///
/// # Safety
/// As for [`copy_shifted`].
#[inline(always)]
unsafe fn shift_left<const PIXELS: u8>(from: *const u16, to: *mut u16, lines: u16) {
    // SAFETY: it reads 22 bytes a line and writes 20, for which the caller vouches.
    unsafe {
        m68k_asm!(
            ".Lline:",
            "movem.l (%a0)+,%d1-%d5",
            "move.w (%a0)+,%d6",
            ".rept {pixels}",
            "add.w %d6,%d6",
            ".irp long,%d5,%d4,%d3,%d2,%d1",
            "addx.l \\long,\\long",
            ".endr",
            ".endr",
            "movem.l %d1-%d5,(%a1)",
            "lea {row}(%a1),%a1",
            "dbra %d0,.Lline",
            pixels = const PIXELS,
            row = const ROW_BYTES,
            inout("a0") from => _,
            inout("a1") to => _,
            inout("d0") lines - 1 => _,
            out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _, out("d6") _,
            options(nostack),
        );
    }
}

/// As [`shift_left`], but d6 is the word before the row.
///
/// # Safety
/// As for [`copy_shifted`].
#[inline(always)]
unsafe fn shift_right<const PIXELS: u8>(from: *const u16, to: *mut u16, lines: u16) {
    // SAFETY: it reads 22 bytes a line and writes 20, for which the caller vouches.
    unsafe {
        m68k_asm!(
            ".Lline:",
            "move.w (%a0)+,%d6",
            "movem.l (%a0)+,%d1-%d5",
            ".rept {pixels}",
            "lsr.w #1,%d6",
            ".irp long,%d1,%d2,%d3,%d4,%d5",
            "roxr.l #1,\\long",
            ".endr",
            ".endr",
            "movem.l %d1-%d5,(%a1)",
            "lea {row}(%a1),%a1",
            "dbra %d0,.Lline",
            pixels = const PIXELS,
            row = const ROW_BYTES,
            inout("a0") from => _,
            inout("a1") to => _,
            inout("d0") lines - 1 => _,
            out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _, out("d6") _,
            options(nostack),
        );
    }
}
