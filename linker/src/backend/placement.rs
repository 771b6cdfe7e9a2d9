//! Decides where each static lives.

use std::collections::{HashMap, HashSet};

use super::error::{Error, Problem};
use super::ir::{Pointer, Static, SymbolId};
use super::program::{Program, hidden_references};
use super::usage::{Object, observed_objects, symbol_operands};

const MAX_ALIGNMENT: u32 = 256;
const TESTS_SECTION: &str = ".ti89_tests";
/// The order of defmt's own linker script.
const DEFMT_GROUPS: [&str; 6] = ["prim", "trace", "debug", "info", "warn", "error"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Constant,
    /// A constant in the table of tests.
    Test,
    /// Cleared by the start-up code, which then sets the few bytes that are not zero.
    Zeroed,
    /// Copied from its initial value by the start-up code.
    Initialised,
    /// At this offset in a block that the start-up code slides to an aligned address.
    Aligned(u32),
    /// Not in the image: its address is this index of a defmt string.
    LogString(u32),
    /// Not in the image: at this offset in a data variable.
    Outside {
        part: u32,
        offset: u32,
    },
}

pub struct Placement {
    places: HashMap<SymbolId, Place>,
    /// The static and the offset of each pointer that leads too far from its target.
    beyond_relocation: HashSet<(SymbolId, u32)>,
    named_by_assembly: HashSet<SymbolId>,
    pub block_size: u32,
    pub block_align: u32,
}

impl Placement {
    pub fn new(program: &Program<'_>) -> Result<Self, Error> {
        Self::around(program, HashMap::new())
    }

    /// Finds a place for each static that `settled` does not have.
    pub fn around(program: &Program<'_>, settled: HashMap<SymbolId, Place>) -> Result<Self, Error> {
        let (observed, named_by_assembly) = uses(program);
        let mut placement = Self {
            places: settled,
            named_by_assembly,
            beyond_relocation: HashSet::new(),
            block_size: 0,
            block_align: 2,
        };
        let mut log_strings = Vec::new();
        for (id, definition) in program.statics() {
            if placement.of(id).is_some() {
                continue;
            }
            let is_far = |it: &&Pointer| !program.can_relocate(it.target, it.offset);
            let far = definition.pointers.iter().filter(is_far);
            (placement.beyond_relocation).extend(far.map(|pointer| (id, pointer.at)));
            let section = definition.section.as_deref().unwrap_or_default();
            if let Some(rest) = section.strip_prefix(".defmt") {
                let group = rest.split('.').nth(1).unwrap_or_default();
                let rank = DEFMT_GROUPS.iter().position(|each| *each == group);
                let size = definition.bytes.len().max(1) as u32;
                log_strings.push((group == "end", rank.unwrap_or(DEFMT_GROUPS.len()), id, size));
                continue;
            }
            let align = if observed.contains(&id) {
                definition.align
            } else {
                2
            };
            let pinned = placement.is_named_by_assembly(id) || section == TESTS_SECTION;
            if align > if pinned { 2 } else { MAX_ALIGNMENT } {
                let user = if pinned {
                    " in a static that `asm!` names (if its type needs only 2, a `link_section` \
                     stops LLVM from raising that)"
                } else {
                    ""
                };
                let construct = format!("an alignment of {align} bytes{user}");
                return Err(Problem::unsupported(construct).in_symbol(program.name(id)));
            }
            let place = if align > 2 {
                placement.add_to_block(definition)
            } else if section == TESTS_SECTION {
                Place::Test
            } else if definition.constant {
                Place::Constant
            } else if is_mostly_zero(definition) {
                Place::Zeroed
            } else {
                Place::Initialised
            };
            placement.places.insert(id, place);
        }
        log_strings.sort();
        let mut index = 1;
        for (.., id, size) in log_strings {
            placement.places.insert(id, Place::LogString(index));
            index += size;
        }
        Ok(placement)
    }

    fn add_to_block(&mut self, definition: &Static) -> Place {
        let offset = self.block_size.next_multiple_of(definition.align);
        self.block_size = (offset + definition.bytes.len() as u32).next_multiple_of(2);
        self.block_align = self.block_align.max(definition.align);
        Place::Aligned(offset)
    }

    /// `None` for anything but a static.
    pub fn of(&self, id: SymbolId) -> Option<Place> {
        self.places.get(&id).copied()
    }

    pub fn is_named_by_assembly(&self, id: SymbolId) -> bool {
        self.named_by_assembly.contains(&id)
    }

    pub fn has_block(&self) -> bool {
        self.block_align > 2
    }

    /// Whether the start-up code must write this pointer, because the OS cannot relocate it.
    pub fn is_set_at_start(&self, owner: SymbolId, pointer: &Pointer) -> bool {
        let slides = |id| matches!(self.of(id), Some(Place::Aligned(_) | Place::Outside { .. }));
        let out_of_reach = self.beyond_relocation.contains(&(owner, pointer.at));
        pointer.at % 2 == 1 || slides(owner) || slides(pointer.target) || out_of_reach
    }
}

/// Whether setting each byte that is not zero takes less room than a copy of them all.
fn is_mostly_zero(definition: &Static) -> bool {
    let set = definition.bytes.iter().filter(|byte| **byte != 0).count();
    definition.pointers.is_empty() && (set == 0 || 6 * set + 8 < definition.bytes.len())
}

/// The symbols whose address is looked at, and those that assembly names.
fn uses(program: &Program<'_>) -> (HashSet<SymbolId>, HashSet<SymbolId>) {
    let (mut observed, mut named) = (HashSet::new(), HashSet::new());
    for (_, function) in program.functions() {
        for object in observed_objects(function) {
            if let Object::Symbol(id) = object {
                observed.insert(id);
            }
        }
        for op in function.instructions().map(|instruction| &instruction.op) {
            named.extend(symbol_operands(op));
            named.extend(
                hidden_references(op)
                    .into_iter()
                    .filter_map(|name| program.find(name)),
            );
        }
    }
    for (_, definition) in program.statics() {
        observed.extend(definition.pointers.iter().map(|pointer| pointer.target));
    }
    (observed, named)
}
