//! The OS's table of variables. Everything here must run inside `with_os`.

use core::{ptr, slice};

use tigcc_sys::{self as os, SYM_ENTRY};

use super::{Error, Format, Variable};

/// A sound variable of ours, good until the next allocation.
struct Found<'a> {
    entry: &'a SYM_ENTRY,
    version: u8,
    bytes: &'a [u8],
}

#[inline(never)]
unsafe fn find<'a>(variable: &Variable) -> Result<Found<'a>, Error> {
    // SAFETY: the path is laid out as the OS wants, and a variable's block starts with its size.
    unsafe {
        let entry = os::SymFindPtr(name(variable), 0).as_ref();
        let entry = entry.ok_or(Error::Missing)?;
        if entry.handle == 0 {
            return Err(Error::Foreign);
        }
        let block = os::HeapDeref(entry.handle).cast::<u16>();
        let stored = slice::from_raw_parts(block.add(1).cast(), block.read().into());
        let (version, bytes) = variable.format.decode(stored)?;
        Ok(Found {
            entry,
            version,
            bytes,
        })
    }
}

pub(super) unsafe fn load(variable: &Variable, bytes: &mut [u8]) -> Result<u8, Error> {
    // SAFETY: nothing allocates while `found` is in use.
    let found = unsafe { find(variable) }?;
    let length = bytes.len().min(found.bytes.len());
    bytes[..length].copy_from_slice(&found.bytes[..length]);
    Ok(found.version)
}

pub(super) unsafe fn save(variable: &Variable, bytes: &[u8]) -> Result<(), Error> {
    let size = bytes.len() + Format::OVERHEAD;
    let block_size = size as u32 + 2;
    // SAFETY: `found` is not used after an allocation. The OS gives no block over 65,520 bytes,
    // so the size fits its word, and the block does not move before the next allocation.
    unsafe {
        let handle = match find(variable) {
            Ok(found) if found.version == variable.format.version && found.bytes == bytes => {
                return Ok(());
            }
            Ok(found) if found.entry.flags & os::SF_ARCHIVED != 0 => return Err(Error::Archived),
            Ok(found) if found.entry.flags & (os::SF_LOCKED | os::SF_IN_USE) != 0 => {
                return Err(Error::Locked);
            }
            // This keeps the old bytes when it fails.
            Ok(found) => os::HeapRealloc(found.entry.handle, block_size),
            Err(Error::Missing) => create(variable, block_size)?,
            Err(error) => return Err(error),
        };
        if handle == 0 {
            return Err(Error::OutOfMemory);
        }
        let block = os::HeapDeref(handle).cast::<u16>();
        block.write(size as u16);
        let stored = slice::from_raw_parts_mut(block.add(1).cast(), size);
        variable.format.encode(bytes, stored);
    }
    Ok(())
}

/// Adds the variable with a block still to be filled, or else leaves nothing behind.
unsafe fn create(variable: &Variable, block_size: u32) -> Result<os::HANDLE, Error> {
    // SAFETY: no variable has that name, so `SymAdd` deletes none, and the folder always exists.
    unsafe {
        let handle = os::HeapAlloc(block_size);
        if handle == 0 {
            return Err(Error::OutOfMemory);
        }
        let was_in_use = replace_in_use(os::SF_IN_USE);
        let added = os::SymAdd(name(variable));
        replace_in_use(was_in_use);
        let error = match added {
            Ok(0) => Error::OutOfMemory,
            Ok(symbol) => {
                (*os::DerefSym(symbol)).handle = handle;
                return Ok(handle);
            }
            Err(_) => Error::Refused,
        };
        os::HeapFree(handle);
        Err(error)
    }
}

/// Sets the running program's own in-use flag to `flag`, and gives what it was.
///
/// An archived program runs from a twin in RAM. Should a call reach AMS's event loop, as any
/// dialog does, that frees every twin without the flag.
#[inline(never)]
unsafe fn replace_in_use(flag: u16) -> u16 {
    let here = replace_in_use as *const () as usize;
    // SAFETY: the walk allocates nothing, and every block in it starts with a word.
    unsafe {
        let mut next = os::SymFindFirst(ptr::null(), os::FO_RECURSE);
        while let Some(entry) = next.as_mut() {
            if entry.handle != 0 {
                let block = os::HeapDeref(entry.handle).cast::<u16>();
                if here.wrapping_sub(block.addr()) < block.read().into() {
                    let old = entry.flags & os::SF_IN_USE;
                    entry.flags ^= old ^ flag;
                    return old;
                }
            }
            next = os::SymFindNext();
        }
    }
    0
}

fn name(variable: &Variable) -> os::SYM_STR {
    variable.path.as_ptr_range().end.wrapping_sub(1).cast()
}
