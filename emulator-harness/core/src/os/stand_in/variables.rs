//! Folders and variables.
//!
//! As on a calculator, the tables lie in unlocked heap blocks, and programs write to them.

use ti89_cpu::Memory;
use ti89_file::{Attribute, Name, Variable};

use super::StandIn;
use super::heap::{Block, Handle, Owner};
use crate::os::symbol::{ARCHIVED, ENTRY_BYTES, Entry, FOLDER, LOCKED};

/// Before its entries, a table has its capacity and its count.
const TABLE_HEADER: u32 = 4;

/// Where an entry is, which stays true when its table moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Symbol {
    pub table: Handle,
    pub offset: u16,
}

impl StandIn {
    pub(super) fn new_table(&mut self, memory: &mut Memory) -> Option<Handle> {
        let block = Block::new(TABLE_HEADER, false, Owner::System);
        let handle = self.heap.allocate(memory, block)?;
        self.set_entries(memory, handle, &[]).then_some(handle)
    }

    pub(super) fn symbols(&self, table: Handle) -> impl Iterator<Item = Symbol> + use<> {
        let size = self.heap.blocks.get(&table).map_or(0, |block| block.size);
        let offsets = (TABLE_HEADER..size).step_by(ENTRY_BYTES as usize);
        offsets.map(move |offset| Symbol {
            table,
            offset: offset as u16,
        })
    }

    pub(super) fn entry_address(&self, symbol: Symbol) -> u32 {
        let table = self.heap.blocks.get(&symbol.table);
        table.map_or(0, |table| table.address + u32::from(symbol.offset))
    }

    pub(super) fn entry(&self, memory: &Memory, symbol: Symbol) -> Entry {
        Entry::read(memory, self.entry_address(symbol))
    }

    pub(super) fn update(
        &self,
        memory: &mut Memory,
        symbol: Symbol,
        change: impl FnOnce(&mut Entry),
    ) {
        let mut entry = self.entry(memory, symbol);
        change(&mut entry);
        entry.write(memory, self.entry_address(symbol));
    }

    fn set_entries(&mut self, memory: &mut Memory, table: Handle, entries: &[Entry]) -> bool {
        let size = TABLE_HEADER + ENTRY_BYTES * entries.len() as u32;
        let Some(&old) = self.heap.blocks.get(&table) else {
            return false;
        };
        let block = Block { size, ..old };
        if !self.heap.place(memory, table, block) {
            return false;
        }
        let count = (entries.len() as u16).to_be_bytes();
        memory.store(self.heap.blocks[&table].address, &[count, count].concat());
        for (symbol, entry) in self.symbols(table).zip(entries) {
            entry.write(memory, self.entry_address(symbol));
        }
        true
    }

    fn entries(&self, memory: &Memory, table: Handle) -> Vec<Entry> {
        (self.symbols(table).map(|symbol| self.entry(memory, symbol))).collect()
    }

    pub(super) fn lookup(&self, memory: &Memory, table: Handle, name: Name) -> Option<Symbol> {
        (self.symbols(table)).find(|&symbol| self.entry(memory, symbol).name == name)
    }

    pub(super) fn folder(&self, memory: &Memory, name: Name) -> Option<Handle> {
        let handle = self
            .entry(memory, self.lookup(memory, self.home, name)?)
            .handle;
        (self.heap.blocks.get(&handle)?.owner == Owner::System).then_some(handle)
    }

    pub(super) fn find(&self, memory: &Memory, [folder, name]: [Name; 2]) -> Option<Symbol> {
        self.lookup(memory, self.folder(memory, folder)?, name)
    }

    pub(super) fn insert(
        &mut self,
        memory: &mut Memory,
        table: Handle,
        entry: Entry,
    ) -> Option<Symbol> {
        let mut entries = self.entries(memory, table);
        entries.push(entry);
        entries.sort_by_key(|entry| entry.name);
        (self.set_entries(memory, table, &entries))
            .then(|| self.lookup(memory, table, entry.name))?
    }

    /// Deletes a variable, with its contents.
    pub(super) fn remove(&mut self, memory: &mut Memory, symbol: Symbol) {
        let Entry { name, handle, .. } = self.entry(memory, symbol);
        if self.contents(handle).is_some() {
            self.heap.free(memory, handle);
        }
        let mut entries = self.entries(memory, symbol.table);
        entries.retain(|entry| entry.name != name);
        self.set_entries(memory, symbol.table, &entries);
    }

    /// The block of an entry's handle, unless the program has written nonsense there.
    pub(super) fn contents(&self, handle: Handle) -> Option<Block> {
        (self.heap.blocks.get(&handle).copied()).filter(|block| block.owner != Owner::System)
    }

    pub(super) fn add_folder(&mut self, memory: &mut Memory, name: Name) -> Option<Handle> {
        let entry = Entry {
            name,
            flags: FOLDER,
            handle: self.new_table(memory)?,
        };
        self.insert(memory, self.home, entry).map(|_| entry.handle)
    }

    /// Adds a variable as the link port would, in place of any of the same name. One that the
    /// archive has no room for stays in RAM.
    pub(super) fn receive(&mut self, memory: &mut Memory, variable: &Variable) -> Option<()> {
        if let Some(old) = self.find(memory, [variable.folder, variable.name]) {
            self.remove(memory, old);
        }
        let folder = (self.folder(memory, variable.folder))
            .or_else(|| self.add_folder(memory, variable.folder))?;
        let (stored, handle) = (variable.stored(), self.heap.fresh_handle()?);
        let flags = match variable.attribute {
            Attribute::Plain => 0,
            Attribute::Locked => LOCKED,
            Attribute::Archived => {
                let kept = self.archive.store(memory, &mut self.heap, handle, &stored);
                kept.map_or(0, |()| ARCHIVED)
            }
        };
        if flags != ARCHIVED {
            let block = Block::new(stored.len() as u32, false, Owner::Variable);
            self.heap.place(memory, handle, block).then_some(())?;
            memory.store(self.heap.blocks[&handle].address, &stored);
        }
        let name = variable.name;
        self.insert(
            memory,
            folder,
            Entry {
                name,
                flags,
                handle,
            },
        )
        .map(drop)
    }

    /// Each folder's name with each of its entries.
    pub(super) fn all_symbols(&self, memory: &Memory) -> Vec<(Name, Symbol)> {
        let in_folder = |folder: Entry| self.symbols(folder.handle).map(move |s| (folder.name, s));
        self.entries(memory, self.home)
            .into_iter()
            .flat_map(in_folder)
            .collect()
    }
}
