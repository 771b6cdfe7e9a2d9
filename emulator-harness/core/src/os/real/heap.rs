//! Following a real OS's heap, by reading its table of handles and asking it for sizes.

use std::collections::BTreeMap;
use std::ops::Range;

use ti89_cpu::Memory;

use super::driver;
use crate::checks::{Check, Violation};
use crate::hardware::{RAM_END, Spec, guard};
use crate::os::{NEAR, first_foreign, overrun, write_to_os_variables};

const HANDLES: u16 = 2000;

#[derive(Default)]
pub(super) struct Heap {
    table: u32,
    /// The sizes of the blocks that the program has asked for.
    pub owned: BTreeMap<u16, u32>,
    /// The blocks whose guards have been lifted.
    opened: BTreeMap<u16, Range<u32>>,
    pub peak: u32,
}

impl Heap {
    /// Finds the table of handles, where no OS says it is, by looking for its first entries.
    pub fn find(memory: &Memory, spec: Spec) -> Option<Self> {
        let mut copy = driver::copy(memory, spec);
        let mut first = Vec::new();
        for handle in 1..=8 {
            first.extend(driver::call(&mut copy, "HeapDeref", &[handle])?.a[0].to_be_bytes());
        }
        let at = memory
            .ram
            .windows(first.len())
            .position(|bytes| bytes == first)?;
        Some(Self {
            table: (at as u32).checked_sub(4)?,
            ..Self::default()
        })
    }

    pub fn address(&self, memory: &Memory, handle: u16) -> Option<u32> {
        let address = memory.long(self.table + 4 * u32::from(handle)) & 0xFF_FFFF;
        ((1..HANDLES).contains(&handle) && address != 0).then_some(address)
    }

    pub fn own_block(&self, memory: &Memory, address: u32) -> Option<Range<u32>> {
        let range =
            |(&handle, size): (&u16, &u32)| self.address(memory, handle).map(|at| at..at + size);
        (self.owned.iter().filter_map(range)).find(|block| block.contains(&address))
    }

    pub fn note_allocation(&mut self, memory: &mut Memory, handle: u16, size: u32) {
        if self.address(memory, handle).is_some() {
            self.owned
                .insert(handle, size.min(RAM_END).next_multiple_of(2));
            self.peak = self.peak.max(self.owned.values().sum());
            if let Some(old) = self.opened.remove(&handle) {
                guard::set(memory, old, guard::FOREIGN);
            }
        }
    }

    /// Forgets the blocks that have been freed, and guards the places that blocks have left.
    pub fn catch_up(&mut self, memory: &mut Memory) {
        let (mut owned, mut opened) = (
            std::mem::take(&mut self.owned),
            std::mem::take(&mut self.opened),
        );
        owned.retain(|&handle, _| self.address(memory, handle).is_some());
        opened.retain(|&handle, range| {
            let stayed = self.address(memory, handle) == Some(range.start);
            if !stayed {
                guard::set(memory, range.clone(), guard::FOREIGN);
            }
            stayed
        });
        (self.owned, self.opened) = (owned, opened);
    }

    /// Lifts the guards from each block that `span` touches, and objects to the rest.
    pub fn judge_write(
        &mut self,
        memory: &mut Memory,
        span: Range<u32>,
        spec: Spec,
    ) -> Result<(), Violation> {
        while let Some(address) = first_foreign(memory, span.clone()) {
            let blocks = (1..HANDLES).filter_map(|h| Some((self.address(memory, h)?, h)));
            let Some((start, handle)) = blocks.filter(|&(start, _)| start <= address).max() else {
                return Err(write_to_os_variables(address));
            };
            let ask = || {
                let reply = driver::call(&mut driver::copy(memory, spec), "HeapSize", &[handle]);
                reply.map_or(0, |registers| registers.d[0])
            };
            let size = self.owned.get(&handle).copied().unwrap_or_else(ask);
            let block = start..start.saturating_add(size).min(RAM_END);
            if address >= block.end + NEAR {
                return Err(
                    Check::WildWrite.failed(format!("write to {address:#x}, in no heap block"))
                );
            }
            if address >= block.end {
                return Err(overrun(address, block));
            }
            guard::clear(memory, block.clone(), guard::FOREIGN);
            self.opened.insert(handle, block);
        }
        Ok(())
    }
}
