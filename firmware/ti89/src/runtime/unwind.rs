//! The way back to the entry point from anywhere: a panic, a CPU exception or the exit chord.

#![allow(
    named_asm_labels,
    reason = "the function is never inlined, so there is one copy"
)]

use core::mem::offset_of;

use super::{RUNTIME, Runtime, call_main};
use crate::{channel, keys, ports};

unsafe extern "C" {
    /// Drops everything on both stacks, and returns from `guarded`.
    #[link_name = "ti89_unwind"]
    pub(super) safe fn now() -> !;
    /// The handler of bus and address errors, whose frames have 8 more bytes.
    pub(super) fn ti89_long_exception();
    /// The handler of every other exception.
    pub(super) fn ti89_exception();
    /// The handler of interrupt 6.
    pub(super) fn ti89_on_key();
    /// The first byte of the image.
    safe static _start: u8;
}

/// Calls `main`, and comes back however it ends.
#[inline(always)]
pub(super) fn guarded() {
    // SAFETY: `handlers` keeps the C convention. It is hidden from the compiler, which would take
    // it for a function that never returns.
    unsafe {
        m68k_asm!(
            "jbsr {handlers}",
            handlers = sym handlers,
            out("d0") _, out("d1") _, out("a0") _, out("a1") _,
        );
    }
}

#[inline(never)]
extern "C" fn handlers() -> ! {
    // SAFETY: trap #12 returns in supervisor mode. The lock is taken before user mode resumes, so
    // no callback starts on a dead stack.
    unsafe {
        m68k_asm!(
            "   movem.l %d2-%d7/%a2-%a6,-(%sp)",
            "   move.l %sp,%a2",
            "   trap #12",
            "   lea {runtime}(%pc),%a0",
            "   movem.l %a2/%sp,(%a0)",
            "   move.w %d0,%sr",
            "   jbsr {main}",
            ".globl ti89_unwind",
            "ti89_unwind:",
            "   trap #12",
            "   lea {runtime}(%pc),%a0",
            "   st {locks}(%a0)",
            "   movem.l (%a0),%a2/%sp",
            "   move.l %a2,%usp",
            "   move.w #0,%sr",
            "   movem.l (%sp)+,%d2-%d7/%a2-%a6",
            "   rts",

            ".globl ti89_long_exception, ti89_exception",
            "ti89_long_exception:",
            "   addq.l #8,%sp",
            "ti89_exception:",
            "   addq.l #2,%sp",
            "   jbsr {crashed}",

            ".globl ti89_on_key",
            "ti89_on_key:",
            "   movem.l %d0-%d1/%a0-%a1,-(%sp)",
            "   jbsr {on_key}",
            "   movem.l (%sp)+,%d0-%d1/%a0-%a1",
            "   rte",
            runtime = sym RUNTIME,
            locks = const offset_of!(Runtime, locks),
            main = sym call_main,
            crashed = sym crashed,
            on_key = sym on_key,
            options(noreturn),
        )
    }
}

/// What a panic becomes without `--debug`. Its return address is the panic's place.
#[cfg_attr(target_arch = "m68k", unsafe(export_name = "__ti89_abort"))]
#[inline(never)]
pub(super) extern "C" fn abort() -> ! {
    // SAFETY: the return address lies where `panicked` looks for its argument.
    unsafe { m68k_asm!("jbsr {panicked}", panicked = sym panicked, options(noreturn)) }
}

extern "C" fn panicked(address: usize) -> ! {
    channel::panicked(address);
    // A debug build has already put the panic's text there.
    if !RUNTIME.message.get().is_null() {
        now()
    }
    stop_at(c"Panic at %04lX", address)
}

extern "C" fn crashed(address: usize) -> ! {
    stop_at(c"Crash at %04lX", address)
}

#[inline(never)]
fn stop_at(format: &'static core::ffi::CStr, address: usize) -> ! {
    let offset = address.wrapping_sub((&raw const _start).addr());
    RUNTIME.detail.set(offset as u32);
    super::exit(format)
}

/// ON, pressed while ESC is down, ends the program.
extern "C" fn on_key() {
    ports::ON_KEY.write(0);
    if !keys::matrix::escape_is_down() {
        return;
    }
    // A critical section that never ends must not block the way out: a second press overrides it.
    if RUNTIME.locks.get() == 0 || (RUNTIME.chord_pending.get() && !RUNTIME.in_os.get()) {
        now();
    }
    RUNTIME.chord_pending.set(true);
}
