//! Puts routines beside those that call them, since a call of up to 128 bytes is half as long.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use crate::backend::assembly::{Line, Mnemonic, Routine, words};
use crate::backend::c::{Piece, Tables};

const SHORT_REACH: usize = 128;
/// A guess, which only makes the order better or worse.
const BYTES_PER_USER_LINE: usize = 3;

/// A routine's estimated bytes, and the offset and the callee of each call in it.
#[derive(Default)]
struct Shape {
    bytes: usize,
    calls: Vec<(usize, usize)>,
}

pub fn by_calls<'r>(routines: &'r [Routine], tables: &Tables) -> Vec<&'r Routine> {
    let numbers = (routines.iter().map(|it| it.label.as_str()))
        .zip(0..)
        .collect();
    let shapes: Vec<_> = (routines.iter().map(|it| shape(it, &numbers, tables))).collect();
    (arrange(&shapes).into_iter().map(|number| &routines[number])).collect()
}

fn shape(routine: &Routine, numbers: &HashMap<&str, usize>, tables: &Tables) -> Shape {
    let mut shape = Shape::default();
    let mut add = |bytes, names: &mut dyn Iterator<Item = &str>| {
        let callees = names.filter_map(|name| numbers.get(name));
        (shape.calls).extend(callees.map(|callee| (shape.bytes, *callee)));
        shape.bytes += bytes;
    };
    for line in &routine.lines {
        match line {
            Line::Instruction(it) if let Mnemonic::UserCode { number, .. } = it.mnemonic => {
                for piece in &tables.templates[number] {
                    if let Piece::Text(text) = piece {
                        let lines = text.matches('\n').count();
                        add(BYTES_PER_USER_LINE * lines, &mut words(text));
                    }
                }
                add(BYTES_PER_USER_LINE, &mut std::iter::empty());
            }
            // Most jumps are short.
            Line::Instruction(it) if it.is_jump() => add(2, &mut it.target().into_iter()),
            Line::Instruction(it) => add(it.length(), &mut it.target().into_iter()),
            Line::Data(_) => add(2, &mut std::iter::empty()),
            Line::Label(_) | Line::Frame(_) => {}
        }
    }
    shape
}

/// Joins chains of routines end to start, beginning with the joins that shorten the most calls.
fn arrange(shapes: &[Shape]) -> Vec<usize> {
    let calls = (shapes.iter().enumerate())
        .flat_map(|(caller, shape)| shape.calls.iter().map(move |(_, callee)| (caller, *callee)));
    let pairs: BTreeSet<_> = calls.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by_cached_key(|&(a, b)| Reverse(short_calls(shapes, &[a], &[b])));

    let mut chains: Vec<_> = (0..shapes.len()).map(|number| vec![number]).collect();
    let mut chain_of: Vec<_> = (0..shapes.len()).collect();
    for (a, b) in pairs {
        let (first, second) = (chain_of[a], chain_of[b]);
        if first != second && short_calls(shapes, &chains[first], &chains[second]) > 0 {
            for number in std::mem::take(&mut chains[second]) {
                chain_of[number] = first;
                chains[first].push(number);
            }
        }
    }
    chains.concat()
}

/// How many calls between two chains are short, if the second follows the first.
fn short_calls(shapes: &[Shape], first: &[usize], second: &[usize]) -> usize {
    // The routines near the seam, and the distance from it to the nearer end of each.
    let near = |chain: &mut dyn Iterator<Item = &usize>| {
        let distances = chain.scan(0, |distance, &number| {
            Some((
                number,
                std::mem::replace(distance, *distance + shapes[number].bytes),
            ))
        });
        distances
            .take_while(|(_, distance)| *distance < SHORT_REACH)
            .collect::<Vec<_>>()
    };
    let (before, after) = (near(&mut first.iter().rev()), near(&mut second.iter()));
    let mut count = 0;
    for &(early, gap) in &before {
        for &(late, offset) in &after {
            let between_starts = shapes[early].bytes + gap + offset;
            let forward = (shapes[early].calls.iter())
                .filter(|(at, callee)| *callee == late && between_starts - at <= SHORT_REACH);
            let backward = (shapes[late].calls.iter())
                .filter(|(at, callee)| *callee == early && between_starts + at < SHORT_REACH);
            count += forward.count() + backward.count();
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_callee_goes_by_the_nearer_end_of_its_caller() {
        let shape = |bytes, calls: &[_]| Shape {
            bytes,
            calls: calls.into(),
        };
        let shapes = [
            shape(1000, &[(10, 3), (500, 1), (990, 4)]),
            shape(20, &[]),
            shape(300, &[(0, 2)]),
            shape(20, &[]),
            shape(500, &[]),
        ];
        assert_eq!(arrange(&shapes), [1, 2, 3, 0, 4]);
    }
}
