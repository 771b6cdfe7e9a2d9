//! Products: one instruction where the bounds allow, else a runtime routine.

use super::function::Writer;
use super::narrow::LONG;
use super::part::{Part, width};
use crate::backend::assembly::Goal;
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
        // Such as the high long of a number that is extended with its sign.
        if a.bounds == (-1, 0) || b.bounds == (-1, 0) {
            return self.compute(a.scalar, format!("-({a} & {b})"));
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
        let product = self.compute(a.scalar, expression);
        let is_sum = a.constant.is_none() && b.constant.is_some_and(|it| !it.is_power_of_two());
        if a.bits() == 16 && is_sum {
            // Else GCC may add the terms in an address register, at twice the cycles.
            self.statement(format!("IN_DATA_REGISTER({product})"));
        }
        product
    }

    /// Calls a routine of `wide.c`, and returns its result and what it left of `a`.
    pub fn wide_routine(&mut self, name: &str, a: &[Part], b: &[Part]) -> (Vec<Part>, Vec<Part>) {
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
