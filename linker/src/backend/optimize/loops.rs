//! Gives a loop a pointer that steps for each array that it indexes, and a counter that runs down.
//!
//! GCC's own pass for this is off. It takes `(a0,d0.l)` to cost no more than `(a0)+`.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::flow::{Flow, Loop};
use super::interval::Interval;
use super::linear::{Linear, Term, Terms};
use super::ranges::{Place, Ranges};
use super::used_locals;
use crate::backend::ir::{
    BinaryOp, BlockId, CastOp, Function, Instruction, LocalId, Op, Operand, Predicate, Type, Value,
};

const LONG: Type = Type::Int(32);
/// How many instructions one sum may come from, one behind the other.
const DEPTH: u32 = 7;
/// More would not find registers.
const MAX_NEW_STEPPERS: usize = 4;

/// A phi that changes by the same amount at each turn.
struct Stepper {
    step: i32,
    /// Its first value, for each block that enters the loop.
    starts: Vec<(BlockId, Operand)>,
}

/// A loop that ends when a stepper reaches some value.
struct Countable<'l> {
    each: &'l Loop,
    exit: BlockId,
    stepper: Term,
    /// The number of turns for each block that enters the loop. 0 stands for the type's range.
    turns: Vec<(BlockId, Linear)>,
    bits: u32,
}

struct Reducer<'f> {
    function: &'f mut Function,
    flow: &'f Flow,
    /// Of the function as it was. Its locals keep their values.
    ranges: Ranges<'f>,
    /// Each instruction's block and index. New ones go just before the terminator.
    positions: HashMap<LocalId, (BlockId, usize)>,
}

/// `function` starts as a copy of `original`.
pub fn reduce(original: &Function, function: &mut Function) {
    let flow = Flow::new(original);
    if flow.loops.is_empty() {
        return;
    }
    let mut positions = HashMap::new();
    for (block, instructions) in original.blocks.iter().enumerate() {
        let results = instructions.iter().enumerate();
        positions.extend(results.filter_map(|(index, it)| Some((it.result?, (block, index)))));
    }
    let ranges = Ranges::new(original, &flow);
    let mut reducer = Reducer {
        function,
        flow: &flow,
        ranges,
        positions,
    };
    let mut countable = BTreeMap::new();
    for each in flow.loops.iter().rev() {
        let steppers = reducer.steppers(each);
        let mut exits = reducer.in_every_turn(each).into_iter();
        countable
            .extend(exits.find_map(|exit| Some((exit, reducer.countable(each, exit, &steppers)?))));
        reducer.step_addresses(each, &steppers);
    }
    let used = used_locals(reducer.function, |block, op| {
        match (op, countable.get(&block)) {
            (Op::Branch(..), Some(it)) => {
                let terms = it.turns.iter().flat_map(|(_, turns)| turns.terms.keys());
                terms.filter_map(|term| term.local()).collect()
            }
            _ => op.locals().collect(),
        }
    });
    for each in &flow.loops {
        reducer.step_last(each);
    }
    for it in countable.values() {
        if it.stepper.is_pointer() || it.stepper.local().is_some_and(|local| !used[local.0]) {
            reducer.count_down(it);
        }
    }
}

