//! Follows what the registers hold, to drop loads that change nothing and to shorten operands.

use std::collections::HashMap;

use super::effects::{CONDITIONS, Lanes, Scope, lanes};
use super::instruction::{Instruction, Mnemonic::*};
use super::liveness::{label_positions, live_before_each};
use super::operand::{Operand, Register, SP, Size};
use super::routine::Line;

/// That the low part of a register equals a number, a symbol's address or another register.
#[derive(Clone, PartialEq)]
struct Fact {
    register: Register,
    size: Size,
    value: Operand,
}

#[derive(Clone, Default)]
struct Known(Vec<Fact>);

/// Goes through a routine once, from the start, and says whether anything changed.
///
/// It runs alone, because it makes registers live that were dead.
pub fn run(lines: &mut Vec<Line>, scope: Scope<'_>) -> bool {
    let live = live_before_each(lines, scope);
    let unknown_at = labels_reached_from_afar(lines);
    let mut at_labels = HashMap::<String, Known>::new();
    let (mut known, mut changed, mut index) = (Some(Known::default()), false, 0);
    lines.retain_mut(|line| {
        index += 1;
        match line {
            Line::Label(_) if unknown_at[index - 1] => known = Some(Known::default()),
            Line::Label(label) => known = meet(known.take(), at_labels.remove(label)),
            Line::Instruction(instruction) => {
                let facts = known.get_or_insert_default();
                if facts.is_redundant(instruction, live[index]) {
                    changed = true;
                    return false;
                }
                changed |= facts.shorten(instruction);
                facts.learn(instruction, scope);
                if let Some(label) = instruction.target().filter(|_| instruction.is_jump()) {
                    let merged = meet(known.clone(), at_labels.remove(label));
                    at_labels.extend(merged.map(|merged| (label.to_owned(), merged)));
                }
                if instruction.ends_flow() {
                    known = None;
                }
            }
            Line::Frame(_) | Line::Data(_) => {}
        }
        true
    });
    changed
}

/// For each line, whether a backward jump or a table leads there.
fn labels_reached_from_afar(lines: &[Line]) -> Vec<bool> {
    let (labels, mut reached) = (label_positions(lines), vec![false; lines.len()]);
    for (index, line) in lines.iter().enumerate() {
        let is_jump = line.instruction().is_some_and(Instruction::is_jump);
        for position in line.names().filter_map(|name| labels.get(name)) {
            reached[*position] |= !is_jump || *position < index;
        }
    }
    reached
}

fn meet(a: Option<Known>, b: Option<Known>) -> Option<Known> {
    match (a, b) {
        (Some(mut a), Some(b)) => {
            a.0.retain(|fact| b.0.contains(fact));
            Some(a)
        }
        (a, b) => a.or(b),
    }
}

/// What an instruction makes true, if it only loads a register.
fn loaded(instruction: &Instruction) -> Option<Fact> {
    let (value, register, size) = match instruction.parts() {
        (Moveq, _, [value, target]) => (value.clone(), target.register()?, Size::Long),
        (Clr, size, [target]) => (Operand::Immediate(0), target.register()?, size?),
        (Lea, _, [value @ Operand::Symbol(..), target]) => {
            (value.clone(), target.register()?, Size::Long)
        }
        (
            Move,
            size,
            [
                value @ (Operand::Immediate(_) | Operand::Register(_)),
                target,
            ],
        ) => (value.clone(), target.register()?, size?),
        _ => return None,
    };
    let extends = !register.is_data() && size != Size::Long;
    (!extends && register != SP && !value.uses(register)).then_some(Fact {
        register,
        size,
        value,
    })
}

impl Known {
    fn holds(&self, register: Register, size: Size, value: &Operand) -> bool {
        let same = |fact: &Fact| match (&fact.value, value) {
            (Operand::Immediate(a), Operand::Immediate(b)) => size.wrap(*a) == size.wrap(*b),
            (a, b) => a == b,
        };
        let reversed = |fact: &Fact| {
            value.register() == Some(fact.register) && fact.value.register() == Some(register)
        };
        let wide_enough = self.0.iter().filter(|fact| fact.size >= size);
        wide_enough
            .into_iter()
            .any(|fact| fact.register == register && same(fact) || reversed(fact))
    }

    fn is_redundant(&self, instruction: &Instruction, live_after: Lanes) -> bool {
        loaded(instruction).is_some_and(|fact| {
            let flags_matter = fact.register.is_data() && live_after & CONDITIONS != 0;
            !flags_matter && self.holds(fact.register, fact.size, &fact.value)
        })
    }

    fn shorten(&self, instruction: &mut Instruction) -> bool {
        let is_flow = instruction.is_jump()
            || matches!(instruction.mnemonic, Call | UserCode { .. } | Other(_));
        if is_flow
            || instruction
                .operands
                .iter()
                .any(|operand| operand.stepped().is_some())
        {
            return false;
        }
        let old = instruction.clone();
        // Through a register, a load can pair with the store that follows it.
        for operand in instruction
            .operands
            .iter_mut()
            .filter(|_| old.mnemonic != Lea)
        {
            if let Some(based) = self.through_register(operand) {
                *operand = based;
            }
        }
        if let (
            Move | Add | Sub | And | Or | Cmp,
            Some(size),
            [source @ Operand::Immediate(_), target],
        ) = old.parts()
        {
            let holder = (0..8)
                .map(Register)
                .find(|register| self.holds(*register, size, source) && !target.uses(*register));
            // Only an immediate can be compared with memory.
            if let Some(holder) = holder.filter(|_| old.mnemonic != Cmp || !target.is_memory()) {
                let shorter = instruction.like(
                    old.mnemonic.clone(),
                    size,
                    &[&Operand::Register(holder), &instruction.operands[1]],
                );
                if shorter.length() < instruction.length() {
                    *instruction = shorter;
                }
            }
        }
        if let (Move, Some(size), [Operand::Immediate(0), target @ Operand::Indirect(base, _)]) =
            instruction.parts()
            && self
                .0
                .iter()
                .any(|fact| fact.register == *base && matches!(fact.value, Operand::Symbol(..)))
        {
            // `clr` reads first, which does no harm in a static.
            *instruction = instruction.like(Clr, size, &[target]);
        }
        *instruction != old
    }

    fn through_register(&self, operand: &Operand) -> Option<Operand> {
        let Operand::Symbol(name, offset) = operand else {
            return None;
        };
        self.0.iter().find_map(|fact| match &fact.value {
            Operand::Symbol(held, at) if held == name => {
                Operand::Indirect(fact.register, 0).displaced(offset.wrapping_sub(*at))
            }
            _ => None,
        })
    }

    fn learn(&mut self, instruction: &Instruction, scope: Scope<'_>) {
        let effects = scope.effects(instruction);
        self.0.retain(|fact| {
            let source = fact
                .value
                .register()
                .map_or(0, |other| lanes(other, fact.size));
            effects.writes & (lanes(fact.register, fact.size) | source) == 0
        });
        self.0.extend(loaded(instruction));
    }
}
