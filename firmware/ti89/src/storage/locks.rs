//! The variables in RAM that open files have locked. Each is unlocked when its last file is
//! dropped, or else at the exit.

use core::ptr;

use tigcc_sys::{self as os, HANDLE};

use crate::{
    heap::OutOfMemory,
    runtime::{blocks, clean_ups},
    shared::Shared,
};

/// One for each open file, in a heap block.
pub(super) struct Lock {
    next: Shared<*const Lock>,
    /// 0 if the variable is archived, or if someone else has locked it.
    handle: Shared<HANDLE>,
}

static FIRST: Shared<*const Lock> = Shared::new(ptr::null());

fn all<'a>() -> impl Iterator<Item = &'a Lock> {
    // SAFETY: the list holds live blocks, and no caller frees one while it walks.
    let at = |link: &Shared<*const Lock>| unsafe { link.get().as_ref() };
    core::iter::successors(at(&FIRST), move |lock| at(&lock.next))
}

fn is_ours(handle: HANDLE) -> bool {
    all().any(|lock| lock.handle.get() == handle)
}

impl Lock {
    /// One that holds nothing yet. It comes first, since an allocation may move the variable.
    ///
    /// # Safety
    /// Within an OS section. It is not used after `free`.
    pub unsafe fn new() -> Result<&'static Self, OutOfMemory> {
        // SAFETY: the block fits a lock, and stays until `free`.
        unsafe {
            let block = blocks::allocate(size_of::<Self>()).cast::<Self>();
            if block.is_null() {
                return Err(OutOfMemory);
            }
            block.write(Self {
                next: Shared::new(FIRST.get()),
                handle: Shared::new(0),
            });
            FIRST.set(block);
            clean_ups::FILES.set(Some(unlock_all));
            Ok(&*block)
        }
    }

    /// # Safety
    /// Within an OS section. `handle` is that of a variable in RAM.
    pub unsafe fn hold(&self, handle: HANDLE) {
        // SAFETY: the handle is a block's.
        unsafe {
            if is_ours(handle) || os::HeapGetLock(handle) == 0 {
                self.handle.set(handle);
                os::HeapLock(handle);
            }
        }
    }

    /// # Safety
    /// Within an OS section, when nothing reads the variable through this lock any more.
    pub unsafe fn free(lock: *const Self) {
        // SAFETY: the lock is live until the last line, by when it has left the list.
        unsafe {
            let links = [&FIRST].into_iter().chain(all().map(|lock| &lock.next));
            for link in links.filter(|link| link.get() == lock).take(1) {
                link.set((*lock).next.get());
            }
            let handle = (*lock).handle.get();
            if handle != 0 && !is_ours(handle) {
                os::HeapUnlock(handle);
            }
            blocks::free(lock.cast_mut().cast());
        }
    }
}

/// Only the exit calls it, before it frees the blocks.
extern "C" fn unlock_all() {
    for handle in all()
        .map(|lock| lock.handle.get())
        .filter(|&handle| handle != 0)
    {
        // SAFETY: the exit holds an OS section, and none of the program's code runs again.
        unsafe { os::HeapUnlock(handle) };
    }
}
