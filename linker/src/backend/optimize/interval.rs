//! The values that an integer of up to 32 bits may have.

use crate::backend::ir::{BinaryOp, Predicate};

/// The numbers from `low` to `high`, cut to `bits`. So it may wrap, and has no sign of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    bits: u32,
    low: i128,
    high: i128,
}

impl Interval {
    pub fn new(bits: u32, low: i128, high: i128) -> Self {
        if !(0..1 << bits).contains(&high.wrapping_sub(low)) {
            return Self::any(bits);
        }
        let start = low & ((1 << bits) - 1);
        Self {
            bits,
            low: start,
            high: start + high.wrapping_sub(low),
        }
    }

    pub fn any(bits: u32) -> Self {
        Self {
            bits,
            low: 0,
            high: (1 << bits) - 1,
        }
    }

    /// One of LLVM's half-open ranges.
    pub fn up_to(bits: u32, (start, end): (i128, i128)) -> Self {
        let last = end.wrapping_sub(start).wrapping_sub(1) & ((1 << bits) - 1);
        Self::new(bits, start, start.wrapping_add(last))
    }

    /// The least and the greatest value, taken as signed or as unsigned.
    pub fn bounds(self, signed: bool) -> (i128, i128) {
        let size = 1 << self.bits;
        let min = if signed { -size / 2 } else { 0 };
        let low = ((self.low - min) & (size - 1)) + min;
        match low + self.span() {
            high if high < min + size => (low, high),
            _ => (min, min + size - 1),
        }
    }

    pub fn span(self) -> i128 {
        self.high - self.low
    }

    pub fn constant(self) -> Option<i128> {
        (self.span() == 0).then_some(self.low)
    }

    pub fn plus(self, offset: i128) -> Self {
        Self::new(self.bits, self.low + offset, self.high + offset)
    }

    /// Truncated or extended.
    pub fn resize(self, bits: u32, signed: bool) -> Self {
        let (low, high) = match bits > self.bits {
            true => self.bounds(signed),
            false => (self.low, self.high),
        };
        Self::new(bits, low, high)
    }

    /// The narrower outcome of taking both as unsigned, or both as signed.
    fn either_way(self, other: Self, join: impl Fn([i128; 4]) -> (i128, i128)) -> Self {
        let [unsigned, signed] = [false, true].map(|signed| {
            let ((a, b), (c, d)) = (self.bounds(signed), other.bounds(signed));
            let (low, high) = join([a, b, c, d]);
            Self::new(self.bits, low, high)
        });
        unsigned.narrower(signed)
    }

    fn narrower(self, other: Self) -> Self {
        if other.span() < self.span() {
            other
        } else {
            self
        }
    }

    /// Holds the values that are in both.
    pub fn meet(self, other: Self) -> Self {
        let common = self.either_way(other, |[a, b, c, d]| (a.max(c), b.min(d)));
        common.narrower(self).narrower(other)
    }

    /// Holds the values that are in either.
    pub fn hull(self, other: Self) -> Self {
        self.either_way(other, |[a, b, c, d]| (a.min(c), b.max(d)))
    }

    /// Holds those of its values that compare so with some value of `other`.
    pub fn given(self, predicate: Predicate, other: Self) -> Self {
        use Predicate::*;
        let signed = predicate.is_signed();
        let ((min, max), (low, high)) = (Self::any(self.bits).bounds(signed), other.bounds(signed));
        let (low, high) = match predicate {
            Eq => return self.meet(other),
            Ne if low == high => (low + 1, low + max),
            Ne => return self,
            Ult | Slt => (min, high - 1),
            Ule | Sle => (min, high),
            Ugt | Sgt => (low + 1, max),
            Uge | Sge => (low, max),
        };
        match other.constant().filter(|_| predicate == Ne) {
            Some(value) if value == self.low => Self::new(self.bits, self.low + 1, self.high),
            Some(value) if value == self.high & max => {
                Self::new(self.bits, self.low, self.high - 1)
            }
            _ => self,
        }
        .narrower(self)
        .meet(Self::new(self.bits, low, high))
    }

