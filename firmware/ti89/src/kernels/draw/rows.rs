//! Filling and copying whole rows.

use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::kernels::ink::plane_words;
use crate::kernels::plane::{COLUMNS, DARK, Pair, ROW, unrolled};
use crate::kernels::use_assembly;
use crate::kernels::visible::Rows;
use crate::{Frame, HEIGHT, Shade};

/// The visible words of one row of one plane.
pub type Row = [u16; COLUMNS as usize];
/// A picture without gaps: for each row, the light plane's words and then the dark plane's.
pub type Picture = [[Row; 2]; HEIGHT as usize];

#[inline(never)]
pub fn fill(frame: &mut Frame, rows: Rows, shade: Shade) {
    let [light, dark] = plane_words(shade);
    let first = frame.word_at(0, rows.first());
    // SAFETY: both planes have the rows.
    unsafe {
        fill_plane(first, rows.count(), light);
        fill_plane(first.add(DARK), rows.count(), dark);
    }
}

/// Fills rows of one plane with `word`, which is all ones or all zeros.
///
/// # Safety
/// `row` must start a row that has `rows - 1` more below it.
#[inline(never)]
unsafe fn fill_plane(mut row: *mut u16, rows: u16, word: u16) {
    // SAFETY: either way writes the 20 visible bytes of those rows.
    unsafe {
        if use_assembly() {
            // | a0 | the row | d0 | rows to go | d1-d4, a1 | the 20 bytes |
            return m68k_asm!(
                "ext.l %d1",
                "move.l %d1,%d2",
                "move.l %d1,%d3",
                "move.l %d1,%d4",
                "movea.l %d1,%a1",
                "bra.s .Lany_tens",
                ".Lten_rows:",
                ".irp n,0,1,2,3,4,5,6,7,8,9",
                "movem.l %d1-%d4/%a1,\\n*{row}(%a0)",
                ".endr",
                "lea 10*{row}(%a0),%a0",
                ".Lany_tens:",
                "subi.w #10,%d0",
                "bcc.s .Lten_rows",
                "addi.w #10,%d0",
                "bra.s .Lany_rows",
                ".Lone_row:",
                "movem.l %d1-%d4/%a1,(%a0)",
                "lea {row}(%a0),%a0",
                ".Lany_rows:",
                "dbra %d0,.Lone_row",
                row = const ROW_BYTES,
                inout("a0") row => _,
                inout("d0") rows => _,
                inout("d1") word => _,
                out("d2") _, out("d3") _, out("d4") _, out("a1") _,
            );
        }
        for _ in 0..rows {
            unrolled!(n in [0 1 2 3 4] {
                *row.cast::<Pair>().add(n) = Pair::new(Pair::twice(word));
            });
            row = row.wrapping_add(ROW);
        }
    }
}

/// Copies rows of both planes one by one, moving `step` bytes after each.
///
/// # Safety
/// Each row that it comes to must be a row of a frame in RAM, since `movem` from the archive
/// crashes HW1, and not the one that it is copied to.
#[inline(never)]
pub unsafe fn copy(mut from: *const u16, mut to: *mut u16, rows: u16, step: i16) {
    // SAFETY: either way touches only the 20 visible bytes of those rows.
    unsafe {
        if use_assembly() {
            // | a0 | from | a1 | to | d0 | rows to go | d1 | the step | d2-d6 | a row |
            return m68k_asm!(
                "bra.s .Lany_rows",
                ".Lrow:",
                "movem.l (%a0),%d2-%d6",
                "movem.l %d2-%d6,(%a1)",
                "movem.l {dark}(%a0),%d2-%d6",
                "movem.l %d2-%d6,{dark}(%a1)",
                "adda.w %d1,%a0",
                "adda.w %d1,%a1",
                ".Lany_rows:",
                "dbra %d0,.Lrow",
                dark = const PLANE_BYTES,
                inout("a0") from => _,
                inout("a1") to => _,
                inout("d0") rows => _,
                in("d1") step,
                out("d2") _, out("d3") _, out("d4") _, out("d5") _, out("d6") _,
            );
        }
        for _ in 0..rows {
            to.copy_from_nonoverlapping(from, COLUMNS.into());
            (to.add(DARK)).copy_from_nonoverlapping(from.add(DARK), COLUMNS.into());
            from = from.wrapping_byte_offset(step.into());
            to = to.wrapping_byte_offset(step.into());
        }
    }
}

#[inline(always)]
pub fn save(frame: &Frame, picture: &mut Picture) {
    if use_assembly() {
        // | a0 | the frame's row | a1 | the end of the picture's | d0 | fours of rows to go |
        // SAFETY: reads the visible rows from the last, and fills the picture from its end. a4,
        // which cannot be named as an operand, is put back.
        return unsafe {
            m68k_asm!(
                "move.l %a4,-(%sp)",
                ".Lfour_rows:",
                "lea -4*{row}(%a0),%a0",
                ".irp n,3,2,1,0",
                "movem.l \\n*{row}(%a0),%d1-%d5",
                "movem.l \\n*{row}+{dark}(%a0),%d6-%d7/%a2-%a4",
                "movem.l %d1-%d7/%a2-%a4,-(%a1)",
                ".endr",
                "dbra %d0,.Lfour_rows",
                "movea.l (%sp)+,%a4",
                dark = const PLANE_BYTES,
                row = const ROW_BYTES,
                inout("a0") frame.words.as_ptr().add(HEIGHT as usize * ROW) => _,
                inout("a1") picture.as_mut_ptr_range().end => _,
                inout("d0") HEIGHT / 4 - 1 => _,
                out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _,
                out("d6") _, out("d7") _, out("a2") _, out("a3") _,
            )
        };
    }
    for (y, saved) in (0..HEIGHT).zip(picture) {
        if let Some([light, dark]) = frame.row(y) {
            (saved[0], saved[1]) = (*light, *dark);
        }
    }
}

#[inline(always)]
pub fn restore(frame: &mut Frame, picture: &Picture, rows: Rows) {
    if use_assembly() && rows.is_all() {
        // | a0 | the picture | a1 | the frame's row | d0 | fours of rows | the rest | both rows |
        // SAFETY: reads the picture and writes the visible rows. a4, which cannot be named as an
        // operand, is put back.
        return unsafe {
            m68k_asm!(
                "move.l %a4,-(%sp)",
                ".Lfour_rows:",
                ".irp n,0,1,2,3",
                "movem.l (%a0)+,%d1-%d7/%a2-%a4",
                "movem.l %d1-%d5,\\n*{row}(%a1)",
                "movem.l %d6-%d7/%a2-%a4,\\n*{row}+{dark}(%a1)",
                ".endr",
                "lea 4*{row}(%a1),%a1",
                "dbra %d0,.Lfour_rows",
                "movea.l (%sp)+,%a4",
                dark = const PLANE_BYTES,
                row = const ROW_BYTES,
                inout("a0") picture.as_ptr() => _,
                inout("a1") frame.words.as_mut_ptr() => _,
                inout("d0") HEIGHT / 4 - 1 => _,
                out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _,
                out("d6") _, out("d7") _, out("a2") _, out("a3") _,
            )
        };
    }
    for (y, saved) in rows.range().zip(&picture[rows.first().into()..]) {
        if let Some([light, dark]) = frame.row_mut(y as i16) {
            (*light, *dark) = (saved[0], saved[1]);
        }
    }
}
