//! Turns `a + if c { b } else { 0 }` back into `if c { a + b } else { a }`.
//!
//! LLVM expects a conditional move. The 68000 branches round one instruction.

use std::collections::HashMap;

use crate::backend::ir::{BinaryOp, Function, Instruction, Op, Operand, Value};

pub fn fold(function: &mut Function) {
    let mut uses = vec![0; function.local_count];
    for local in function.instructions().flat_map(|each| each.op.locals()) {
        uses[local.0] += 1;
    }
    for block in 0..function.blocks.len() {
        let mut choices = HashMap::new();
        for mut instruction in std::mem::take(&mut function.blocks[block]) {
            let choice = |operand: &Operand| choices.get(&operand.value.local()?).cloned();
            let found = match &instruction.op {
                Op::Binary(BinaryOp::Sub, a, b) => choice(b).map(|it| (BinaryOp::Sub, a, it)),
                Op::Binary(op @ (BinaryOp::Add | BinaryOp::Or | BinaryOp::Xor), a, b) => {
                    let either = [(a, b), (b, a)].into_iter();
                    either
                        .filter_map(|(a, b)| Some((*op, a, choice(b)?)))
                        .next()
                }
                _ => None,
            };
            if let Some((op, a, (condition, value, when))) = found {
                let (a, result) = (a.clone(), function.new_local());
                function.blocks[block].push(Instruction {
                    result: Some(result),
                    op: Op::Binary(op, a.clone(), value),
                    range: None,
                    ..instruction.clone()
                });
                let changed = Operand::local(a.ty.clone(), result);
                instruction.op = match when {
                    true => Op::Select(condition, changed, a),
                    false => Op::Select(condition, a, changed),
                };
            } else if let (Some(result), Op::Select(condition, yes, no)) =
                (instruction.result, &instruction.op)
                && uses[result.0] == 1
                && instruction
                    .ty
                    .bits()
                    .is_some_and(|bits| (8..=32).contains(&bits))
            {
                match (&yes.value, &no.value) {
                    (_, Value::Integer(0)) => {
                        choices.insert(result, (condition.clone(), yes.clone(), true))
                    }
                    (Value::Integer(0), _) => {
                        choices.insert(result, (condition.clone(), no.clone(), false))
                    }
                    _ => None,
                };
            }
            function.blocks[block].push(instruction);
        }
    }
}
