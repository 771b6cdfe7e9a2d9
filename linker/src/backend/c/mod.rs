//! Writes the program's functions as C.
//!
//! Every value is split into parts of at most 32 bits, so GCC sees no aggregate, float or wide
//! integer. Symbol number `N` is `__sN`, and `#line` gives an index into a table of places.

mod arithmetic;
mod bits;
mod blocks;
mod call;
mod convention;
mod divide;
mod frame;
mod function;
mod inline_asm;
mod intrinsics;
mod memory;
mod multiply;
mod narrow;
mod part;
mod start;

use std::collections::HashMap;

use super::assembly::{Interface, Interfaces};
use super::error::Error;
use super::ir::{Definition, MetadataId, SymbolId};
use super::placement::Placement;
use super::program::Program;
use convention::Convention;
use function::Writer;

pub use start::PLACE_STATICS;

/// What GCC optimises a function for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Size,
    Speed,
}

pub struct Translation {
    pub sources: Vec<(Goal, String)>,
    pub tables: Tables,
    pub interfaces: Interfaces,
}

/// What the C refers to by number.
#[derive(Default)]
pub struct Tables {
    locations: Vec<Option<MetadataId>>,
    /// The text of each `asm!`, which GCC sees as `|asm NUMBER OUTPUTS OPERAND;OPERAND..`.
    pub templates: Vec<Template>,
}

pub struct Template {
    pub pieces: Vec<Piece>,
}

pub enum Piece {
    Text(String),
    /// An index into the operands that GCC prints.
    Operand(usize),
}

/// Line numbers below this are those of hand-written C.
const FIRST_LINE: usize = 1000;

impl Tables {
    fn line_for(&mut self, location: Option<MetadataId>) -> usize {
        if self.locations.last() != Some(&location) {
            self.locations.push(location);
        }
        FIRST_LINE + self.locations.len() - 1
    }

    pub fn location(&self, line: u32) -> Option<MetadataId> {
        *self
            .locations
            .get((line as usize).checked_sub(FIRST_LINE)?)?
    }
}

struct Context<'a> {
    program: &'a Program<'a>,
    placement: &'a Placement,
    conventions: HashMap<SymbolId, Convention>,
}

pub fn label(id: SymbolId) -> String {
    format!("__s{}", id.0)
}

pub fn translate(program: &Program<'_>, placement: &Placement) -> Result<Translation, Error> {
    let context = Context {
        program,
        placement,
        conventions: convention::choose(program),
    };
    let mut tables = Tables::default();
    let (mut size, mut speed) = (start::place_statics(&context, &mut tables), String::new());
    for (id, function) in program.functions() {
        let (goal, source) = match function.optimize_for_size {
            true => (Goal::Size, &mut size),
            false => (Goal::Speed, &mut speed),
        };
        let written = Writer::new(&context, &mut tables, goal).function(id, function);
        *source += &written.map_err(|problem| problem.in_symbol(program.name(id)))?;
    }
    if [&size, &speed]
        .iter()
        .any(|source| source.contains("__ti89_wide_"))
    {
        size.insert_str(0, include_str!("../runtime/wide.c"));
    }
    let mut header = include_str!("../runtime/prelude.h").to_owned();
    for id in program.ids() {
        let name = label(id);
        header += &match program.definition(id) {
            Some(Definition::Static(data)) if data.constant => {
                format!("extern const u8 {name}[];\n")
            }
            _ => format!("extern u8 {name}[];\n"),
        };
    }
    let sources = [(Goal::Size, size), (Goal::Speed, speed)]
        .into_iter()
        .filter(|(_, source)| !source.is_empty())
        .map(|(goal, source)| (goal, header.clone() + &source))
        .collect();
    let own = context
        .conventions
        .iter()
        .map(|(id, convention)| (label(*id), convention.interface));
    let runtime = super::runtime::routines().filter_map(|routine| {
        let (read, changed) = routine.registers?;
        Some((
            routine.name.to_owned(),
            Interface::in_registers(read, changed, changed),
        ))
    });
    let interfaces = Interfaces(own.chain(runtime).collect());
    Ok(Translation {
        sources,
        tables,
        interfaces,
    })
}
