//! Memory that takes a random value wherever it is first read, and lists every access.

use std::collections::BTreeMap;
use std::ops::Range;

use ti89_cpu::{Devices, Memory, Width};
use ti89_linker::RegisterUse;

use super::event::Access;
use super::values::Values;

/// The supervisor's stack, which only an exception uses.
pub const EXCEPTION_STACK: Range<u32> = 0x8D_7340..0x8D_7360;

const TABLE_ALIASES: u32 = 0xE5_3000;
const ALIAS_BYTES: u32 = 0x1000;

/// The longest instruction, and the two words that are fetched ahead.
const FETCHED_BYTES: u32 = 14;

/// What both versions of a function start from.
pub struct State<'a> {
    pub seed: u64,
    pub constants: &'a [u32],
    pub own: &'a RegisterUse,
    /// The stack pointer at the entry.
    pub stack: u32,
    values: Values<'a>,
    /// The first run fills this in, and the second finds it so.
    memory: BTreeMap<u32, u8>,
}

impl<'a> State<'a> {
    pub fn new(seed: u64, constants: &'a [u32], own: &'a RegisterUse, stack: u32) -> Self {
        Self {
            seed,
            constants,
            own,
            stack,
            values: Values::new(seed + (1 << 32), constants),
            memory: BTreeMap::new(),
        }
    }
}

/// What the instruction that is about to run reads, besides code.
#[derive(Default)]
pub enum Reading {
    #[default]
    Nothing,
    Number,
    Pointer,
}

pub struct World<'w, 'a> {
    pub state: &'w mut State<'a>,
    pub written: BTreeMap<u32, u8>,
    /// The address of the instruction that is about to run.
    pub pc: u32,
    pub reading: Reading,
    /// Those of the last instruction, up to any exception.
    pub accesses: Vec<Access>,
    /// The address of the last entry that was read from a jump table.
    pub entry: Option<u32>,
    tables: Vec<u32>,
    /// Whether the stack for exceptions has been written, if only through a stray pointer.
    pub in_exception: bool,
}

impl<'w, 'a> World<'w, 'a> {
    pub fn new(state: &'w mut State<'a>) -> Self {
        Self {
            state,
            written: BTreeMap::new(),
            pc: 0,
            reading: Reading::default(),
            accesses: Vec::new(),
            entry: None,
            tables: Vec::new(),
            in_exception: false,
        }
    }

    /// An address for a jump table, which unlike its own is the same in both versions.
    pub fn alias(&mut self, table: u32) -> u32 {
        let index = self.tables.iter().position(|known| *known == table);
        let index = index.unwrap_or_else(|| {
            self.tables.push(table);
            self.tables.len() - 1
        });
        TABLE_ALIASES + ALIAS_BYTES * index as u32
    }

    /// A long that has been written, such as a return address.
    pub fn peek(&self, address: u32) -> u32 {
        let bytes = self.written.range(address..address + 4);
        bytes.fold(0, |value, (_, byte)| value << 8 | u32::from(*byte))
    }

    fn load(&mut self, address: u32, width: Width) -> u32 {
        let State { values, memory, .. } = &mut *self.state;
        let fresh = match self.reading {
            Reading::Pointer => values.pointer(),
            _ => values.number(),
        };
        bytes(address, width, fresh).fold(0, |value, (at, fresh)| {
            let written = self.written.get(&at).copied();
            value << 8 | u32::from(written.unwrap_or_else(|| *memory.entry(at).or_insert(fresh)))
        })
    }

    pub fn store(&mut self, address: u32, width: Width, value: u32) {
        self.written.extend(bytes(address, width, value));
    }

    /// What lies below the stack pointer is lost, as it is to any interrupt.
    pub fn forget(&mut self, addresses: Range<u32>) {
        self.written
            .extract_if(addresses, |_, _| true)
            .for_each(drop);
    }

    fn note(&mut self, is_write: bool, address: u32, width: Width, value: u32) {
        if width == Width::Long {
            self.note(is_write, address, Width::Word, value >> 16);
            return self.note(is_write, (address + 2) & 0xFF_FFFF, Width::Word, value);
        }
        self.accesses.push(Access {
            is_write,
            address,
            bytes: width as u8,
            value: value as u16 & u16::MAX >> (16 - 8 * width as u8),
        });
    }
}

fn bytes(address: u32, width: Width, value: u32) -> impl Iterator<Item = (u32, u8)> {
    (address..).zip(value.to_be_bytes().into_iter().skip(4 - width as usize))
}

impl Devices for World<'_, '_> {
    fn read(&mut self, memory: &mut Memory, _: u64, address: u32, width: Width) -> u32 {
        if self.in_exception {
            return 0;
        }
        let is_fetch = address.wrapping_sub(self.pc) < FETCHED_BYTES && width == Width::Word;
        if is_fetch || matches!(self.reading, Reading::Nothing) {
            return memory.word(address).into();
        }
        let offset = address.wrapping_sub(TABLE_ALIASES);
        if let Some(table) = self.tables.get((offset / ALIAS_BYTES) as usize) {
            let entry = table + offset % ALIAS_BYTES;
            self.entry = Some(entry);
            return memory.word(entry).into();
        }
        let value = self.load(address, width);
        self.note(false, address, width, value);
        value
    }

    fn write(&mut self, _: &mut Memory, _: u64, address: u32, width: Width, value: u32) -> bool {
        self.in_exception |= EXCEPTION_STACK.contains(&address);
        if !self.in_exception {
            self.store(address, width, value);
            self.note(true, address, width, value);
        }
        true
    }
}
