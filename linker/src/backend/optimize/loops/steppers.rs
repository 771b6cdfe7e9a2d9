//! Finds the values that change evenly in a loop, and makes addresses into such values.

use std::collections::{BTreeMap, HashSet};

use super::linear::{Linear, Term, Terms};
use super::{DEPTH, LONG, Loop, Reducer};
use crate::backend::ir::{BinaryOp, BlockId, LocalId, Op, Operand, Type, Value};
use crate::backend::optimize::ranges::Place;

/// More would not find registers.
const MAX_NEW_STEPPERS: usize = 4;
/// In a larger loop, an index into bytes is cheap enough as it is, and registers are scarce.
const MAX_BLOCKS_FOR_PLAIN: usize = 6;

/// A phi that changes by the same amount at each turn.
#[derive(Clone)]
pub struct Stepper {
    step: i32,
    /// Its first value, for each block that enters the loop.
    starts: BTreeMap<BlockId, Operand>,
}

pub type Steppers = BTreeMap<Term, Stepper>;

impl Reducer<'_> {
    pub fn steppers(&self, each: &Loop) -> Steppers {
        let mut steppers = Steppers::new();
        for instruction in &self.function.blocks[each.header] {
            let (Op::Phi(inputs), Some(phi)) = (&instruction.op, instruction.result) else {
                continue;
            };
            let (back, starts): (BTreeMap<_, _>, _) =
                (inputs.iter().cloned()).partition(|(from, _)| each.blocks.contains(from));
            let steps = back.values().map(|next| self.step(phi, next, each));
            let Some(Some(step)) = steps.reduce(|a, b| a.filter(|_| a == b)) else {
                continue;
            };
            let terms = match instruction.ty {
                Type::Pointer => vec![Term::Pointer(phi)],
                LONG => vec![Term::Long(phi)],
                Type::Int(bits @ ..32) => [false, true].map(|it| Term::Short(phi, bits, it)).into(),
                _ => Vec::new(),
            };
            let stepper = Stepper { step, starts };
            steppers.extend(terms.into_iter().map(|term| (term, stepper.clone())));
        }
        steppers
    }

    /// Those that step evenly in 32 bits too. A short integer does unless it wraps.
    pub fn long_steppers(&self, each: &Loop) -> Steppers {
        let mut steppers = self.steppers(each);
        steppers.retain(|term, stepper| {
            let Term::Short(_, bits, signed) = *term else {
                return true;
            };
            let range = self.ranges.at(&term.operand(), Place(each.header, None));
            let bounds = range.map(|range| range.bounds(signed));
            bounds
                .is_some_and(|(low, high)| high - low + i128::from(stepper.step).abs() < 1 << bits)
        });
        steppers
    }

    /// By how much `next` exceeds `phi`.
    fn step(&self, phi: LocalId, next: &Operand, each: &Loop) -> Option<i32> {
        if let Op::Binary(BinaryOp::Add, a, b) = &self.definition(&next.value)?.1.op
            && let (true, Value::Integer(step)) = (a.value.local() == Some(phi), &b.value)
        {
            return Some(*step as i32);
        }
        let sum = self.linear(next, Some(each), DEPTH)?;
        let terms = sum.terms.iter().map(|(term, factor)| (*term, *factor));
        let is_phi = [Term::Pointer(phi), Term::Long(phi)]
            .iter()
            .any(|it| terms.clone().eq([(*it, 1)]));
        is_phi.then_some(sum.constant)
    }

    /// How much a sum grows at each turn, if that is always the same.
    pub fn growth(&self, terms: &Terms, each: &Loop, steppers: &Steppers) -> Option<i32> {
        terms
            .iter()
            .try_fold(0i32, |sum, (term, factor)| match steppers.get(term) {
                Some(stepper) => Some(sum.wrapping_add(stepper.step.wrapping_mul(*factor))),
                None => (!self.is_inside(&term.operand().value, each)).then_some(sum),
            })
    }

    /// A sum's value in the first turn, for each block that enters the loop.
    pub fn first_values(
        &self,
        sum: &Linear,
        steppers: &Steppers,
        depth: u32,
    ) -> Option<Vec<(BlockId, Linear)>> {
        let first = |from: &BlockId| {
            let mut total = Linear::number(sum.constant);
            for (term, factor) in &sum.terms {
                let operand = match steppers.get(term) {
                    Some(stepper) => stepper.starts.get(from)?.clone(),
                    None => term.operand(),
                };
                let value = match term {
                    Term::Short(.., signed) => self.extended(&operand, *signed),
                    _ => self.linear(&operand, None, depth),
                };
                total = total.plus(*factor, &value?);
            }
            Some((*from, total))
        };
        steppers.values().next()?.starts.keys().map(first).collect()
    }

    /// A new phi and its next value, which is worked out in `block` or else at the end of the turn.
    pub fn new_stepper(
        &mut self,
        each: &Loop,
        mut inputs: Vec<(BlockId, Operand)>,
        step: i32,
        block: Option<BlockId>,
    ) -> (Operand, Operand) {
        let phi = self.append(each.header, inputs[0].1.ty.clone(), Op::Phi(Vec::new()));
        let early = block.map(|block| self.append(block, phi.ty.clone(), offset(&phi, step)));
        for latch in self.latches(each) {
            let next = early
                .clone()
                .unwrap_or_else(|| self.append(latch, phi.ty.clone(), offset(&phi, step)));
            inputs.push((latch, next));
        }
        let next = inputs[inputs.len() - 1].1.clone();
        self.definition_mut(phi.value.local().expect("it is new"))
            .op = Op::Phi(inputs);
        (phi, next)
    }

    /// Replaces the addresses and products that grow evenly. Those a constant apart share a phi.
    pub fn step_addresses(&mut self, each: &Loop) {
        let steppers = &self.long_steppers(each);
        let (mut sums, mut wanted) = (BTreeMap::new(), HashSet::new());
        for instruction in each
            .blocks
            .iter()
            .flat_map(|block| &self.function.blocks[*block])
        {
            let sum = instruction.result.and_then(|result| {
                let sum = self.linear(
                    &Operand::local(instruction.ty.clone(), result),
                    Some(each),
                    DEPTH,
                )?;
                let step = self.growth(&sum.terms, each, steppers)?;
                (step != 0 && !matches!(instruction.op, Op::Phi(_)))
                    .then_some((result, (sum, step)))
            });
            match sum {
                Some((result, sum)) => _ = sums.insert(result, sum),
                None => wanted.extend(instruction.op.locals()),
            }
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (result, (sum, step)) in sums
            .into_iter()
            .filter(|(result, _)| wanted.contains(result))
        {
            groups
                .entry((sum.terms, step))
                .or_default()
                .push((result, sum.constant));
        }
        let mut room = MAX_NEW_STEPPERS;
        for ((terms, step), members) in groups {
            let is_address = terms.keys().any(|term| term.is_pointer());
            let multiplies = terms.iter().any(|(term, factor)| {
                steppers.contains_key(term) && factor.unsigned_abs().count_ones() > 1
            });
            let is_plain = terms.values().eq(&[1, 1]) && step.unsigned_abs() == 1;
            let (stepper, origin) = match terms.first_key_value() {
                Some((term @ Term::Pointer(_), _)) if terms.len() == 1 => (term.operand(), 0),
                _ if is_plain && each.blocks.len() > MAX_BLOCKS_FOR_PLAIN => continue,
                _ if room > 0 && (is_address || multiplies) => {
                    let constant = members
                        .iter()
                        .map(|(_, constant)| *constant)
                        .min()
                        .unwrap_or(0);
                    let Some(starts) = self.first_values(&Linear { terms, constant }, steppers, 0)
                    else {
                        continue;
                    };
                    let starts = starts
                        .iter()
                        .map(|(from, sum)| (*from, self.compute(*from, sum)))
                        .collect();
                    room -= 1;
                    (self.new_stepper(each, starts, step, None).0, constant)
                }
                _ => continue,
            };
            for (result, constant) in members {
                let place = Place(self.positions[&result].0, None);
                let range = self
                    .ranges
                    .at(&Operand::local(stepper.ty.clone(), result), place);
                let instruction = self.definition_mut(result);
                instruction.op = offset(&stepper, constant.wrapping_sub(origin));
                instruction.range = range
                    .map(|range| range.bounds(true))
                    .map(|(low, high)| (low, high + 1));
            }
        }
    }

    /// LLVM steps first, so that the old value and the new each need a register all through a turn.
    pub fn step_last(&mut self, each: &Loop) {
        for phi in self.function.blocks[each.header].clone() {
            let (Op::Phi(mut inputs), Some(result)) = (phi.op, phi.result) else {
                continue;
            };
            let mut back = inputs
                .iter_mut()
                .filter(|(from, _)| each.blocks.contains(from));
            let (Some(&mut (latch, ref mut next)), None) = (back.next(), back.next()) else {
                continue;
            };
            let Some(step) = self
                .step(result, next, each)
                .filter(|_| phi.ty.bits() <= Some(32))
            else {
                continue;
            };
            let late = self.append(
                latch,
                phi.ty.clone(),
                offset(&Operand::local(phi.ty, result), step),
            );
            let early = std::mem::replace(next, late.clone()).value.local();
            self.definition_mut(result).op = Op::Phi(inputs);
            if let Some((predicate, a, b)) = self.test(each, latch) {
                let [a, b] =
                    [a, b].map(|it| if it.value.local() == early { &late } else { it }.clone());
                self.set_test(each, latch, predicate, a, b);
            }
        }
    }
}

fn offset(value: &Operand, by: i32) -> Op {
    match value.ty {
        Type::Pointer => Op::Offset(value.clone(), by, Vec::new()),
        _ => Op::Binary(
            BinaryOp::Add,
            value.clone(),
            Operand::integer(value.ty.clone(), by.into()),
        ),
    }
}
