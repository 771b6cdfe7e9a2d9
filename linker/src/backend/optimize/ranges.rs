//! The values that each integer may have at each place, given the branches that lead there.
//!
//! Nothing is claimed of a value that is poison.

use std::collections::HashMap;

use super::flow::Flow;
use super::interval::Interval;
use crate::backend::ir::{
    BinaryOp, BlockId, Callee, CastOp, Function, Instruction, LocalId, Op, Operand, Predicate,
    Type, Value,
};

/// How many instructions back a question goes.
const DEPTH: u32 = 3;
/// For one value. It keeps the time linear.
const MAX_FACTS: usize = 16;

/// A block, or the way out of it to another.
#[derive(Clone, Copy)]
pub struct Place(pub BlockId, pub Option<BlockId>);

/// That a local plus `offset` compares so with `other`, once a branch has gone from `from` to `to`.
struct Fact<'f> {
    from: BlockId,
    to: BlockId,
    is_only_way: bool,
    offset: i128,
    predicate: Predicate,
    other: &'f Operand,
}

pub struct Ranges<'f> {
    flow: &'f Flow,
    definitions: Vec<Option<(BlockId, &'f Instruction)>>,
    facts: HashMap<LocalId, Vec<Fact<'f>>>,
    /// Where each local is defined.
    known: Vec<Option<Interval>>,
}

fn bits(ty: &Type) -> Option<u32> {
    match ty {
        Type::Int(bits @ ..=32) => Some(*bits),
        _ => None,
    }
}

impl<'f> Ranges<'f> {
    pub fn new(function: &'f Function, flow: &'f Flow) -> Self {
        let mut ranges = Self {
            flow,
            definitions: vec![None; function.local_count],
            facts: HashMap::new(),
            known: vec![None; function.local_count],
        };
        let instructions = || {
            let blocks = function.blocks.iter().enumerate();
            blocks.flat_map(|(block, list)| list.iter().map(move |each| (block, each)))
        };
        for (block, instruction) in instructions() {
            match (instruction.result, &instruction.op) {
                (Some(result), _) => ranges.definitions[result.0] = Some((block, instruction)),
                (_, Op::Branch(condition, yes, no)) if yes != no => {
                    ranges.learn(condition, true, (block, *yes), DEPTH);
                    ranges.learn(condition, false, (block, *no), DEPTH);
                }
                _ => {}
            }
        }
        for parameter in &function.parameters {
            let promised = bits(&parameter.ty).zip(parameter.attributes.range);
            ranges.known[parameter.local.0] = promised.map(|(bits, it)| Interval::up_to(bits, it));
        }
        for (block, instruction) in instructions() {
            if let (Some(result), Some(bits)) = (instruction.result, bits(&instruction.ty)) {
                let found = match &instruction.op {
                    Op::Phi(inputs) => ranges.phi(result, inputs, block),
                    op => ranges.outcome(op, bits, Place(block, None), DEPTH - 1),
                };
                let promised = instruction.range.map(|range| Interval::up_to(bits, range));
                ranges.known[result.0] = found.into_iter().chain(promised).reduce(Interval::meet);
            }
        }
        ranges
    }

    fn definition(&self, value: &Value) -> Option<(BlockId, &'f Instruction)> {
        *self.definitions.get(value.local()?.0)?
    }

    /// The local and the number of which this is the sum.
    fn as_sum(&self, value: &Value) -> Option<(LocalId, i128)> {
        match &self.definition(value)?.1.op {
            Op::Binary(BinaryOp::Add, a, b) if let Value::Integer(offset) = b.value => {
                Some((a.value.local()?, (offset as i32).into()))
            }
            _ => None,
        }
    }

    fn learn(&mut self, condition: &Operand, holds: bool, edge: (BlockId, BlockId), depth: u32) {
        let Some((_, instruction)) = self.definition(&condition.value).filter(|_| depth > 0) else {
            return;
        };
        let both = match (&instruction.op, holds) {
            (Op::Binary(BinaryOp::And, a, b), true) | (Op::Binary(BinaryOp::Or, a, b), false) => {
                [a, b]
            }
            (Op::Select(a, b, no), true) if matches!(no.value, Value::Integer(0)) => [a, b],
            (Op::Select(a, yes, b), false) if matches!(yes.value, Value::Integer(1 | -1)) => [a, b],
            (Op::Compare(predicate, a, b), _) if bits(&a.ty).is_some() => {
                let predicate = if holds {
                    *predicate
                } else {
                    predicate.opposite()
                };
                self.note(a, predicate, b, edge);
                return self.note(b, predicate.swapped(), a, edge);
            }
            _ => return,
        };
        for condition in both {
            self.learn(condition, holds, edge, depth - 1);
        }
    }

