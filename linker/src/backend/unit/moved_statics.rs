//! DWARF by which a debugger finds the statics in data variables, whose addresses the ELF cannot know.

use std::fmt::Write;

use super::Unit;
use crate::backend::assembly::quoted;
use crate::backend::ir::Definition;

/// The kinds of entry, numbered from 1, in the form that `scopes` uses.
const ABBREVIATIONS: [&str; 6] = [
    // Compile unit: name, language.
    "0x11,1, 0x03,0x08, 0x13,0x0B",
    // Base type: name, encoding, size.
    "0x24,0, 0x03,0x08, 0x3E,0x0B, 0x0B,0x0B",
    // Array: element type.
    "0x01,1, 0x49,0x13",
    // Its bounds: count.
    "0x21,0, 0x37,0x06",
    // Namespace: name.
    "0x39,1, 0x03,0x08",
    // Variable: name, type, location, external.
    "0x34,0, 0x03,0x08, 0x49,0x13, 0x02,0x18, 0x3F,0x19",
];
const UNIT: &str = ".byte 1\n\t.asciz \"data\"\n\t.byte 0x1C";
const BYTE: &str = ".byte 2\n\t.asciz \"u8\"\n\t.byte 7,1";
const ARRAY: u8 = 3;
const BOUNDS: u8 = 4;
const NAMESPACE: u8 = 5;
const VARIABLE: u8 = 6;
/// The operations of a location.
const ADDRESS: u8 = 0x03;
const READ: u8 = 0x06;
const WORD: u8 = 0x0A;
const ADD: u8 = 0x22;

impl Unit<'_> {
    /// Each is an array of bytes, at its offset from its part's base.
    pub fn debug_moved_statics(&mut self) {
        if self.outside.parts.is_empty() {
            return;
        }
        emit!(self, "\t.section .debug_abbrev\n.Ldata_abbreviations:");
        for (number, abbreviation) in (1..).zip(ABBREVIATIONS) {
            emit!(self, "\t.byte {number},{abbreviation},0,0");
        }
        emit!(self, "\t.byte 0\n\t.section .debug_info");
        emit!(self, ".Ldata_unit:\t.long .Ldata_unit_end-.Ldata_unit-4");
        emit!(self, "\t.word 4\n\t.long .Ldata_abbreviations\n\t.byte 4");
        emit!(self, "\t{UNIT}\n.Lbyte:\t{BYTE}");
        for (index, part) in self.outside.parts.iter().enumerate() {
            for &(id, offset) in &part.statics {
                if let Some(Definition::Static(definition)) = self.program.definition(id)
                    && !self.constant_names.contains_key(&id)
                {
                    let path = format!("{:#}", rustc_demangle::demangle(self.program.name(id)));
                    self.moved_static(&path, definition.bytes.len(), index, offset);
                }
            }
        }
        emit!(self, "\t.byte 0\n.Ldata_unit_end:");
    }

    fn moved_static(&mut self, path: &str, length: usize, part: usize, offset: u32) {
        emit!(self, "1:\t.byte {ARRAY}\n\t.long .Lbyte-.Ldata_unit");
        emit!(self, "\t.byte {BOUNDS}\n\t.long {length}\n\t.byte 0");
        let mut names = Vec::from_iter(path.split("::").map(quoted));
        let name = names.pop().unwrap_or_default();
        for namespace in &names {
            emit!(self, "\t.byte {NAMESPACE}\n\t.asciz {namespace}");
        }
        emit!(
            self,
            "\t.byte {VARIABLE}\n\t.asciz {name}\n\t.long 1b-.Ldata_unit"
        );
        emit!(
            self,
            "\t.byte 3f-2f\n2:\t.byte {ADDRESS}\n\t.long __ti89_bases+4*{part}"
        );
        emit!(
            self,
            "\t.byte {READ},{WORD}\n\t.word {offset}\n\t.byte {ADD}\n3:"
        );
        emit!(self, "\t.fill {}", names.len());
    }
}