impl Reducer<'_> {
    fn definition(&self, value: &Value) -> Option<(BlockId, &Instruction)> {
        let (block, index) = *self.positions.get(&value.local()?)?;
        Some((block, &self.function.blocks[block][index]))
    }

    fn definition_mut(&mut self, local: LocalId) -> &mut Instruction {
        let (block, index) = self.positions[&local];
        &mut self.function.blocks[block][index]
    }

    fn is_inside(&self, value: &Value, each: &Loop) -> bool {
        self.definition(value)
            .is_some_and(|(block, _)| each.blocks.contains(&block))
    }

    fn append(&mut self, block: BlockId, ty: Type, op: Op) -> Operand {
        let result = self.function.new_local();
        let instructions = &mut self.function.blocks[block];
        let index = instructions.len() - 1;
        let location = instructions[index].location;
        let instruction = Instruction {
            result: Some(result),
            ty: ty.clone(),
            op,
            range: None,
            location,
        };
        instructions.insert(index, instruction);
        self.positions.insert(result, (block, index));
        Operand::local(ty, result)
    }

    /// Looks through the instructions of `within`, or else through all.
    fn linear(&self, operand: &Operand, within: Option<&Loop>, depth: u32) -> Option<Linear> {
        let term = match (&operand.value, &operand.ty) {
            (Value::Integer(number), &LONG) => return Some(Linear::number(*number as i32)),
            (Value::Address(symbol, offset), Type::Pointer) => {
                return Some(Linear::number(*offset).plus(1, &Linear::term(Term::Symbol(*symbol))));
            }
            (Value::Local(local), Type::Pointer) => Term::Pointer(*local),
            (Value::Local(local), &LONG) => Term::Long(*local),
            _ => return None,
        };
        let expanded = || {
            let (block, instruction) = self.definition(&operand.value).filter(|_| depth > 0)?;
            let is_offset =
                matches!(&instruction.op, Op::Offset(_, _, indices) if indices.is_empty());
            if !is_offset && within.is_some_and(|each| !each.blocks.contains(&block)) {
                return None;
            }
            let linear = |operand| self.linear(operand, within, depth - 1);
            match &instruction.op {
                Op::Binary(op, a, b) => match (op, &b.value) {
                    (BinaryOp::Add, _) => Some(linear(a)?.plus(1, &linear(b)?)),
                    (BinaryOp::Sub, _) => Some(linear(a)?.plus(-1, &linear(b)?)),
                    (BinaryOp::Mul, Value::Integer(factor)) => {
                        Some(Linear::default().plus(*factor as i32, &linear(a)?))
                    }
                    (BinaryOp::Shl, Value::Integer(count @ 0..32)) => {
                        Some(Linear::default().plus(1 << count, &linear(a)?))
                    }
                    _ => None,
                },
                Op::Offset(base, constant, indices) => {
                    let start = Linear::number(*constant).plus(1, &linear(base)?);
                    (indices.iter()).try_fold(start, |sum, (index, scale)| {
                        Some(sum.plus(*scale as i32, &linear(index)?))
                    })
                }
                Op::Cast(op, short) => self.extended(short, *op == CastOp::Signed),
                _ => None,
            }
        };
        expanded().or(Some(Linear::term(term)))
    }

    fn extended(&self, short: &Operand, signed: bool) -> Option<Linear> {
        let Type::Int(bits @ 1..32) = short.ty else {
            return None;
        };
        Some(match short.value {
            Value::Integer(number) => {
                Linear::number(Interval::new(bits, number, number).bounds(signed).0 as i32)
            }
            _ => Linear::term(Term::Short(short.value.local()?, bits, signed)),
        })
    }

    fn steppers(&self, each: &Loop) -> BTreeMap<Term, Stepper> {
        let mut steppers = BTreeMap::new();
        for instruction in &self.function.blocks[each.header] {
            let (Op::Phi(inputs), Some(phi)) = (&instruction.op, instruction.result) else {
                continue;
            };
            let (back, mut starts): (Vec<_>, Vec<_>) =
                (inputs.iter().cloned()).partition(|(from, _)| each.blocks.contains(from));
            starts.sort_by_key(|(from, _)| *from);
            starts.dedup_by_key(|(from, _)| *from);
            let steps = back.iter().map(|(_, next)| self.step(phi, next, each));
            let Some(Some(step)) = steps.reduce(|a, b| a.filter(|_| a == b)) else {
                continue;
            };
            let terms = match instruction.ty {
                Type::Pointer => vec![Term::Pointer(phi)],
                LONG => vec![Term::Long(phi)],
                Type::Int(bits @ ..32) => {
                    // Its extension steps too, unless it wraps.
                    let range = self.ranges.at(
                        &Operand::local(Type::Int(bits), phi),
                        Place(each.header, None),
                    );
                    let fits = |signed: &bool| {
                        let bounds = range.map(|range| range.bounds(*signed));
                        bounds.is_some_and(|(low, high)| {
                            high - low + i128::from(step).abs() < 1 << bits
                        })
                    };
                    [false, true]
                        .into_iter()
                        .filter(fits)
                        .map(|signed| Term::Short(phi, bits, signed))
                        .collect()
                }
                _ => Vec::new(),
            };
            steppers.extend(terms.into_iter().map(|term| {
                (
                    term,
                    Stepper {
                        step,
                        starts: starts.clone(),
                    },
                )
            }));
        }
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
    fn growth(
        &self,
        terms: &Terms,
        each: &Loop,
        steppers: &BTreeMap<Term, Stepper>,
    ) -> Option<i32> {
        terms
            .iter()
            .try_fold(0i32, |sum, (term, factor)| match steppers.get(term) {
                Some(stepper) => Some(sum.wrapping_add(stepper.step.wrapping_mul(*factor))),
                None => (!self.is_inside(&term.operand().value, each)).then_some(sum),
            })
    }

    /// A sum's value in the first turn, for each block that enters the loop.
    fn first_values(
        &self,
        sum: &Linear,
        steppers: &BTreeMap<Term, Stepper>,
        depth: u32,
    ) -> Option<Vec<(BlockId, Linear)>> {
        let first = |from: BlockId| {
            let value =
                sum.terms
                    .iter()
                    .try_fold(Linear::number(sum.constant), |total, (term, factor)| {
                        let operand = match steppers.get(term) {
                            Some(stepper) => stepper
                                .starts
                                .iter()
                                .find(|(block, _)| *block == from)?
                                .1
                                .clone(),
                            None => term.operand(),
                        };
                        let value = match term {
                            Term::Short(.., signed) => self.extended(&operand, *signed),
                            _ => self.linear(&operand, None, depth),
                        };
                        Some(total.plus(*factor, &value?))
                    });
            Some((from, value?))
        };
        steppers
            .values()
            .next()?
            .starts
            .iter()
            .map(|(from, _)| first(*from))
            .collect()
    }

    /// Works a sum out at the end of a block. It may have one pointer, with a factor of 1.
    fn compute(&mut self, block: BlockId, sum: &Linear) -> Operand {
        let (mut base, mut indices) = (None, Vec::new());
        for (term, factor) in &sum.terms {
            match term {
                Term::Symbol(_) | Term::Pointer(_) => base = Some(term.operand()),
                Term::Long(_) => indices.push((term.operand(), *factor as u32)),
                Term::Short(.., signed) => {
                    let op = if *signed {
                        CastOp::Signed
                    } else {
                        CastOp::Unsigned
                    };
                    indices.push((
                        self.append(block, LONG, Op::Cast(op, term.operand())),
                        *factor as u32,
                    ));
                }
            }
        }
        if let Some(mut base) = base {
            let mut constant = sum.constant;
            if let Value::Address(_, offset) = &mut base.value {
                *offset = std::mem::take(&mut constant);
            }
            return self.append(block, Type::Pointer, Op::Offset(base, constant, indices));
        }
        let number = |value: i32| Operand::integer(LONG, value.into());
        indices
            .into_iter()
            .fold(number(sum.constant), |total, (value, factor)| {
                let (op, factor) = match factor as i32 {
                    factor @ 0.. => (BinaryOp::Add, factor),
                    factor => (BinaryOp::Sub, factor.wrapping_neg()),
                };
                let product = self.append(
                    block,
                    LONG,
                    Op::Binary(BinaryOp::Mul, value, number(factor)),
                );
                self.append(block, LONG, Op::Binary(op, total, product))
            })
    }

    /// A new phi and its next value, which is worked out in `block` or else at the end of the turn.
    fn new_stepper(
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
    fn step_addresses(&mut self, each: &Loop, steppers: &BTreeMap<Term, Stepper>) {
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
            let (stepper, origin) = match terms.first_key_value() {
                Some((term @ Term::Pointer(_), _)) if terms.len() == 1 => (term.operand(), 0),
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

    fn latches(&self, each: &Loop) -> Vec<BlockId> {
        let goes_round = |block: &BlockId| self.function.successors(*block).contains(&each.header);
        each.blocks.iter().copied().filter(goes_round).collect()
    }

    /// If a block either stays in the loop or leaves it: what holds when it stays.
    fn test(&self, each: &Loop, block: BlockId) -> Option<(Predicate, &Operand, &Operand)> {
        let Op::Branch(condition, yes, no) = &self.function.blocks[block].last()?.op else {
            return None;
        };
        let Op::Compare(predicate, a, b) = &self.definition(&condition.value)?.1.op else {
            return None;
        };
        match (each.blocks.contains(yes), each.blocks.contains(no)) {
            (true, false) => Some((*predicate, a, b)),
            (false, true) => Some((predicate.opposite(), a, b)),
            _ => None,
        }
    }

    fn set_test(
        &mut self,
        each: &Loop,
        block: BlockId,
        predicate: Predicate,
        a: Operand,
        b: Operand,
    ) {
        let stays_if_true = each.blocks.contains(&self.function.successors(block)[0]);
        let predicate = if stays_if_true {
            predicate
        } else {
            predicate.opposite()
        };
        let test = self.append(block, Type::Int(1), Op::Compare(predicate, a, b));
        if let Some(Op::Branch(condition, ..)) =
            self.function.blocks[block].last_mut().map(|it| &mut it.op)
        {
            *condition = test;
        }
    }

    /// The blocks that run exactly once in each whole turn, from the last.
    fn in_every_turn(&self, each: &Loop) -> Vec<BlockId> {
        let latches = self.latches(each);
        let is_own = |block| {
            self.flow
                .loop_around(block)
                .is_some_and(|it| it.header == each.header)
        };
        let is_passed = |block| {
            latches
                .iter()
                .all(|latch| self.flow.dominates(block, *latch))
        };
        // A cycle with two ways in is not a `Loop`, and yet may repeat a block.
        let goes_back = |from: &BlockId| {
            self.function
                .successors(*from)
                .iter()
                .any(|to| to <= from && !self.flow.dominates(*to, *from))
        };
        let is_tangled = each.blocks.iter().any(goes_back);
        each.blocks
            .iter()
            .rev()
            .copied()
            .filter(|block| !is_tangled && is_own(*block) && is_passed(*block))
            .collect()
    }

    fn countable<'l>(
        &self,
        each: &'l Loop,
        exit: BlockId,
        steppers: &BTreeMap<Term, Stepper>,
    ) -> Option<Countable<'l>> {
        let (Predicate::Ne, a, b) = self.test(each, exit)? else {
            return None;
        };
        let gap = self
            .linear(a, Some(each), DEPTH)?
            .plus(-1, &self.linear(b, Some(each), DEPTH)?);
        let step = self.growth(&gap.terms, each, steppers)?;
        let stepper = *gap.terms.keys().find(|term| steppers.contains_key(term))?;
        // The first gap is `step` times the turns that follow the first. An even step tells that
        // number only if it is small enough.
        let (mut turns, mut most) = (Vec::new(), 0);
        let depth = if stepper.is_pointer() || step.unsigned_abs() != 1 {
            DEPTH
        } else {
            0
        };
        for (from, gap) in self.first_values(&gap, steppers, depth)? {
            let later = gap.divided(step.checked_neg()?)?;
            let mut range = Interval::new(32, later.constant.into(), later.constant.into());
            for (term, factor) in &later.terms {
                let values = self
                    .ranges
                    .at(&term.operand(), Place(from, Some(each.header)))?;
                let values = values.resize(32, matches!(term, Term::Short(.., true)));
                let factor = Interval::new(32, (*factor).into(), (*factor).into());
                range = range.binary(BinaryOp::Add, values.binary(BinaryOp::Mul, factor));
            }
            most = most.max(range.bounds(false).1);
            turns.push((from, later.plus(1, &Linear::number(1))));
        }
        let bits = if most <= 0xFFFF { 16 } else { 32 };
        (most < 1 << (32 - step.trailing_zeros())).then_some(Countable {
            each,
            exit,
            stepper,
            turns,
            bits,
        })
    }

    fn count_down(&mut self, it: &Countable<'_>) {
        let (ty, mut starts) = (Type::Int(it.bits), Vec::new());
        for (from, turns) in &it.turns {
            let turns = self.compute(*from, turns);
            starts.push((
                *from,
                self.append(*from, ty.clone(), Op::Cast(CastOp::Unsigned, turns)),
            ));
        }
        let (_, left) = self.new_stepper(it.each, starts, -1, Some(it.exit));
        self.set_test(
            it.each,
            it.exit,
            Predicate::Ne,
            left,
            Operand::integer(ty, 0),
        );
    }

    /// LLVM steps first, so that the old value and the new each need a register all through a turn.
    fn step_last(&mut self, each: &Loop) {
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
