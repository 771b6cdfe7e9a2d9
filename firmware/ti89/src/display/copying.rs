//! Gray on HW2 and later, whose LCD shows only what is written to 0x4C00.
//!
//! A picture is on show for three LCD frames: light, dark, dark. Each of its two planes is copied
//! in three parts on three ticks, so that the scan, which covers about a third of its 128 rows in
//! a tick, never meets the copy:
//!
//! | Tick                  | Copies                           | Scan at 75 to 95 Hz |
//! |-----------------------|----------------------------------|---------------------|
//! | Sees a new frame      | Rows 72-99 of the plane on show  | Before row 53       |
//! | The next              | Rows 0-29 of the next plane      | Past row 37         |
//! | The one after         | Rows 30-71 of that plane         | Row 75 to row 15    |
//!
//! The rows alone take 5.1% of the CPU, so the rest is counted in cycles: the handler's state is
//! the displacements of two branches, and its settings are operands.

#![allow(
    named_asm_labels,
    reason = "the function is never inlined, so there is one copy"
)]

use super::Exchange;
use crate::{
    frame::{PLANE_BYTES, ROW_BYTES},
    ports::LCD_MEMORY,
};

const ROWS_PER_PASS: usize = 14;

unsafe extern "C" {
    pub(super) safe static ti89_gray_exchange: Exchange;
    fn ti89_gray_tick();
    // Operands of the handler.
    static mut ti89_gray_top_passes: u8;
    static mut ti89_gray_top_skip: i16;
    static mut ti89_gray_top_row: u16;
    static mut ti89_gray_middle_row: u16;
    static mut ti89_gray_bottom_row: u16;
}

/// Aims the copy at a picture `origin` bytes into the plane, and gives the interrupt handler.
pub(super) fn prepare(origin: u16) -> usize {
    const ROW: u16 = ROW_BYTES as u16;
    const LCD: u16 = LCD_MEMORY as u16;
    // The first two rows come with the block that TiEmu looks for, unless there is a border. Then
    // one more pass starts in the border above.
    let (passes, top) = match origin {
        0 => (2, 2 * ROW),
        _ => (3, origin + 2 * ROW - ROWS_PER_PASS as u16 * ROW),
    };
    // SAFETY: the handler is not installed.
    unsafe {
        (&raw mut ti89_gray_top_passes).write_volatile(passes - 1);
        (&raw mut ti89_gray_top_skip).write_volatile(top as i16 - 48);
        (&raw mut ti89_gray_top_row).write_volatile(LCD + top);
        (&raw mut ti89_gray_middle_row).write_volatile(LCD + origin + 30 * ROW);
        (&raw mut ti89_gray_bottom_row).write_volatile(LCD + origin + 72 * ROW);
        m68k_asm!("jbsr {}", sym code, out("a0") _);
    }
    ti89_gray_tick as *const () as usize
}

