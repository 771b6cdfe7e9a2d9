//! Writes the program's functions as C.
//!
//! Every value is split into parts of at most 32 bits, so GCC sees no aggregate, float or wide
//! integer. Symbol number `N` is `__sN`, and `#line` gives an index into a table of places.

mod arithmetic;
mod bits;
mod blocks;
mod call;
mod context;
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
mod tables;

use super::assembly::{Goal, Interface, Interfaces};
use super::error::Error;
use super::ir::Definition;
use super::placement::Placement;
use super::program::Program;
use context::Context;
use function::Writer;

pub use context::{Settings, label};
pub use start::PLACE_STATICS;
pub use tables::{Piece, Tables};

pub struct Translation {
    pub sources: Vec<(Goal, String)>,
    pub tables: Tables,
    pub interfaces: Interfaces,
}

pub fn translate(
    program: &Program<'_>,
    placement: &Placement,
    settings: &Settings,
) -> Result<Translation, Error> {
    let context = Context {
        program,
        placement,
        settings,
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
