//! The program's own entry in the OS's table of variables.

use core::{
    ffi::{CStr, c_char},
    ptr,
};

use tigcc_sys::{self as os, SF_IN_USE, SYM_ENTRY};

use super::image;

pub(crate) const MAIN_FOLDER: &CStr = c"main";

/// The entry of the program whose image starts at `start`. The OS's search stays at it.
///
/// # Safety
/// As for any ROM call. The entry is good until the next allocation.
unsafe fn find<'a>(start: usize) -> Option<&'a mut SYM_ENTRY> {
    // A launcher may run an image in a mirror of RAM. In a variable, a size word comes first.
    let block = (start & 0x3_FFFF).wrapping_sub(2);
    // SAFETY: the walk allocates nothing, so the entries stay where they are.
    unsafe {
        let mut entry = os::SymFindFirst(ptr::null(), os::FO_RECURSE).as_mut()?;
        while os::HeapDeref(entry.handle).addr() != block {
            entry = os::SymFindNext().as_mut()?;
        }
        Some(entry)
    }
}

/// Sets the program's in-use flag to `flag`, and gives what it was.
///
/// An archived program runs from a twin in RAM. Should a ROM call reach AMS's event loop, as any
/// dialog does, that frees every twin without the flag. A program that a launcher has put in the
/// heap has no entry, and the launcher sees to its own.
///
/// # Safety
/// As for any ROM call.
#[inline(never)]
pub(crate) unsafe fn replace_in_use(flag: u16) -> u16 {
    // SAFETY: the entry is used at once.
    let Some(entry) = (unsafe { find(image::start()) }) else {
        return 0;
    };
    let old = entry.flags & SF_IN_USE;
    entry.flags ^= old ^ flag;
    old
}

/// The name of the folder that the program, or its launcher, is in. It ends at a zero or after
/// eight letters, and is good until the next ROM call.
///
/// # Safety
/// As for any ROM call.
#[inline(always)]
pub(crate) unsafe fn folder() -> *const c_char {
    let image = ptr::with_exposed_provenance::<u16>(image::start());
    // SAFETY: a word lies before every image. Our launcher makes it 0, which no variable's size is,
    // and puts its own start before that.
    unsafe {
        let start = match image.sub(1).read() {
            0 => image.sub(3).cast::<usize>().read(),
            _ => image.addr(),
        };
        match find(start) {
            Some(_) => os::SymFindFolderName(),
            None => MAIN_FOLDER.as_ptr(),
        }
    }
}
