//! The WebAssembly module's functions. A request and its reply pass through one buffer.

use std::cell::RefCell;

use crate::protocol::Emulator;

thread_local! {
    static EMULATOR: RefCell<Emulator> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

// SAFETY, of each `no_mangle` here: nothing else in the module has a name that starts with `ti89_`.

/// Gives the buffer this length, for the page to write its request into.
#[unsafe(no_mangle)]
extern "C" fn ti89_resize(length: usize) {
    BUFFER.with_borrow_mut(|buffer| buffer.resize(length, 0));
}

#[unsafe(no_mangle)]
extern "C" fn ti89_address() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn ti89_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Replaces the request with its reply, or with the text of an error and returns false. After a
/// panic, which traps, the buffer holds the panic's text.
#[unsafe(no_mangle)]
extern "C" fn ti89_answer() -> bool {
    std::panic::set_hook(Box::new(|panic| BUFFER.set(panic.to_string().into_bytes())));
    let reply = EMULATOR.with_borrow_mut(|emulator| emulator.answer(&BUFFER.take()));
    let succeeded = reply.is_ok();
    BUFFER.set(reply.unwrap_or_else(|error| error.to_string().into_bytes()));
    succeeded
}
