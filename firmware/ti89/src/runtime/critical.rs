//! The `critical-section` crate's implementation. The scene callback is the only code of the
//! program's that can interrupt other code, so deferring it is enough.

use super::locks;

struct DeferCallback;

critical_section::set_impl!(DeferCallback);

// SAFETY: no callback starts while a lock is held.
unsafe impl critical_section::Impl for DeferCallback {
    unsafe fn acquire() -> bool {
        // Only the outermost section counts, so that nesting has no limit.
        let outermost = !locks::is_locked();
        if outermost {
            locks::lock();
        }
        outermost
    }

    unsafe fn release(outermost: bool) {
        if outermost {
            locks::unlock();
        }
    }
}
