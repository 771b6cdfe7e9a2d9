//! Writes the data variables, each as a section that is not loaded, and the tables that find them.

use std::fmt::Write;

use super::Unit;
use crate::backend::ir::Definition;
use crate::backend::outside::{BIND, RELEASE};
use crate::image::DATA_SECTION;

impl Unit<'_> {
    /// Start-up code that runs the subroutine `.Lrun` with the data in place.
    pub fn run_with_data(&self) -> String {
        let routine = |name| {
            self.program
                .find(name)
                .map(|id| self.program.assembly_name(id))
        };
        let [bind, release] = [BIND, RELEASE].map(|name| routine(name).unwrap_or_default());
        let count = self.outside.parts.len();
        format!(
            "\tpea __ti89_bases\n\
             \tpea {count}.w\n\
             \tpea __ti89_parts\n\
             \t.cfi_adjust_cfa_offset 12\n\
             \tjbsr {bind}\n\
             \tlea 12(%sp),%sp\n\
             \t.cfi_adjust_cfa_offset -12\n\
             \ttst.b %d0\n\
             \tjeq .Lrelease\n\
             \tjbsr .Lrun\n\
             .Lrelease:\n\
             \tpea {count}.w\n\
             \tpea __ti89_parts\n\
             \t.cfi_adjust_cfa_offset 8\n\
             \tjbsr {release}\n\
             \taddq.l #8,%sp\n\
             \t.cfi_adjust_cfa_offset -8\n\
             \trts\n\
             .Lrun:\n"
        )
    }

    pub fn data_tables(&mut self) {
        let outside = self.outside;
        if outside.parts.is_empty() {
            return;
        }
        emit!(
            self,
            "\t.even\n__ti89_bases:\n\t.fill {},4",
            outside.parts.len()
        );
        for &(target, offset) in &outside.imports {
            emit!(
                self,
                "\t.long {}+{offset}",
                self.program.assembly_name(target)
            );
        }
        emit!(self, "\t.size __ti89_bases,.-__ti89_bases\n__ti89_parts:");
        for part in &outside.parts {
            self.bytes(&part.description());
        }
        emit!(self, "\t.size __ti89_parts,.-__ti89_parts");
    }

    pub fn data_variables(&mut self) {
        for part in &self.outside.parts {
            let name = part.name;
            emit!(self, "\t.section {DATA_SECTION}{name},\"\",@progbits");
            self.bytes(&part.checksum());
            emit!(self, ".Lpart_{name}:");
            self.bytes(&part.contents());
            for &(id, offset) in &part.statics {
                if let Some(Definition::Static(definition)) = self.program.definition(id) {
                    let symbol = self.symbol(id);
                    emit!(self, "\t.set {symbol},.Lpart_{name}+{offset}");
                    emit!(self, "\t.size {symbol},{}", definition.bytes.len());
                }
            }
        }
    }
}
