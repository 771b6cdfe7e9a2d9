//! Entry and exit: however the program ends, the calculator is left as it was found.

#[cfg(target_arch = "m68k")]
mod critical;
mod locks;
mod logger;
#[cfg(target_arch = "m68k")]
mod panic;
mod unwind;
pub(crate) mod vectors;

use core::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    ptr,
};

pub(crate) use locks::{in_callback, with_callback_deferred, with_os};

use crate::{Calculator, frame::PLANE_BYTES, heap::blocks, ports::LCD_MEMORY, shared::Shared};

/// The runtime's variables, together so that one address register reaches them all.
#[repr(C)]
pub(crate) struct Runtime {
    /// The user and supervisor stack pointers on entry. `unwind` expects them first.
    stacks: [Shared<usize>; 2],
    /// What the status line says at the end, or null.
    message: Shared<*const c_char>,
    /// If not 0, `message` is a format for this number.
    detail: Shared<u32>,
    /// The vectors that are not installed: the OS's, while the program runs.
    other_vectors: Shared<*mut vectors::Table>,
    /// The screen as it was at launch.
    pub launch_screen: Shared<*mut u8>,
    /// Stops the display, if there is one.
    pub shut_down: Shared<Option<fn()>>,
    /// How many sections now defer the callback and the exit chord.
    pub locks: Shared<u8>,
    in_os: Shared<bool>,
    chord_pending: Shared<bool>,
    pub in_callback: Shared<bool>,
}

pub(crate) static RUNTIME: Runtime = Runtime {
    stacks: [Shared::new(0), Shared::new(0)],
    message: Shared::new(ptr::null()),
    detail: Shared::new(0),
    other_vectors: Shared::new(ptr::null_mut()),
    launch_screen: Shared::new(ptr::null_mut()),
    shut_down: Shared::new(None),
    locks: Shared::new(0),
    in_os: Shared::new(false),
    chord_pending: Shared::new(false),
    in_callback: Shared::new(false),
};

pub(crate) const IN_CALLBACK_OFFSET: usize = core::mem::offset_of!(Runtime, in_callback);

pub(crate) const OUT_OF_MEMORY: &CStr = c"Not enough memory";

/// Ends the program from any context, with `message` in the status line.
pub(crate) fn exit(message: &'static CStr) -> ! {
    RUNTIME.message.set(message.as_ptr());
    unwind::now()
}

unsafe extern "Rust" {
    /// Defined by `#[ti89::main]`.
    safe fn __ti89_main(calc: Calculator);
}

extern "C" fn call_main() {
    // SAFETY: this is the main context.
    __ti89_main(unsafe { Calculator::new() });
}

/// What the linker's start-up code calls, once the statics are fresh.
#[cfg_attr(target_arch = "m68k", unsafe(export_name = "__ti89_entry"))]
extern "C" fn entry() {
    let lcd = ptr::with_exposed_provenance_mut::<u8>(LCD_MEMORY);
    let mut scratch = MaybeUninit::<vectors::Table>::uninit();
    // SAFETY: the OS called us in user mode. The block holds a screen. Once the vectors are back,
    // `scratch` is free to hold the message, which is at most 18 bytes when it is formatted.
    unsafe {
        let screen = blocks::allocate(PLANE_BYTES);
        if screen.is_null() {
            RUNTIME.message.set(OUT_OF_MEMORY.as_ptr());
        } else {
            RUNTIME.launch_screen.set(screen);
            copy_screen(lcd, screen);
            vectors::install(scratch.as_mut_ptr());
            if let Err(error) = tigcc_sys::catch(|| unwind::guarded()) {
                RUNTIME.locks.set(1);
                RUNTIME.message.set(c"OS error %ld".as_ptr());
                RUNTIME.detail.set(error.code().into());
            }
            if let Some(shut_down) = RUNTIME.shut_down.get() {
                shut_down();
            }
            vectors::swap();
            copy_screen(screen, lcd);
            blocks::free_all();
        }
        show_message(scratch.as_mut_ptr().cast());
    }
}

/// # Safety
/// Both point at a whole screen.
#[inline(never)]
pub(crate) unsafe fn copy_screen(from: *const u8, to: *mut u8) {
    let (from, to) = (from.cast::<u32>(), to.cast::<u32>());
    for index in 0..PLANE_BYTES / 4 {
        // SAFETY: promised by the caller. Volatile, because the LCD watches these writes, and so
        // that the smallest program needs no `memcpy`.
        unsafe { to.add(index).write_volatile(from.add(index).read()) };
    }
}

/// # Safety
/// `buffer` has room for the formatted message.
unsafe fn show_message(buffer: *mut c_char) {
    let mut message = RUNTIME.message.get();
    let detail = RUNTIME.detail.get();
    // SAFETY: a message with a detail is one of ours, and formats one long.
    unsafe {
        if detail != 0 {
            let words = [(detail >> 16) as u16, detail as u16];
            tigcc_sys::sprintf(buffer, message, &words);
            message = buffer;
        }
        if !message.is_null() {
            tigcc_sys::ST_helpMsg(message);
        }
    }
}
