//! The list of heap blocks that the program holds. An abort runs no `Drop`, so the exit frees them.

use core::ptr;

use crate::runtime::{RUNTIME, with_os};

/// Lies before each block's contents.
#[repr(C)]
pub(crate) struct Links {
    /// First, where the entry point looks for it.
    next: *mut Links,
    /// The pointer that points at this block.
    referrer: *mut *mut Links,
}

/// A block aligned to 2, or null.
///
/// # Safety
/// Not from the callback.
#[inline(never)]
pub(crate) unsafe fn allocate(size: usize) -> *mut u8 {
    // PedroM would give such a block, but lengths and paddings are counted in words.
    if size > u16::MAX.into() {
        return ptr::null_mut();
    }
    // SAFETY: the list changes only here and in `free`, both safe from the exit chord.
    with_os(|| unsafe {
        let block = tigcc_sys::HeapAllocPtr((size + size_of::<Links>()) as u32).cast::<Links>();
        if block.is_null() {
            return ptr::null_mut();
        }
        let next = RUNTIME.first_block.get();
        block.write(Links {
            next,
            referrer: RUNTIME.first_block.as_ptr(),
        });
        if !next.is_null() {
            (*next).referrer = &raw mut (*block).next;
        }
        RUNTIME.first_block.set(block);
        block.add(1).cast()
    })
}

/// # Safety
/// Not from the callback. `contents` came from `allocate`, and is not used again.
#[inline(never)]
pub(crate) unsafe fn free(contents: *mut u8) {
    // SAFETY: promised by the caller.
    with_os(|| unsafe {
        let block = contents.cast::<Links>().sub(1);
        let Links { next, referrer } = block.read();
        // First, because AMS throws when the stack is short, and the exit must then find the block.
        tigcc_sys::HeapFreePtr(block.cast());
        *referrer = next;
        if !next.is_null() {
            (*next).referrer = referrer;
        }
    });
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
