//! Which statics leave the program.

use std::collections::{HashMap, HashSet};

use super::Move;
use crate::backend::ir::{Pointer, Static, SymbolId};
use crate::backend::placement::{Place, Placement};
use crate::backend::program::Program;
use crate::backend::usage::symbols_in;

/// What the program grows by, at most, for each place in code that takes a moved static's address.
const BYTES_IN_CODE: usize = 8;
/// The same for an address in a static that stays, which the start-up must write.
const BYTES_IN_STATIC: usize = 16;
/// Smaller variables stay, where code reaches them fastest.
const LARGE_VARIABLE: usize = 1024;

pub(super) fn choose<'a>(program: &'a Program<'_>, inside: &Placement) -> Vec<Move<'a>> {
    let sizes = HashMap::from_iter(program.statics().map(|(id, it)| (id, it.bytes.len())));
    let (free, bound): (Vec<_>, Vec<_>) =
        (program.statics()).partition(|&(id, it)| can_move(id, it, inside, &sizes));

    let mut costs = HashMap::<_, usize>::new();
    for (_, function) in program.functions() {
        let operands = function.instructions().flat_map(|it| it.op.operands());
        for id in operands.flat_map(symbols_in) {
            *costs.entry(id).or_default() += BYTES_IN_CODE;
        }
    }
    for pointer in bound.iter().flat_map(|(_, it)| &it.pointers) {
        *costs.entry(pointer.target).or_default() += BYTES_IN_STATIC;
    }

    // Those that gain move, and then each that holds the address of one that has.
    let gains = |(id, it): &&(SymbolId, &Static)| {
        it.pointers.is_empty()
            && it.bytes.len() > costs.get(id).map_or(0, |cost| cost + BYTES_IN_CODE)
    };
    let mut holders = HashMap::<_, Vec<_>>::new();
    for (id, definition) in &free {
        for pointer in &definition.pointers {
            holders.entry(pointer.target).or_default().push(*id);
        }
    }
    let mut pending = Vec::from_iter(free.iter().filter(gains).map(|(id, _)| *id));
    pending.extend(
        free.iter()
            .filter(|(_, it)| is_mostly_data(it))
            .map(|(id, _)| *id),
    );
    let mut moved = HashSet::new();
    while let Some(id) = pending.pop() {
        if moved.insert(id) {
            pending.extend(holders.get(&id).into_iter().flatten());
        }
    }

    let moves = free.into_iter().filter(|(id, _)| moved.contains(id));
    Vec::from_iter(moves.map(|(id, definition)| {
        let align = match inside.of(id) {
            Some(Place::Aligned(_)) => definition.align,
            _ if definition.must_be_even() => 2,
            _ => 1,
        };
        Move {
            id,
            definition,
            align,
            is_copied: !definition.constant || align > 2 || !definition.pointers.is_empty(),
        }
    }))
}

/// A table that points only into the program still gains, if it is large and those are few.
fn is_mostly_data(definition: &Static) -> bool {
    !definition.pointers.is_empty() && definition.bytes.len() > 256 + 8 * definition.pointers.len()
}

fn can_move(
    id: SymbolId,
    definition: &Static,
    inside: &Placement,
    sizes: &HashMap<SymbolId, usize>,
) -> bool {
    // The engine can set an even address to a place in a static that does not slide.
    let can_be_set = |pointer: &Pointer| {
        let size = sizes.get(&pointer.target).copied().unwrap_or(0);
        pointer.at.is_multiple_of(2)
            && usize::try_from(pointer.offset).is_ok_and(|offset| offset <= size)
            && !matches!(inside.of(pointer.target), Some(Place::Aligned(_)))
    };
    !matches!(inside.of(id), Some(Place::Test | Place::LogString(_)))
        && (definition.constant || definition.bytes.len() >= LARGE_VARIABLE)
        && definition.section.is_none()
        && !inside.is_named_by_assembly(id)
        && definition.pointers.iter().all(can_be_set)
}
