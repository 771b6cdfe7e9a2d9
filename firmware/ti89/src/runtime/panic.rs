//! The panic handler. Only `--debug` builds call it.

use core::{
    fmt::{self, Write},
    panic::PanicInfo,
};

use crate::channel;

struct PanicText;

impl Write for PanicText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        channel::send::<{ channel::PANIC_TEXT }>(text.as_bytes());
        Ok(())
    }
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    super::locks::lock();
    let _ = write!(PanicText, "{}", info.message());
    super::unwind::abort()
}
