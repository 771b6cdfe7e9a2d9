//! Room in the archive. Making more moves every archived variable, so it waits while any is read.

use core::sync::atomic::Ordering::Relaxed;

use tigcc_sys as os;

#[cfg(target_arch = "m68k")]
use crate::outside_data::ARCHIVE_READERS;

#[cfg(not(target_arch = "m68k"))]
static ARCHIVE_READERS: core::sync::atomic::AtomicU16 = core::sync::atomic::AtomicU16::new(0);

/// Only the main context changes the count, so that need not be atomic.
pub(super) fn count_readers(change: i16) {
    ARCHIVE_READERS.store(
        ARCHIVE_READERS.load(Relaxed).wrapping_add_signed(change),
        Relaxed,
    );
}

/// Whether a block of that size can be archived, with no dialog and with nothing moved under a reader.
///
/// # Safety
/// Within an OS section.
#[inline(always)]
pub(super) unsafe fn make_room(block_bytes: u32) -> bool {
    /// PedroM wants its header counted, and AMS's is no larger.
    const HEADER_BYTES: u32 = 24;
    #[inline(never)]
    unsafe fn has_slot(bytes: u32) -> bool {
        // SAFETY: it takes no pointer, and the caller holds the section.
        !unsafe { os::EM_findEmptySlot(bytes, 0) }.is_null()
    }
    let bytes = block_bytes + HEADER_BYTES;
    // SAFETY: garbage is collected only while nothing reads the archive.
    unsafe {
        if ARCHIVE_READERS.load(Relaxed) == 0 && !has_slot(bytes) {
            os::EM_GC(0);
        }
        has_slot(bytes)
    }
}
