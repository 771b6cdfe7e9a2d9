//! Calls, and the two ends of a function.
//!
//! In the C convention each part takes a 4-byte slot, the most significant first. One or two
//! parts come back in `d0` and `d1`, and more through a hidden first argument.

use std::fmt::Write;

use super::context::label;
use super::convention::SCRATCH;
use super::function::{Lowered, Writer};
use super::narrow::LONG;
use super::part::{Part, c_type, register_type};
use crate::backend::ir::{Argument, Callee, Function, Scalar, SymbolId, Type};

fn result_type(parts: usize) -> &'static str {
    match parts {
        1 => "u32",
        2 => "u64",
        _ => "void",
    }
}

/// The order of a value's parts on the stack.
fn stack_order<'p>(ty: &Type, parts: &'p [Part]) -> Vec<&'p Part> {
    match ty {
        Type::Aggregate(_) => parts.iter().collect(),
        _ => parts.iter().rev().collect(),
    }
}

impl Writer<'_> {
    /// Declares a variable in a register, and returns it as an operand of `asm`.
    pub fn in_register(&mut self, register: &str, ty: &str, value: Option<&Part>) -> String {
        let name = self.fresh_name();
        let value = value
            .map(|value| format!(" = ({ty}){value}"))
            .unwrap_or_default();
        self.statement(format!("register {ty} {name} asm(\"{register}\"){value}"));
        name
    }

    /// Writes the function's head, and returns the variables for its result.
    pub fn enter(&mut self, id: SymbolId, function: &Function) -> Vec<Part> {
        let (mut all, mut slots) = (Vec::new(), Vec::new());
        for parameter in &function.parameters {
            let scalars = parameter.ty.scalars().into_iter();
            let parts: Vec<_> = scalars
                .map(|scalar| Part::new(scalar, self.fresh_name()))
                .collect();
            let slot = |part: &Part| format!("{} {part}", c_type(part.scalar));
            slots.extend(stack_order(&parameter.ty, &parts).into_iter().map(slot));
            all.extend(parts.clone());
            self.locals[parameter.local.0] = Some(parts);
        }
        let results = function.result.scalars();
        let name = format!("__f{}", id.0);
        if let Some(convention) = self.context.conventions.get(&id) {
            let _ = write!(self.body, "void {name}(void) {{ ");
            self.receive(&all, &convention.parameters);
        } else {
            if results.len() > 2 {
                slots.insert(0, "u32 *results".to_owned());
            }
            let ty = match results[..] {
                [Scalar::Int(bits)] => c_type(Scalar::Int(bits)),
                _ => result_type(results.len()),
            };
            let _ = write!(self.body, "{ty} {name}({}) {{ ", slots.join(", "));
        }
        self.variables(&results)
    }

    /// Reading the registers before setting them makes GCC keep them intact from the entry on.
    fn receive(&mut self, parts: &[Part], registers: &[&str]) {
        let (mut outputs, mut inputs, mut copies) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (part, register)) in parts.iter().zip(registers).enumerate() {
            let ty = register_type(register, part.scalar);
            let (incoming, held) = (self.in_register(register, ty, None), self.fresh_name());
            self.statement(format!("{ty} {held}"));
            outputs.push(format!("\"={}\"({held})", &register[..1]));
            inputs.push(format!("\"{index}\"({incoming})"));
            copies.push(format!("{0} {part} = ({0}){held}", c_type(part.scalar)));
        }
        if !parts.is_empty() {
            self.statement(format!(
                "asm volatile(\"\" : {} : {})",
                outputs.join(", "),
                inputs.join(", ")
            ));
            self.statement(copies.join("; "));
        }
    }

    pub fn leave(&mut self, id: SymbolId, results: &[Part]) {
        self.statement("leave:");
        match (self.context.conventions.get(&id), results) {
            (_, []) => {}
            (Some(convention), _) => {
                let inputs = self.register_inputs(results, &convention.results);
                self.statement(format!("asm volatile(\"\" :: {inputs} : \"memory\")"));
            }
            (None, [only]) => self.statement(format!("return {}", only.unsigned())),
            (None, [low, high]) => self.statement(format!("return PAIR({high}, {low})")),
            (None, _) => {
                for (index, part) in results.iter().enumerate() {
                    self.statement(format!("results[{index}] = (u32){part}"));
                }
            }
        }
        self.body += "}\n";
    }

    fn register_inputs(&mut self, parts: &[Part], registers: &[&str]) -> String {
        let input = |(part, register): (&Part, &&str)| {
            let name = self.in_register(register, register_type(register, part.scalar), Some(part));
            format!("\"r\"({name})")
        };
        parts
            .iter()
            .zip(registers)
            .map(input)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn call(&mut self, callee: &Callee, arguments: &[Argument], ty: &Type) -> Lowered {
        let target = match callee {
            Callee::Intrinsic(name) => return self.intrinsic(name, arguments, ty),
            Callee::Assembly {
                template,
                constraints,
            } => {
                return self.inline_asm(template, constraints, arguments, ty);
            }
            Callee::Direct(id) if self.context.conventions.contains_key(id) => {
                return self.register_call(*id, arguments, ty);
            }
            Callee::Direct(id) => self.address(*id, 0),
            Callee::Pointer(pointer) => self.scalar(pointer)?,
        };
        let mut slots = Vec::new();
        for argument in arguments {
            let parts = self.operand(&argument.operand)?;
            let text = if argument.attributes.sign_extend {
                Part::signed
            } else {
                Part::unsigned
            };
            slots.extend(
                stack_order(&argument.operand.ty, &parts)
                    .into_iter()
                    .map(text),
            );
        }
        let scalars = ty.scalars();
        let (result, returned) = (self.fresh_name(), result_type(scalars.len()));
        if scalars.len() > 2 {
            self.statement(format!("u32 {result}[{}]", scalars.len()));
            slots.insert(0, format!("(u32){result}"));
        }
        let types = vec!["u32"; slots.len()].join(", ");
        let call = format!("(({returned} (*)({types})){target})({})", slots.join(", "));
        self.statement(match returned {
            "void" => call,
            _ => format!("{returned} {result} = {call}"),
        });
        let count = scalars.len();
        let part = |(index, scalar)| match count {
            ..=2 => self.compute(scalar, format!("(u32)({result} >> {})", 32 * index)),
            _ => self.compute(scalar, format!("{result}[{index}]")),
        };
        Ok(scalars.into_iter().enumerate().map(part).collect())
    }

    fn register_call(&mut self, id: SymbolId, arguments: &[Argument], ty: &Type) -> Lowered {
        let convention = &self.context.conventions[&id];
        let parts = arguments
            .iter()
            .map(|argument| self.operand(&argument.operand));
        let parts = parts.collect::<Lowered<Vec<_>>>()?.concat();
        let inputs = self.register_inputs(&parts, &convention.parameters);
        let scalars = ty.scalars();
        let outputs = SCRATCH.map(|register| {
            let index = convention.results.iter().position(|each| *each == register);
            let scalar = index.map_or(LONG, |index| scalars[index]);
            (
                index,
                self.in_register(register, register_type(register, scalar), None),
            )
        });
        let list = outputs
            .each_ref()
            .map(|(_, name)| format!("\"=r\"({name})"))
            .join(", ");
        self.statement(format!(
            "asm volatile(\"jbsr {}\" : {list} : {inputs} : \"memory\")",
            label(id)
        ));
        let mut results: Vec<_> = outputs
            .into_iter()
            .filter_map(|(index, name)| Some((index?, name)))
            .collect();
        results.sort();
        Ok(results
            .into_iter()
            .map(|(index, name)| self.copy_of(scalars[index], name))
            .collect())
    }
}
