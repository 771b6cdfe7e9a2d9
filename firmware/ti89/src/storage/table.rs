//! The OS's table of variables. Everything here needs an OS section, and what it gives is good
//! only until the next allocation.

use core::{ffi::c_char, mem::MaybeUninit, slice};

use tigcc_sys::{self as os, HANDLE, SYM_ENTRY, SYM_STR};

/// The most letters in the name of a variable or a folder.
pub(super) const NAME_BYTES: usize = 8;

/// Room for 0, `folder\name`, 0.
pub(super) type PathRoom = MaybeUninit<[c_char; 2 * NAME_BYTES + 3]>;

/// Lays a path out as the OS wants it.
///
/// # Safety
/// Each of the two ends at a zero, or after eight letters.
#[inline(never)]
pub(super) unsafe fn path(
    room: &mut PathRoom,
    folder: *const c_char,
    name: *const c_char,
) -> SYM_STR {
    /// Writes `before` and then `name` at `end`, and gives the new end.
    #[inline(never)]
    unsafe fn append(mut end: *mut c_char, before: u8, mut name: *const c_char) -> *mut c_char {
        // SAFETY: at most nine bytes are written, and the name is read no further than it goes.
        unsafe {
            end.write(before as c_char);
            end = end.add(1);
            let limit = name.wrapping_add(NAME_BYTES);
            while name != limit && name.read() != 0 {
                end.write(name.read());
                (end, name) = (end.add(1), name.add(1));
            }
        }
        end
    }
    // SAFETY: the room holds two names, each with a byte before it, and the final zero.
    unsafe {
        let end = append(append(room.as_mut_ptr().cast(), 0, folder), b'\\', name);
        end.write(0);
        end
    }
}

/// # Safety
/// `path` came from [`path`].
#[inline(never)]
pub(super) unsafe fn find<'a>(path: SYM_STR) -> Option<&'a SYM_ENTRY> {
    // SAFETY: the OS gives an entry or null.
    unsafe { os::SymFindPtr(path, 0).as_ref() }
}

/// A variable's size word.
///
/// # Safety
/// `handle` is a block's.
#[inline(never)]
pub(super) unsafe fn block(handle: HANDLE) -> *mut u16 {
    // SAFETY: the OS takes any handle that it has given out.
    unsafe { os::HeapDeref(handle).cast() }
}

/// All that follows a variable's size word. One that has no block yet is empty.
///
/// # Safety
/// `entry` is a variable's, and not a folder's.
#[inline(never)]
pub(super) unsafe fn contents<'a>(entry: &SYM_ENTRY) -> &'a [u8] {
    if entry.handle == 0 {
        return &[];
    }
    // SAFETY: a variable's block starts with the number of bytes that follow.
    unsafe {
        let block = block(entry.handle);
        slice::from_raw_parts(block.add(1).cast(), block.read().into())
    }
}
