//! One data variable, as the engine's `outside_data` reads it.

use ti89_file::Name;

use super::Move;
use crate::backend::error::Problem;
use crate::backend::ir::SymbolId;

/// With the checksum and the type, this fills a variable, and a sector of the archive.
pub(super) const MOST_BYTES: usize = 65_500;
/// A part takes no second static beyond this, so that the OS has room for its own headers.
const USUAL_BYTES: usize = 65_000;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

pub struct Part {
    pub name: Name,
    /// With their offsets.
    pub statics: Vec<(SymbolId, u32)>,
    /// That of the copy, or 0 for a part that is read in place.
    align: u32,
    bytes: Vec<u8>,
    /// The offset of each address.
    addresses: Vec<u16>,
    /// The room that those will need.
    reserved: usize,
}

impl Part {
    pub(super) fn new(name: Name, is_copied: bool) -> Self {
        Self {
            name,
            statics: Vec::new(),
            align: if is_copied { 2 } else { 0 },
            bytes: Vec::new(),
            addresses: Vec::new(),
            reserved: 0,
        }
    }

    /// Parts that hold `bytes` between them, named after those that the program has already.
    pub fn cut(bytes: &[u8], program: Name, first: usize) -> Result<Vec<Self>, crate::Error> {
        let part = |(index, bytes): (usize, &[u8])| {
            let name = variable_name(program, index).ok_or(Problem::TooMuchData.in_program())?;
            Ok(Self {
                bytes: bytes.to_vec(),
                ..Self::new(name, false)
            })
        };
        (first..).zip(bytes.chunks(USUAL_BYTES)).map(part).collect()
    }

    /// Says whether the static belongs here and there was room.
    pub(super) fn try_add(&mut self, chosen: &Move<'_>) -> bool {
        let offset = self.bytes.len().next_multiple_of(chosen.align as usize);
        let room = if self.statics.is_empty() {
            MOST_BYTES
        } else {
            USUAL_BYTES
        };
        if chosen.is_copied != (self.align != 0)
            || offset + self.reserved + bytes_for(chosen) > room
        {
            return false;
        }
        if chosen.is_copied {
            self.align = self.align.max(chosen.align);
        }
        self.statics.push((chosen.id, offset as u32));
        self.bytes.resize(offset, 0);
        self.bytes.extend(&chosen.definition.bytes);
        self.reserved += 2 * chosen.definition.pointers.len();
        true
    }

    pub(super) fn write(&mut self, at: u32, long: u32) {
        self.bytes[at as usize..][..4].copy_from_slice(&long.to_be_bytes());
    }

    /// Has the engine put `bases[base] + offset` there.
    pub(super) fn write_address(&mut self, at: u32, base: u16, offset: u16) {
        self.write(at, u32::from(base) << 16 | u32::from(offset));
        self.addresses.push(at as u16);
    }

    fn even_length(&self) -> usize {
        self.bytes.len().next_multiple_of(2)
    }

    /// What follows the checksum: the statics, and then the offsets of their addresses.
    pub fn contents(&self) -> Vec<u8> {
        let mut contents = self.bytes.clone();
        contents.resize(self.even_length(), 0);
        contents.extend(self.addresses.iter().flat_map(|at| at.to_be_bytes()));
        contents.resize(contents.len().next_multiple_of(4), 0);
        contents
    }

    pub fn checksum(&self) -> Vec<u8> {
        let (mut first, mut second) = (1_u32, 0_u32);
        for long in self.contents().as_chunks().0 {
            first = first.wrapping_add(u32::from_be_bytes(*long)).rotate_left(1);
            second = second.wrapping_add(first);
        }
        [first, second].map(u32::to_be_bytes).concat()
    }

    /// The engine's `Part`, which ends with room for what it must undo.
    pub fn description(&self) -> Vec<u8> {
        let words = [
            self.even_length(),
            self.addresses.len(),
            self.align as usize,
        ];
        let words = words.map(|word| (word as u16).to_be_bytes()).concat();
        [
            &self.name.padded()[..],
            &[0; 2],
            &self.checksum(),
            &words,
            &[0; 6],
        ]
        .concat()
    }
}

/// What a static takes in a part.
pub(super) fn bytes_for(chosen: &Move<'_>) -> usize {
    chosen.definition.bytes.len() + 2 * chosen.definition.pointers.len()
}

/// `snake_1`, `snake_2` and so on. A longer name ends in two characters that stand for the rest
/// of it, so that `adventur` and `advent2` do not replace each other's data.
pub(super) fn variable_name(program: Name, index: usize) -> Option<Name> {
    let stem = match program.as_bytes() {
        short if short.len() <= 6 => short.to_vec(),
        long => {
            let rest = (long[4..].iter()).fold(0, |sum, &byte| sum * 37 + usize::from(byte));
            [&long[..4], &[DIGITS[rest / 36 % 36], DIGITS[rest % 36]]].concat()
        }
    };
    Some(Name::from_stored(
        &[&stem[..], &[b'_', *DIGITS.get(index + 1)?]].concat(),
    ))
}
