//! defmt's logger. It writes straight to the channel, so it has no buffer and never waits.

use super::locks;
use crate::{channel, shared::Shared, timing::interrupt};

/// Kept only with debug assertions.
static IN_FRAME: Shared<bool> = Shared::new(false);

#[defmt::global_logger]
struct Logger;

// SAFETY: only the scene callback could interrupt a frame, and it is deferred. A frame begun
// inside another garbles the stream, but touches no memory.
unsafe impl defmt::Logger for Logger {
    fn acquire() {
        locks::lock();
        if cfg!(debug_assertions) {
            assert!(!IN_FRAME.get(), "a `Format` implementation must not log");
            IN_FRAME.set(true);
        }
    }

    unsafe fn write(bytes: &[u8]) {
        channel::send::<{ channel::DEFMT }>(bytes);
    }

    unsafe fn flush() {}

    unsafe fn release() {
        if cfg!(debug_assertions) {
            IN_FRAME.set(false);
        }
        locks::unlock();
    }
}

defmt::timestamp!("{=u32}", interrupt::ticks());

#[defmt::panic_handler]
fn panic() -> ! {
    panic!("see the log")
}
