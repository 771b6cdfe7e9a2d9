//! Horizontal lines.

use crate::frame::PLANE_BYTES;
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

impl Frame {
    /// Draws `length` pixels from `start` to the right.
    #[inline]
    pub fn hline(&mut self, start: Point, length: i16, shade: Shade) {
        // SAFETY: the routine clips, and changes only these registers.
        for_shade!(shade, LEVEL => unsafe {
            m68k_asm!(
                "jbsr {}",
                sym span::<LEVEL>,
                inout("a0") self.words.as_mut_ptr() => _,
                inout("d0") start.x => _,
                inout("d1") start.y => _,
                inout("d2") length => _,
                out("d3") _, out("a1") _,
            )
        });
    }
}

/// a0: the frame; d0, d1: the start; d2: the length.
///
/// A row is nearly all set-up, which in Rust took twice as long: 772 cycles for 100 pixels.
#[inline(never)]
unsafe extern "C" fn span<const LEVEL: u8>() -> ! {
    // SAFETY: see `Frame::hline`.
    unsafe {
        m68k_asm!(
            "cmpi.w #{height},%d1",
            "bcc.s 5f",
            row_address_asm!(),
            // d1 is the column after the last.
            "move.w %d0,%d1",
            "add.w %d2,%d1",
            "cmpi.w #{width},%d1",
            "bhi.s 2f",
            "cmp.w %d1,%d0",
            "bcc.s 2f",
            "1:",
            first_word_asm!("%d1", "%d2"),
            "lea {dark}(%a0),%a1",
            "subq.w #1,%d1",
            "add.w %d1,%d1",
            "moveq #30,%d2",
            "and.w %d1,%d2",
            "sub.w %d2,%d1",
            "move.w 7f(%pc,%d2.w),%d2",
            ".if {level}\n moveq #-1,%d3\n .endif",
            "jmp 8f(%pc,%d1.w)",
            // It is empty, or needs clipping.
            "2: tst.w %d2",
            "ble.s 5f",
            "tst.w %d0",
            "bpl.s 3f",
            "moveq #0,%d0",
            "tst.w %d1",
            "ble.s 5f",
            "3: move.w #{width},%d2",
            "cmp.w %d2,%d1",
            "bls.s 1b",
            "move.w %d2,%d1",
            "cmp.w %d2,%d0",
            "bcs.s 1b",
            "5: rts",
            mask_tables_asm!(),
            ".macro middle size",
            ".if {level} & 1\n move.\\size %d3,(%a0)+\n .else\n move.\\size %d0,(%a0)+\n .endif",
            ".if {level} & 2\n move.\\size %d3,(%a1)+\n .else\n move.\\size %d0,(%a1)+\n .endif",
            ".endm",
            // Straight code for each width in words, 32 bytes apart.
            "8: and.w %d2,%d0",
            paint_asm!("%d0", "(%a1)", "(%a0)"),
            "rts",
            ".irp whole,0,1,2,3,4,5,6,7,8",
            ".org 8b + 32 * (\\whole + 1)",
            paint_asm!("%d0", "(%a1)+", "(%a0)+"),
            ".if \\whole\n .if {level} != 3\n moveq #0,%d0\n .endif\n .endif",
            ".rept \\whole / 2\n middle l\n .endr",
            ".if \\whole & 1\n middle w\n .endif",
            paint_asm!("%d2", "(%a1)", "(%a0)"),
            "rts",
            ".endr",
            ".purgem middle",
            level = const LEVEL,
            dark = const PLANE_BYTES,
            width = const WIDTH,
            height = const HEIGHT,
            options(noreturn),
        );
    }
}
