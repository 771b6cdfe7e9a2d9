//! Finds a byte that is loaded, has one bit changed, and is stored again: `bset`, `bclr` or `bchg`.

use std::collections::HashMap;

use super::Flow;
use crate::backend::ir::{BinaryOp, Callee, Function, LocalId, Op, Operand, Type, Value};

type Definitions = HashMap<LocalId, Op>;

pub fn fold(function: &mut Function, flow: &Flow) {
    // A mask that has been moved out of a loop is best used as it is, so each loop has its own list.
    let header = |block| flow.loop_around(block).map(|each| each.header);
    let mut by_loop = HashMap::<_, Definitions>::new();
    for (index, block) in function.blocks.iter_mut().enumerate() {
        let definitions = by_loop.entry(header(index)).or_default();
        let bytes = block
            .iter()
            .filter(|it| matches!(it.op, Op::Binary(..)) && it.ty == Type::Int(8));
        definitions.extend(bytes.filter_map(|it| Some((it.result?, it.op.clone()))));
        // The last load, and its address, while nothing can have written there.
        let mut loaded = None;
        for instruction in block {
            match &instruction.op {
                Op::Load(address, access) if !access.volatile => {
                    loaded = instruction.result.zip(address.value.local());
                }
                Op::Store(value, address, access) if !access.volatile => {
                    let old = loaded
                        .take()
                        .filter(|(_, from)| address.value.local() == Some(*from));
                    if let Some(update) =
                        old.and_then(|(old, _)| change(address, value, old, definitions))
                    {
                        instruction.op = update;
                    }
                }
                op if super::is_pure(op) => {}
                _ => loaded = None,
            }
        }
    }
}

fn binary<'d>(
    value: &Operand,
    definitions: &'d Definitions,
) -> Option<(BinaryOp, &'d Operand, &'d Operand)> {
    match definitions.get(&value.value.local()?)? {
        Op::Binary(op, a, b) => Some((*op, a, b)),
        _ => None,
    }
}

fn is_byte(operand: &Operand, wanted: u8) -> bool {
    matches!(operand.value, Value::Integer(value) if value as u8 == wanted)
}

/// The call that stores `new` in place of `old`. It takes the address, the number of the bit, and a
/// mask to flip in that number.
fn change(address: &Operand, new: &Operand, old: LocalId, definitions: &Definitions) -> Option<Op> {
    let (op, a, b) = binary(new, definitions)?;
    let (_, mask) = [(a, b), (b, a)]
        .into_iter()
        .find(|(it, _)| it.value.local() == Some(old))?;
    let (name, bit) = match (op, binary(mask, definitions)?) {
        (BinaryOp::Or, _) => ("bset", mask),
        (BinaryOp::Xor, _) => ("bchg", mask),
        (BinaryOp::And, (BinaryOp::Xor, bit, ones)) if is_byte(ones, 0xFF) => ("bclr", bit),
        _ => return None,
    };
    let (shift, start, count) = binary(bit, definitions)?;
    // The instructions take the number modulo 8.
    let count = match binary(count, definitions) {
        Some((BinaryOp::And, whole, seven)) if is_byte(seven, 7) => whole,
        _ => count,
    };
    let flip = match shift {
        BinaryOp::Shl if is_byte(start, 1) => 0,
        BinaryOp::LShr if is_byte(start, 0x80) => -1,
        _ => return None,
    };
    let operands = [address, count, &Operand::integer(Type::Int(8), flip)];
    Some(Op::call(Callee::Intrinsic(name.to_owned()), &operands))
}
