//! The ROM calls of the heap.

use super::guest::{Guest, Outcome, Reply};
use super::heap::{Block, Handle, Owner};
use super::{MEMORY_ERROR, StandIn};
use crate::checks::{Check, Violation};

const ALLOCATION_CYCLES: u32 = 2000;
/// `HeapAllocPtr` keeps the block's handle before the pointer that it gives.
const HANDLE_BYTES: u32 = 2;

impl StandIn {
    pub(super) fn heap_call(&mut self, guest: &mut Guest) -> Outcome {
        Ok(match guest.name {
            "HeapAlloc" | "HeapAllocThrow" | "HeapAllocHigh" | "HeapAllocHighThrow" => {
                let block = Block::new(guest.long(), guest.name.contains("High"), Owner::Program);
                match self.allocate(guest, block) {
                    None if guest.name.ends_with("Throw") => Reply::Throw(MEMORY_ERROR),
                    handle => Reply::Word(handle.unwrap_or(0)),
                }
            }
            "HeapAllocPtr" => {
                let size = guest.long().saturating_add(HANDLE_BYTES);
                let block = Block {
                    prefix: HANDLE_BYTES,
                    ..Block::new(size, true, Owner::Program)
                };
                Reply::Pointer(self.allocate(guest, block).map_or(0, |handle| {
                    let address = self.heap.blocks[&handle].address;
                    (guest.calculator.memory).store(address, &handle.to_be_bytes());
                    address + HANDLE_BYTES
                }))
            }
            "HeapFreePtr" => {
                let address = guest.pointer();
                let found = (self.heap).find(|b| b.prefix != 0 && b.usable().start == address);
                let message = format!("HeapFreePtr was given {address:#x}, which is not allocated");
                self.free(guest, found.ok_or(Check::BadFree.failed(message))?.0)?
            }
            "HeapFree" => {
                let handle = guest.word();
                self.free(guest, handle)?
            }
            "HeapFreeIndir" => {
                let address = guest.pointer();
                let handle = guest.calculator.memory.word(address);
                guest.write(address, &[0, 0]);
                match handle {
                    0 => Reply::Nothing,
                    _ => self.free(guest, handle)?,
                }
            }
            "HeapDeref" => {
                // Programs that search the variables dereference entries that have no block yet.
                let address = self.block_or_null(guest)?.map(|(_, block)| block.address);
                Reply::Pointer(address.unwrap_or_else(|| self.heap.junk.register()))
            }
            "HLock" | "HeapLock" | "HeapUnlock" => {
                let mut found = self.block_or_null(guest)?;
                if let Some((_, block)) = &mut found {
                    block.locked = guest.name != "HeapUnlock";
                }
                match guest.name {
                    "HLock" => Reply::Pointer(found.map_or(0, |(_, block)| block.address)),
                    _ => Reply::Word(found.map_or(0, |(handle, _)| handle)),
                }
            }
            "HeapGetLock" => self.block(guest)?.1.locked.into(),
            "HeapSize" => {
                let (handle, &mut block) = self.block(guest)?;
                let size = block.size.next_multiple_of(2);
                // The program now knows of the padding, and may use it.
                self.heap.widen(&mut guest.calculator.memory, handle, size);
                Reply::Long(size)
            }
            "HeapRealloc" => {
                let found = self.block_or_null(guest)?.map(|(handle, b)| (handle, *b));
                let size = guest.long();
                guest.cycles += ALLOCATION_CYCLES;
                Reply::Word(match found {
                    None => {
                        (self.allocate(guest, Block::new(size, false, Owner::Program))).unwrap_or(0)
                    }
                    Some((_, block)) if block.is_archived() => {
                        return Err(guest.refuse("an archived variable's handle"));
                    }
                    Some((handle, block)) => {
                        let memory = &mut guest.calculator.memory;
                        let placed = self.heap.place(memory, handle, Block { size, ..block });
                        if placed { handle } else { 0 }
                    }
                })
            }
            "HeapAvail" => Reply::Long(self.heap.available()),
            "HeapMax" | "HeapCompress" => {
                guest.cycles += 10 * ALLOCATION_CYCLES;
                self.heap.shuffle(&mut guest.calculator.memory);
                match guest.name {
                    "HeapMax" => Reply::Long(self.heap.largest_possible()),
                    _ => Reply::Nothing,
                }
            }
            "HeapPtrToHandle" => {
                let address = guest.pointer();
                let found = self.heap.find(|block| block.address == address);
                Reply::Word(found.map_or(0, |(handle, _)| handle))
            }
            _ => Reply::Unknown,
        })
    }

    fn allocate(&mut self, guest: &mut Guest, block: Block) -> Option<Handle> {
        guest.cycles += ALLOCATION_CYCLES;
        self.heap.allocate(&mut guest.calculator.memory, block)
    }

    fn free(&mut self, guest: &mut Guest, handle: Handle) -> Outcome {
        let complaint = match self.heap.blocks.get(&handle) {
            None => "is not allocated",
            Some(_) if handle == self.running => "holds the running program",
            Some(block) if block.owner == Owner::System || block.is_archived() => "is the OS's",
            Some(_) => {
                self.heap.free(&mut guest.calculator.memory, handle);
                return Ok(Reply::Nothing);
            }
        };
        let message = format!(
            "{} was given handle {handle}, which {complaint}",
            guest.name
        );
        Err(Check::BadFree.failed(message))
    }

    /// The block of the next argument, a handle.
    fn block(&mut self, guest: &mut Guest) -> Result<(Handle, &mut Block), Violation> {
        (self.block_or_null(guest)?).ok_or_else(|| guest.refuse("the null handle"))
    }

    fn block_or_null(
        &mut self,
        guest: &mut Guest,
    ) -> Result<Option<(Handle, &mut Block)>, Violation> {
        let handle = guest.word();
        match self.heap.blocks.get_mut(&handle) {
            None if handle != 0 => {
                Err(guest.refuse(format_args!("handle {handle}, which is not allocated")))
            }
            block => Ok(block.map(|block| (handle, block))),
        }
    }
}
