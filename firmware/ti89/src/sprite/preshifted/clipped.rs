//! Drawing a preshifted sprite that is partly off the screen, a column of words at a time.

use core::mem::offset_of;

use super::{BAND_ROWS, Preshifted, ShapeColumn};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::sprite::Mode;
use crate::{HEIGHT, WIDTH};

/// One column of words in a band, in a shift's list.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Entry {
    /// Bytes from the sprite's first word; negative at the end of a list.
    pub offset: i16,
    pub top: i16,
    /// The top row's first word for this column: its mask if it has one.
    pub words: *const u16,
    /// How many rows there are, less one.
    pub last_row: u8,
    /// Where its loop is in the table at the end of [`draw`], in bytes.
    pub routine: u8,
}

/// For [`Entry::routine`]. OR and XOR have only the two plain shapes, each with loops of its own.
#[inline(always)]
pub(super) fn routine(column: ShapeColumn, mode: Mode) -> u8 {
    4 * match mode {
        Mode::Masked | Mode::Opaque => column.routine,
        Mode::Or => column.routine + 2,
        Mode::Xor => column.routine + 4,
    }
}

/// Draws the sprite at `a0` - 2 on the frame at `a1`, at any x = `d0` and y = `d1`.
///
/// In Rust this measured 1.25 to 1.7 times as slow.
#[inline(never)]
pub(super) unsafe extern "C" fn draw() {
    // SAFETY: only `kernels::start` comes here. Each column is clipped before its loop runs.
    unsafe {
        m68k_asm!(
            // d2 is the offset of the sprite's first word, d3 its top and a3 the frame.
            "moveq #15,%d2; and.w %d0,%d2; add.w %d2,%d2; add.w %d2,%d2",
            "movea.l {columns}-2(%a0,%d2.w),%a2",
            "asr.w #4,%d0; move.w %d0,%d2; add.w %d0,%d2",
            "move.w %d1,%d3; movea.l %a1,%a3; moveq #0,%d4",
            "1: move.w (%a2)+,%d0; bmi.s 3f",
            "2: add.w %d2,%d0; cmp.w #{width},%d0; bcs.s 5f",
            "addq.l #8,%a2; move.w (%a2)+,%d0; bpl.s 2b",
            "3: rts",
            // A column that may cross the top or the bottom. d1 is its top and d4 its last row.
            "4: tst.w %d1; bpl.s 41f",
            "add.w %d1,%d4; bmi.s 42f",
            "muls.w 7f+2(%pc,%d0.w),%d1; suba.w %d1,%a0; moveq #0,%d1; bra.s 6f",
            "41: neg.w %d1; add.w #{height}-1,%d1; bmi.s 42f",
            "cmp.w %d1,%d4; bls.s 43f; move.w %d1,%d4",
            "43: neg.w %d1; add.w #{height}-1,%d1; bra.s 6f",
            "42: moveq #0,%d4; bra.s 1b",
            // A column between the sides.
            "5: lea (%a3,%d0.w),%a1",
            "move.w (%a2)+,%d1; add.w %d3,%d1; movea.l (%a2)+,%a0",
            "move.b (%a2)+,%d4; move.b (%a2)+,%d0",
            "cmp.w #{height}-{band_rows},%d1; bhi.s 4b",
            "6: add.w %d1,%d1; suba.w %d1,%a1; lsl.w #4,%d1; adda.w %d1,%a1",
            "move.w 7f(%pc,%d0.w),%d0; jmp 7f(%pc,%d0.w)",
            // Each routine's place and the bytes in its rows.
            "7: .word 10f-7b,4, 11f-7b,8, 12f-7b,4, 13f-7b,8, 14f-7b,4, 15f-7b,8",
            ".word 16f-7b,6, 17f-7b,12, 18f-7b,16, 19f-7b,16, 20f-7b,16",
            ".macro next_row stride",
            r"lea \stride(%a0),%a0; lea {row}(%a1),%a1; dbra %d4,8b",
            "moveq #0,%d4; move.w (%a2)+,%d0; bpl.w 2b; rts",
            ".endm",
            ".macro plain_column operation,dark,stride",
            r"8: move.w (%a0),%d0; \operation %d0,(%a1)",
            r"move.w \dark(%a0),%d0; \operation %d0,{plane}(%a1)",
            r"next_row \stride",
            ".endm",
            ".macro edge_column light,dark,stride",
            "8: move.w (%a0),%d1; move.w %d1,%d0",
            r"and.w (%a1),%d0; or.w \light(%a0),%d0; move.w %d0,(%a1)",
            r"and.w {plane}(%a1),%d1; or.w \dark(%a0),%d1; move.w %d1,{plane}(%a1)",
            r"next_row \stride",
            ".endm",
            "10: plain_column move.w,2,4",
            "11: plain_column move.w,4,8",
            "12: plain_column or.w,2,4",
            "13: plain_column or.w,4,8",
            "14: plain_column eor.w,2,4",
            "15: plain_column eor.w,4,8",
            "16: edge_column 2,4,6",
            "17: edge_column 4,8,12",
            "18: edge_column 4,10,16",
            "19: plain_column move.w,6,16",
            "20: edge_column 6,12,16",
            ".purgem next_row\n .purgem plain_column\n .purgem edge_column",
            columns = const offset_of!(Preshifted, columns),
            width = const WIDTH / 8,
            height = const HEIGHT,
            band_rows = const BAND_ROWS,
            row = const ROW_BYTES,
            plane = const PLANE_BYTES,
            options(noreturn),
        )
    }
}
