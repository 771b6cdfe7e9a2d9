//! The inner loop of filled rectangles: one loop for each shade and each width in words.

use super::plane::{column_offset, from_column, up_to_column};
use crate::Shade;
use crate::frame::{PLANE_BYTES, ROW_BYTES};

/// The loops of one shade.
#[derive(Clone, Copy)]
pub(super) struct Brush(unsafe extern "C" fn() -> !);

impl Brush {
    #[inline(always)]
    pub(super) fn new(shade: Shade) -> Self {
        Self(for_shade!(shade, LEVEL => loops::<LEVEL>))
    }

    /// Fills the columns `left..=right` of `rows` rows.
    ///
    /// # Safety
    /// `word` must hold the top left pixel, `rows` must not be 0, and all must be on screen.
    #[inline(always)]
    pub(super) unsafe fn fill(self, word: *mut u16, left: u16, right: u16, rows: u16) {
        // SAFETY: the loops touch only those words and these registers.
        unsafe {
            m68k_asm!(
                "jsr (%a2)",
                inout("a0") word => _,
                inout("d0") from_column(left) => _,
                inout("d1") up_to_column(right) => _,
                inout("d2") rows - 1 => _,
                inout("d3") column_offset(right) - column_offset(left) => _,
                inout("a2") self.0 => _,
                out("a1") _, out("d4") _, out("d5") _,
            );
        }
    }
}

/// a0: the first word; d0, d1: the masks of the two ends; d2: rows less one; d3: bytes from the
/// first word to the last.
///
/// Black sets the plane at a0 and white clears the one at a1, each then doing the other plane
/// alike. The grays set a0's and clear a1's, so they share their loops.
#[inline(never)]
unsafe extern "C" fn loops<const LEVEL: u8>() -> ! {
    // SAFETY: see `Brush::fill`.
    unsafe {
        m68k_asm!(
            ".if {level} == 1",
            "lea {dark}(%a0),%a1",
            "jbra {grays}+6",
            ".else",
            "movea.l %a0,%a1",
            "lea {dark}(%a0),%a0",
            ".macro edge size, mask, inverse, step",
            ".if {level}\n or.\\size \\mask,(%a0)\\step\n .else\n and.\\size \\inverse,(%a0)\\step\n .endif",
            ".if {level} == 3\n or.\\size \\mask,(%a1)\\step\n .else\n and.\\size \\inverse,(%a1)\\step\n .endif",
            ".endm",
            ".macro middle size",
            "move.\\size %d5,(%a0)+",
            ".if {level} == 2\n move.\\size %a2,(%a1)+\n .else\n move.\\size %d5,(%a1)+\n .endif",
            ".endm",
            ".macro invert size, mask, inverse",
            ".if {level} != 3\n move.\\size \\mask,\\inverse\n not.\\size \\inverse\n .endif",
            ".endm",
            // The table gives each width's entry.
            "move.w 9f(%pc,%d3.w),%d3",
            "jmp 9f(%pc,%d3.w)",
            "9: .irp words,1,2,3,4,5,6,7,8,9,10",
            ".word 1\\words\\()f-9b",
            ".endr",
            ".irp words,1,2,3,4,5,6,7,8,9,10",
            "1\\words:",
            ".if \\words == 1",
            "and.w %d1,%d0",
            "invert w,%d0,%d3",
            ".elseif \\words == 2",
            "swap %d0",
            "move.w %d1,%d0",
            "invert l,%d0,%d3",
            ".else",
            "invert w,%d0,%d3",
            "invert w,%d1,%d4",
            "moveq #-({level} / 2),%d5",
            ".if {level} == 2\n suba.l %a2,%a2\n .endif",
            ".endif",
            "1:",
            ".if \\words == 1",
            "edge w,%d0,%d3",
            ".elseif \\words == 2",
            "edge l,%d0,%d3",
            ".else",
            "edge w,%d0,%d3,+",
            ".rept \\words / 2 - 1\n middle l\n .endr",
            ".if \\words & 1\n middle w\n .endif",
            "edge w,%d1,%d4",
            ".endif",
            ".irp plane,%a0,%a1",
            ".if \\words > 2\n lea {row}+2-2*\\words(\\plane),\\plane\n .else\n lea {row}(\\plane),\\plane\n .endif",
            ".endr",
            "dbra %d2,1b",
            "rts",
            ".endr",
            ".purgem edge\n .purgem middle\n .purgem invert",
            ".endif",
            level = const LEVEL,
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            grays = sym loops::<2>,
            options(noreturn),
        );
    }
}
