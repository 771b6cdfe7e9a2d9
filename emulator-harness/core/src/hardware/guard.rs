//! The flags on each byte of RAM that send a write the slow way, past the checks.

use std::ops::Range;

use ti89_cpu::Memory;

/// The program may not write here.
pub(crate) const FOREIGN: u8 = 1;
/// The program may write here in supervisor mode only.
pub(crate) const SUPERVISOR: u8 = 2;
/// The LCD is showing this byte.
pub(crate) const ON_SHOW: u8 = 4;
/// The hardware can protect this byte from writes.
pub(crate) const PROTECTABLE: u8 = 8;
/// The flags that apply to the OS as well.
pub(crate) const HARDWARE: u8 = ON_SHOW | PROTECTABLE;

fn flags(memory: &mut Memory, range: Range<u32>) -> &mut [u8] {
    let range = range.start as usize..range.end as usize;
    memory.guards.get_mut(range).unwrap_or_default()
}

pub(crate) fn set(memory: &mut Memory, range: Range<u32>, flag: u8) {
    flags(memory, range).iter_mut().for_each(|f| *f |= flag);
}

pub(crate) fn clear(memory: &mut Memory, range: Range<u32>, flag: u8) {
    flags(memory, range).iter_mut().for_each(|f| *f &= !flag);
}
