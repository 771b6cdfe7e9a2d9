//! Switching off, and the contrast.

use crate::{Calculator, display, keys, runtime, timing};

impl Calculator {
    /// Switches the calculator off. Returns when ON wakes it, with gray running as before.
    ///
    /// [`Display::run`](crate::Display::run) does this itself for the usual keys.
    pub fn power_off(&self) {
        runtime::with_os(|| {
            // ON, if still down, would wake it at once.
            keys::wait_for_release();
            runtime::swap_vectors();
            // SAFETY: the OS has its own handlers back until it wakes.
            unsafe { tigcc_sys::off() };
            timing::tick::forget_keys();
            runtime::swap_vectors();
            display::clear_border();
        });
    }

    /// Makes the screen one step darker. The change outlasts the program, as the owner expects.
    pub fn contrast_up(&self) {
        // SAFETY: it takes no arguments, and the OS keeps the contrast in range.
        runtime::with_os(|| unsafe { tigcc_sys::OSContrastUp() });
    }

    /// Makes the screen one step lighter.
    pub fn contrast_down(&self) {
        // SAFETY: as in `contrast_up`.
        runtime::with_os(|| unsafe { tigcc_sys::OSContrastDn() });
    }
}
