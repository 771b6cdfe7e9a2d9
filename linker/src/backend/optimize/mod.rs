//! What LLVM leaves to its code generator: finding the values that fit a word, and stepping
//! pointers and counters through loops.

mod bit_updates;
mod choices;
mod flow;
mod interval;
mod loops;
mod ranges;

use super::ir::{Function, LocalId, Op, Value};
use super::passes::{Pass, Passes};

pub use flow::Flow;
pub use ranges::Ranges;

/// The same function, in a form from which GCC makes better code. Its blocks stay as they are.
pub fn improve(original: &Function, flow: &Flow, passes: Passes) -> Function {
    let mut function = original.clone();
    if passes.has(Pass::LoopSteps) {
        loops::reduce(original, flow, &mut function);
    }
    if passes.has(Pass::Choices) {
        choices::fold(&mut function);
    }
    if passes.has(Pass::BitUpdates) {
        bit_updates::fold(&mut function, flow);
    }
    for block in &mut function.blocks {
        block.sort_by_key(|each| !matches!(each.op, Op::Phi(_)));
    }
    // GCC would reuse a dead value in place of a later copy, and so lengthen its life.
    let used = used_locals(&function, |_, op| op.locals().collect());
    for block in &mut function.blocks {
        block.retain(|each| !is_pure(&each.op) || each.result.is_some_and(|it| used[it.0]));
    }
    function
}

fn is_pure(op: &Op) -> bool {
    matches!(
        op,
        Op::Binary(..)
            | Op::Compare(..)
            | Op::Cast(..)
            | Op::Select(..)
            | Op::Phi(_)
            | Op::Offset(..)
    )
}

/// For each local, whether an effect depends on it. `inputs` gives what an instruction needs.
fn used_locals(function: &Function, inputs: impl Fn(usize, &Op) -> Vec<LocalId>) -> Vec<bool> {
    let (mut needs, mut pending) = (vec![Vec::new(); function.local_count], Vec::new());
    for (block, instructions) in function.blocks.iter().enumerate() {
        for instruction in instructions {
            match instruction.result.filter(|_| is_pure(&instruction.op)) {
                Some(result) => needs[result.0] = inputs(block, &instruction.op),
                None => pending.extend(inputs(block, &instruction.op)),
            }
        }
    }
    let mut used = vec![false; function.local_count];
    while let Some(local) = pending.pop() {
        used[local.0] = true;
        pending.append(&mut needs[local.0]);
    }
    used
}

impl Op {
    fn locals(&self) -> impl Iterator<Item = LocalId> {
        self.operands()
            .into_iter()
            .filter_map(|operand| operand.value.local())
    }
}

impl Value {
    fn local(&self) -> Option<LocalId> {
        match self {
            Self::Local(local) => Some(*local),
            _ => None,
        }
    }
}
