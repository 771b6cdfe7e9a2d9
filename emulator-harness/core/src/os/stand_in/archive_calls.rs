//! The ROM calls of the archive.

use super::StandIn;
use super::guest::{Guest, Outcome, Reply};
use super::heap::{Block, Owner};
use super::variable_calls::path;
use super::variables::Symbol;
use crate::checks::Check;
use crate::os::symbol::{ARCHIVED, Entry, IN_USE};

const COLLECTION_CYCLES: u32 = 2_000_000;

impl StandIn {
    pub(super) fn archive_call(&mut self, guest: &mut Guest) -> Outcome {
        Ok(match guest.name {
            "EM_moveSymToExtMem" | "EM_moveSymFromExtMem" => {
                let symbol = match guest.pointer() {
                    0 => self.symbol_argument(guest)?,
                    name => {
                        let path = path(guest, name)?;
                        self.find(&guest.calculator.memory, path)
                    }
                };
                match symbol {
                    Some(symbol) => self.move_variable(guest, symbol)?,
                    None => false.into(),
                }
            }
            "EM_findEmptySlot" => Reply::Pointer(self.archive.slot(guest.long()).unwrap_or(0)),
            "EM_GC" => {
                if guest.word() != 0 {
                    return Err(Check::Dialog.failed("EM_GC asks whether to collect garbage"));
                }
                guest.cycles += COLLECTION_CYCLES;
                (self.archive).collect(&mut guest.calculator.memory, &mut self.heap);
                true.into()
            }
            "EM_survey" => {
                let (used, free) = (self.archive.in_use(&self.heap), self.archive.free());
                let garbage = self.archive.garbage(&self.heap);
                let (unused, bad) = (0, 0);
                for figure in [used, garbage, free, unused, bad, used + garbage + free] {
                    if let address @ 1.. = guest.pointer() {
                        guest.write(address, &figure.to_be_bytes());
                    }
                }
                Reply::Nothing
            }
            _ => Reply::Unknown,
        })
    }

    fn move_variable(&mut self, guest: &mut Guest, symbol: Symbol) -> Outcome {
        let to_archive = guest.name == "EM_moveSymToExtMem";
        let memory = &mut guest.calculator.memory;
        let Entry { handle, flags, .. } = self.entry(memory, symbol);
        let is_busy = handle == self.running || flags & IN_USE != 0;
        let block = self.contents(handle);
        let Some(block) = block.filter(|block| block.is_archived() != to_archive && !is_busy)
        else {
            return Ok(false.into());
        };
        guest.cycles += 100_000 + 100 * block.size;
        let moved = if to_archive {
            let stored = memory.tail(block.address)[..block.size as usize].to_vec();
            (self.archive.store(memory, &mut self.heap, handle, &stored)).is_some()
        } else {
            let in_ram = Block::new(block.size, false, Owner::Variable);
            self.heap.place(memory, handle, in_ram)
        };
        if moved {
            self.update(memory, symbol, |entry| entry.flags ^= ARCHIVED);
        } else if to_archive && self.archive.garbage(&self.heap) > 0 {
            let message = "EM_moveSymToExtMem finds no slot, and asks whether to collect garbage";
            return Err(Check::Dialog.failed(message));
        }
        Ok(moved.into())
    }
}
