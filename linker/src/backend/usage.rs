//! What a function does with the addresses of locals, statics and other functions.

use std::collections::{HashMap, HashSet};

use super::ir::{Callee, Function, LocalId, Op, Operand, SymbolId, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    Local(LocalId),
    Symbol(SymbolId),
}

/// The objects whose address might be looked at as a number.
///
/// The 68000 is content with even addresses, so only these need any larger alignment. That
/// matters because LLVM raises the alignment of most objects to 4.
pub fn observed_objects(function: &Function) -> HashSet<Object> {
    let mut origins = HashMap::new();
    let mut observed = HashSet::new();
    let origin = |origins: &HashMap<LocalId, Object>, operand: &Operand| match operand.value {
        Value::Local(local) => origins.get(&local).copied(),
        Value::Address(symbol, _) => Some(Object::Symbol(symbol)),
        _ => None,
    };
    for instruction in function.instructions() {
        let object = match &instruction.op {
            Op::Alloca { .. } => instruction.result.map(Object::Local),
            Op::Offset(base, ..) => origin(&origins, base),
            _ => None,
        };
        origins.extend(instruction.result.zip(object));
    }
    for op in function.instructions().map(|instruction| &instruction.op) {
        let exposed = match op {
            Op::Load(..) | Op::Compare(..) => Vec::new(),
            Op::Offset(_, _, indices) => indices.iter().map(|(index, _)| index).collect(),
            Op::Store(value, ..) | Op::AtomicUpdate(_, _, value) => vec![value],
            Op::CompareExchange(_, _, new) => vec![new],
            Op::Call(Callee::Intrinsic(name), _) if ignores_address_bits(name) => Vec::new(),
            Op::Call(_, arguments) => {
                // Assembly that names a static gives LLVM no bits of its address to lean on.
                let named = symbol_operands(op);
                let is_named = |operand: &Operand| matches!(operand.value, Value::Address(id, _) if named.contains(&id));
                let captured = arguments.iter().filter(|each| !each.attributes.uncaptured);
                let operands = captured.map(|argument| &argument.operand);
                operands.filter(|operand| !is_named(operand)).collect()
            }
            _ => op.operands(),
        };
        observed.extend(
            exposed
                .into_iter()
                .filter_map(|operand| origin(&origins, operand)),
        );
        for operand in op.operands() {
            if !matches!(operand.value, Value::Address(..)) {
                observed.extend(symbols_in(operand).into_iter().map(Object::Symbol));
            }
        }
    }
    observed
}

fn ignores_address_bits(intrinsic: &str) -> bool {
    intrinsic.starts_with("mem") || intrinsic.starts_with("lifetime")
}

/// Every symbol in a constant.
pub fn symbols_in(operand: &Operand) -> Vec<SymbolId> {
    match &operand.value {
        Value::Address(symbol, _) => vec![*symbol],
        Value::Aggregate(members) => members.iter().flat_map(symbols_in).collect(),
        Value::Expression(op) => op.operands().into_iter().flat_map(symbols_in).collect(),
        _ => Vec::new(),
    }
}

/// The symbols that `asm!` names with `sym`.
pub fn symbol_operands(op: &Op) -> Vec<SymbolId> {
    let Op::Call(Callee::Assembly { constraints, .. }, arguments) = op else {
        return Vec::new();
    };
    let inputs = constraints
        .split(',')
        .filter(|each| !each.starts_with(['=', '~']));
    let named = inputs
        .zip(arguments)
        .filter(|(constraint, _)| matches!(*constraint, "s" | "i"));
    named
        .flat_map(|(_, argument)| symbols_in(&argument.operand))
        .collect()
}
