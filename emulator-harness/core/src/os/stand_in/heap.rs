//! A heap as hostile as a real one may be: fresh blocks hold junk, and unlocked ones move at
//! every allocation.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use ti89_cpu::Memory;

use super::junk::Junk;
use crate::checks::{Check, Violation};
use crate::hardware::{RAM_END, guard};
use crate::os::{NEAR, overrun};

pub(super) const HEAP: Range<u32> = 0x8000..RAM_END - 16;
pub(super) const MAX_BLOCK: u32 = 65_518;
/// What a cleared calculator has free.
const CAPACITY: u32 = 188 * 1024;
const HEADER: u32 = 2;
const MAX_HANDLE: Handle = 1999;
const REMEMBERED_PLACES: usize = 256;

pub(super) type Handle = u16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    /// A folder's table, or a leak that has been reported.
    System,
    /// A variable that was there before the launch.
    Variable,
    Program,
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub address: u32,
    pub size: u32,
    /// How many bytes at the start are the OS's: `HeapAllocPtr` keeps the handle there.
    pub prefix: u32,
    pub locked: bool,
    pub owner: Owner,
}

impl Block {
    pub fn new(size: u32, locked: bool, owner: Owner) -> Self {
        Self {
            address: 0,
            size,
            prefix: 0,
            locked,
            owner,
        }
    }

    pub fn is_archived(&self) -> bool {
        self.address >= RAM_END
    }

    pub fn usable(&self) -> Range<u32> {
        self.address + self.prefix..self.address + self.size
    }

    fn footprint(&self) -> u32 {
        HEADER + self.size.next_multiple_of(2)
    }

    fn extent(&self) -> Range<u32> {
        self.address - HEADER..self.address - HEADER + self.footprint()
    }
}

type Blocks = BTreeMap<Handle, Block>;

pub(super) struct Heap {
    pub blocks: Blocks,
    capacity: u32,
    /// Whether a block may be larger than any that AMS gives.
    gives_large_blocks: bool,
    last_handle: Handle,
    /// Unlocked blocks take turns at two places.
    shifted: bool,
    /// Where blocks used to be, newest first, and what became of them.
    vacated: VecDeque<(Range<u32>, &'static str)>,
    pub junk: Junk,
    pub peak: u32,
}

impl Heap {
    pub fn new(junk: Junk, gives_large_blocks: bool) -> Self {
        Self {
            blocks: Blocks::new(),
            capacity: CAPACITY,
            gives_large_blocks,
            last_handle: 0,
            shifted: false,
            vacated: VecDeque::new(),
            junk,
            peak: 0,
        }
    }

    fn in_ram(&self) -> impl Iterator<Item = &Block> {
        self.blocks.values().filter(|block| !block.is_archived())
    }

    fn used(&self) -> u32 {
        self.in_ram().map(Block::footprint).sum()
    }

    pub fn available(&self) -> u32 {
        self.capacity.saturating_sub(self.used())
    }

    /// Leaves at most `free` bytes free, or else all that a calculator has.
    pub fn limit(&mut self, free: Option<u32>) {
        self.capacity = CAPACITY.min(self.used().saturating_add(free.unwrap_or(CAPACITY)));
    }

    pub fn largest_possible(&self) -> u32 {
        let sizes: Vec<u32> = (1..=MAX_BLOCK / 2).map(|words| 2 * words).collect();
        let fits = |&size: &u32| {
            self.plan(0, Block::new(size, false, Owner::Program))
                .is_some()
        };
        2 * sizes.partition_point(fits) as u32
    }

    pub fn find(&self, wanted: impl Fn(&Block) -> bool) -> Option<(Handle, Block)> {
        let (handle, block) = self.blocks.iter().find(|(_, block)| wanted(block))?;
        Some((*handle, *block))
    }

    /// Hands out handles in turn, so that a stale one stays invalid for long.
    pub fn fresh_handle(&mut self) -> Option<Handle> {
        let mut handles = (self.last_handle + 1..=MAX_HANDLE).chain(1..=self.last_handle);
        self.last_handle = handles.find(|handle| !self.blocks.contains_key(handle))?;
        Some(self.last_handle)
    }

    pub fn allocate(&mut self, memory: &mut Memory, block: Block) -> Option<Handle> {
        let handle = self.fresh_handle()?;
        self.place(memory, handle, block).then_some(handle)
    }

    /// Makes `handle` stand for `block`, keeping its contents. A locked block stays at its
    /// address, if it has one.
    pub fn place(&mut self, memory: &mut Memory, handle: Handle, block: Block) -> bool {
        let plan = self.plan(handle, block);
        plan.map(|plan| self.apply(memory, plan)).is_some()
    }

    /// Opens a block's padding to the program.
    pub fn widen(&mut self, memory: &mut Memory, handle: Handle, size: u32) {
        self.blocks.entry(handle).and_modify(|block| {
            block.size = size;
            guard::clear(memory, block.usable(), guard::FOREIGN);
        });
    }

    /// Lets the program have the byte that pads a block to an even size, if `span` ends with it.
    pub fn take_padding(&mut self, memory: &mut Memory, span: &Range<u32>) -> bool {
        let is_padded = |block: &Block| block.size % 2 == 1 && block.usable().end + 1 == span.end;
        let found = self.find(|block| is_padded(block) && block.usable().start <= span.start);
        found
            .inspect(|(handle, block)| self.widen(memory, *handle, block.size + 1))
            .is_some()
    }

