//! Products and quotients: one instruction where the bounds allow, else a runtime routine.

use super::Goal;
use super::function::Writer;
use super::narrow::LONG;
use super::part::{Part, width};
use crate::backend::ir::{BinaryOp, CastOp};

impl Writer<'_> {
    pub fn multiply(&mut self, a: &[Part], b: &[Part]) -> Vec<Part> {
        let product = match (a, b) {
            ([a], [b]) => return vec![self.multiply_part(a, b)],
            ([a0, a1], [b0, b1]) => {
                let (low, high) = (self.variable(LONG), self.variable(LONG));
                self.statement(format!("MULTIPLY_LONGS({high}, {low}, {a0}, {b0})"));
                let mut high = vec![high];
                for (top, bottom) in [(a1, b0), (b1, a0)] {
                    let top = self.resize(top, LONG, false);
                    let cross = self.multiply_part(&top, bottom);
                    high = self.binary(BinaryOp::Add, &high, &[cross]);
                }
                [vec![low], high].concat()
            }
            _ => self.wide_routine("multiply", a, b).0,
        };
        self.cast(CastOp::Unsigned, &product, width(a))
    }

    pub fn multiply_part(&mut self, a: &Part, b: &Part) -> Part {
        match (a.constant, b.constant) {
            (Some(0), _) | (_, Some(0)) => return Part::constant(a.scalar, 0),
            (_, Some(1)) => return a.clone(),
            (Some(_), None) => return self.multiply_part(b, a),
            _ => {}
        }
        // GCC makes a few shifts and sums of these.
        let terms = b
            .constant
            .map_or(32, |factor| (factor ^ factor.wrapping_mul(3)).count_ones());
        let words = a.fits_i16() && b.fits_i16() || a.fits_u16() && b.fits_u16();
        let shifts = terms
            <= match self.goal {
                Goal::Speed => 3,
                Goal::Size => 2 - u32::from(words),
            };
        let expression = if a.bits() <= 16 || shifts {
            format!("(u32){a} * {b}")
        } else if a.fits_i16() && b.fits_i16() {
            format!("MULTIPLY(\"muls\", {}, {})", a.signed(), b.signed())
        } else if a.fits_u16() && b.fits_u16() {
            format!("MULTIPLY(\"mulu\", {a}, {b})")
        } else if self.goal == Goal::Speed && b.fits_u16() {
            format!("MULTIPLY_BY_WORD({a}, {b})")
        } else if self.goal == Goal::Speed && a.fits_u16() {
            format!("MULTIPLY_BY_WORD({b}, {a})")
        } else {
            format!("MULTIPLY_LONG({a}, {b})")
        };
        self.compute(a.scalar, expression)
    }

    pub fn divide(&mut self, signed: bool, remainder: bool, a: &[Part], b: &[Part]) -> Vec<Part> {
        if let ([a], [b]) = (a, b) {
            return vec![self.divide_part(signed, remainder, a, b)];
        }
        if signed {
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
                self.statement(format!("DIVIDE_64({names}, {a1}, {a0}, {b1}, {b0})"));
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
        let text = if signed { Part::signed } else { Part::unsigned };
        let bounds = |part: &Part| {
            if signed {
                part.bounds
            } else {
                part.unsigned_bounds()
            }
        };
        let (x, y, (low, high), (least, most)) = (text(a), text(b), bounds(a), bounds(b));
        let largest = high.max(-low) / least.max(1);
        // -32768 / -1 overflows `divs`, which matters if the type can hold the answer.
        let one_instruction = match signed {
            true => {
                b.fits_i16() && (a.bits() <= 16 || largest <= 0x7FFF || (a.fits_i16() && least > 0))
            }
            false => b.fits_u16() && largest <= 0xFFFF,
        };
        let fits_word = if signed { b.fits_i16() } else { b.fits_u16() };
        let power_of_two = least == most && least > 0 && (least as u64).is_power_of_two();
        let (letter, word) = if signed { ('s', "s16") } else { ('u', "u16") };
        let expression = match (power_of_two, one_instruction, remainder) {
            (true, _, _) if !signed => format!("{x} {} {y}", if remainder { '%' } else { '/' }),
            (true, _, _) => {
                let negative = self.flag(format!("{x} < 0"));
                let raised = self.compute(a.scalar, format!("{a} + {}", least - 1));
                let rounded = self
                    .select(&negative, &[raised], std::slice::from_ref(a))
                    .remove(0);
                // Else GCC works out each side in longs.
                self.statement(format!("asm(\"\" : \"+d\"({rounded}))"));
                match remainder {
                    true => format!("{a} - ({rounded} & -{least})"),
                    false => format!("{} >> {}", rounded.signed(), least.trailing_zeros()),
                }
            }
            (_, _, false)
                if !signed
                    && least == most
                    && let Some((factor, shift)) = reciprocal(high, least) =>
            {
                format!("(u16)(MULTIPLY(\"mulu\", {x}, {factor}) >> 16) >> {shift}")
            }
            (_, true, false) => format!("({word})DIVIDE(\"div{letter}\", \"\", {x}, {y})"),
            (_, true, true) => {
                format!("({word})DIVIDE(\"div{letter}\", \"\\n\\tswap %0\", {x}, {y})")
            }
            (_, false, _) if fits_word && (self.in_loop || self.goal == Goal::Speed) => {
                let (wanted, shift) = if remainder {
                    ("remainder", 16)
                } else {
                    ("quotient", 0)
                };
                format!(
                    "DIVIDE_BY_WORD(\"div{letter}\", {word}, {shift}, \"{letter}div\", {wanted}, {x}, {y})"
                )
            }
            (_, false, false) => format!("DIVIDE_LONG(\"{letter}div\", quotient, {x}, {y})"),
            (_, false, true) => format!("DIVIDE_LONG(\"{letter}div\", remainder, {x}, {y})"),
        };
        self.compute(a.scalar, expression)
    }

    /// Calls a routine of `wide.c`, and returns its result and what it left of `a`.
    fn wide_routine(&mut self, name: &str, a: &[Part], b: &[Part]) -> (Vec<Part>, Vec<Part>) {
        let (memory, count) = (self.fresh_name(), a.len());
        let results = self.variables(&vec![LONG; 2 * count]);
        self.statement(format!("{{ u32 {memory}[{}]", 3 * count));
        for (index, part) in (count..).zip(a.iter().chain(b)) {
            self.statement(format!("{memory}[{index}] = {part}"));
        }
        self.statement(format!("__ti89_wide_{name}({memory}, {count})"));
        for (index, result) in results.iter().enumerate() {
            self.statement(format!("{result} = {memory}[{index}]"));
        }
        self.body += "} ";
        (results[..count].to_vec(), results[count..].to_vec())
    }
}

/// A word and a shift such that `x * word >> 16 >> shift` is `x / divisor` for every `x` up to
/// `most`. That takes half the time of `divu`.
fn reciprocal(most: i64, divisor: i64) -> Option<(i64, u32)> {
    (0..16).find_map(|shift| {
        let whole = 1 << (16 + shift);
        let factor = (whole + divisor - 1).checked_div(divisor)?;
        let is_exact = (factor * divisor - whole).saturating_mul(most) < whole;
        (most <= 0xFFFF && factor <= 0xFFFF && is_exact).then_some((factor, shift))
    })
}
