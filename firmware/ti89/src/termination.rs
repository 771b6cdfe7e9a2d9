//! What `main` may return.

use crate::heap::OutOfMemory;

/// What a `#[ti89::main]` function may return: nothing, or a result whose error ends the program
/// with a message.
pub trait Termination {
    /// Reports the failure, if it is one.
    fn finish(self);
}

impl Termination for () {
    fn finish(self) {}
}

impl Termination for Result<(), OutOfMemory> {
    fn finish(self) {
        if let Err(error) = self {
            error.exit();
        }
    }
}

/// What the program does when it is started on a PC.
#[cfg(not(target_arch = "m68k"))]
#[doc(hidden)]
pub fn __main_on_pc() -> i32 {
    std::eprintln!("this is a calculator program: start it with `cargo ti89 run`");
    1
}
