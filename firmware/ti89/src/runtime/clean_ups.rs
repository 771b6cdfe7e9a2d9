//! What must be undone at the exit, beyond what the entry point did itself. Each is set by the
//! code that needs it, so that a program carries only those that it uses.

use crate::shared::Hook;

pub(crate) struct CleanUp(Hook<extern "C" fn()>);

/// Gives the screen and the interrupts back.
pub(crate) static DISPLAY: CleanUp = CleanUp(Hook::new());
/// Unlocks the variables of open files. It needs their blocks, so `HEAP` runs it first.
pub(crate) static FILES: CleanUp = CleanUp(Hook::new());
/// Frees the heap's blocks.
pub(super) static HEAP: CleanUp = CleanUp(Hook::new());

impl CleanUp {
    #[inline(always)]
    pub fn set(&self, undo: Option<extern "C" fn()>) {
        self.0.set(undo);
    }

    pub fn is_set(&self) -> bool {
        self.0.get().is_some()
    }

    /// # Safety
    /// Only for the exit: none of the program's code may run again.
    #[inline(always)]
    pub(super) unsafe fn run(&self) {
        if let Some(undo) = self.0.get() {
            undo();
        }
    }
}
