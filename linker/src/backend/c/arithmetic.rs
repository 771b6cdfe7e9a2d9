//! Sums, logic, comparisons and casts on integers of any width.

use super::function::Writer;
use super::narrow::{LONG, WORD};
use super::part::{Origin, Part, fit_words, mask, number, width};
use crate::backend::ir::{BinaryOp, CastOp, Predicate, Scalar};

/// Keeps long chains of `&&` from growing without end.
const MAX_TEST_LENGTH: usize = 200;

impl Writer<'_> {
    /// Both operands have the same width.
    pub fn binary(&mut self, op: BinaryOp, a: &[Part], b: &[Part]) -> Vec<Part> {
        if let (BinaryOp::Add | BinaryOp::Or, [a], [b]) = (op, a, b) {
            for (high, low) in [(a, b), (b, a)] {
                if let (Origin::HighWord(high), true) = (&high.origin, low.fits_u16()) {
                    let low = self.resize(low, WORD, false);
                    return vec![self.compute(LONG, format!("PACK({high}, {low})"))];
                }
            }
        }
        match op {
            BinaryOp::Add => self.add_or_subtract('+', a, b),
            BinaryOp::Sub => self.add_or_subtract('-', a, b),
            BinaryOp::Mul => self.multiply(a, b),
            BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem => {
                let signed = matches!(op, BinaryOp::SDiv | BinaryOp::SRem);
                self.divide(signed, matches!(op, BinaryOp::URem | BinaryOp::SRem), a, b)
            }
            BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => self.shift(op, a, &b[0]),
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => {
                a.iter().zip(b).map(|(a, b)| self.logic(op, a, b)).collect()
            }
        }
    }

    pub fn with_number(&mut self, op: BinaryOp, a: &[Part], value: i128) -> Vec<Part> {
        self.binary(op, a, &number(width(a), value))
    }

    pub fn logic(&mut self, op: BinaryOp, a: &Part, b: &Part) -> Part {
        let (symbol, fold): (_, fn(u32, u32) -> u32) = match op {
            BinaryOp::And => ("&", |a, b| a & b),
            BinaryOp::Or => ("|", |a, b| a | b),
            _ => ("^", |a, b| a ^ b),
        };
        match (a.constant, b.constant) {
            (Some(x), Some(y)) => return Part::constant(a.scalar, fold(x, y)),
            (Some(_), None) => return self.logic(op, b, a),
            (None, Some(0)) => return if op == BinaryOp::And { b } else { a }.clone(),
            _ => {}
        }
        if a.bits() == 1 {
            let (value, test) = match op {
                BinaryOp::Xor if b.constant.is_some() => {
                    (format!("{a} ^ 1"), format!("!{}", a.test()))
                }
                BinaryOp::Xor => return self.copy_of(a.scalar, format!("{a} ^ {b}")),
                _ => (
                    format!("{a} {symbol} {b}"),
                    format!("({} {symbol}{symbol} {})", a.test(), b.test()),
                ),
            };
            let test = Some(test).filter(|test| test.len() < MAX_TEST_LENGTH);
            return Part {
                test,
                ..self.copy_of(a.scalar, value)
            };
        }
        self.compute(a.scalar, format!("{a} {symbol} {b}"))
    }

    fn add_or_subtract(&mut self, sign: char, a: &[Part], b: &[Part]) -> Vec<Part> {
        match (a, b) {
            ([a], [b]) => vec![self.compute(a.scalar, format!("{a} {sign} {b}"))],
            ([a0, a1], [b0, b1]) => {
                let name = if sign == '+' { "add" } else { "sub" };
                let (low, high) = (
                    self.variable(Scalar::Int(32)),
                    self.variable(Scalar::Int(32)),
                );
                self.statement(format!(
                    "WITH_CARRY(\"{name}\", {high}, {low}, {a1}, {a0}, {b1}, {b0})"
                ));
                vec![low, self.compute(a1.scalar, high.text)]
            }
            _ => {
                let mut carry = Part::constant(Scalar::Int(1), 0);
                let limb = |(a, b): (&Part, &Part)| {
                    let result =
                        self.compute(a.scalar, format!("(u32){a} {sign} {b} {sign} {carry}"));
                    carry = self.flag(match sign {
                        '+' => format!("{carry} ? {result} <= {a} : {result} < {a}"),
                        _ => format!("{carry} ? {a} <= {b} : {a} < {b}"),
                    });
                    result
                };
                a.iter().zip(b).map(limb).collect()
            }
        }
    }

    pub fn compare(&mut self, predicate: Predicate, a: &[Part], b: &[Part]) -> Part {
        use Predicate::*;
        if let ([a], [b]) = (a, b)
            && a.scalar == Scalar::Int(32)
            && let Some(signed) = fit_words(a, b)
        {
            let [a, b] = [a, b].map(|part| self.resize(part, Scalar::Int(16), false));
            let predicate = if signed {
                predicate
            } else {
                predicate.unsigned()
            };
            return self.compare(predicate, &[a], &[b]);
        }
        let symbol = match predicate {
            Eq => "==",
            Ne => "!=",
            Ult | Slt => "<",
            Ule | Sle => "<=",
            Ugt | Sgt => ">",
            Uge | Sge => ">=",
        };
        let mut test = String::new();
        for (index, (x, y)) in a.iter().zip(b).enumerate() {
            let signed = predicate.is_signed() && index == a.len() - 1;
            let mut x = x.clone();
            if self.without_cmpm && x.bits() == 32 && x.constant.or(y.constant).is_none() {
                x = self.copy_of(x.scalar, &x.text);
                self.statement(format!("HIDE({x})"));
            }
            let [x, y] = [&x, y].map(if signed { Part::signed } else { Part::unsigned });
            test = match predicate {
                _ if index == 0 => format!("{x} {symbol} {y}"),
                Eq => format!("{test} && {x} == {y}"),
                Ne => format!("{test} || {x} != {y}"),
                _ => format!("{x} {} {y} || ({x} == {y} && ({test}))", &symbol[..1]),
            };
        }
        self.flag(test)
    }

    pub fn is_negative(&mut self, a: &[Part]) -> Part {
        self.flag(format!("{} < 0", a[a.len() - 1].signed()))
    }

    pub fn select(&mut self, condition: &Part, yes: &[Part], no: &[Part]) -> Vec<Part> {
        let part = |(yes, no): (&Part, &Part)| match (yes.constant, no.constant) {
            _ if yes.text == no.text && yes.constant.is_some() => yes.clone(),
            (_, Some(0)) if yes.bits() == 1 => self.logic(BinaryOp::And, condition, yes),
            // The flag that is not chosen may be poison, with any bits set.
            (Some(1), _) if yes.bits() == 1 => {
                let test = self.logic(BinaryOp::Or, condition, no).test;
                Part {
                    test,
                    ..self.flag(format!("{condition} || {no}"))
                }
            }
            _ => self.copy_of(yes.scalar, format!("{} ? {yes} : {no}", condition.test())),
        };
        yes.iter().zip(no).map(part).collect()
    }

    pub fn negate_if(&mut self, condition: &Part, a: &[Part]) -> Vec<Part> {
        let negated = self.binary(BinaryOp::Sub, &number(width(a), 0), a);
        self.select(condition, &negated, a)
    }

    pub fn cast(&mut self, op: CastOp, a: &[Part], bits: u32) -> Vec<Part> {
        let top = &a[a.len() - 1];
        if op == CastOp::Fitting && a.len() == 1 && bits < top.bits() {
            let fitting = top.clone().within((0, mask(bits).into()));
            return vec![self.resize(&fitting, Scalar::Int(bits), false)];
        }
        // Sign extension is free in an index, and one instruction elsewhere.
        let signed = matches!(op, CastOp::Signed | CastOp::NonNegative);
        let promised = |part: &Part| match op {
            CastOp::NonNegative if a.len() == 1 => part.clone().within((0, part.bounds.1)),
            _ => part.clone(),
        };
        let limb = |(index, scalar)| match a.get(index) {
            Some(part) => self.resize(&promised(part), scalar, signed),
            None if op == CastOp::Signed => self
                .compute(scalar, format!("(s32){} >> 31", top.signed()))
                .within((-1, 0)),
            None => Part::constant(scalar, 0),
        };
        Scalar::limbs(bits).enumerate().map(limb).collect()
    }

    /// Truncates or extends.
    pub fn resize(&mut self, part: &Part, scalar: Scalar, signed: bool) -> Part {
        let narrower = scalar.bits() < part.bits();
        match part.constant {
            _ if part.scalar == scalar => part.clone(),
            Some(_) if signed => Part::constant(scalar, part.bounds.0 as u32),
            Some(value) => Part::constant(scalar, value),
            None if scalar.bits() <= 16
                && let Origin::Word(word) = &part.origin =>
            {
                self.compute(scalar, word).within(part.bounds)
            }
            None if scalar == LONG && part.bits() <= 16 => {
                let word = self.resize(part, WORD, signed);
                let long = self.compute(
                    LONG,
                    if signed {
                        part.signed()
                    } else {
                        part.unsigned()
                    },
                );
                let long = long.within(if signed {
                    part.bounds
                } else {
                    part.unsigned_bounds()
                });
                match word.bounds.0 >= 0 && part.bits() == 16 {
                    true => self.widen(&word, true),
                    false => Part {
                        origin: Origin::Word(word.text),
                        ..long
                    },
                }
            }
            None if narrower && part.unsigned_bounds().1 <= mask(scalar.bits()).into() => {
                self.copy_of(scalar, part.unsigned()).within(part.bounds)
            }
            None if narrower => self.compute(scalar, part.unsigned()).within(part.bounds),
            None if signed => self.compute(scalar, part.signed()).within(part.bounds),
            None => self
                .compute(scalar, part.unsigned())
                .within(part.unsigned_bounds()),
        }
    }
}
