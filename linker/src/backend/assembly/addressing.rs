//! Folds work into addressing modes: a pointer's step as `(a0)+`, an extension as `(a0,d0.w)`.

use super::effects::{Lanes, Scope, whole};
use super::instruction::Instruction;
use super::instruction::Mnemonic::{Add, Cmp, Ext, Lea, Move, Sub};
use super::operand::Operand::{self, Immediate, Increment, Indexed, Indirect};
use super::operand::{Register, SP, Size};

/// How many instructions to replace, and with what.
pub type Rewrite = Option<(usize, Vec<Instruction>)>;

/// How far apart the step and the access may be.
const REACH: usize = 12;

/// The first of these rewrites that suits the end of `run`, given what is live after it.
pub fn fold(run: &[Instruction], scope: Scope<'_>, live: Lanes) -> Rewrite {
    (fold_step(run, scope))
        .or_else(|| fold_sequence(run, scope, live))
        .or_else(|| fold_extension(run, scope))
}

/// The pointer that an instruction advances, and by how much.
fn step(instruction: &Instruction) -> Option<(Register, i32)> {
    let (pointer, by) = match instruction.parts() {
        (Add, _, [Immediate(by), pointer]) => (pointer.address_register()?, *by),
        (Lea, _, [Indirect(base, by), pointer]) if pointer.register() == Some(*base) => {
            (*base, *by)
        }
        _ => return None,
    };
    (pointer != SP && (1..0x8000).contains(&by)).then_some((pointer, by))
}

fn advance(like: &Instruction, pointer: Register, by: i32) -> Option<Instruction> {
    let target = Operand::Register(pointer);
    match by {
        0 => None,
        1..=8 => Some(like.like(Add, Size::Long, &[&Immediate(by), &target])),
        _ => Some(like.like(Lea, None, &[&Indirect(pointer, by), &target])),
    }
}

/// If the only use of `pointer` is one access: its offset, its size and its form with `(a0)+`.
fn stepping(access: &Instruction, pointer: Register) -> Option<(i32, i32, Instruction)> {
    let mut changed = access.clone();
    let mut uses = changed
        .operands
        .iter_mut()
        .filter(|operand| operand.uses(pointer));
    let (Some(operand), None) = (uses.next(), uses.next()) else {
        return None;
    };
    let Indirect(_, offset) = std::mem::replace(operand, Increment(pointer)) else {
        return None;
    };
    Some((offset, access.size?.bytes(), changed))
}

/// The last instruction before the end of `run` that uses `pointer`, if nothing hides a use.
fn previous_use(run: &[Instruction], pointer: Register, scope: Scope<'_>) -> Option<usize> {
    let earlier = run.iter().enumerate().rev().skip(1).take(REACH);
    let mut plain = earlier.take_while(|(_, each)| !scope.effects(each).hidden);
    plain
        .find(|(_, each)| each.uses(pointer))
        .map(|(index, _)| index)
}

/// `run` may end in the step, or in an access that looks back across it.
fn fold_step(run: &[Instruction], scope: Scope<'_>) -> Rewrite {
    let (last, before) = run.split_last()?;
    if let Some((pointer, by)) = step(last) {
        let start = previous_use(run, pointer, scope)?;
        let (offset, size, access) = stepping(&run[start], pointer)?;
        let folded = advance(last, pointer, offset).into_iter().chain([access]);
        let folded = folded.chain(before[start + 1..].iter().cloned());
        return (offset >= 0 && offset + size == by).then(|| (run.len() - start, folded.collect()));
    }
    let pointer = last.operands.iter().find_map(|operand| match operand {
        Indirect(base, ..0) => Some(*base),
        _ => None,
    })?;
    let start = previous_use(run, pointer, scope)?;
    let ((stepped, by), (offset, size, access)) = (step(&run[start])?, stepping(last, pointer)?);
    let folded = before[start + 1..].iter().cloned().chain([access]);
    let folded = folded.chain(advance(last, pointer, by - size));
    let fits = stepped == pointer && offset == -by && size <= by && !scope.effects(last).hidden;
    fits.then(|| (run.len() - start, folded.collect()))
}

/// Moves that go through memory in order, from a pointer that then dies, can step it.
fn fold_sequence(run: &[Instruction], scope: Scope<'_>, live: Lanes) -> Rewrite {
    /// Keeps the search linear.
    const MOST_MOVES: usize = 64;
    let last = run.last()?;
    last.operands.iter().find_map(|operand| {
        let &Indirect(pointer, 1..) = operand else {
            return None;
        };
        if pointer == SP || live & whole(pointer) != 0 {
            return None;
        }
        let (mut index, mut next, mut moves) = (run.len() - 1, None, Vec::new());
        loop {
            let (offset, size, access) = stepping(&run[index], pointer)?;
            let follows = next.is_none_or(|next| offset + size == next);
            if access.mnemonic != Move || !follows || moves.len() == MOST_MOVES {
                return None;
            }
            moves.push((index, access));
            if offset == 0 {
                break;
            }
            (index, next) = (previous_use(&run[..=index], pointer, scope)?, Some(offset));
        }
        let mut folded = run[index..].to_vec();
        for (place, access) in moves {
            folded[place - index] = access;
        }
        Some((folded.len(), folded))
    })
}

/// Address arithmetic extends a word by itself, which may leave an `ext.l` dead.
fn fold_extension(run: &[Instruction], scope: Scope<'_>) -> Rewrite {
    let (last, before) = run.split_last()?;
    let is_extended = |register: Register| {
        let mut earlier = before.iter().rev().take(REACH);
        let writer = earlier.find(|each| scope.effects(each).writes & whole(register) != 0);
        writer.is_some_and(|writer| writer.mnemonic == Ext && writer.size == Some(Size::Long))
    };
    let narrow = match last.parts() {
        (Add | Sub | Move | Cmp, Some(Size::Long), [Operand::Register(source), target])
            if target.address_register().is_some() =>
        {
            is_extended(*source).then(|| Instruction {
                size: Some(Size::Word),
                ..last.clone()
            })?
        }
        (_, _, operands) => {
            let is_wide = |operand: &Operand| matches!(operand, Indexed(_, _, index, Size::Long) if is_extended(*index));
            let (position, mut narrow) = (operands.iter().position(is_wide)?, last.clone());
            if let Indexed(.., size) = &mut narrow.operands[position] {
                *size = Size::Word;
            }
            narrow
        }
    };
    Some((1, vec![narrow]))
}
