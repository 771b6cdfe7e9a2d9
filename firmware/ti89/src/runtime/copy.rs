//! Copying to and from the OS's end of RAM: the vectors and the screen.

use crate::ports::MEMORY_CONTROL_ADDRESS;

/// Copies `count` longs, each with one instruction, while the vectors' protection is off. It is
/// also far smaller than the compiler's quick copy.
///
/// # Safety
/// As for `ptr::copy_nonoverlapping` of that many longs.
#[inline(never)]
pub(super) unsafe fn copy_longs(mut from: *const u32, mut to: *mut u32, count: u16) {
    const PROTECT_BIT: u8 = 2;
    // SAFETY: the caller has that many longs at both, and the protection is put back. Rust would
    // spend 10 more bytes on the two changes of the port.
    unsafe {
        m68k_asm!("bclr #{},{}", const PROTECT_BIT, const MEMORY_CONTROL_ADDRESS);
        for _ in 0..count {
            to.write_volatile(from.read());
            (from, to) = (from.add(1), to.add(1));
        }
        m68k_asm!("bset #{},{}", const PROTECT_BIT, const MEMORY_CONTROL_ADDRESS);
    }
}
