//! Finds the statics that the linker has moved into data variables.
//!
//! Only such a program links this. Its start-up calls [`bind`] before the entry point and
//! [`release`] after it, so all the rest of the program may use those statics. The linker's
//! `backend/outside` writes the tables that are read here.

use core::{
    ffi::c_char,
    mem::MaybeUninit,
    ptr, slice,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use tigcc_sys::{self as os, HANDLE, SYM_ENTRY};

/// How many readers hold addresses in the archive, which must not move while any does. Statics
/// there count until the program ends, and so do open files while they are open.
pub(crate) static ARCHIVE_READERS: AtomicU16 = AtomicU16::new(0);

type Checksum = [u32; 2];

/// What follows a variable's contents: its type, between zeros, and the tag.
const TRAILER_BYTES: usize = 6;

/// What the program knows of one variable, which holds a checksum and then the contents.
#[repr(C)]
pub(crate) struct Part {
    /// Ends with a zero.
    name: [u8; 10],
    checksum: Checksum,
    /// Statics that change, hold addresses or need more than an even one cannot be used in place.
    /// The contents are then this many bytes to copy, and the offset of each address in them.
    copied_bytes: u16,
    addresses: u16,
    align: u16,
    /// What [`release`] must undo.
    locked: HANDLE,
    copy: *mut u8,
}

/// A status-line message, in which `%s` is the variable.
type Problem = &'static [u8];

// A static that names its section stays in the program.
#[unsafe(link_section = ".rodata")]
static MISSING: [u8; 24] = *b"Variable %s is missing\0\0";
#[unsafe(link_section = ".rodata")]
static DAMAGED: [u8; 24] = *b"Variable %s is damaged\0\0";
#[unsafe(link_section = ".rodata")]
static OTHER_BUILD: [u8; 26] = *b"%s is from another build\0\0";
#[unsafe(link_section = ".rodata")]
static NO_MEMORY: [u8; 26] = *b"Not enough memory for %s\0\0";

/// Says whether the program can start, and in the status line why not.
///
/// # Safety
/// For the start-up, with the linker's tables. `bases` has a place for the address of each part's
/// statics, and then the addresses in the program that those statics point at.
#[unsafe(export_name = "__ti89_bind_data")]
pub(crate) unsafe extern "C" fn bind(
    parts: *mut Part,
    count: usize,
    bases: *mut *const u8,
) -> bool {
    // SAFETY: nothing else runs yet. The contents are used only once their checksum is the one
    // that the linker noted, so they are what its tables describe.
    unsafe {
        let parts = slice::from_raw_parts_mut(parts, count);
        // The last run may have been cut short by the OS.
        for part in &mut *parts {
            (part.locked, part.copy) = (0, ptr::null_mut());
        }
        for (index, part) in parts.iter_mut().enumerate() {
            match part.bind() {
                Ok(base) => bases.add(index).write(base),
                Err(problem) => {
                    part.show(problem);
                    return false;
                }
            }
        }
        for (index, part) in parts.iter().enumerate() {
            part.set_addresses(bases.add(index).read().cast_mut(), bases);
        }
    }
    true
}

/// Leaves the heap as [`bind`] found it, however far that got.
///
/// # Safety
/// For the start-up, after `bind` and when no moved static will be read again.
#[unsafe(export_name = "__ti89_release_data")]
pub(crate) unsafe extern "C" fn release(parts: *const Part, count: usize) {
    // SAFETY: `bind` noted only what it locked or allocated itself.
    unsafe {
        for part in slice::from_raw_parts(parts, count) {
            if part.locked != 0 {
                os::HeapUnlock(part.locked);
            }
            if !part.copy.is_null() {
                os::HeapFreePtr(part.copy.cast());
            }
        }
    }
}

impl Part {
    /// The length of its statics.
    pub(crate) fn length(&self) -> usize {
        self.copied_bytes.into()
    }

    /// Gives the address of the statics, which stay there until [`release`].
    ///
    /// # Safety
    /// As for any ROM call.
    unsafe fn bind(&mut self) -> Result<*const u8, Problem> {
        // SAFETY: the block is in the archive or locked before anything is allocated, and no more
        // of it is read than its size word says.
        unsafe {
            let SYM_ENTRY { handle, flags, .. } = self.find().ok_or(&MISSING[..])?;
            if flags & os::SF_ARCHIVED != 0 {
                ARCHIVE_READERS.store(1, Relaxed);
            } else if os::HeapGetLock(handle) == 0 {
                os::HeapLock(handle);
                self.locked = handle;
            }
            let (stored, contents) = open(handle).ok_or(&DAMAGED[..])?;
            if !same(checksum(contents), stored) {
                return Err(&DAMAGED);
            }
            if !same(stored, self.checksum) {
                return Err(&OTHER_BUILD);
            }
            if self.align == 0 {
                return Ok(contents.as_ptr().cast());
            }
            let length = usize::from(self.copied_bytes) + 2 * usize::from(self.addresses);
            let slack = usize::from(self.align - 1);
            self.copy = os::HeapAllocPtr((length + slack) as u32).cast();
            if self.copy.is_null() {
                return Err(&NO_MEMORY);
            }
            let base = self.copy.map_addr(|address| (address + slack) & !slack);
            ptr::copy_nonoverlapping(contents.as_ptr().cast(), base, length);
            Ok(base)
        }
    }

    /// The variable of that name, in whichever folder the game was put. Of several, it is the one
    /// that claims to be of this build.
    ///
    /// # Safety
    /// As for any ROM call.
    unsafe fn find(&self) -> Option<SYM_ENTRY> {
        let mut found = None;
        // SAFETY: the walk allocates nothing, so the entries stay where they are.
        unsafe {
            let mut next = os::SymFindFirst(ptr::null(), os::FO_RECURSE);
            while let Some(entry) = next.as_ref() {
                if self.has_name(&entry.name)
                    && entry.flags & os::SF_FOLDER == 0
                    && entry.handle != 0
                {
                    found = Some(*entry);
                    if open(entry.handle).is_some_and(|(stored, _)| same(stored, self.checksum)) {
                        break;
                    }
                }
                next = os::SymFindNext();
            }
        }
        found
    }

    /// In an entry, anything may follow a name's zero.
    fn has_name(&self, name: &[u8; 8]) -> bool {
        let difference = name
            .iter()
            .zip(&self.name)
            .find(|&(a, b)| a != b || *a == 0);
        difference.is_none_or(|(a, b)| a == b)
    }

    /// Each address in a copy starts as two words: an index into `bases`, and an offset.
    ///
    /// # Safety
    /// `base` is what [`Self::bind`] gave, and all of `bases` is set.
    #[inline(never)]
    #[optimize(speed)]
    unsafe fn set_addresses(&self, base: *mut u8, bases: *const *const u8) {
        // SAFETY: a part that is read in place has no addresses. The linker keeps them even.
        unsafe {
            let places = base.wrapping_add(self.copied_bytes.into()).cast::<u16>();
            for &place in slice::from_raw_parts(places, self.addresses.into()) {
                let address = base.add(place.into());
                let words = address.cast::<u16>();
                let (index, offset) = (words.read(), words.add(1).read());
                let target = bases.add(index.into()).read().wrapping_add(offset.into());
                address.cast::<*const u8>().write(target);
            }
        }
    }

    /// # Safety
    /// As for any ROM call.
    unsafe fn show(&self, problem: Problem) {
        let mut text = MaybeUninit::<[c_char; 40]>::uninit();
        let name = self.name.as_ptr().expose_provenance();
        // SAFETY: each problem is a format for one string, and with 8 letters fits the buffer.
        unsafe {
            let words = [(name >> 16) as u16, name as u16];
            os::sprintf(text.as_mut_ptr().cast(), problem.as_ptr().cast(), &words);
            os::ST_helpMsg(text.as_ptr().cast());
        }
    }
}

/// A variable's own checksum and its contents, if it is long enough to have them.
///
/// # Safety
/// `handle` is a variable's, and its block does not move while the contents are used.
#[inline(never)]
unsafe fn open<'a>(handle: HANDLE) -> Option<(Checksum, &'a [u32])> {
    // SAFETY: the block is even, and has as many bytes after its size word as that says.
    unsafe {
        let size = os::HeapDeref(handle).cast::<u16>();
        let longs = usize::from(size.read()).checked_sub(TRAILER_BYTES)? / 4;
        let (stored, contents) =
            slice::from_raw_parts(size.add(1).cast(), longs).split_first_chunk()?;
        Some((*stored, contents))
    }
}

/// Without a call of `memcmp`.
fn same([a, b]: Checksum, [c, d]: Checksum) -> bool {
    a == c && b == d
}

/// The first sum changes with any one long, and the second with their order. It reads a long at a
/// time, which is the most that HW1 allows in its archive.
#[inline(never)]
#[optimize(speed)]
fn checksum(contents: &[u32]) -> Checksum {
    let add = |[first, second]: Checksum, long: &u32| {
        let first = first.wrapping_add(*long).rotate_left(1);
        [first, second.wrapping_add(first)]
    };
    // Four at a time, since counting would take a third of the loop.
    let (fours, rest) = contents.as_chunks();
    let add_four = |sums, [a, b, c, d]: &[u32; 4]| add(add(add(add(sums, a), b), c), d);
    rest.iter().fold(fours.iter().fold([1, 0], add_four), add)
}
