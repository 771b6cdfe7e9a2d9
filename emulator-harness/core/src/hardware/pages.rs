//! Where code may run: the pages of RAM that the OS has opened, and the mirrors of RAM.

use std::ops::Range;

use super::ports::NO_EXECUTE;
use super::{Calculator, Hardware, RAM_END};

pub(crate) const PAGE_BYTES: u32 = 0x1000;
const PAGES: u32 = RAM_END / PAGE_BYTES;
/// The seven mirrors of RAM on HW1 and HW2.
pub(crate) const GHOST_SPACE: Range<u32> = RAM_END..0x20_0000;

/// The port and the bit that close a page.
fn no_execute_bit(page: u32) -> (u32, u8) {
    (NO_EXECUTE + ((page / 8) ^ 1), 1 << (page % 8))
}

impl Calculator {
    /// Lets code run in just the pages whose numbers `is_open` accepts, as only the OS can.
    pub fn open_pages(&mut self, is_open: impl Fn(u32) -> bool) {
        for first in (0..PAGES).step_by(8) {
            let closed = (first..first + 8).filter(|&page| !is_open(page));
            let bits = closed.map(|page| no_execute_bit(page).1).sum();
            self.write_port(no_execute_bit(first).0, bits);
        }
    }

    /// The stretch around `address`, in RAM or the ghost space, where the hardware lets code run.
    pub fn executable_around(&self, address: u32) -> Option<Range<u32>> {
        let is_open = |page: &u32| {
            let (port, bit) = no_execute_bit(*page);
            self.board.hardware == Hardware::Hw1 || self.board.port(port) & bit == 0
        };
        if GHOST_SPACE.contains(&address) {
            // The last page's bit serves all the mirrors too.
            return is_open(&(PAGES - 1)).then_some(GHOST_SPACE);
        }
        let page = address / PAGE_BYTES;
        let first = (0..=page).rev().take_while(is_open).last()?;
        let last = (page..PAGES).take_while(is_open).last()?;
        Some(first * PAGE_BYTES..(last + 1) * PAGE_BYTES)
    }

    /// How far `address` lies above the RAM that it mirrors in the ghost space, or else 0.
    pub fn ghost_offset(&self, address: u32) -> u32 {
        match GHOST_SPACE.contains(&address) {
            true => address & !self.memory.ram_lines,
            false => 0,
        }
    }

    /// Chooses whether the ghost space counts as plain RAM, as it must for code that runs there.
    pub fn trust_ghost_space(&mut self, trust: bool) {
        self.memory.plain_lines = if trust {
            self.memory.ram_lines
        } else {
            u32::MAX
        };
    }
}
