//! The program's own entry in the OS's table of variables.

use core::ptr;

use tigcc_sys::{self as os, SF_IN_USE};

use super::image;

/// Sets the program's in-use flag to `flag`, and gives what it was.
///
/// An archived program runs from a twin in RAM. Should a ROM call reach AMS's event loop, as any
/// dialog does, that frees every twin without the flag. A program that a launcher has put in the
/// heap has no entry, and the launcher sets its own flag.
///
/// # Safety
/// As for any ROM call.
#[inline(never)]
pub(crate) unsafe fn replace_in_use(flag: u16) -> u16 {
    // A launcher may run the image in a mirror of RAM. In a variable, a size word comes first.
    let own_block = (image::start() & 0x3_FFFF).wrapping_sub(2);
    // SAFETY: the walk allocates nothing, so the entries stay where they are.
    unsafe {
        let mut next = os::SymFindFirst(ptr::null(), os::FO_RECURSE);
        while let Some(entry) = next.as_mut() {
            if os::HeapDeref(entry.handle).addr() == own_block {
                let old = entry.flags & SF_IN_USE;
                entry.flags ^= old ^ flag;
                return old;
            }
            next = os::SymFindNext();
        }
    }
    0
}
