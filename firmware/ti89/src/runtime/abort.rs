//! The ways in which a program is cut short: a panic, a stack overflow, a CPU exception and the
//! exit chord.

use core::ffi::CStr;

use super::{
    RUNTIME,
    entry::{unwind, unwind_after_handlers},
};
use crate::{channel, keys};

unsafe extern "C" {
    /// The first byte of the image.
    safe static _start: u8;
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
        unwind()
    }
    stop_at(c"Panic at %04lX", address)
}

pub(super) extern "C" fn overflowed(address: usize) -> ! {
    const MESSAGE: &CStr = c"Stack overflow at %04lX";
    channel::send::<{ channel::PANIC_TEXT }>(&MESSAGE.to_bytes()[.."Stack overflow".len()]);
    channel::panicked(address);
    stop_at(MESSAGE, address)
}

pub(super) extern "C" fn crashed(address: usize) -> ! {
    stop_at(c"Crash at %04lX", address)
}

#[inline(never)]
fn stop_at(format: &'static CStr, address: usize) -> ! {
    let offset = address.wrapping_sub((&raw const _start).addr());
    // In this order, since the chord or the callback can end the program between the two.
    RUNTIME.message.set(format.as_ptr());
    RUNTIME.detail.set(offset as u32);
    unwind()
}

/// ON, pressed while ESC is down, ends the program. The caller acknowledges the interrupt afterwards.
pub(super) extern "C" fn on_key() {
    if !keys::matrix::escape_is_down() {
        return;
    }
    // Its bounces would pass for a second press, or reach the OS once that has its vectors.
    keys::matrix::wait_until_on_is_up();
    // A critical section that never ends must not block the way out: a second press overrides it.
    if RUNTIME.locks.get() == 0 || (RUNTIME.chord_pending.get() && !RUNTIME.in_os.get()) {
        unwind_after_handlers();
    }
    RUNTIME.chord_pending.set(true);
}