    fn note(
        &mut self,
        a: &Operand,
        predicate: Predicate,
        other: &'f Operand,
        edge: (BlockId, BlockId),
    ) {
        let ((from, to), itself) = (edge, a.value.local().map(|local| (local, 0)));
        for (local, offset) in itself.into_iter().chain(self.as_sum(&a.value)) {
            let facts = self.facts.entry(local).or_default();
            if facts.len() < MAX_FACTS {
                let is_only_way = self.flow.is_only_way(from, to);
                facts.push(Fact {
                    from,
                    to,
                    is_only_way,
                    offset,
                    predicate,
                    other,
                });
            }
        }
    }

    fn facts_at(&self, value: &Value, place: Place) -> impl Iterator<Item = &Fact<'f>> {
        let facts = value.local().and_then(|local| self.facts.get(&local));
        facts.into_iter().flatten().filter(move |fact| {
            (fact.from, Some(fact.to)) == (place.0, place.1)
                || fact.is_only_way && self.flow.dominates(fact.to, place.0)
        })
    }

    /// `None` unless it is an integer of up to 32 bits.
    pub fn at(&self, operand: &Operand, place: Place) -> Option<Interval> {
        self.search(operand, place, DEPTH)
    }

    /// The signed bounds of the locals that an instruction uses and sets.
    pub fn around(&self, instruction: &Instruction, block: BlockId) -> Vec<(LocalId, (i64, i64))> {
        let bounds = |operand: &Operand| {
            let local = operand.value.local()?;
            let (low, high) = self.at(operand, Place(block, None))?.bounds(true);
            Some((local, (low as i64, high as i64)))
        };
        let result = instruction
            .result
            .map(|result| Operand::local(instruction.ty.clone(), result));
        let operands = instruction.op.operands().into_iter();
        operands.chain(&result).filter_map(bounds).collect()
    }

    fn search(&self, operand: &Operand, place: Place, depth: u32) -> Option<Interval> {
        let bits = bits(&operand.ty)?;
        let known = match operand.value {
            Value::Integer(value) => return Some(Interval::new(bits, value, value)),
            Value::Local(local) => self.known.get(local.0).copied().flatten(),
            _ => None,
        };
        let mut range = known.map_or(Interval::any(bits), |known| known.resize(bits, false));
        let Some(depth) = depth.checked_sub(1) else {
            return Some(range);
        };
        if let Some((_, instruction)) = self.definition(&operand.value)
            && let Some(outcome) = self.outcome(&instruction.op, bits, place, depth)
        {
            range = range.meet(outcome);
        }
        for fact in self.facts_at(&operand.value, place) {
            let other = self.search(fact.other, place, depth.min(1))?;
            let given = range.plus(fact.offset).given(fact.predicate, other);
            range = range.meet(given.plus(-fact.offset));
        }
        Some(range)
    }

    /// What an instruction other than a phi may give, from what its operands may be at `place`.
    fn outcome(&self, op: &Op, bits: u32, place: Place, depth: u32) -> Option<Interval> {
        let range = |operand| self.search(operand, place, depth);
        Some(match op {
            Op::Binary(op, a, b) => range(a)?.binary(*op, range(b)?),
            Op::Cast(CastOp::NonNegative, a) => {
                let (low, high) = range(a)?.bounds(true);
                Interval::new(bits, low.max(0), high)
            }
            Op::Cast(op, a) => range(a)?.resize(bits, *op == CastOp::Signed),
            Op::Select(condition, yes, no) => {
                let side = |value, holds| self.chosen(range(value)?, value, condition, holds);
                side(yes, true)?.hull(side(no, false)?)
            }
            Op::Call(Callee::Intrinsic(name), _)
                if ["ctpop", "ctlz", "cttz"].contains(&&**name) =>
            {
                Interval::new(bits, 0, bits.into())
            }
            Op::Call(Callee::Intrinsic(name), arguments) if let [a, b] = &arguments[..] => {
                let signed = !name.starts_with('u');
                let (a, b) = (
                    range(&a.operand)?.bounds(signed),
                    range(&b.operand)?.bounds(signed),
                );
                let (low, high) = match name.as_str() {
                    "smin" | "umin" => (a.0.min(b.0), a.1.min(b.1)),
                    "smax" | "umax" => (a.0.max(b.0), a.1.max(b.1)),
                    "abs" => (0, a.1.max(-a.0)),
                    "usub.sat" => (0, a.1),
                    _ => return None,
                };
                Interval::new(bits, low, high)
            }
            _ => return None,
        })
    }

    /// Narrows one side of a `select` that tests that same value.
    fn chosen(
        &self,
        range: Interval,
        value: &Operand,
        condition: &Operand,
        holds: bool,
    ) -> Option<Interval> {
        Some(
            match self.definition(&condition.value).map(|(_, it)| &it.op) {
                Some(Op::Compare(predicate, a, b))
                    if a.value
                        .local()
                        .is_some_and(|a| value.value.local() == Some(a)) =>
                {
                    let predicate = if holds {
                        *predicate
                    } else {
                        predicate.opposite()
                    };
                    range.given(predicate, self.search(b, Place(0, None), 0)?)
                }
                _ => range,
            },
        )
    }

    fn phi(&self, phi: LocalId, inputs: &[(BlockId, Operand)], block: BlockId) -> Option<Interval> {
        let hull = |inputs: &[&(BlockId, Operand)]| {
            let each = inputs
                .iter()
                .map(|(from, it)| self.at(it, Place(*from, Some(block))));
            each.reduce(|a, b| Some(a?.hull(b?)))?
        };
        let (back, entering): (Vec<_>, Vec<_>) =
            (inputs.iter()).partition(|(from, _)| self.flow.dominates(block, *from));
        let (first, Some(later)) = (hull(&entering)?, hull(&back)) else {
            return hull(&entering);
        };
        let mut range = first.hull(later);
        let [(latch, next)] = back[..] else {
            return Some(range);
        };
        let Some((_, step)) = self.as_sum(&next.value).filter(|(local, _)| *local == phi) else {
            return Some(range);
        };
        let (bits, again) = (bits(&next.ty)?, Place(*latch, Some(block)));
        let itself = Operand::local(next.ty.clone(), phi);
        for signed in [false, true] {
            // A counter that never wraps never goes back past its start.
            let (min, max) = Interval::any(bits).bounds(signed);
            let (low, high) = range.meet(self.at(&itself, again)?).bounds(signed);
            if (min..=max).contains(&(if step > 0 { high } else { low } + step)) {
                let (low, high) = first.bounds(signed);
                let (low, high) = if step > 0 { (low, max) } else { (min, high) };
                range = range.meet(Interval::new(bits, low, high));
            }
            let stops = self.facts_at(&itself.value, again);
            for stop in stops.filter(|fact| fact.predicate == Predicate::Ne) {
                let each = entering
                    .iter()
                    .map(|entry| self.until(entry, block, step, stop, signed));
                let reached = each.reduce(|a, b| Some(a?.hull(b?))).flatten();
                range = reached.map_or(range, |reached| range.meet(reached));
            }
        }
        Some(range)
    }

    /// The values of a counter that goes round only while it differs from an end that it must meet.
    fn until(
        &self,
        (from, start): &(BlockId, Operand),
        header: BlockId,
        step: i128,
        stop: &Fact<'_>,
        signed: bool,
    ) -> Option<Interval> {
        let (entry, end) = (Place(*from, Some(header)), stop.other);
        let changes = (self.definition(&end.value))
            .is_some_and(|(block, _)| self.flow.dominates(header, block));
        let (first, ends) = (
            self.at(start, entry)?.bounds(signed),
            self.at(end, entry)?.bounds(signed),
        );
        // The counter's last value is `stop.offset` short of the end.
        let last = (ends.0 - stop.offset, ends.1 - stop.offset);
        let before = match (signed, step > 0) {
            (false, true) => Predicate::Ult,
            (false, false) => Predicate::Ugt,
            (true, true) => Predicate::Slt,
            (true, false) => Predicate::Sgt,
        };
        let was_tested = self.facts_at(&start.value, entry).any(|fact| {
            let is_end = fact
                .other
                .value
                .local()
                .is_some_and(|it| end.value.local() == Some(it));
            is_end && fact.offset == 0 && fact.predicate == before
        });
        let (is_before, low, high) = match step {
            1.. => (first.1 <= last.0, first.0, last.1),
            _ => (first.0 >= last.1, last.0, first.1),
        };
        let meets = match step.abs() {
            0 => false,
            1 => is_before || was_tested,
            _ => is_before && first.0 == first.1 && last.0 == last.1 && (high - low) % step == 0,
        };
        let is_sound = meets && !changes && [0, step].contains(&stop.offset);
        is_sound.then_some(Interval::new(bits(&start.ty)?, low, high))
    }
}
