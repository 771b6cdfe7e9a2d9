//! The archive: sectors of flash that fill up with variables, and with the garbage that they leave.

use std::sync::Arc;

use ti89_cpu::Memory;

use super::heap::{Block, Handle, Heap, Owner};
use crate::hardware::{HW1_ARCHIVE, Hardware, Spec};

/// Where the archive starts in flash, from HW2 on.
const ARCHIVE: u32 = 0x14_0000;
const SECTOR_BYTES: u32 = 0x1_0000;
/// Before each variable, for finding it again after a reset.
const HEADER_BYTES: u32 = 22;
const ERASED: u8 = 0xFF;

pub(super) struct Archive {
    start: u32,
    /// How much of each sector is written, garbage included. One more sector is kept spare.
    written: Vec<u32>,
    /// The most that may be written in all.
    capacity: u32,
    /// Each collection moves every sector's contents on by one, so that no pointer survives it.
    collections: u32,
}

/// What a variable of `size` bytes takes.
fn footprint(size: u32) -> u32 {
    HEADER_BYTES + size.min(SECTOR_BYTES).next_multiple_of(2)
}

fn archived(heap: &Heap) -> impl Iterator<Item = (Handle, Block)> {
    let blocks = heap.blocks.iter().map(|(handle, block)| (*handle, *block));
    blocks.filter(|(_, block)| block.is_archived())
}

impl Archive {
    pub fn new(spec: Spec) -> Self {
        let offset = match spec.hardware {
            Hardware::Hw1 => HW1_ARCHIVE,
            _ => ARCHIVE,
        };
        let sectors = (spec.flash_bytes() as u32 - offset) / SECTOR_BYTES - 1;
        Self {
            start: spec.flash_base() + offset,
            written: vec![0; sectors as usize],
            capacity: sectors * SECTOR_BYTES,
            collections: 0,
        }
    }

    /// Leaves at most `free` bytes, all of them garbage if it is to be `dirty`.
    pub fn limit(&mut self, free: Option<u32>, dirty: bool) {
        self.capacity -= self.free().saturating_sub(free.unwrap_or(u32::MAX));
        for sector in (0..self.written.len()).filter(|_| dirty) {
            self.written[sector] += self.free().min(SECTOR_BYTES - self.written[sector]);
        }
    }

    pub fn free(&self) -> u32 {
        self.capacity - self.written.iter().sum::<u32>()
    }

    pub fn in_use(&self, heap: &Heap) -> u32 {
        archived(heap).map(|(_, block)| footprint(block.size)).sum()
    }

    pub fn garbage(&self, heap: &Heap) -> u32 {
        self.capacity - self.free() - self.in_use(heap)
    }

    fn sector_with_room(&self, size: u32) -> Option<usize> {
        let room = |written: u32| self.free().min(SECTOR_BYTES - written);
        (self.written.iter()).position(|&written| footprint(size) <= room(written))
    }

    fn ring(&self) -> u32 {
        self.written.len() as u32 + 1
    }

    fn next_address(&self, sector: usize) -> u32 {
        let place = (sector as u32 + self.collections) % self.ring();
        self.start + place * SECTOR_BYTES + self.written[sector] + HEADER_BYTES
    }

    /// Where a variable of `size` bytes would go, with no collection.
    pub fn slot(&self, size: u32) -> Option<u32> {
        self.sector_with_room(size)
            .map(|sector| self.next_address(sector))
    }

    /// Makes `handle` stand for a copy of `stored` in flash.
    pub fn store(
        &mut self,
        memory: &mut Memory,
        heap: &mut Heap,
        handle: Handle,
        stored: &[u8],
    ) -> Option<()> {
        let size = stored.len() as u32;
        let sector = self.sector_with_room(size)?;
        let address = self.next_address(sector);
        self.written[sector] += footprint(size);
        flash_from(memory, address)[..stored.len()].copy_from_slice(stored);
        heap.free(memory, handle);
        let block = Block::new(size, false, Owner::Variable);
        heap.blocks.insert(handle, Block { address, ..block });
        Some(())
    }

    /// Drops the garbage, and moves every variable.
    pub fn collect(&mut self, memory: &mut Memory, heap: &mut Heap) {
        let first = self.start + self.collections % self.ring() * SECTOR_BYTES;
        let mut blocks: Vec<_> = archived(heap).collect();
        // In the order of their sectors, each variable fits in its own at the latest.
        blocks.sort_by_key(|(_, block)| block.address.wrapping_sub(first));
        let contents = |block: Block| memory.tail(block.address)[..block.size as usize].to_vec();
        let variables: Vec<_> = blocks
            .into_iter()
            .map(|(handle, block)| (handle, contents(block)))
            .collect();
        flash_from(memory, self.start).fill(ERASED);
        self.written.fill(0);
        self.collections += 1;
        for (handle, stored) in variables {
            (self.store(memory, heap, handle, &stored)).expect("it had room before");
        }
    }
}

fn flash_from(memory: &mut Memory, address: u32) -> &mut [u8] {
    let offset = (address - memory.flash_base) as usize;
    &mut Arc::make_mut(&mut memory.flash)[offset..]
}
