//! Finding a save, and writing it so that a failure loses nothing. All of it needs an OS section.

use core::{ffi::c_char, mem::MaybeUninit, slice};

use tigcc_sys::{self as os, HANDLE, SYM_STR, index};

use super::{
    archive,
    error::Error,
    format::{Format, copy, same},
    table,
};
use crate::runtime::own_variable;

/// What to do with the program's bytes.
pub(super) enum Job<'a> {
    /// It also tells how many were saved.
    Load(&'a mut [u8], &'a mut usize),
    Save(&'a [u8]),
}

/// Gives the version that the variable now has. One function does both jobs, which is smaller.
///
/// # Safety
/// `name` is a valid name and a zero. Bytes to save are few enough for a variable.
#[inline(always)]
pub(super) unsafe fn access(name: *const c_char, format: &Format, job: Job) -> Result<u8, Error> {
    let mut rooms = [MaybeUninit::uninit(); 2];
    let [own_room, main_room] = &mut rooms;
    // SAFETY: both paths are well formed. No entry or contents are used after an allocation.
    unsafe {
        let mut path = table::path(own_room, own_variable::folder(), name);
        let mut entry = table::find(path);
        if entry.is_none() {
            // Saves were once all made there. Another program's variable there is not in the way.
            let in_main = table::path(main_room, own_variable::MAIN_FOLDER.as_ptr(), name);
            entry = table::find(in_main)
                .filter(|entry| format.kind.strip(table::contents(entry)).is_some());
            if entry.is_some() {
                path = in_main;
            }
        }
        let (handle, flags, bytes) = match (entry, job) {
            (None, Job::Load(..)) => return Err(Error::Missing),
            (None, Job::Save(bytes)) => (0, 0, bytes),
            (Some(entry), job) => {
                let (version, old) = format.decode(table::contents(entry))?;
                match job {
                    Job::Load(bytes, length) => {
                        *length = old.len();
                        copy(old, bytes);
                        return Ok(version);
                    }
                    Job::Save(bytes) if version == format.version && same(old, bytes) => {
                        return Ok(version);
                    }
                    Job::Save(bytes) => (entry.handle, entry.flags, bytes),
                }
            }
        };
        write(path, handle, flags, format, bytes).map(|()| format.version)
    }
}

/// # Safety
/// `handle` and `flags` are those of the variable at `path`, or 0 if there is none. Its folder exists.
#[inline(always)]
unsafe fn write(
    path: SYM_STR,
    mut handle: HANDLE,
    flags: u16,
    format: &Format,
    bytes: &[u8],
) -> Result<(), Error> {
    let size = Format::OVERHEAD + bytes.len();
    let block_bytes = 2 + size as u32;
    let is_archived = flags & os::SF_ARCHIVED != 0;
    // SAFETY: a block that is locked may be read by someone, so it is left alone. An archived one
    // stays readable where it was, until the archive moves. The size fits its word.
    unsafe {
        if flags & os::SF_IN_USE != 0 {
            return Err(Error::Locked);
        } else if is_archived {
            // First, so that the variable never leaves the archive without a place to go back to.
            if !archive::make_room(block_bytes) {
                return Err(Error::Archived);
            }
            if call_on(path, index::EM_moveSymFromExtMem) as u16 == 0 {
                return Err(Error::OutOfMemory);
            }
            handle = table::find(path).map_or(0, |entry| entry.handle);
        } else if flags & os::SF_LOCKED != 0 || handle != 0 && os::HeapGetLock(handle) != 0 {
            return Err(Error::Locked);
        }

        // Given no handle, this allocates. It keeps the old bytes when it fails.
        let resized = os::HeapRealloc(handle, block_bytes);
        if resized != 0 {
            let block = table::block(resized);
            block.write(size as u16);
            format.encode(bytes, slice::from_raw_parts_mut(block.add(1).cast(), size));
        }
        if is_archived {
            call_on(path, index::EM_moveSymToExtMem);
        }
        match (handle, resized) {
            (_, 0) => Err(Error::OutOfMemory),
            (0, _) => adopt(path, resized),
            _ => Ok(()),
        }
    }
}

/// Makes the variable, with that block as its contents, or else frees the block.
///
/// # Safety
/// No variable has that path, since `SymAdd` would delete it. Its folder exists, or it would ask.
#[inline(always)]
unsafe fn adopt(path: SYM_STR, handle: HANDLE) -> Result<(), Error> {
    // SAFETY: nothing is allocated between finding the new entry and filling it in.
    unsafe {
        let symbol = call_on(path, index::SymAdd);
        if symbol == 0 {
            os::HeapFree(handle);
            return Err(Error::Refused);
        }
        (*os::DerefSym(symbol)).handle = handle;
    }
    Ok(())
}

/// Gives 0 for an OS error, as these calls do for any other failure.
///
/// # Safety
/// `call` takes a path, and at most a null `HSym` after it.
#[inline(never)]
unsafe fn call_on(path: SYM_STR, call: u16) -> u32 {
    // SAFETY: the caller pops the arguments, so one too many does no harm.
    unsafe { os::call_with_longs(call, path.expose_provenance() as u32, 0) }.unwrap_or(0)
}
