//! The inner loops. Clipping, addressing and choosing a loop happen above, in Rust,
//! but for the few calls that are nearly all set-up, whose files say so.
//!
//! A kernel is one function. Its plain Rust body says what it does, and is what a PC runs.
//! Assembly stands before the body only where it is at least 20% faster or smaller:
//!
//! ```text
//! /// # Safety
//! /// What the caller promises about the pointers.
//! pub unsafe fn kernel(..) {
//!     if use_assembly() {
//!         // SAFETY: why it touches no more than the plain body does.
//!         return unsafe {
//!             m68k_asm!(
//!                 ".Lword:",
//!                 "move.w {value},({to})+",
//!                 "dbra {more},.Lword",
//!                 ..
//!             )
//!         };
//!     }
//!     the plain body
//! }
//! ```
//!
//! Assembly has one instruction a line and named labels. Its registers are named operands, or
//! have a table above it.
//!
//! The feature `kernel-switch` links both, and [`plainly`] chooses between them. With it,
//! `ti89-tests` runs every job both ways on the 68000: `tests/kernels` holds the results equal, and
//! `benches/kernels_*` show what each piece of assembly gains.
//!
//! Kernels know a frame's layout, and import nothing from `draw`, `sprite` or `field`.

pub mod draw;
pub mod ink;
pub mod plane;
pub mod sprite;
pub mod visible;

#[cfg(feature = "kernel-switch")]
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[cfg(feature = "kernel-switch")]
static IS_PLAIN: AtomicBool = AtomicBool::new(false);

/// Whether kernels run their assembly. In a game it is a constant.
#[inline(always)]
pub(crate) fn use_assembly() -> bool {
    #[cfg(feature = "kernel-switch")]
    if IS_PLAIN.load(Relaxed) {
        return false;
    }
    cfg!(target_arch = "m68k")
}

/// Runs `job` on the kernels' plain bodies.
#[cfg(feature = "kernel-switch")]
pub fn plainly<T>(job: impl FnOnce() -> T) -> T {
    IS_PLAIN.store(true, Relaxed);
    let result = job();
    IS_PLAIN.store(false, Relaxed);
    result
}
