//! The runtime's side of the stack checks that the linker puts in recursive functions and in those
//! with large frames.

use super::{abort, locks::IN_CALLBACK};
use crate::{
    ports::LCD_MEMORY,
    shared::{Shared, in_place},
};

/// How far below a limit the stack can get: 512 bytes between the linker's checks, and then its
/// runtime routines and the way out.
pub(crate) const SLACK_BYTES: usize = 768;

/// Kept for ROM calls, which no check covers. What TI's take is not documented.
const OS_BYTES: usize = 1024;

/// The OS's user stack ends at 0x400.
const MAIN_LIMIT: usize = 0x400 + OS_BYTES + SLACK_BYTES;

in_place! {
    #[cfg_attr(target_arch = "m68k", unsafe(export_name = "__ti89_stack_limit"))]
    static LIMIT: Shared<usize> = Shared::new(0);
}

#[inline(always)]
pub(super) fn use_main_limit() {
    LIMIT.set(MAIN_LIMIT);
}

/// Runs `work`, which is on the callback's stack, with that stack's limit.
#[inline(always)]
pub(crate) fn with_limit(limit: usize, work: impl FnOnce()) {
    LIMIT.set(limit);
    work();
    use_main_limit();
}

/// The callback's limit says nothing of the OS's stacks, which lie below the LCD's memory. A
/// handler that interrupts the callback is on one, and so is the way out.
#[cfg_attr(target_arch = "m68k", unsafe(export_name = "__ti89_stack_overflow"))]
#[inline(never)]
extern "C" fn check_failed() -> ! {
    // SAFETY: it changes no register before it returns. Otherwise the return address lies where
    // `overflowed` looks for its argument.
    unsafe {
        m68k_asm!(
            "   cmpa.w #{lcd},%sp",
            "   bcc.s .Loverflow",
            "   btst #0,{in_callback}(%pc)",
            "   beq.s .Loverflow",
            "   rts",
            ".Loverflow:",
            "   jbsr {overflowed}",
            lcd = const LCD_MEMORY,
            in_callback = sym IN_CALLBACK,
            overflowed = sym abort::overflowed,
            options(noreturn),
        )
    }
}
