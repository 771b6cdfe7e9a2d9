//! Which OS this is, and where.

/// Where the OS keeps the address of its table of ROM calls.
pub const TABLE_POINTER: usize = 0xC8;
/// An unused vector, in which PedroM signs its name.
const SIGNATURE: usize = 0x32;

#[inline(always)]
fn read<T>(address: usize) -> T {
    if cfg!(not(target_arch = "m68k")) {
        panic!("the OS's memory needs a calculator");
    }
    // SAFETY: the callers name the vectors and the OS's table, which are always mapped.
    unsafe { core::ptr::with_exposed_provenance::<T>(address).read_volatile() }
}

/// Where flash starts.
#[inline(always)]
#[must_use]
pub fn rom_base() -> usize {
    read::<usize>(TABLE_POINTER) & 0xE0_0000
}

/// How many entries the table has. Calls from that [`index`](crate::index) on do not exist.
#[inline(always)]
#[must_use]
pub fn entry_count() -> usize {
    read(read::<usize>(TABLE_POINTER) - size_of::<usize>())
}

/// Whether the OS is PedroM.
#[inline(always)]
#[must_use]
pub fn is_pedrom() -> bool {
    read::<u16>(SIGNATURE) == u16::from_be_bytes(*b"RO")
}
