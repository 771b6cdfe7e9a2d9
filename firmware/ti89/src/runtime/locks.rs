//! Sections that defer the scene callback and the exit chord. None of them defers gray.

use core::sync::atomic::{Ordering, compiler_fence};

use super::{RUNTIME, entry::unwind};

/// Whatever interrupts these two leaves the count as it found it, so they need not be atomic.
#[inline(always)]
pub(super) fn lock() {
    RUNTIME.locks.set(RUNTIME.locks.get().wrapping_add(1));
    compiler_fence(Ordering::SeqCst);
}

#[inline(never)]
pub(super) fn unlock() {
    compiler_fence(Ordering::SeqCst);
    let locks = RUNTIME.locks.get().wrapping_sub(1);
    RUNTIME.locks.set(locks);
    if locks == 0 && RUNTIME.chord_pending.get() {
        unwind();
    }
}

pub(crate) fn with_callback_deferred<T>(work: impl FnOnce() -> T) -> T {
    lock();
    let value = work();
    unlock();
    value
}

/// Wraps ROM calls, which nothing may abandon halfway.
#[inline(always)]
pub(crate) fn with_os<T>(calls: impl FnOnce() -> T) -> T {
    let was_in_os = enter_os();
    let value = calls();
    leave_os(was_in_os);
    value
}

#[inline(never)]
fn enter_os() -> bool {
    lock();
    let was_in_os = RUNTIME.in_os.get();
    RUNTIME.in_os.set(true);
    was_in_os
}

#[inline(never)]
fn leave_os(was_in_os: bool) {
    RUNTIME.in_os.set(was_in_os);
    unlock();
}

pub(crate) fn in_callback() -> bool {
    RUNTIME.in_callback.get()
}
