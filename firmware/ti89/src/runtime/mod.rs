//! Entry and exit: however the program ends, the calculator is left as it was found.

mod abort;
#[cfg(target_arch = "m68k")]
mod critical;
mod entry;
mod locks;
mod logger;
#[cfg(target_arch = "m68k")]
mod panic;
pub(crate) mod stack;
pub(crate) mod vectors;

use core::{ffi::c_char, ptr};

pub(crate) use entry::swap_vectors;
pub(crate) use locks::{in_callback, with_callback_deferred, with_os};

use crate::{heap::blocks::Links, shared::Shared};

/// The runtime's variables, together so that one address register reaches them all.
#[repr(C)]
pub(crate) struct Runtime {
    /// The user and supervisor stack pointers on entry. The entry point expects them first.
    stacks: [Shared<usize>; 2],
    /// What the status line says at the end, or null.
    message: Shared<*const c_char>,
    /// If not 0, `message` is a format for this number.
    detail: Shared<u32>,
    /// The vectors that are not installed: the OS's, while the program runs.
    other_vectors: Shared<*mut [usize; vectors::COUNT]>,
    /// The screen as it was at launch.
    pub launch_screen: Shared<*mut u8>,
    /// Stops the display, if there is one.
    pub shut_down: Shared<Option<extern "C" fn()>>,
    /// The list of heap blocks to free at the end.
    pub first_block: Shared<*mut Links>,
    /// How many sections now defer the callback and the exit chord. No stack has room to nest
    /// enough to wrap it. The entry point sets this and the next two together.
    pub locks: Shared<u16>,
    in_os: Shared<bool>,
    chord_pending: Shared<bool>,
    pub in_callback: Shared<bool>,
}

// Naming a section stops LLVM from raising the alignment, which would cost start-up code.
#[cfg_attr(target_arch = "m68k", unsafe(link_section = ".data"))]
pub(crate) static RUNTIME: Runtime = Runtime {
    stacks: [Shared::new(0), Shared::new(0)],
    message: Shared::new(ptr::null()),
    detail: Shared::new(0),
    other_vectors: Shared::new(ptr::null_mut()),
    launch_screen: Shared::new(ptr::null_mut()),
    shut_down: Shared::new(None),
    first_block: Shared::new(ptr::null_mut()),
    locks: Shared::new(0),
    in_os: Shared::new(false),
    chord_pending: Shared::new(false),
    in_callback: Shared::new(false),
};

pub(crate) const IN_CALLBACK_OFFSET: usize = core::mem::offset_of!(Runtime, in_callback);

pub(crate) static OUT_OF_MEMORY: [u8; 18] = *b"Not enough memory\0";

/// Ends the program from any context, with the static C string `message` in the status line.
pub(crate) fn exit(message: *const c_char) -> ! {
    RUNTIME.message.set(message);
    entry::unwind()
}
