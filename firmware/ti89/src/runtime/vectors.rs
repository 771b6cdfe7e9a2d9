//! The exception vectors.

use core::ptr;

use super::RUNTIME;
use crate::ports::MEMORY_CONTROL;

/// The runtime looks after vectors 2 (bus error) to 31 (interrupt 7).
pub(super) const COUNT: usize = 30;
const FIRST: usize = 2;

/// The interrupts that the display takes over, by their vectors' addresses.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum Interrupt {
    Tick = 0x64,
    Key = 0x68,
    Timer = 0x74,
}

impl Interrupt {
    /// # Safety
    /// `handler` must serve this interrupt.
    #[inline(never)]
    pub unsafe fn set_handler(self, handler: usize) {
        const PROTECT: u8 = 4;
        MEMORY_CONTROL.write(MEMORY_CONTROL.read() & !PROTECT);
        // SAFETY: the protection is off, and one instruction writes the whole vector.
        unsafe { ptr::with_exposed_provenance_mut::<usize>(self as usize).write_volatile(handler) };
        MEMORY_CONTROL.write(MEMORY_CONTROL.read() | PROTECT);
    }

    #[inline(always)]
    pub fn os_handler(self) -> usize {
        // SAFETY: the entry point filled the table before `main` began.
        unsafe { (*RUNTIME.other_vectors.get())[self as usize / 4 - FIRST] }
    }
}
