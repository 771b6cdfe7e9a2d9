//! Random values, weighted towards those on which a function's branches turn.

use fastrand::Rng;

const HEAP: u32 = 0x10_0000;

/// The numbers that appear as immediate operands.
pub fn constants(assembly: &str) -> Vec<u32> {
    let number = |rest: &str| rest.split([',', '\n']).next()?.parse::<i32>().ok();
    let numbers = assembly.split('#').skip(1).filter_map(number);
    numbers.map(i32::cast_unsigned).collect()
}

pub struct Values<'a> {
    rng: Rng,
    constants: &'a [u32],
    /// Of 100 numbers, how many are 0 or 1. Some paths need many flags to be clear, and some none.
    plainness: u8,
    last: u32,
}

impl<'a> Values<'a> {
    pub fn new(seed: u64, constants: &'a [u32]) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            constants,
            plainness: [5, 25, 50, 85][seed as usize % 4],
            last: 0,
        }
    }

    pub fn junk(&mut self) -> u32 {
        self.rng.u32(..)
    }

    pub fn number(&mut self) -> u32 {
        let near = self.rng.i32(-1..=1);
        self.last = match self.rng.u8(..20) {
            _ if self.rng.u8(..100) < self.plainness => self.rng.u32(..3) / 2,
            0..=4 => self.rng.u32(..9),
            5..=6 => self.rng.u32(..200),
            7 => self.rng.i32(-9..0).cast_unsigned(),
            8..=12 => (self.rng.choice(self.constants).unwrap_or(&0)).wrapping_add_signed(near),
            13..=14 => self.last,
            15..=16 => (1u32 << [7, 8, 15, 16, 31][self.rng.usize(..5)]).wrapping_add_signed(near),
            17 => self.pointer(),
            _ => self.junk() >> self.rng.u32(..24),
        };
        self.last
    }

    /// Mostly a good one, and near enough to the others to overlap them at times.
    pub fn pointer(&mut self) -> u32 {
        match self.rng.u8(..100) {
            0..=5 => 0,
            6 => HEAP + 1,
            7..=20 => HEAP + 2 * self.rng.u32(..16),
            _ => HEAP + 2 * self.rng.u32(..0x1_0000),
        }
    }

    /// A value for each of `d0` to `a7` in the bits that mean something, and junk in the rest.
    pub fn registers(&mut self, meant: &[u32; 16]) -> [u32; 16] {
        std::array::from_fn(|register| {
            let value = match meant[register] {
                0 => 0,
                u32::MAX if register >= 8 => self.pointer(),
                _ => self.number(),
            };
            value & meant[register] | self.junk() & !meant[register]
        })
    }
}
