//! defmt's logger. It writes straight to the channel, so it has no buffer and never waits.

use super::locks;
use crate::{channel, shared::Shared};

/// On a PC nothing is logged, but code that logs still links and runs in unit tests.
const ON_CALCULATOR: bool = cfg!(target_arch = "m68k");
const CHECKED: bool = ON_CALCULATOR && cfg!(debug_assertions);

static IN_FRAME: Shared<bool> = Shared::new(false);

#[defmt::global_logger]
struct Logger;

// SAFETY: only the scene callback could interrupt a frame, and it is deferred. A frame begun
// inside another garbles the stream, but touches no memory.
unsafe impl defmt::Logger for Logger {
    fn acquire() {
        if ON_CALCULATOR {
            locks::lock();
        }
        if CHECKED {
            assert!(!IN_FRAME.get(), "a `Format` implementation must not log");
            IN_FRAME.set(true);
        }
    }

    unsafe fn write(bytes: &[u8]) {
        if ON_CALCULATOR {
            channel::defmt(bytes);
        }
    }

    unsafe fn flush() {}

    unsafe fn release() {
        if CHECKED {
            IN_FRAME.set(false);
        }
        if ON_CALCULATOR {
            locks::unlock();
        }
    }
}

/// As `#[defmt::panic_handler]` would define it, but free to be inlined, so that a `defmt::assert!`
/// panics in the function that has it.
#[unsafe(export_name = "_defmt_panic")]
fn panic() -> ! {
    panic!("see the log")
}
