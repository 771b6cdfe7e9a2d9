//! The list of heap blocks that the program holds. An abort runs no `Drop`, so the exit frees them.

use core::ptr;

use super::{clean_ups, locks::with_os};
use crate::shared::{Shared, in_place};

/// Lies before each block's contents.
#[repr(C)]
struct Links {
    next: Shared<*mut Links>,
    /// The pointer that points at this block.
    referrer: *const Shared<*mut Links>,
}

in_place! { static FIRST: Shared<*mut Links> = Shared::new(ptr::null_mut()); }

/// The most that a block holds. PedroM would give more, but lengths are counted in words.
const MAX_BYTES: usize = u16::MAX as usize;

/// A block aligned to 2, or null.
///
/// # Safety
/// Not from the callback, which may have interrupted the OS.
#[cfg(target_arch = "m68k")]
#[inline(never)]
pub(crate) unsafe fn allocate(size: usize) -> *mut u8 {
    if size > MAX_BYTES {
        return ptr::null_mut();
    }
    // SAFETY: the block has room for the links, and those on the list are live. The exit chord
    // waits, so the exit never finds the list half changed.
    with_os(|| unsafe {
        let block = tigcc_sys::HeapAllocPtr((size + size_of::<Links>()) as u32).cast::<Links>();
        if block.is_null() {
            return ptr::null_mut();
        }
        let next = FIRST.get();
        block.write(Links {
            next: Shared::new(next),
            referrer: &FIRST,
        });
        if !next.is_null() {
            (*next).referrer = &raw const (*block).next;
        }
        FIRST.set(block);
        clean_ups::HEAP.set(Some(free_all));
        block.add(1).cast()
    })
}

/// # Safety
/// Not from the callback. `contents` came from `allocate`, and is not used again.
#[cfg(target_arch = "m68k")]
#[inline(never)]
pub(crate) unsafe fn free(contents: *mut u8) {
    // SAFETY: the links lie before the contents, and point at live blocks or at `FIRST`.
    with_os(|| unsafe {
        let block = contents.cast::<Links>().sub(1);
        let (next, referrer) = ((*block).next.get(), (*block).referrer);
        // First, because AMS throws when the stack is short, and the exit must then find the block.
        tigcc_sys::HeapFreePtr(block.cast());
        (*referrer).set(next);
        if !next.is_null() {
            (*next).referrer = referrer;
        }
    });
}

/// Only the exit calls it.
extern "C" fn free_all() {
    // SAFETY: the list holds live blocks, and nothing is left to use them.
    unsafe {
        clean_ups::FILES.run();
        let mut block = FIRST.get();
        while !block.is_null() {
            let next = (*block).next.get();
            tigcc_sys::HeapFreePtr(block.cast());
            block = next;
        }
    }
}

#[cfg(not(target_arch = "m68k"))]
pub(crate) use on_pc::{allocate, free};

/// For tests on a PC, the C library's heap stands in for the OS's.
#[cfg(not(target_arch = "m68k"))]
mod on_pc {
    use core::ffi::c_void;

    unsafe extern "C" {
        safe fn malloc(size: usize) -> *mut c_void;
        #[link_name = "free"]
        fn release(block: *mut c_void);
    }

    /// # Safety
    /// None is needed here; it is the calculator's signature.
    pub(crate) unsafe fn allocate(size: usize) -> *mut u8 {
        match size {
            ..=super::MAX_BYTES => malloc(size.max(1)).cast(),
            _ => core::ptr::null_mut(),
        }
    }

    /// # Safety
    /// `contents` came from `allocate`, and is not used again.
    pub(crate) unsafe fn free(contents: *mut u8) {
        // SAFETY: `allocate` had it from `malloc`.
        unsafe { release(contents.cast()) }
    }
}

/// The OS aligns to 2. For more, the word before the contents says how far they were moved up.
///
/// # Safety
/// As for `allocate`, with the size and alignment of a valid `Layout`.
#[inline(always)]
pub(crate) unsafe fn allocate_aligned(size: usize, align: usize) -> *mut u8 {
    // SAFETY: the padding is at least 2 bytes and at most `align`. A block that could be had is
    // under 64 KB, so the padding fits a word.
    unsafe {
        if align <= 2 {
            return allocate(size);
        }
        let block = allocate(size + align);
        if block.is_null() {
            return block;
        }
        let padding = align - (block.addr() & (align - 1));
        let contents = block.add(padding);
        contents.cast::<u16>().sub(1).write(padding as u16);
        contents
    }
}

/// # Safety
/// As for `free`, with the alignment that `allocate_aligned` was given.
#[inline(always)]
pub(crate) unsafe fn free_aligned(contents: *mut u8, align: usize) {
    // SAFETY: `allocate_aligned` wrote the padding's length.
    unsafe {
        let padding = match align {
            ..=2 => 0,
            _ => contents.cast::<u16>().sub(1).read(),
        };
        free(contents.sub(padding.into()));
    }
}
