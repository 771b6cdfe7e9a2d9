//! `asm!`. GCC only chooses the registers; the text goes straight to the assembler.

use super::context::label;
use super::function::{Lowered, Writer};
use super::part::{Part, register_type};
use super::tables::Piece;
use crate::backend::error::Problem;
use crate::backend::ir::{Argument, Type, Value};

/// No code: it names a callback, the stack that it may use, and that stack's whole size.
const STEP_MARK: &str = "| ti89 step ";

/// GCC's limit.
const MAX_OPERANDS: usize = 30;

/// The register in `{d0}`.
fn named_register(constraint: &str) -> Option<&str> {
    let name = constraint.strip_prefix('{')?.strip_suffix('}')?;
    matches!(name.as_bytes(), [b'd', b'0'..=b'7'] | [b'a', b'0'..=b'6']).then_some(name)
}

/// The kind of register, `d` or `a`.
fn class(constraint: &str) -> Lowered<&str> {
    match constraint {
        "r" | "d" => Ok("d"),
        "a" => Ok("a"),
        _ => named_register(constraint)
            .map(|name| &name[..1])
            .ok_or_else(|| Problem::unsupported(format!("the `asm!` operand {constraint:?}"))),
    }
}

impl Writer<'_> {
    fn note_step(&mut self, arguments: &[Argument]) -> Lowered {
        let values = Vec::from_iter(arguments.iter().map(|argument| &argument.operand.value));
        let [function, Value::Integer(usable), Value::Integer(whole)] = values[..] else {
            return Err(Problem::malformed("a step's mark lacks its sizes"));
        };
        let steps = &mut self.tables.steps;
        if let Value::Address(symbol, 0) = function {
            steps.functions.push(label(*symbol));
        }
        steps.usable_bytes = steps.usable_bytes.max(*usable as u32);
        steps.stack_bytes = steps.stack_bytes.max(*whole as u32);
        Ok(Vec::new())
    }

    pub fn inline_asm(
        &mut self,
        template: &str,
        constraints: &str,
        arguments: &[Argument],
        ty: &Type,
    ) -> Lowered {
        if template.starts_with(STEP_MARK) {
            return self.note_step(arguments);
        }
        let mismatch = || Problem::malformed("the operands of `asm!` do not match its constraints");
        let constraints: Vec<_> = constraints
            .split(',')
            .filter(|each| !each.is_empty())
            .collect();
        let of_kind = |prefix| {
            constraints
                .iter()
                .filter_map(move |each| each.strip_prefix(prefix))
        };
        let written: Vec<_> = of_kind('=').collect();
        let read: Vec<_> = constraints
            .iter()
            .filter(|each| !each.starts_with(['=', '~']))
            .collect();
        let scalars = ty.scalars();
        if scalars.len() != written.len() || read.len() != arguments.len() {
            return Err(mismatch());
        }
        // Nothing may be computed between setting a named register and using it.
        let values = arguments
            .iter()
            .map(|argument| self.scalar(&argument.operand));
        let values = values.collect::<Lowered<Vec<Part>>>()?;

        let (mut outputs, mut inputs, mut names, mut printed) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (constraint, scalar) in written.iter().zip(&scalars) {
            let place = constraint.trim_start_matches('&');
            let (class, early) = (class(place)?, &constraint[..constraint.len() - place.len()]);
            let ty = register_type(class, *scalar);
            let name = match named_register(place) {
                Some(register) => self.in_register(register, ty, None),
                None => {
                    let name = self.fresh_name();
                    self.statement(format!("{ty} {name}"));
                    name
                }
            };
            printed.push(Ok(outputs.len()));
            outputs.push(format!("\"={early}{class}\"({name})"));
            names.push(name);
        }
        for ((constraint, value), argument) in read.into_iter().zip(&values).zip(arguments) {
            if matches!(*constraint, "s" | "i") {
                printed.push(Err(match argument.operand.value {
                    Value::Address(symbol, 0) => label(symbol),
                    Value::Address(symbol, offset) => format!("{}+{offset}", label(symbol)),
                    Value::Integer(number) => number.to_string(),
                    _ => return Err(mismatch()),
                }));
                continue;
            }
            let same_register = |output: &&str| {
                named_register(constraint).is_some()
                    && output.trim_start_matches('&') == *constraint
            };
            let tied = constraint
                .parse()
                .ok()
                .or_else(|| written.iter().position(same_register));
            let place = match tied {
                Some(index) => written
                    .get(index)
                    .ok_or_else(mismatch)?
                    .trim_start_matches('&'),
                None => constraint,
            };
            let class = class(place)?;
            let ty = register_type(class, value.scalar);
            let expression = match named_register(place) {
                Some(register) => self.in_register(register, ty, Some(value)),
                None => format!("({ty}){value}"),
            };
            printed.push(Ok(outputs.len() + inputs.len()));
            let constraint = tied.map_or(class.to_owned(), |index| index.to_string());
            inputs.push(format!("\"{constraint}\"({expression})"));
        }
        // GCC's reload forgets that a named register is written early, unless it is an input too.
        for (index, (constraint, name)) in written.iter().zip(&names).enumerate() {
            let tie = format!("\"{index}\"(");
            if constraint.starts_with("&{") && !inputs.iter().any(|input| input.starts_with(&tie)) {
                self.statement(format!("asm volatile(\"\" : \"=r\"({name}))"));
                inputs.push(format!("{tie}{name})"));
            }
        }
        let count = outputs.len() + inputs.len();
        if count > MAX_OPERANDS {
            return Err(Problem::unsupported(format!(
                "an `asm!` with over {MAX_OPERANDS} register operands"
            )));
        }
        let clobber = |name| {
            if name == "{memory}" {
                Some("memory")
            } else {
                named_register(name)
            }
        };
        let clobbers: Vec<_> = of_kind('~')
            .filter_map(clobber)
            .map(|name| format!("\"{name}\""))
            .collect();

        let pieces = split_template(template, &printed).ok_or_else(mismatch)?;
        let number = self.tables.add_template(pieces);
        let clobbered = of_kind('~')
            .filter_map(named_register)
            .map(|name| format!("%%{name}"));
        let operands: Vec<_> = (0..count)
            .map(|index| format!("%{index}"))
            .chain(clobbered)
            .collect();
        self.statement(format!(
            "asm volatile(\"|asm {number} {} {}\" : {} : {} : {})",
            outputs.len(),
            operands.join(";"),
            outputs.join(", "),
            inputs.join(", "),
            clobbers.join(", ")
        ));
        Ok(scalars
            .into_iter()
            .zip(names)
            .map(|(scalar, name)| self.compute(scalar, name))
            .collect())
    }
}

/// Reads LLVM's `$$`, `$0` and `${0:c}`. An operand is GCC's number for it, or else its text.
fn split_template(template: &str, operands: &[Result<usize, String>]) -> Option<Vec<Piece>> {
    let (mut pieces, mut rest) = (Vec::new(), template);
    while let Some((text, after)) = rest.split_once('$') {
        pieces.push(Piece::Text(text.to_owned()));
        if let Some(after) = after.strip_prefix('$') {
            pieces.push(Piece::Text("$".to_owned()));
            rest = after;
            continue;
        }
        let digits;
        (digits, rest) = match after.strip_prefix('{') {
            Some(inside) => inside.split_once('}')?,
            None => after.split_at(
                after
                    .find(|c: char| !c.is_ascii_digit())
                    .unwrap_or(after.len()),
            ),
        };
        let index: usize = digits.split(':').next()?.parse().ok()?;
        pieces.push(match operands.get(index)? {
            Ok(number) => Piece::Operand(*number),
            Err(text) => Piece::Text(text.clone()),
        });
    }
    pieces.push(Piece::Text(rest.to_owned()));
    Some(pieces)
}
