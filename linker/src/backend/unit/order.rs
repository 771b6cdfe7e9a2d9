//! The order of the routines. A call or jump takes 2 bytes less when its target is within 128.

use std::collections::HashMap;

use super::super::assembly::{Instruction, Mnemonic, Routine};
use super::super::c::{Piece, Tables};

const SHORT_REACH: usize = 126;
/// A third round finds almost nothing.
const ROUNDS: usize = 2;
/// Only so many places are tried for a routine, so that the work grows gently with the program.
const MAX_NEIGHBOURS: usize = 12;

/// A routine's estimated size, and the offset and target of each of its calls.
#[derive(Default)]
struct Shape {
    bytes: usize,
    calls: Vec<(usize, usize)>,
}

/// Moves each routine in turn beside the caller or callee where the most calls are short.
pub fn for_short_calls(routines: Vec<Routine>, tables: &Tables) -> Vec<Routine> {
    let order = best_order(&shapes(&routines, tables));
    let mut routines: Vec<_> = routines.into_iter().map(Some).collect();
    Vec::from_iter(
        order
            .into_iter()
            .filter_map(|number| routines[number].take()),
    )
}

fn shapes(routines: &[Routine], tables: &Tables) -> Vec<Shape> {
    let labels = routines.iter().map(|routine| routine.label.as_str());
    let numbers: HashMap<_, _> = labels.zip(0..).collect();
    let shape = |routine: &Routine| {
        let mut shape = Shape::default();
        for instruction in routine.instructions() {
            let callee = instruction.target().and_then(|target| numbers.get(target));
            shape
                .calls
                .extend(callee.map(|&callee| (shape.bytes, callee)));
            shape.bytes += match instruction.is_jump() && callee.is_none() {
                true => 2,
                false => estimate(instruction, tables),
            };
        }
        shape
    };
    routines.iter().map(shape).collect()
}

fn estimate(instruction: &Instruction, tables: &Tables) -> usize {
    let Mnemonic::UserCode { number, .. } = instruction.mnemonic else {
        return instruction.length();
    };
    let lines = tables.templates[number].iter().map(|piece| match piece {
        Piece::Text(text) => text.matches('\n').count(),
        Piece::Operand(_) => 0,
    });
    3 * (1 + lines.sum::<usize>())
}

fn best_order(shapes: &[Shape]) -> Vec<usize> {
    let mut neighbours = vec![Vec::new(); shapes.len()];
    for (caller, shape) in shapes.iter().enumerate() {
        for &(_, callee) in shape.calls.iter().filter(|(_, callee)| *callee != caller) {
            neighbours[caller].push(callee);
            neighbours[callee].push(caller);
        }
    }
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    let mut order: Vec<_> = (0..shapes.len()).collect();
    for (routine, neighbours) in (0..ROUNDS).flat_map(|_| neighbours.iter().enumerate()) {
        let place_of = |order: &[usize], routine| order.iter().position(|&it| it == routine);
        let Some(old) = place_of(&order, routine) else {
            continue;
        };
        order.remove(old);
        let beside =
            (neighbours.iter().take(MAX_NEIGHBOURS)).filter_map(|&it| place_of(&order, it));
        let places = beside.flat_map(|place| [place, place + 1]).chain([old]);
        let best = places.max_by_key(|&place| gain(shapes, &order, routine, place));
        order.insert(best.unwrap_or(old), routine);
    }
    order
}

/// How many more calls are short with `routine` at `place` than without it.
fn gain(shapes: &[Shape], order: &[usize], routine: usize, place: usize) -> isize {
    let within_reach = |side: &mut dyn Iterator<Item = &usize>| {
        let mut distance = 0;
        let near = side.take_while(|&&number| {
            let is_near = distance <= SHORT_REACH;
            distance += shapes[number].bytes;
            is_near
        });
        near.count()
    };
    let (before, after) = order.split_at(place);
    let before = &before[place - within_reach(&mut before.iter().rev())..];
    let after = &after[..within_reach(&mut after.iter())];
    short_calls(shapes, &[before, &[routine], after].concat())
        - short_calls(shapes, &[before, after].concat())
}

/// Among routines that follow each other.
fn short_calls(shapes: &[Shape], run: &[usize]) -> isize {
    let starts = run.iter().scan(0, |next, &number| {
        Some((
            number,
            std::mem::replace(next, *next + shapes[number].bytes),
        ))
    });
    let starts: Vec<_> = starts.collect();
    let short = starts.iter().flat_map(|&(caller, start)| {
        let is_short = |&&(offset, callee): &&(usize, usize)| {
            let target = starts.iter().find(|(number, _)| *number == callee);
            target.is_some_and(|(_, target)| target.abs_diff(start + offset + 2) <= SHORT_REACH)
        };
        Vec::from_iter(shapes[caller].calls.iter().filter(is_short))
    });
    short.count() as isize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_routines_move_to_the_end_of_the_caller_that_calls_them_from_there() {
        let shape = |bytes, calls: &[_]| Shape {
            bytes,
            calls: calls.to_vec(),
        };
        let shapes = [
            shape(1000, &[(10, 2), (500, 1), (990, 3)]),
            shape(1000, &[]),
            shape(20, &[]),
            shape(20, &[]),
        ];
        let order = best_order(&shapes);
        assert_eq!(short_calls(&shapes, &[0, 1, 2, 3]), 0);
        assert_eq!((short_calls(&shapes, &order), order.len()), (2, 4));
    }
}
