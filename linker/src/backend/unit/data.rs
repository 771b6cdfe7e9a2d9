//! Writes the statics and the log strings.

use std::fmt::Write;

use super::{Unit, quoted_symbol};
use crate::backend::assembly::quoted;
use crate::backend::c::label;
use crate::backend::ir::{Definition, Static, SymbolId};
use crate::backend::placement::Place;
use crate::backend::runtime::{TESTS_END, TESTS_START};

impl Unit<'_> {
    fn statics(&self, wanted: impl Fn(Place) -> bool) -> Vec<(SymbolId, &'_ Static)> {
        let placed = |(id, _): &(SymbolId, _)| self.placement.of(*id).is_some_and(&wanted);
        self.program.statics().filter(placed).collect()
    }

    /// The ids of the statics in a place, those that must be even first.
    pub fn ids_in(&self, place: Place) -> Vec<SymbolId> {
        let mut statics = self.statics(|each| each == place);
        statics.sort_by_key(|(_, definition)| !definition.must_be_even());
        statics.into_iter().map(|(id, _)| id).collect()
    }

    fn object(&mut self, id: SymbolId, contents: impl FnOnce(&mut Self, &Static)) {
        let Some(Definition::Static(definition)) = self.program.definition(id) else {
            return;
        };
        if definition.must_be_even() {
            emit!(self, "\t.even");
        }
        let (symbol, size) = (self.symbol(id), definition.bytes.len());
        emit!(
            self,
            "\t.type {symbol},@object\n\t.size {symbol},{size}\n.L{}:\n{symbol}:",
            label(id)
        );
        contents(self, definition);
    }

    fn space(&mut self, definition: &Static) {
        emit!(self, "\t.fill {}", definition.bytes.len());
    }

    fn initial_value(&mut self, id: SymbolId, definition: &Static) {
        let mut done = 0;
        for pointer in &definition.pointers {
            if !self.placement.is_set_at_start(id, pointer) {
                self.bytes(&definition.bytes[done..pointer.at as usize]);
                match self.placement.of(pointer.target) {
                    Some(Place::LogString(index)) => {
                        emit!(self, "\t.long {index}+{}", pointer.offset)
                    }
                    _ => emit!(
                        self,
                        "\t.long {}+{}",
                        self.program.assembly_name(pointer.target),
                        pointer.offset
                    ),
                }
                done = pointer.at as usize + 4;
            }
        }
        self.bytes(&definition.bytes[done..]);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        for row in bytes.chunks(32) {
            let row: Vec<_> = row.iter().map(u8::to_string).collect();
            emit!(self, "\t.byte {}", row.join(","));
        }
    }

    /// The statics that the program writes.
    pub fn variables(&mut self) {
        for (place, start) in [
            (Place::Zeroed, "zeroed"),
            (Place::Initialised, "initialised"),
        ] {
            emit!(self, "\t.even\n.L{start}:");
            let ids = self.ids_in(place);
            let empty = self
                .statics(|each| each == place)
                .iter()
                .all(|(_, data)| data.bytes.is_empty());
            if empty && !ids.is_empty() {
                emit!(self, "\t.word 0");
            }
            for id in ids {
                self.object(id, Self::space);
            }
        }
        emit!(self, "\t.even\n.Lvariables_end:");
        if self.placement.has_block() {
            emit!(
                self,
                "__ti89_block:\n__ti89_block_variable:\n\t.long 0\n__ti89_block_offset:\n\t.word 0"
            );
        }
    }

    pub fn constants(&mut self) {
        let (program, placement) = (self.program, self.placement);
        emit!(self, "\t.even\n.Linitial_values:");
        for id in self.ids_in(Place::Initialised) {
            if let Some(Definition::Static(definition)) = program.definition(id) {
                if definition.must_be_even() {
                    emit!(self, "\t.even");
                }
                self.initial_value(id, definition);
            }
        }
        for (marker, place) in [(TESTS_START, Place::Test), (TESTS_END, Place::Constant)] {
            emit!(self, "\t.even");
            if program.find(marker).is_some() {
                emit!(self, "{marker}:");
            }
            for id in self.ids_in(place) {
                self.object(id, |unit, definition| unit.initial_value(id, definition));
            }
        }
        if placement.has_block() {
            self.aligned_block();
        }
        emit!(self, "\t.even");
    }

    /// The symbols give the places before any sliding.
    fn aligned_block(&mut self) {
        let (program, placement) = (self.program, self.placement);
        emit!(self, "\t.even\n__ti89_block_space:");
        let mut changing = Vec::new();
        for (id, definition) in program.statics() {
            if let Some(Place::Aligned(offset)) = placement.of(id) {
                emit!(self, "\t.org __ti89_block_space+{offset}");
                self.object(id, |unit, definition| match definition.constant {
                    true => unit.bytes(&definition.bytes),
                    false => unit.space(definition),
                });
                if !definition.constant && definition.bytes.iter().any(|byte| *byte != 0) {
                    changing.push((id, definition));
                }
            }
        }
        emit!(
            self,
            "\t.org __ti89_block_space+{}",
            placement.block_size + placement.block_align - 2
        );
        for (id, definition) in changing {
            emit!(self, "\t.even\n__i{}:", id.0);
            self.bytes(&definition.bytes);
        }
    }

    /// defmt's strings are the names of symbols, and `.ti89.log_lines` says where each is logged.
    pub fn log_strings(&mut self) {
        let program = self.program;
        let indexed = |(id, definition)| match self.placement.of(id) {
            Some(Place::LogString(index)) => Some((index, id, definition)),
            _ => None,
        };
        let mut strings: Vec<_> = program.statics().filter_map(indexed).collect();
        strings.sort_by_key(|(index, ..)| *index);
        for (index, id, definition) in strings {
            let symbol = quoted_symbol(program.name(id));
            emit!(self, "\t.section .defmt,\"\",@progbits");
            emit!(self, "\t.org {index}\n\t.globl {symbol}\n{symbol}:");
            // The decoder reads the value of a `bitflags!` constant as little-endian.
            let mut value: Vec<_> = definition.bytes.iter().rev().copied().collect();
            value.resize(value.len().max(1), 0);
            self.bytes(&value);
            emit!(self, "\t.size {symbol},{}", value.len());
            let lines = definition
                .location
                .map(|location| program.module.source_lines(location));
            if let Some(line) = lines.iter().flatten().next() {
                emit!(self, "\t.section .ti89.log_lines,\"\",@progbits");
                emit!(
                    self,
                    "\t.long {index},{}\n\t.asciz {}",
                    line.line,
                    quoted(&line.file)
                );
            }
        }
    }
}
