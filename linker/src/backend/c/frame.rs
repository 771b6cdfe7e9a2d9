//! Gives stack space to locals. Those that are never alive together share it.

use std::collections::{BTreeSet, HashMap};

use super::function::{Lowered, Writer};
use super::memory::Location;
use super::part::Part;
use crate::backend::error::Problem;
use crate::backend::ir::{Callee, Function, LocalId, Op, Scalar, Value};
use crate::backend::usage::{Object, observed_objects};

/// More than the calculator's RAM.
const MAX_LOCAL_SIZE: u32 = 1 << 18;

/// Whether this starts or ends the life of a local.
fn lifetime_mark(op: &Op) -> Option<(bool, LocalId)> {
    let Op::Call(Callee::Intrinsic(name), arguments) = op else {
        return None;
    };
    let starts = name.strip_prefix("lifetime.")? == "start";
    match arguments.last()?.operand.value {
        Value::Local(local) => Some((starts, local)),
        _ => None,
    }
}

/// For each local whose life has a start, the others that may be alive at that moment.
fn alive_at_starts(function: &Function) -> HashMap<LocalId, BTreeSet<LocalId>> {
    let mut others = HashMap::<_, BTreeSet<_>>::new();
    let mut at_entry = vec![BTreeSet::new(); function.blocks.len()];
    let mut pending: BTreeSet<_> = (0..function.blocks.len()).collect();
    while let Some(block) = pending.pop_first() {
        let mut alive = at_entry[block].clone();
        for (starts, local) in function.blocks[block]
            .iter()
            .filter_map(|each| lifetime_mark(&each.op))
        {
            if starts {
                others.entry(local).or_default().extend(&alive);
                alive.insert(local);
            } else {
                alive.remove(&local);
            }
        }
        for next in function.successors(block) {
            if !alive.is_subset(&at_entry[next]) {
                at_entry[next].extend(&alive);
                pending.insert(next);
            }
        }
    }
    others
}

impl Writer<'_> {
    pub fn allocate_frame(&mut self, function: &Function) -> Lowered<()> {
        let observed = observed_objects(function);
        let mut wanted = Vec::new();
        for instruction in function.instructions() {
            if let (&Op::Alloca { size, align }, Some(local)) =
                (&instruction.op, instruction.result)
            {
                let align = if observed.contains(&Object::Local(local)) {
                    align
                } else {
                    2
                };
                wanted.push((padded(size, align)?, align, local));
            }
        }
        wanted.sort_by_key(|(size, ..)| std::cmp::Reverse(*size));

        let others = alive_at_starts(function);
        let apart = |a, b| others.get(&a).is_some_and(|alive| !alive.contains(&b));
        let mut slots: Vec<(String, Vec<LocalId>)> = Vec::new();
        for (size, align, local) in wanted {
            let free = |(_, users): &(_, Vec<_>)| {
                users
                    .iter()
                    .all(|user| apart(*user, local) && apart(local, *user))
            };
            let index = slots.iter().position(free).unwrap_or_else(|| {
                slots.push((self.slot(size), Vec::new()));
                slots.len() - 1
            });
            slots[index].1.push(local);
            self.locals[local.0] = Some(vec![self.aligned(&slots[index].0, align)]);
        }
        self.copy_by_value_parameters(function)
    }

    fn copy_by_value_parameters(&mut self, function: &Function) -> Lowered<()> {
        for parameter in &function.parameters {
            if let Some(size) = parameter.attributes.by_value
                && let Some([original]) = self.locals[parameter.local.0].clone().as_deref()
            {
                let align = parameter.attributes.align.unwrap_or(2);
                let slot = self.slot(padded(size, align)?);
                let copy = self.aligned(&slot, align);
                let location = |pointer: &Part| Location {
                    pointer: pointer.clone(),
                    volatile: false,
                };
                self.copy(
                    location(&copy),
                    location(original),
                    &Part::long(size),
                    false,
                );
                self.locals[parameter.local.0] = Some(vec![copy]);
            }
        }
        Ok(())
    }

    fn slot(&mut self, size: u32) -> String {
        let name = self.fresh_name();
        self.statement(format!("u16 {name}[{}]", size.div_ceil(2).max(1)));
        name
    }

    fn aligned(&mut self, slot: &str, align: u32) -> Part {
        let address = match align {
            ..=2 => slot.to_owned(),
            _ => format!("ALIGN_UP({slot}, {align})"),
        };
        Part {
            parity: Some(0),
            ..self.compute(Scalar::Pointer, address)
        }
    }
}

/// The stack is only even, so a larger alignment needs room to slide.
fn padded(size: u32, align: u32) -> Lowered<u32> {
    match size.saturating_add(align.max(2) - 2) {
        size @ ..=MAX_LOCAL_SIZE => Ok(size),
        size => Err(Problem::unsupported(format!("a local of {size} bytes"))),
    }
}
