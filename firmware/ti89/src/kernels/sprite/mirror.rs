//! Mirroring a strip.

use super::cell::{Cell, LongCell, step};
use crate::kernels::use_assembly;

static REVERSED: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    table
};

/// Writes cells left for right. If `is_solid`, all their masks are full.
///
/// # Safety
/// Both must have `rows` cells, and none in common.
#[inline(always)]
pub unsafe fn reverse(from: *const Cell, to: *mut Cell, rows: u16, is_solid: bool) {
    if use_assembly() {
        // A full mask is its own mirror image, so solid rows go by eights with theirs just copied.
        let (eights, singles) = if is_solid {
            (rows / 8, rows % 8)
        } else {
            (0, rows)
        };
        // SAFETY: the eights and the singles add up to `rows`, and a byte indexes the table.
        return unsafe {
            m68k_asm!(
                ".macro reverse words",
                r".rept \words",
                "move.b ({from})+,{high}",
                "move.b ({from})+,{low}",
                "move.b ({table},{low}.w),({to})+",
                "move.b ({table},{high}.w),({to})+",
                ".endr",
                ".endm",
                "bra.w .Lany_eights",
                ".Leight:",
                ".rept 8",
                "reverse 2",
                "move.w ({from})+,({to})+",
                ".endr",
                ".Lany_eights:",
                "dbra {eights},.Leight",
                "bra.s .Lany_singles",
                ".Lsingle:",
                "reverse 3",
                ".Lany_singles:",
                "dbra {singles},.Lsingle",
                ".purgem reverse",
                from = inout(reg_addr) from => _,
                to = inout(reg_addr) to => _,
                table = in(reg_addr) &REVERSED,
                eights = inout(reg_data) eights => _,
                singles = inout(reg_data) singles => _,
                high = inout(reg_data) 0_u16 => _,
                low = inout(reg_data) 0_u16 => _,
                options(nostack),
            )
        };
    }
    let reversed =
        |word: u16| u16::from_le_bytes(word.to_be_bytes().map(|byte| REVERSED[usize::from(byte)]));
    for row in 0..usize::from(rows) {
        // SAFETY: `row` stays below the count of cells.
        unsafe { to.add(row).write((*from.add(row)).map(reversed)) };
    }
}

/// Writes cells top for bottom.
///
/// # Safety
/// Both must have `rows` cells. They may be the same ones.
#[inline(never)]
pub unsafe fn upend(from: *const Cell, to: *mut Cell, rows: u16) {
    let (mut top, mut bottom) = (
        from.cast::<LongCell>(),
        step(from, rows as i16).cast::<LongCell>(),
    );
    let (mut new_top, mut new_bottom) = (
        to.cast::<LongCell>(),
        step(to, rows as i16).cast::<LongCell>().cast_mut(),
    );
    while top < bottom {
        // SAFETY: the ends move toward each other, and both cells are read before either is written.
        unsafe {
            (bottom, new_bottom) = (bottom.sub(1), new_bottom.sub(1));
            let (upper, lower) = (
                ((*top).planes, (*top).mask),
                ((*bottom).planes, (*bottom).mask),
            );
            ((*new_top).planes, (*new_top).mask) = lower;
            ((*new_bottom).planes, (*new_bottom).mask) = upper;
            (top, new_top) = (top.add(1), new_top.add(1));
        }
    }
}
