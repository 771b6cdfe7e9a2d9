//! Quotients and remainders: one instruction where the bounds allow, else a runtime routine.

use super::function::Writer;
use super::narrow::{LONG, WORD};
use super::part::{Bounds, Part, width};
use crate::backend::assembly::Goal;
use crate::backend::ir::{BinaryOp, CastOp};

impl Writer<'_> {
    pub fn divide(&mut self, signed: bool, remainder: bool, a: &[Part], b: &[Part]) -> Vec<Part> {
        if let ([a], [b]) = (a, b) {
            return vec![self.divide_part(signed, remainder, a, b)];
        }
        if signed && width(a) != 64 {
            let (a_negative, b_negative) = (self.is_negative(a), self.is_negative(b));
            let (a, b) = (
                self.negate_if(&a_negative, a),
                self.negate_if(&b_negative, b),
            );
            let magnitude = self.divide(false, remainder, &a, &b);
            let negative = match remainder {
                true => a_negative,
                false => self.logic(BinaryOp::Xor, &a_negative, &b_negative),
            };
            return self.negate_if(&negative, &magnitude);
        }
        let (quotient, rest) = match (a, b) {
            ([a0, a1], [b0, b1]) => {
                let out = self.variables(&[LONG; 4]);
                let names = format!("{}, {}, {}, {}", out[1], out[0], out[3], out[2]);
                let routine = if signed { "sdiv_64" } else { "udiv_64" };
                self.statement(format!(
                    "DIVIDE_64(\"{routine}\", {names}, {a1}, {a0}, {b1}, {b0})"
                ));
                (out[..2].to_vec(), out[2..].to_vec())
            }
            _ => self.wide_routine("divide", a, b),
        };
        self.cast(
            CastOp::Unsigned,
            if remainder { &rest } else { &quotient },
            width(a),
        )
    }

    fn divide_part(&mut self, signed: bool, remainder: bool, a: &Part, b: &Part) -> Part {
        let signed = signed && (a.bounds.0 < 0 || b.bounds.0 < 0);
        let view = |part: &Part| match signed {
            true => (part.signed(), part.bounds),
            false => (part.unsigned(), part.unsigned_bounds()),
        };
        let ((x, (low, high)), (y, (least, most))) = (view(a), view(b));
        let is_hot = self.in_loop || self.goal == Goal::Speed;
        let (letter, word, limit) = if signed {
            ('s', "s16", 0x7FFF)
        } else {
            ('u', "u16", 0xFFFF)
        };
        if least == most && least > 0 {
            if least.count_ones() == 1 {
                return self.divide_by_power_of_two(signed, remainder, a, least);
            }
            let is_word = if signed {
                a.fits_i16() && is_hot
            } else {
                a.fits_u16()
            };
            if let Some((factor, shift)) =
                reciprocal((low, high), least, limit).filter(|_| is_word && !remainder)
            {
                let product = format!("({word})(MULTIPLY(\"mul{letter}\", {x}, {factor}) >> 16)");
                let floor = self.compute(WORD, format!("{product} >> {shift}"));
                // For a negative number that is one too low.
                let quotient = match signed {
                    true => self.compute(WORD, format!("{floor} - SIGN({floor})")),
                    false => floor,
                };
                return self.resize(&quotient, a.scalar, signed);
            }
        }
        let by_word = if signed { b.fits_i16() } else { b.fits_u16() };
        // -32768 / -1 overflows `divs`, which matters if the type can hold the answer.
        let to_word = a.bits() <= 16
            || high.max(-low) / least.max(1) <= limit
            || signed && a.fits_i16() && least > 0;
        let (wanted, then, shift) = match remainder {
            true => ("remainder", "\\n\\tswap %0", 16),
            false => ("quotient", "", 0),
        };
        let expression = if by_word && to_word {
            format!("({word})DIVIDE(\"div{letter}\", \"{then}\", {x}, {y})")
        } else if by_word && is_hot {
            format!(
                "DIVIDE_BY_WORD(\"div{letter}\", {word}, {shift}, \"{letter}div\", {wanted}, {x}, {y})"
            )
        } else {
            format!("DIVIDE_LONG(\"{letter}div\", {wanted}, {x}, {y})")
        };
        self.compute(a.scalar, expression)
    }

    fn divide_by_power_of_two(
        &mut self,
        signed: bool,
        remainder: bool,
        a: &Part,
        divisor: i64,
    ) -> Part {
        let mut rounded = a.clone();
        if signed {
            let negative = self.flag(format!("{} < 0", a.signed()));
            let raised = self.compute(a.scalar, format!("{a} + {}", divisor - 1));
            rounded = self.select(&negative, &[raised], &[rounded]).remove(0);
            // Else GCC works out each side in longs.
            self.statement(format!("IN_DATA_REGISTER({rounded})"));
        }
        let below = divisor - 1;
        let expression = match (signed, remainder) {
            (true, true) => format!("{a} - ({rounded} & ~{below})"),
            (true, false) => format!("{} >> {}", rounded.signed(), below.count_ones()),
            (false, true) => format!("{a} & {below}"),
            (false, false) => format!("{a} >> {}", below.count_ones()),
        };
        self.compute(a.scalar, expression)
    }
}

/// A factor up to `limit` and a shift, such that `x * factor >> 16 >> shift` is `x / divisor` for
/// every `x` within bounds, or one less if `x` is negative. That takes half the time of a division.
fn reciprocal((low, high): Bounds, divisor: i64, limit: i64) -> Option<(i64, u32)> {
    (0..16).find_map(|shift| {
        let whole = 1 << (16 + shift);
        let factor = (whole + divisor - 1) / divisor;
        let excess = factor * divisor - whole;
        let is_exact = excess.saturating_mul(high) < whole && excess.saturating_mul(-low) <= whole;
        (factor <= limit && is_exact).then_some((factor, shift))
    })
}
