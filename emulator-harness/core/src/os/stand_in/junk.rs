//! Seeded garbage, for whatever a real OS leaves undefined.

use std::ops::Range;

use ti89_cpu::Memory;

const POOL_BYTES: usize = 4096;

pub(super) struct Junk {
    random: fastrand::Rng,
    pool: Vec<u8>,
}

impl Junk {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let pool = (0..POOL_BYTES).map(|_| random.u8(1..)).collect();
        Self { random, pool }
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.random.u32(..limit)
    }

    /// A value that is no use as a number, and faults at once as a pointer.
    pub fn register(&mut self) -> u32 {
        self.random.u32(..) & 0xFF0F_FFFF | 0x01D0_0101
    }

    pub fn fill(&mut self, memory: &mut Memory, range: Range<u32>) {
        let range = range.start as usize..range.end as usize;
        for chunk in (memory.ram.get_mut(range).unwrap_or_default()).chunks_mut(POOL_BYTES / 2) {
            let from = self.below(POOL_BYTES as u32 / 2) as usize;
            chunk.copy_from_slice(&self.pool[from..][..chunk.len()]);
        }
    }
}