    /// The address of each handle's block, as programs read it through `HeapTable`.
    pub fn write_table(&self, table: &mut [u8]) {
        let entries = &mut table.as_chunks_mut().0[..=MAX_HANDLE.into()];
        entries.fill([0; 4]);
        for (handle, block) in &self.blocks {
            entries[usize::from(*handle)] = block.address.to_be_bytes();
        }
    }

    pub fn shuffle(&mut self, memory: &mut Memory) {
        if let Some(plan) = self.arrange(self.blocks.clone()) {
            self.apply(memory, plan);
        }
    }

    pub fn free(&mut self, memory: &mut Memory, handle: Handle) {
        if let Some(block) = self.blocks.remove(&handle) {
            self.vacate(memory, &block, "been freed");
        }
    }

    fn plan(&self, handle: Handle, block: Block) -> Option<Blocks> {
        if block.size
            > if self.gives_large_blocks {
                CAPACITY
            } else {
                MAX_BLOCK
            }
        {
            return None;
        }
        let old = self.blocks.get(&handle).filter(|old| !old.is_archived());
        if block.footprint() > self.available() + old.map_or(0, Block::footprint) {
            return None;
        }
        let mut blocks = self.blocks.clone();
        blocks.insert(handle, block);
        self.arrange(blocks)
    }

    /// Gives a new locked block the highest place, and the unlocked ones new places.
    fn arrange(&self, mut blocks: Blocks) -> Option<Blocks> {
        let in_ram = blocks.values_mut().filter(|block| !block.is_archived());
        let (mut fixed, mut loose): (Vec<_>, Vec<_>) =
            in_ram.partition(|block| block.locked && block.address != 0);
        fixed.sort_by_key(|block| block.address);
        let (mut gaps, mut start) = (Vec::new(), HEAP.start);
        for extent in (fixed.iter().map(|block| block.extent())).chain(Some(HEAP.end..HEAP.end)) {
            if extent.start.checked_sub(start)? > 0 {
                gaps.push(start..extent.start);
            }
            start = extent.end;
        }
        if let Some(at) = loose.iter().position(|block| block.locked) {
            let block = loose.remove(at);
            let gap = (gaps.iter_mut()).rfind(|gap| gap.len() as u32 >= block.footprint())?;
            gap.end -= block.footprint();
            block.address = gap.end + HEADER;
        }
        loose.sort_by_key(|block| std::cmp::Reverse(block.size));
        let total: u32 = loose.iter().map(|block| block.footprint()).sum();
        let mut pack = |shift: u32| {
            let mut gaps: Vec<_> = gaps.iter().map(|gap| gap.start + shift..gap.end).collect();
            loose.iter_mut().try_for_each(|block| {
                let gap = (gaps.iter_mut()).find(|gap| gap.len() as u32 >= block.footprint())?;
                block.address = gap.start + HEADER;
                gap.start += block.footprint();
                Some(())
            })
        };
        let shifts = if self.shifted {
            [0; 3]
        } else {
            [total + 2, 6, 0]
        };
        shifts.into_iter().find_map(&mut pack)?;
        Some(blocks)
    }

    fn apply(&mut self, memory: &mut Memory, plan: Blocks) {
        self.shifted = !self.shifted;
        let old_blocks = std::mem::replace(&mut self.blocks, plan);
        let mut changed = Vec::new();
        for (handle, &new) in &self.blocks {
            let old = old_blocks.get(handle).copied();
            if old.is_none_or(|old| (old.address, old.size) != (new.address, new.size)) {
                let kept =
                    |old: Block| &memory.tail(old.address)[..old.size.min(new.size) as usize];
                changed.push((old, new, old.map(kept).unwrap_or_default().to_vec()));
            }
        }
        for old in changed.iter().filter_map(|(old, ..)| old.as_ref()) {
            self.vacate(memory, old, "moved, as it was not locked");
        }
        for (_, new, contents) in changed {
            self.junk.fill(memory, new.extent());
            memory.store(new.address, &contents);
            let words = (new.footprint() / 2) as u16;
            memory.store(new.address - HEADER, &words.to_be_bytes());
            guard::clear(memory, new.usable(), guard::FOREIGN);
        }
        let own = self.in_ram().filter(|block| block.owner == Owner::Program);
        self.peak = self
            .peak
            .max(own.map(|block| block.usable().len() as u32).sum());
    }

    fn vacate(&mut self, memory: &mut Memory, block: &Block, fate: &'static str) {
        if block.is_archived() {
            return;
        }
        self.junk.fill(memory, block.extent());
        guard::set(memory, block.extent(), guard::FOREIGN);
        self.vacated.truncate(REMEMBERED_PLACES);
        self.vacated.push_front((block.usable(), fate));
    }

    /// Explains a write to a byte of the heap that is in no block.
    pub fn blame(&self, address: u32) -> Violation {
        let distance = |block: &Block| match block.usable() {
            own if address >= own.end => address - own.end,
            own => own.start.saturating_sub(address),
        };
        let neighbours = self.in_ram().filter(|block| block.owner != Owner::System);
        let nearest = neighbours.min_by_key(|block| distance(block));
        let vacated = self.vacated.iter().find(|(old, _)| old.contains(&address));
        match (nearest, vacated) {
            (Some(block), None) if distance(block) < NEAR => overrun(address, block.usable()),
            (Some(block), _) if distance(block) == 0 => overrun(address, block.usable()),
            (_, Some((old, fate))) => Check::StalePointer.failed(format!(
                "write to {address:#x}, in a block of {} bytes that has {fate}",
                old.len()
            )),
            _ => Check::WildWrite.failed(format!("write to {address:#x}, in free heap memory")),
        }
    }
}
