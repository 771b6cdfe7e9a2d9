//! 32-bit values and addresses as sums of multiples of other values.

use std::collections::BTreeMap;

use super::{LONG, Loop, Reducer};
use crate::backend::ir::{BinaryOp, BlockId, CastOp, LocalId, Op, Operand, SymbolId, Type, Value};
use crate::backend::optimize::interval::Interval;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Symbol(SymbolId),
    Pointer(LocalId),
    Long(LocalId),
    /// An integer of so many bits, extended with its sign or with zeros.
    Short(LocalId, u32, bool),
}

impl Term {
    pub fn local(self) -> Option<LocalId> {
        match self {
            Self::Symbol(_) => None,
            Self::Pointer(local) | Self::Long(local) | Self::Short(local, ..) => Some(local),
        }
    }

    /// Before any extension.
    pub fn operand(self) -> Operand {
        match self {
            Self::Symbol(symbol) => Operand {
                ty: Type::Pointer,
                value: Value::Address(symbol, 0),
            },
            Self::Pointer(local) => Operand::local(Type::Pointer, local),
            Self::Long(local) => Operand::local(Type::Int(32), local),
            Self::Short(local, bits, _) => Operand::local(Type::Int(bits), local),
        }
    }

    pub fn is_pointer(self) -> bool {
        matches!(self, Self::Symbol(_) | Self::Pointer(_))
    }
}

/// Each term's factor. None is zero.
pub type Terms = BTreeMap<Term, i32>;

/// All of its arithmetic wraps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub terms: Terms,
    pub constant: i32,
}

impl Linear {
    pub fn number(constant: i32) -> Self {
        Self {
            terms: Terms::new(),
            constant,
        }
    }

    pub fn term(term: Term) -> Self {
        Self {
            terms: [(term, 1)].into(),
            constant: 0,
        }
    }

    /// Adds a multiple of another.
    pub fn plus(mut self, factor: i32, other: &Self) -> Self {
        for (term, own) in &other.terms {
            let sum = self.terms.entry(*term).or_default();
            *sum = sum.wrapping_add(own.wrapping_mul(factor));
        }
        self.terms.retain(|_, factor| *factor != 0);
        self.constant = self
            .constant
            .wrapping_add(other.constant.wrapping_mul(factor));
        self
    }

    /// If every factor and the constant are multiples of `divisor`.
    pub fn divided(mut self, divisor: i32) -> Option<Self> {
        for number in self.terms.values_mut().chain([&mut self.constant]) {
            *number = (number.checked_rem(divisor)? == 0).then(|| *number / divisor)?;
        }
        Some(self)
    }
}

impl Reducer<'_> {
    /// Looks through the instructions of `within`, or else through all.
    pub fn linear(&self, operand: &Operand, within: Option<&Loop>, depth: u32) -> Option<Linear> {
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

    pub fn extended(&self, short: &Operand, signed: bool) -> Option<Linear> {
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

    /// Works a sum out at the end of a block. It may have one pointer, with a factor of 1.
    pub fn compute(&mut self, block: BlockId, sum: &Linear) -> Operand {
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
}
