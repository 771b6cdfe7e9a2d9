//! Moves read-only statics, and large ones of any kind, out of the program, into data variables.
//!
//! Each variable is a [`Part`]. Code reaches its statics through a table of bases, which the
//! engine's `outside_data` fills in before the entry point runs. Most parts are read where they
//! lie. Statics that change, or hold the address of a moved one, go in parts that are copied.

mod choice;
mod part;

use std::cmp::Reverse;
use std::collections::HashMap;

use ti89_file::Name;

use super::error::{Error, Problem};
use super::ir::{Pointer, Static, SymbolId};
use super::placement::{Place, Placement};
use super::program::Program;
use part::{MOST_BYTES, variable_name};

pub use part::Part;

/// The engine's routines that the start-up calls round the entry point.
pub const BIND: &str = "__ti89_bind_data";
pub const RELEASE: &str = "__ti89_release_data";

#[derive(Default)]
pub struct Outside {
    pub parts: Vec<Part>,
    /// The addresses in the image that copied statics hold. Their bases follow those of the parts.
    pub imports: Vec<(SymbolId, i32)>,
}

impl Outside {
    /// Moves all that is worth moving out of the program `name`, whose statics are `inside`.
    pub fn plan(program: &Program<'_>, inside: &Placement, name: Name) -> Result<Self, Error> {
        let mut moves = choice::choose(program, inside);
        // Largest first packs tightly. It also leaves those of odd length, being text, to the end.
        moves.sort_by_key(|it| (it.is_copied, Reverse(it.definition.bytes.len()), it.id.0));
        let mut parts: Vec<Part> = Vec::new();
        for chosen in &moves {
            if !parts.iter_mut().any(|part| part.try_add(chosen)) {
                let name = variable_name(name, parts.len()).ok_or(Problem::TooMuchData);
                let mut part = Part::new(name.map_err(Problem::in_program)?, chosen.is_copied);
                if !part.try_add(chosen) {
                    let problem = Problem::TooLarge(part::bytes_for(chosen), MOST_BYTES);
                    return Err(problem.in_symbol(program.name(chosen.id)));
                }
                parts.push(part);
            }
        }
        let mut outside = Self {
            parts,
            imports: Vec::new(),
        };
        outside.write_addresses(&moves, inside)?;
        Ok(outside)
    }

    /// Where each moved static is.
    pub fn places(&self) -> HashMap<SymbolId, Place> {
        let places = (0..)
            .zip(&self.parts)
            .flat_map(|(part, Part { statics, .. })| {
                (statics.iter()).map(move |&(id, offset)| (id, Place::Outside { part, offset }))
            });
        places.collect()
    }

    fn write_addresses(&mut self, moves: &[Move<'_>], inside: &Placement) -> Result<(), Error> {
        let places = self.places();
        let mut import_numbers = HashMap::new();
        for chosen in moves {
            let Place::Outside { part, offset } = places[&chosen.id] else {
                continue;
            };
            for &Pointer {
                at,
                target,
                offset: within,
            } in &chosen.definition.pointers
            {
                let at = offset + at;
                let (base, offset) = match places.get(&target).copied().or(inside.of(target)) {
                    Some(Place::LogString(index)) => {
                        self.parts[part as usize].write(at, index.wrapping_add_signed(within));
                        continue;
                    }
                    Some(Place::Outside { part, offset }) => {
                        (part as usize, offset + within as u32)
                    }
                    _ => {
                        let number = import_numbers.entry((target, within)).or_insert_with(|| {
                            self.imports.push((target, within));
                            self.imports.len() - 1
                        });
                        (self.parts.len() + *number, 0)
                    }
                };
                let base = u16::try_from(base).map_err(|_| Problem::TooMuchData.in_program())?;
                self.parts[part as usize].write_address(at, base, offset as u16);
            }
        }
        Ok(())
    }
}

/// A static that leaves the program.
struct Move<'a> {
    id: SymbolId,
    definition: &'a Static,
    /// The alignment that it really needs.
    align: u32,
    is_copied: bool,
}