    pub fn binary(self, op: BinaryOp, other: Self) -> Self {
        use BinaryOp::*;
        let bits = self.bits;
        let signed = matches!(op, SDiv | SRem | AShr);
        let ((a, b), (c, d)) = (self.bounds(signed), other.bounds(signed));
        // Larger counts give poison.
        let (least, most) = other.bounds(false);
        let (least, most) = (least.min(31), most.min(31));
        let (low, high) = match op {
            Add => (self.low + other.low, self.high + other.high),
            Sub => (self.low - other.high, self.high - other.low),
            Mul => {
                return self.either_way(other, |[a, b, c, d]| ends([a * c, a * d, b * c, b * d]));
            }
            Shl => return self.binary(Mul, Self::new(bits, 1 << least, 1 << most)),
            LShr | AShr => ends([a >> least, a >> most, b >> least, b >> most]),
            UDiv | SDiv if c >= 0 => {
                let (c, d) = (c.max(1), d.max(1));
                ends([a / c, a / d, b / c, b / d])
            }
            UDiv | SDiv => (-b.max(-a), b.max(-a)),
            URem | SRem => {
                let limit = d.max(-c) - 1;
                (a.max(-limit).min(0), b.min(limit).max(0))
            }
            And => (0, b.min(d)),
            Or | Xor => {
                let high = (b.max(d) as u64 + 1).next_power_of_two() - 1;
                (if op == Or { a.max(c) } else { 0 }, high.into())
            }
        };
        Self::new(bits, low, high)
    }
}

fn ends(values: [i128; 4]) -> (i128, i128) {
    let [a, b, c, d] = values;
    (a.min(b).min(c).min(d), a.max(b).max(c).max(d))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BITS: u32 = 3;

    fn all() -> impl Iterator<Item = Interval> {
        (0..8).flat_map(|low| (low..low + 8).map(move |high| Interval::new(BITS, low, high)))
    }

    fn has(interval: Interval, value: i128) -> bool {
        (value - interval.low) & 7 <= interval.span()
    }

    /// Every pair of 3-bit intervals, and every pair of values in them.
    #[test]
    fn no_possible_value_is_left_out() {
        use {BinaryOp::*, Predicate::*};
        let signed = |value: i128| (value ^ 4) - 4;
        let pairs = || all().flat_map(|a| all().map(move |b| (a, b)));
        let values = |a: Interval, b: Interval| {
            (a.low..=a.high).flat_map(move |x| (b.low..=b.high).map(move |y| (x & 7, y & 7)))
        };
        for op in [
            Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor,
        ] {
            for (a, b) in pairs() {
                let outcomes = a.binary(op, b);
                for (x, y) in values(a, b) {
                    let result = match op {
                        Add => Some(x + y),
                        Sub => Some(x - y),
                        Mul => Some(x * y),
                        UDiv => x.checked_div(y),
                        SDiv => signed(x).checked_div(signed(y)),
                        URem => x.checked_rem(y),
                        SRem => signed(x).checked_rem(signed(y)),
                        Shl => (y < 3).then(|| x << y),
                        LShr => (y < 3).then(|| x >> y),
                        AShr => (y < 3).then(|| signed(x) >> y),
                        And => Some(x & y),
                        Or => Some(x | y),
                        Xor => Some(x ^ y),
                    };
                    assert!(
                        result.is_none_or(|it| has(outcomes, it)),
                        "{a:?} {op:?} {b:?}"
                    );
                }
            }
        }
        for (a, b) in pairs() {
            let given = [Eq, Ne, Ult, Ule, Ugt, Uge, Slt, Sle, Sgt, Sge].map(|it| a.given(it, b));
            let hull = a.hull(b);
            for (x, y) in values(a, b) {
                let (p, q) = (signed(x), signed(y));
                let holds = [
                    x == y,
                    x != y,
                    x < y,
                    x <= y,
                    x > y,
                    x >= y,
                    p < q,
                    p <= q,
                    p > q,
                    p >= q,
                ];
                assert!(
                    holds
                        .iter()
                        .zip(given)
                        .all(|(holds, left)| !holds || has(left, x))
                );
                assert!(has(hull, x) && has(hull, y), "{a:?} {b:?}");
            }
        }
    }
}
