//! Stops saving registers that a routine never changes, such as those that bring its arguments.

use super::effects::{Scope, is_local, whole};
use super::instruction::Instruction;
use super::instruction::Mnemonic::{Call, Move, Movem, Return};
use super::operand::Operand::{self, Decrement, Immediate, Increment};
use super::operand::{Register, SP, Size};
use super::routine::Line;

/// The registers that an instruction pushes, as a mask with `d0` in bit 0.
fn pushed(line: &Line) -> Option<u16> {
    match line.instruction()?.parts() {
        (Move, Some(Size::Long), [Operand::Register(register), Decrement(SP)]) => {
            Some(1 << register.0)
        }
        (Movem, Some(Size::Long), [Immediate(mask), Decrement(SP)]) => {
            Some((*mask as u16).reverse_bits())
        }
        _ => None,
    }
}

fn popped(line: &Line) -> Option<u16> {
    match line.instruction()?.parts() {
        (Move, Some(Size::Long), [Increment(SP), Operand::Register(register)]) => {
            Some(1 << register.0)
        }
        (Movem, Some(Size::Long), [Increment(SP), Immediate(mask)]) => Some(*mask as u16),
        _ => None,
    }
}

fn registers(mask: u16) -> impl DoubleEndedIterator<Item = Register> {
    (0..16)
        .filter(move |bit| mask >> bit & 1 != 0)
        .map(Register)
}

/// Separate moves are faster for one or two registers, and no longer.
fn transfer(like: &Instruction, mask: u16, push: bool) -> Vec<Line> {
    let instruction = |mnemonic, operand: &Operand| {
        let operands = if push {
            [operand, &Decrement(SP)]
        } else {
            [&Increment(SP), operand]
        };
        Line::Instruction(like.like(mnemonic, Size::Long, &operands))
    };
    let single = |register| instruction(Move, &Operand::Register(register));
    match (mask.count_ones(), push) {
        (..=2, true) => registers(mask).rev().map(single).collect(),
        (..=2, false) => registers(mask).map(single).collect(),
        (_, true) => vec![instruction(Movem, &Immediate(mask.reverse_bits().into()))],
        (_, false) => vec![instruction(Movem, &Immediate(mask.into()))],
    }
}

/// Only for a routine that has no other use for the stack, so that no offset changes.
pub fn trim(lines: &mut Vec<Line>, scope: Scope<'_>) -> Option<()> {
    let mut start = 0;
    while lines.get(start).and_then(pushed).is_some()
        && matches!(lines.get(start + 1), Some(Line::Frame(_)))
    {
        start += 1 + lines[start + 1..]
            .iter()
            .take_while(|line| matches!(line, Line::Frame(_)))
            .count();
    }
    let saved = lines[..start]
        .iter()
        .filter_map(pushed)
        .fold(0, |all, mask| all | mask);
    let (mut written, mut restored) = (0, 0);
    for line in &lines[start..] {
        match (line, popped(line)) {
            (_, Some(mask)) => restored |= mask,
            (Line::Instruction(it), _) if it.mnemonic == Return && restored == saved => {
                restored = 0
            }
            (Line::Label(_) | Line::Data(_), _) if restored == 0 => {}
            (Line::Instruction(it), _)
                if restored == 0
                    && it.mnemonic != Return
                    && !it.uses(SP)
                    && !needs_the_stack(it, scope) =>
            {
                written |= scope.effects(it).writes;
            }
            _ => return None,
        }
    }
    let changed = registers(saved).filter(|register| written & whole(*register) != 0);
    let kept = changed.fold(0, |all, register| all | 1 << register.0);
    if kept == saved || written & whole(SP) != 0 {
        return None;
    }

    let mut trimmed = transfer(lines[0].instruction()?, kept, true);
    let size = 4 + 4 * kept.count_ones() as i32;
    trimmed.extend((kept != 0).then(|| Line::Frame(format!(".cfi_def_cfa_offset {size}"))));
    for (register, offset) in registers(kept).zip((-size..).step_by(4)) {
        trimmed.push(Line::Frame(format!(".cfi_offset {}, {offset}", register.0)));
    }
    for line in lines.drain(start..).filter(|line| popped(line).is_none()) {
        if let Some(exit) = line.instruction().filter(|it| it.mnemonic == Return) {
            trimmed.extend(transfer(exit, kept, false));
        }
        trimmed.push(line);
    }
    *lines = trimmed;
    Some(())
}

/// A tail call has an epilogue before it, and what looks like a save may be a call's argument.
fn needs_the_stack(instruction: &Instruction, scope: Scope<'_>) -> bool {
    match instruction.mnemonic {
        Call => scope.interfaces.of(instruction.target()).stack_arguments,
        _ => instruction.is_jump() && !is_local(instruction),
    }
}
