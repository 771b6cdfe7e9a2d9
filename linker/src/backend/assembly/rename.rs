//! Removes a move between registers by computing the value in the right one to begin with.

use super::effects::{CONDITIONS, Lanes, Scope, lanes, whole};
use super::instruction::{Instruction, Mnemonic};
use super::operand::{Operand, SP};
use super::peephole::Rewrite;

/// How far back the start of a value is sought.
const REACH: usize = 12;

/// `run` may end in the move, after which `live` is live.
pub fn coalesce(run: &[Instruction], scope: Scope<'_>, live: Lanes) -> Rewrite {
    let (last, before) = run.split_last()?;
    let (Mnemonic::Move, Some(size), [Operand::Register(from), Operand::Register(to)]) =
        last.parts()
    else {
        return None;
    };
    let (from, to) = (*from, *to);
    let flags = scope.effects(last).writes & CONDITIONS;
    let must_be_dead = whole(from) | whole(to) & !lanes(to, size) | flags;
    if from == to
        || from.is_data() != to.is_data()
        || from == SP
        || to == SP
        || live & must_be_dead != 0
    {
        return None;
    }
    let mut needed = lanes(from, size);
    for (start, instruction) in before.iter().enumerate().rev().take(REACH) {
        let effects = scope.effects(instruction);
        if effects.hidden || effects.writes & whole(to) != 0 {
            return None;
        }
        // Every lane that is read counts, even if that makes no difference to the result.
        needed = needed & !effects.kills | effects.reads & whole(from);
        if needed == 0 {
            let mut renamed = before[start..].to_vec();
            renamed
                .iter_mut()
                .flat_map(|each| &mut each.operands)
                .for_each(|operand| operand.rename(from, to));
            return Some((run.len() - start, renamed));
        }
        // Only the first instruction may still read the old value of `to`.
        if instruction.uses(to) {
            return None;
        }
    }
    None
}
