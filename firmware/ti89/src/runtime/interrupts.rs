//! The step between an interrupt and Rust.

use crate::shared::Shared;

/// Code that the CPU enters through a vector, and that ends in `rte`. Rust never calls one.
pub(crate) type Handler = extern "C" fn() -> !;

/// What the CPU pushes as it takes an interrupt.
#[repr(C)]
pub(crate) struct ExceptionFrame {
    pub status: Shared<u16>,
    pub resume: Shared<usize>,
}

/// The status register's bit for supervisor mode.
pub(super) const SUPERVISOR: u16 = 0x2000;

impl ExceptionFrame {
    pub fn is_from_user_mode(&self) -> bool {
        self.status.get() & SUPERVISOR == 0
    }

    /// Has the interrupt return to `detour`, with this frame on the user's stack for its `rtr`.
    ///
    /// # Safety
    /// From the interrupt's handler, if it is from user mode. `detour` keeps every register.
    #[inline(always)]
    pub unsafe fn divert(&self, detour: extern "C" fn() -> !) {
        // SAFETY: a handler may touch the user's stack pointer, and nothing lies below that.
        unsafe {
            m68k_asm!(
                "move.l %usp,{stack}",
                "move.l 2({frame}),-({stack})",
                "move.w ({frame}),-({stack})",
                "move.l {stack},%usp",
                frame = in(reg_addr) self,
                stack = out(reg_addr) _,
            );
        }
        self.resume.set(detour as usize);
    }
}

/// Defines a [`Handler`] that calls an `extern "C" fn()`, by name or, with `*`, from a static. With
/// `(frame)` the function takes a `&ExceptionFrame`.
macro_rules! interrupt_handler {
    ($visibility:vis $name:ident, *$serve:ident) => {
        interrupt_handler!($visibility $name, $serve, ["move.l {serve}(%pc),%a0", "jsr (%a0)"]);
    };
    ($visibility:vis $name:ident, $serve:ident) => {
        interrupt_handler!($visibility $name, $serve, ["jbsr {serve}"]);
    };
    ($visibility:vis $name:ident, $serve:ident(frame)) => {
        interrupt_handler!($visibility $name, $serve, ["pea 16(%sp)", "jbsr {serve}", "addq.l #4,%sp"]);
    };
    ($visibility:vis $name:ident, $serve:ident, [$($call:literal),*]) => {
        #[inline(never)]
        $visibility extern "C" fn $name() -> ! {
            // SAFETY: it saves the four registers that a C function may spoil.
            unsafe {
                m68k_asm!(
                    ".cfi_undefined 24", // Tells a debugger that the stack ends here.
                    "movem.l %d0-%d1/%a0-%a1,-(%sp)",
                    $($call,)*
                    "movem.l (%sp)+,%d0-%d1/%a0-%a1",
                    "rte",
                    serve = sym $serve,
                    options(noreturn),
                )
            }
        }
    };
}
pub(crate) use interrupt_handler;

/// Runs one of the OS's handlers as a subroutine.
///
/// # Safety
/// From the handler of the same interrupt.
#[inline(always)]
pub(crate) unsafe fn call_handler(handler: Handler) {
    // SAFETY: the handler's `rte` takes the frame that is made here, and it keeps every register.
    unsafe {
        m68k_asm!(
            "   pea .Lhandled(%pc)",
            "   move.w %sr,-(%sp)",
            "   jmp ({handler})",
            ".Lhandled:",
            handler = in(reg_addr) handler,
        );
    }
}
