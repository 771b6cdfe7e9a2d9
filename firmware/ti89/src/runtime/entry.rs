//! The program's life, from the OS's call to the return to it.

use core::mem::MaybeUninit;

use tigcc_sys::SF_IN_USE;

use super::{
    abort, chord, clean_ups, guard, launch_screen, locks, message, own_variable, stack,
    vectors::{self, Vector},
};
use crate::Calculator;

/// What the linker's start-up code calls, once the statics are fresh. It always returns.
#[cfg_attr(target_arch = "m68k", unsafe(export_name = "__ti89_entry"))]
#[inline(never)]
extern "C" fn entry() {
    // Only `main` may be cut short.
    locks::enter_os();
    let mut room = MaybeUninit::uninit();
    vectors::OS.set(vectors::save(&mut room));
    // SAFETY: the OS has just called the program, in user mode, and its vectors are saved.
    // Once the guard is back, none of the program's code can run again: so its blocks
    // are free to go, as soon as the message, which may lie in one, has been shown.
    unsafe {
        catch_exceptions();
        let was_in_use = own_variable::replace_in_use(SF_IN_USE);
        if launch_screen::save() {
            // It comes back however `main` ends: by a return, an abort or an OS error.
            if let Err(error) = guard::run(call_main) {
                message::set(message::OS_ERROR, error.get().into());
            }
            clean_ups::DISPLAY.run();
            launch_screen::restore();
        } else {
            message::set(message::OUT_OF_MEMORY, 0);
        }
        message::show();
        clean_ups::HEAP.run();
        own_variable::replace_in_use(was_in_use);
        // The OS saw each press of ON, and would take it as a request to break.
        tigcc_sys::OSClearBreak();
        vectors::install(vectors::OS.get(), Vector::LAST);
    }
}

/// Line A stays the OS's. That is how it throws its errors, and the guard catches those.
///
/// # Safety
/// The OS's vectors have been saved.
#[inline(always)]
unsafe fn catch_exceptions() {
    // SAFETY: `on_exception` serves any vector, and the other two are written for theirs.
    unsafe {
        Vector::TRACE.for_each_up_to(|vector| vector.set_handler(abort::on_exception));
        Vector::PROTECTED_WRITE.set_handler(abort::on_exception);
        Vector::LINE_F.set_handler(abort::on_line_f);
        Vector::ON_KEY.set_handler(chord::on_key);
    }
}

extern "C" fn call_main() -> ! {
    unsafe extern "Rust" {
        /// Defined by `#[ti89::main]`.
        safe fn __ti89_main(calc: Calculator);
    }
    stack::use_main_limit();
    locks::leave_os();
    // SAFETY: this is the main context, and the only token.
    __ti89_main(unsafe { Calculator::new() });
    locks::end_main()
}
