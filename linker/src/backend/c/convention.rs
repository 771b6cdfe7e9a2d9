//! Chooses how each function takes its arguments.
//!
//! GCC can only pass them on the stack. A function that is only ever called by name takes them
//! in registers instead, and its calls are written as inline assembly.

use std::collections::HashMap;

use super::part::register_type;
use crate::backend::assembly::Interface;
use crate::backend::ir::{Callee, Op, Scalar, SymbolId, Type};
use crate::backend::outside::{BIND, RELEASE};
use crate::backend::program::{ENTRY, Program, hidden_references};
use crate::backend::usage::symbols_in;

/// The registers that a call may change. They carry the results.
pub const SCRATCH: [&str; 4] = ["d0", "d1", "a0", "a1"];
const ARGUMENTS: [&str; 10] = ["d0", "d1", "d2", "d3", "d4", "d5", "a0", "a1", "a2", "a3"];

/// The register of each part.
pub struct Convention {
    pub parameters: Vec<&'static str>,
    pub results: Vec<&'static str>,
    pub interface: Interface,
}

/// Functions that are missing from the answer keep the C convention.
pub fn choose(program: &Program<'_>) -> HashMap<SymbolId, Convention> {
    let (mut conventions, mut signatures) = (HashMap::new(), HashMap::new());
    for (id, function) in program.functions() {
        let parameters = scalars(function.parameters.iter().map(|parameter| &parameter.ty));
        let results = function.result.scalars();
        conventions.extend(in_registers(&parameters, &results).map(|convention| (id, convention)));
        signatures.insert(id, (parameters, results));
    }
    let mut exposed = Vec::new();
    let kept = program.module.kept().iter().map(String::as_str);
    exposed.extend(
        kept.chain([ENTRY, BIND, RELEASE])
            .filter_map(|name| program.find(name)),
    );
    for (_, definition) in program.statics() {
        exposed.extend(definition.pointers.iter().map(|pointer| pointer.target));
    }
    for instruction in program
        .functions()
        .flat_map(|(_, function)| function.instructions())
    {
        let op = &instruction.op;
        exposed.extend(op.operands().into_iter().flat_map(symbols_in));
        exposed.extend(
            hidden_references(op)
                .into_iter()
                .filter_map(|name| program.find(name)),
        );
        if let Op::Call(Callee::Direct(id), arguments) = op {
            let parameters = scalars(arguments.iter().map(|argument| &argument.operand.ty));
            if signatures.get(id) != Some(&(parameters, instruction.ty.scalars())) {
                exposed.push(*id);
            }
        }
    }
    for id in exposed {
        conventions.remove(&id);
    }
    conventions
}

fn in_registers(inputs: &[Scalar], outputs: &[Scalar]) -> Option<Convention> {
    let (parameters, results) = (assign(inputs, &ARGUMENTS)?, assign(outputs, &SCRATCH)?);
    let sized = |registers: &[&str], scalars: &[Scalar]| -> String {
        let suffix = |register, scalar| match register_type(register, scalar) {
            "u8" => 'b',
            "u16" => 'w',
            _ => 'l',
        };
        let each = registers.iter().zip(scalars);
        each.map(|(register, scalar)| format!("{register}.{} ", suffix(register, *scalar)))
            .collect()
    };
    let interface = Interface::in_registers(
        &sized(&parameters, inputs),
        &sized(&results, outputs),
        &SCRATCH.join(" "),
    );
    Some(Convention {
        parameters,
        results,
        interface,
    })
}

fn scalars<'a>(types: impl Iterator<Item = &'a Type>) -> Vec<Scalar> {
    types.flat_map(Type::scalars).collect()
}

/// Pointers go in address registers and numbers in data registers, while there are any.
fn assign(scalars: &[Scalar], registers: &[&'static str]) -> Option<Vec<&'static str>> {
    let mut free = registers.to_vec();
    let next = |scalar: &Scalar| {
        let class = if *scalar == Scalar::Pointer { 'a' } else { 'd' };
        let index = free
            .iter()
            .position(|register| register.starts_with(class))
            .unwrap_or(0);
        (!free.is_empty()).then(|| free.remove(index))
    };
    scalars.iter().map(next).collect()
}
