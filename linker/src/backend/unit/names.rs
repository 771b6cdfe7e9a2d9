//! Names the constants that rustc has only numbered, after what uses them.

use std::collections::{HashMap, VecDeque};

use crate::backend::ir::{Definition, SymbolId};
use crate::backend::program::Program;
use crate::backend::source_map::is_in_standard_library;
use crate::backend::usage::symbols_in;
use crate::image::CONSTANT;

/// A symbol such as `game::draw_title::{constant#2}` for each.
pub fn constants(program: &Program<'_>) -> HashMap<SymbolId, String> {
    let path = |symbol: &str| format!("{:#}", rustc_demangle::demangle(symbol));
    let is_unnamed = |id| {
        let prefixes = ["anon.", "alloc_", "vtable.", "switch.table.", "str."];
        prefixes.iter().any(|it| program.name(id).starts_with(it))
    };

    // A static that holds a constant says more of it than the code that reads it.
    let mut uses = VecDeque::new();
    for (id, definition) in program.statics().filter(|(id, _)| !is_unnamed(*id)) {
        let user = path(program.name(id));
        uses.extend(
            definition
                .pointers
                .iter()
                .map(|it| (it.target, user.clone())),
        );
    }
    for (id, function) in program.functions() {
        for instruction in function.instructions() {
            let used = instruction.op.operands().into_iter().flat_map(symbols_in);
            for constant in used.filter(|it| is_unnamed(*it)) {
                let lines = instruction
                    .location
                    .map(|it| program.module.source_lines(it));
                let line = (lines.iter().flatten()).find(|it| !is_in_standard_library(&it.file));
                uses.push_back((
                    constant,
                    path(line.map_or(program.name(id), |it| &it.function)),
                ));
            }
        }
    }

    let (mut names, mut counts) = (HashMap::new(), HashMap::<_, usize>::new());
    while let Some((id, user)) = uses.pop_front() {
        if let Some(Definition::Static(definition)) = program.definition(id)
            && is_unnamed(id)
            && !names.contains_key(&id)
        {
            let count = counts.entry(user.clone()).or_default();
            names.insert(id, format!("{user}{CONSTANT}{count}}}"));
            *count += 1;
            for pointer in definition.pointers.iter().rev() {
                uses.push_front((pointer.target, user.clone()));
            }
        }
    }
    names
}
