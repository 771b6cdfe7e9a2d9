//! Keeps one copy of instructions that repeat, anywhere in the program.
//!
//! Each use costs a call and a return, 34 cycles, so this is only for programs that need it.

use std::collections::{BinaryHeap, HashMap};

use super::effects::{Interfaces, is_local};
use super::instruction::{Instruction, Mnemonic};
use super::liveness::label_positions;
use super::operand::{Operand, SP};
use super::routine::{Goal, Line, Routine};

const LONGEST: usize = 24;
const CALL_LENGTH: usize = 4;

/// Which code may be shared. That which is optimised for speed never is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// All but the loops that make no calls.
    OutsideLoops,
    Everywhere,
}

/// A line of the whole program.
struct Slot<'a> {
    routine: usize,
    line: usize,
    /// If it can be moved: the instruction, and a number that equal ones share.
    instruction: Option<(&'a Instruction, usize)>,
}

pub fn share(routines: &mut Vec<Routine>, interfaces: &Interfaces, sharing: Sharing) {
    let slots = slots(routines, interfaces, sharing);
    let candidates = repeats(&slots);
    let body = |start: usize, length| {
        slots[start..start + length]
            .iter()
            .filter_map(|slot| Some(slot.instruction?.0))
    };
    let mut taken = vec![false; slots.len()];
    let mut edits = HashMap::new();
    let mut shared = Vec::new();
    // A saving only falls as others are taken, so each is worked out again when its turn comes.
    let mut queue: BinaryHeap<_> = (0..candidates.len())
        .map(|index| (usize::MAX, index))
        .collect();
    while let Some((promised, index)) = queue.pop() {
        let (length, starts) = &candidates[index];
        let mut free_from = 0;
        let is_free = |start: &&usize| {
            let free = **start >= free_from && !taken[**start..**start + length].contains(&true);
            free_from = if free { **start + length } else { free_from };
            free
        };
        let starts: Vec<_> = starts.iter().filter(is_free).copied().collect();
        let Some((code, entry)) = starts
            .first()
            .and_then(|start| subroutine(body(*start, *length).collect()))
        else {
            continue;
        };
        let each: usize = body(starts[0], *length).map(Instruction::length).sum();
        let cost = starts.len() * CALL_LENGTH + code.iter().map(Instruction::length).sum::<usize>();
        let saving = (starts.len() * each).saturating_sub(cost);
        if saving < promised {
            queue.extend((saving > 0).then_some((saving, index)));
            continue;
        }
        let label = format!("__ti89_shared_{}", shared.len());
        for start in starts {
            taken[start..start + length].fill(true);
            for (slot, instruction) in slots[start..].iter().zip(body(start, *length)) {
                let is_first = slot.line == slots[start].line;
                let call =
                    instruction.like(entry.clone(), None, &[&Operand::Symbol(label.clone(), 0)]);
                edits.insert(
                    (slot.routine, slot.line),
                    is_first.then_some(Line::Instruction(call)),
                );
            }
        }
        let lines = code
            .into_iter()
            .map(|each| Line::Instruction(Instruction { line: 0, ..each }))
            .collect();
        shared.push(Routine {
            label,
            goal: Goal::Size,
            lines,
        });
    }
    for (number, routine) in routines.iter_mut().enumerate() {
        let edited = |(index, line)| edits.remove(&(number, index)).unwrap_or(Some(line));
        routine.lines = std::mem::take(&mut routine.lines)
            .into_iter()
            .enumerate()
            .filter_map(edited)
            .collect();
    }
    routines.extend(shared);
}

fn slots<'a>(routines: &'a [Routine], interfaces: &Interfaces, sharing: Sharing) -> Vec<Slot<'a>> {
    let (mut numbers, mut slots) = (HashMap::new(), Vec::new());
    for (routine, Routine { lines, goal, .. }) in routines.iter().enumerate() {
        let hot = in_tight_loops(lines);
        for (line, hot) in hot.into_iter().chain([true]).enumerate() {
            let allowed = *goal == Goal::Size && (!hot || sharing == Sharing::Everywhere);
            let instruction = lines.get(line).and_then(Line::instruction);
            let instruction = instruction
                .filter(|each| allowed && can_move(each, interfaces))
                .map(|each| {
                    let next = numbers.len();
                    (each, *numbers.entry(each.parts()).or_insert(next))
                });
            slots.push(Slot {
                routine,
                line,
                instruction,
            });
        }
    }
    slots
}

fn in_tight_loops(lines: &[Line]) -> Vec<bool> {
    let (labels, mut hot, mut last_break) = (label_positions(lines), vec![false; lines.len()], 0);
    for (index, instruction) in lines
        .iter()
        .enumerate()
        .filter_map(|(index, line)| Some((index, line.instruction()?)))
    {
        match instruction.target().and_then(|label| labels.get(label)) {
            Some(&start) if (last_break..index).contains(&start) => hot[start..index].fill(true),
            _ if matches!(instruction.mnemonic, Mnemonic::Call | Mnemonic::Return) => {
                last_break = index
            }
            _ => {}
        }
    }
    hot
}

fn can_move(instruction: &Instruction, interfaces: &Interfaces) -> bool {
    let is_own_label = |operand: &Operand| match operand {
        Operand::Symbol(name, _) => name.starts_with(".L"),
        _ => matches!(operand, Operand::Other(_)),
    };
    match instruction.mnemonic {
        Mnemonic::UserCode { .. } | Mnemonic::Other(_) => false,
        Mnemonic::Call => !interfaces.of(instruction.target()).stack_arguments,
        _ => !is_local(instruction) && !instruction.operands.iter().any(is_own_label),
    }
}

/// The length and the starts of each sequence that occurs more than once.
fn repeats(slots: &[Slot<'_>]) -> Vec<(usize, Vec<usize>)> {
    let mut found = Vec::new();
    let mut groups = vec![(0..slots.len()).collect::<Vec<_>>()];
    for length in 1..=LONGEST {
        let mut longer = Vec::new();
        for starts in groups {
            let mut by_last = std::collections::BTreeMap::<_, Vec<_>>::new();
            for start in starts {
                if let Some((_, number)) = slots[start + length - 1].instruction {
                    by_last.entry(number).or_default().push(start);
                }
            }
            longer.extend(by_last.into_values().filter(|starts| starts.len() > 1));
        }
        found.extend(longer.iter().map(|starts| (length, starts.clone())));
        groups = longer;
    }
    found
}

/// The shared copy, and the instruction that leads to it.
fn subroutine(body: Vec<&Instruction>) -> Option<(Vec<Instruction>, Mnemonic)> {
    let (last, rest) = body.split_last()?;
    if rest.iter().any(|each| each.ends_flow()) {
        return None;
    }
    if last.ends_flow() {
        return Some((body.into_iter().cloned().collect(), Mnemonic::Jump));
    }
    let mut code = Vec::new();
    for instruction in &body {
        let mut copy = (*instruction).clone();
        // The return address moves the stack.
        for operand in copy.operands.iter_mut().filter(|operand| operand.uses(SP)) {
            *operand = operand.displaced(4)?;
        }
        code.push(Some(copy).filter(|copy| copy.mnemonic != Mnemonic::Pea)?);
    }
    match code.last_mut() {
        Some(call) if call.mnemonic == Mnemonic::Call => call.mnemonic = Mnemonic::Jump,
        _ => code.push(last.like(Mnemonic::Return, None, &[])),
    }
    Some((code, Mnemonic::Call))
}