/// Called, this restarts the handler, which follows.
#[inline(never)]
extern "C" fn code() -> ! {
    // SAFETY: the handler reads the planes, writes the LCD's memory, and keeps every register. It
    // changes only instructions that are several further on, so the prefetch does not matter.
    unsafe {
        m68k_asm!(
            ".globl ti89_gray_tick, ti89_gray_exchange, ti89_gray_top_passes, ti89_gray_top_skip",
            ".globl ti89_gray_top_row, ti89_gray_middle_row, ti89_gray_bottom_row",
            // Offsets from the state.
            ".set .Lnew_frame_offset, -6",
            ".set .Lnext, 2",
            ".set .Lreading, 6",

            "   lea .Lstate(%pc),%a0",
            "   move.w #.Lpoll-.Lstate,(%a0)",
            "   move.w #0x6B00+.Lrest-.Lnew_frame-2,.Lnew_frame_offset(%a0)",
            "   tst.b 0x70001D",
            "   bpl.s 1f",
            "   subq.b #1,.Lnew_frame_offset(%a0)",
            "1: rts",

            // Copies d7+1 passes from a0 to a1.
            ".Lnext_pass:",
            "   lea {pass}-20(%a0),%a0",
            "   lea {pass}(%a1),%a1",
            ".Lcopy:",
            "   movem.l (%a0)+,%a2-%a6",
            "   movem.l %a2-%a6,(%a1)",
            "   .irp y,1,2,3,4,5,6,7,8,9,10,11,12,13",
            "   movem.l {row}*\\y-20(%a0),%a2-%a6",
            "   movem.l %a2-%a6,{row}*\\y(%a1)",
            "   .endr",
            "   dbra %d7,.Lnext_pass",
            "   movem.l (%sp)+,%d7/%a0-%a6",
            // Bit 7 flips with each LCD frame. One `eori` turns the branch from `bmi` to `bpl` or
            // back, and points it at the next frame's work.
            ".Lpoll:",
            "   tst.b 0x70001D",
            ".Lnew_frame:",
            "   bmi.s .Lrest",
            "   rte",

            "ti89_gray_tick:",
            "   .word 0x6000", // bra.w
            ".Lstate:",
            "   .word 0",
            "ti89_gray_exchange:",
            "   .long 0,0",

            // The dark plane's second frame needs no copy.
            ".Lrest:",
            "   move.w #.Ltop_light-.Lstate,.Lstate",
            "   rte",

            ".Lbottom_dark:",
            "   movem.l %d7/%a0-%a6,-(%sp)",
            "   lea .Lstate(%pc),%a2",
            "   eori.w #0x100+((.Lbottom_dark-.Lnew_frame-2)^(.Lrest-.Lnew_frame-2)),.Lnew_frame_offset(%a2)",
            "   move.l .Lreading(%a2),%a0",
            "   st .Lreading(%a2)",
            "   bra.s 1f",
            ".Lbottom_light:",
            "   movem.l %d7/%a0-%a6,-(%sp)",
            "   lea .Lstate(%pc),%a2",
            "   eori.w #0x100+((.Lbottom_light-.Lnew_frame-2)^(.Lbottom_dark-.Lnew_frame-2)),.Lnew_frame_offset(%a2)",
            "   move.w #.Ltop_dark-.Lstate,(%a2)",
            "   move.l .Lreading(%a2),%a0",
            "1: .word 0x43F8", // lea x.w,%a1
            "ti89_gray_bottom_row: .word 0",
            "   add.l %a1,%a0",
            "   moveq #1,%d7",
            "   bra.w .Lcopy",

            ".Lmiddle:",
            "   movem.l %d7/%a0-%a6,-(%sp)",
            "   lea .Lstate(%pc),%a2",
            "   move.w #.Lpoll-.Lstate,(%a2)",
            "   move.l .Lreading(%a2),%a0",
            "   .word 0x43F8",
            "ti89_gray_middle_row: .word 0",
            "   add.l %a1,%a0",
            "   moveq #2,%d7",
            "   bra.w .Lcopy",

            ".Ltop_dark:",
            "   movem.l %d1-%d7/%a0-%a6,-(%sp)",
            "   lea .Lstate(%pc),%a2",
            "   move.l .Lreading(%a2),%a0",
            "   lea {plane}(%a0),%a0",
            "   bra.s 1f",
            ".Ltop_light:",
            "   movem.l %d1-%d7/%a0-%a6,-(%sp)",
            "   lea .Lstate(%pc),%a2",
            "   eori.w #0x100+((.Lrest-.Lnew_frame-2)^(.Lbottom_light-.Lnew_frame-2)),.Lnew_frame_offset(%a2)",
            "   sf .Lnext(%a2)",
            "   move.l .Lnext(%a2),%a0",
            "1: move.l %a0,.Lreading(%a2)",
            "   move.w #.Lmiddle-.Lstate,(%a2)",
            "   lea {lcd}.w,%a1",
            "   add.l %a1,%a0",
            // TiEmu shows gray only if it sees exactly these two instructions.
            "   movem.l (%a0)+,%d1-%d7/%a2-%a6",
            "   movem.l %d1-%d7/%a2-%a6,(%a1)",
            "   move.w (%a0),48(%a1)",
            "   movem.l (%sp)+,%d1-%d6",
            "   .word 0x41E8", // lea x(%a0),%a0
            "ti89_gray_top_skip: .word 0",
            "   .word 0x43F8",
            "ti89_gray_top_row: .word 0",
            "   .byte 0x7E", // moveq #x,%d7
            "ti89_gray_top_passes: .byte 0",
            "   bra.w .Lcopy",
            row = const ROW_BYTES,
            pass = const ROWS_PER_PASS * ROW_BYTES,
            plane = const PLANE_BYTES,
            lcd = const LCD_MEMORY,
            options(noreturn),
        )
    }
}
