//! The OS's table of variables. Everything here must run inside `with_os`.

use core::slice;

use tigcc_sys::{self as os, SYM_ENTRY};

use super::format::{Format, copy, same};
use super::{Error, Variable};

/// What to do with the program's bytes.
pub(super) enum Job<'a> {
    Load(&'a mut [u8]),
    Save(&'a [u8]),
}

/// Gives the version that the variable now has. One function does both jobs, which is smaller.
#[inline(always)]
pub(super) unsafe fn access(variable: &Variable, job: Job) -> Result<u8, Error> {
    let format = &variable.format;
    // SAFETY: the path is laid out as the OS wants, and a variable's block starts with its size.
    // Neither an entry nor a block is used after an allocation. `save` has seen that the size fits
    // its word.
    unsafe {
        let block_size = |bytes: &[u8]| (2 + Format::OVERHEAD + bytes.len()) as u32;
        let (handle, bytes) = match (os::SymFindPtr(name(variable), 0).as_ref(), job) {
            (None, Job::Load(_)) => return Err(Error::Missing),
            (None, Job::Save(bytes)) => {
                let handle = os::HeapAlloc(block_size(bytes));
                if handle != 0 && !adopt(variable, handle) {
                    os::HeapFree(handle);
                    return Err(Error::Refused);
                }
                (handle, bytes)
            }
            (Some(&SYM_ENTRY { handle: 0, .. }), _) => return Err(Error::Foreign),
            (Some(&SYM_ENTRY { handle, flags, .. }), job) => {
                let block = block(handle);
                let stored = slice::from_raw_parts(block.add(1).cast(), block.read().into());
                let (version, old) = format.decode(stored)?;
                match job {
                    Job::Load(bytes) => {
                        copy(old, bytes);
                        return Ok(version);
                    }
                    Job::Save(bytes) if version == format.version && same(old, bytes) => {
                        return Ok(version);
                    }
                    _ if flags & os::SF_ARCHIVED != 0 => return Err(Error::Archived),
                    _ if flags & (os::SF_LOCKED | os::SF_IN_USE) != 0 => return Err(Error::Locked),
                    // This keeps the old bytes when it fails.
                    Job::Save(bytes) => (os::HeapRealloc(handle, block_size(bytes)), bytes),
                }
            }
        };
        if handle == 0 {
            return Err(Error::OutOfMemory);
        }
        let (block, size) = (block(handle), Format::OVERHEAD + bytes.len());
        block.write(size as u16);
        format.encode(bytes, slice::from_raw_parts_mut(block.add(1).cast(), size));
    }
    Ok(format.version)
}

/// Makes the variable, with that block as its contents, and says whether the OS let it.
#[inline(always)]
unsafe fn adopt(variable: &Variable, handle: os::HANDLE) -> bool {
    // SAFETY: no variable has that name, so `SymAdd` deletes none, and the folder always exists.
    unsafe {
        let symbol = os::SymAdd(name(variable)).unwrap_or(0);
        if symbol != 0 {
            (*os::DerefSym(symbol)).handle = handle;
        }
        symbol != 0
    }
}

#[inline(never)]
unsafe fn block(handle: os::HANDLE) -> *mut u16 {
    // SAFETY: the callers' handles come from the OS.
    unsafe { os::HeapDeref(handle).cast() }
}

fn name(variable: &Variable) -> os::SYM_STR {
    variable.path.as_ptr_range().end.wrapping_sub(1).cast()
}
