//! Shifts, rotations, and counting and reversing bits.

use super::function::Writer;
use super::narrow::{LONG, WORD};
use super::part::{Origin, Part, c_type, number, size_suffix, width};
use crate::backend::ir::{BinaryOp, CastOp};

impl Writer<'_> {
    pub fn shift(&mut self, op: BinaryOp, a: &[Part], count: &Part) -> Vec<Part> {
        let bits = width(a);
        if count.constant.is_some_and(|count| count >= bits) {
            return number(bits, 0);
        }
        if let [a] = a {
            return vec![self.shift_part(op, a, count)];
        }
        let signed = op == BinaryOp::AShr;
        let extension = if signed {
            CastOp::Signed
        } else {
            CastOp::Unsigned
        };
        let mut limbs = self.cast(extension, a, bits.next_multiple_of(32));
        let top = limbs.len() - 1;
        let fill = match signed {
            true => self.shift_part(op, &limbs[top], &Part::long(31)),
            false => Part::long(0),
        };
        // From here on, bits move toward the first limb.
        if op == BinaryOp::Shl {
            limbs.reverse();
        }
        let moved = |limbs: &[Part], by: usize| -> Vec<Part> {
            (by..by + limbs.len())
                .map(|from| limbs.get(from).unwrap_or(&fill).clone())
                .collect()
        };
        let rest = self.logic(BinaryOp::And, count, &Part::long(31));
        if let Some(count) = count.constant {
            limbs = moved(&limbs, count as usize / 32);
        } else {
            for step in (0..=top.ilog2()).map(|power| 1 << power) {
                let condition = self.flag(format!("({count} & {}) != 0", 32 * step));
                limbs = self.select(&condition, &moved(&limbs, step), &limbs);
            }
        }
        let (toward, back) = match op {
            BinaryOp::Shl => (BinaryOp::Shl, BinaryOp::LShr),
            _ => (BinaryOp::LShr, BinaryOp::Shl),
        };
        let last = top - count.constant.map_or(0, |count| count as usize / 32);
        for index in 0..last {
            let kept = self.shift_part(toward, &limbs[index], &rest);
            let entering = self.shift_by_complement(back, &limbs[index + 1], &rest);
            limbs[index] = self.logic(BinaryOp::Or, &kept, &entering);
        }
        limbs[last] = self.shift_part(op, &limbs[last], &rest);
        if op == BinaryOp::Shl {
            limbs.reverse();
        }
        self.cast(CastOp::Unsigned, &limbs, bits)
    }

    /// Shifts a long by 32 less `count`, which the 68000 can do even for 32.
    fn shift_by_complement(&mut self, op: BinaryOp, a: &Part, count: &Part) -> Part {
        let name = if op == BinaryOp::Shl { "lsl" } else { "lsr" };
        match count.constant {
            Some(0) => Part::long(0),
            Some(count) => self.shift_part(op, a, &Part::long(32 - count)),
            None => self.compute(LONG, format!("SHIFT(\"{name}.l\", u32, {a}, 32 - {count})")),
        }
    }

    fn shift_part(&mut self, op: BinaryOp, a: &Part, count: &Part) -> Part {
        if count.constant == Some(0) || a.constant == Some(0) {
            return a.clone();
        }
        let (name, symbol, value) = match op {
            BinaryOp::Shl => ("lsl", "<<", format!("(u32){a}")),
            BinaryOp::LShr => ("lsr", ">>", a.unsigned()),
            _ => ("asr", ">>", a.signed()),
        };
        // C would widen both operands first.
        let expression = match size_suffix(a.bits()) {
            Some(suffix @ ('b' | 'w')) if count.constant.is_none() => {
                format!(
                    "SHIFT(\"{name}.{suffix}\", {}, {a}, {count})",
                    c_type(a.scalar)
                )
            }
            Some('w') if op != BinaryOp::Shl && count.constant == Some(15) => {
                format!("{}SIGN({a})", if op == BinaryOp::LShr { "-" } else { "" })
            }
            // GCC would read the middle of a long in memory as a word, at an odd address.
            Some('l') if op != BinaryOp::Shl && count.constant == Some(8) => {
                format!("({{ __auto_type v = {value}; HIDE(v); v >> 8; }})")
            }
            _ => format!("{value} {symbol} {count}"),
        };
        let mut shifted = self.compute(a.scalar, expression);
        if op == BinaryOp::Shl && a.scalar == LONG && count.constant == Some(16) {
            shifted.origin = Origin::HighWord(self.resize(a, WORD, false).text);
        }
        shifted
    }

    /// Shifts `high` and `low` as one number, and keeps the half that was shifted into.
    pub fn funnel_shift(
        &mut self,
        left: bool,
        high: &[Part],
        low: &[Part],
        count: &[Part],
    ) -> Vec<Part> {
        let bits = width(high);
        if let ([a], [b], [count]) = (high, low, count)
            && a.text == b.text
            && let Some(suffix) = size_suffix(bits)
            && count.constant.is_none()
        {
            let name = if left { "rol" } else { "ror" };
            let rotated = format!(
                "SHIFT(\"{name}.{suffix}\", {}, {a}, {count})",
                c_type(a.scalar)
            );
            return vec![self.compute(a.scalar, rotated)];
        }
        let (kept, toward, other, back) = match left {
            true => (high, BinaryOp::Shl, low, BinaryOp::LShr),
            false => (low, BinaryOp::LShr, high, BinaryOp::Shl),
        };
        let count = match bits.is_power_of_two() {
            true => self.with_number(BinaryOp::And, count, (bits - 1).into()),
            false => self.with_number(BinaryOp::URem, count, bits.into()),
        };
        let entering = if let Some(count) = count[0].constant {
            self.with_number(back, other, (bits - count).into())
        } else {
            let rest = self.binary(BinaryOp::Sub, &number(bits, (bits - 1).into()), &count);
            let once = self.with_number(back, other, 1);
            self.binary(back, &once, &rest)
        };
        let kept = self.binary(toward, kept, &count);
        self.binary(BinaryOp::Or, &kept, &entering)
    }

    /// Reverses the bytes, or the bits.
    pub fn reverse(&mut self, each_bit: bool, a: &[Part]) -> Vec<Part> {
        let bits = width(a);
        if let ([a], 16, false) = (a, bits, each_bit) {
            return vec![self.compute(a.scalar, format!("{a} << 8 | {a} >> 8"))];
        }
        let limb = |limb: &Part| match each_bit {
            true => self.compute(LONG, format!("REVERSE_BITS({limb})")),
            false => self.compute(LONG, format!("SWAP_BYTES({limb})")),
        };
        let reversed: Vec<_> = a.iter().rev().map(limb).collect();
        let lowered = self.with_number(BinaryOp::LShr, &reversed, (width(&reversed) - bits).into());
        self.cast(CastOp::Unsigned, &lowered, bits)
    }

    /// `ctpop`, `ctlz` or `cttz`.
    pub fn count_bits(&mut self, intrinsic: &str, a: &[Part]) -> Vec<Part> {
        let mut total = "0".to_owned();
        let mut limbs: Vec<_> = a.iter().collect();
        if intrinsic == "cttz" {
            limbs.reverse();
        }
        for limb in limbs {
            let bits = limb.bits();
            total = match intrinsic {
                "ctpop" => format!("{total} + BIT_ROUTINE(\"count_ones\", {limb})"),
                "ctlz" if a.len() == 1 => format!("{bits} - BIT_ROUTINE(\"bit_length\", {limb})"),
                "ctlz" => format!(
                    "{limb} ? {bits} - BIT_ROUTINE(\"bit_length\", {limb}) : {bits} + ({total})"
                ),
                _ => format!(
                    "{limb} ? BIT_ROUTINE(\"bit_length\", {limb} & -{limb}) - 1 : {bits} + ({total})"
                ),
            };
        }
        let total = self.compute(LONG, total);
        self.cast(CastOp::Unsigned, &[total], width(a))
    }
}
