//! Ends a loop with a counter that runs down to zero, where the number of turns is known at its start.

use super::linear::{Linear, Term};
use super::{DEPTH, Loop, Reducer};
use crate::backend::ir::{BinaryOp, BlockId, CastOp, Op, Operand, Predicate, Type, Value};
use crate::backend::optimize::interval::Interval;
use crate::backend::optimize::ranges::Place;

/// A loop that ends when a stepper reaches some value.
pub struct Countable<'l> {
    each: &'l Loop,
    pub exit: BlockId,
    pub stepper: Term,
    /// The number of turns for each block that enters the loop. 0 stands for the type's range.
    pub turns: Vec<(BlockId, Linear)>,
    bits: u32,
}

impl Reducer<'_> {
    /// If a block either stays in the loop or leaves it: what holds when it stays.
    pub fn test(&self, each: &Loop, block: BlockId) -> Option<(Predicate, &Operand, &Operand)> {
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

    pub fn set_test(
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

    pub fn countable<'l>(&self, each: &'l Loop) -> Option<Countable<'l>> {
        self.in_every_turn(each)
            .into_iter()
            .find_map(|exit| self.countable_at(each, exit))
    }

    fn countable_at<'l>(&self, each: &'l Loop, exit: BlockId) -> Option<Countable<'l>> {
        let (Predicate::Ne, a, b) = self.test(each, exit)? else {
            return None;
        };
        let width = a.ty.bits()?;
        let (steppers, a, b) = match width {
            8 | 16 => (self.steppers(each), self.low_bits(a)?, self.low_bits(b)?),
            _ => {
                let linear = |operand| self.linear(operand, Some(each), DEPTH);
                (self.long_steppers(each), linear(a)?, linear(b)?)
            }
        };
        let gap = a.plus(-1, &b);
        let step = self.growth(&gap.terms, each, &steppers)?;
        let stepper = *gap.terms.keys().find(|term| steppers.contains_key(term))?;
        let is_unit = step.unsigned_abs() == 1;
        let depth = if is_unit && !stepper.is_pointer() {
            0
        } else {
            DEPTH
        };
        // The first gap is `step` times the turns that follow the first.
        let (mut turns, mut most) = (Vec::new(), 0);
        for (from, gap) in self.first_values(&gap, &steppers, depth)? {
            let later = gap.divided(step.checked_neg()?)?;
            most = most.max(self.most(&later, Place(from, Some(each.header)))?);
            turns.push((from, later.plus(1, &Linear::number(1))));
        }
        // An even step goes round all of its values in fewer turns than the type can count.
        let is_exact = step % 2 != 0 || most < (1 << width) >> step.trailing_zeros();
        let bits = if most >> width.min(16) == 0 {
            16
        } else {
            width
        };
        is_exact.then_some(Countable {
            each,
            exit,
            stepper,
            turns,
            bits,
        })
    }

    /// A sum that agrees with a short integer in its own bits.
    fn low_bits(&self, short: &Operand) -> Option<Linear> {
        match self.definition(&short.value).map(|(_, it)| &it.op) {
            Some(Op::Binary(BinaryOp::Add, a, b)) if let Value::Integer(number) = b.value => Some(
                self.extended(a, false)?
                    .plus(1, &Linear::number(number as i32)),
            ),
            _ => self.extended(short, false),
        }
    }

    /// The greatest value of a sum of integers, taken as unsigned.
    fn most(&self, sum: &Linear, place: Place) -> Option<i128> {
        let number = |value: i32| Interval::new(32, value.into(), value.into());
        let mut total = number(sum.constant);
        for (term, factor) in &sum.terms {
            let values = self.ranges.at(&term.operand(), place)?;
            let values = values.resize(32, matches!(term, Term::Short(.., true)));
            total = total.binary(BinaryOp::Add, values.binary(BinaryOp::Mul, number(*factor)));
        }
        Some(total.bounds(false).1)
    }

    pub fn count_down(&mut self, it: &Countable<'_>) {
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
}
