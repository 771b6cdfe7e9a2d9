//! 32-bit values and addresses as sums of multiples of other values.

use std::collections::BTreeMap;

use crate::backend::ir::{LocalId, Operand, SymbolId, Type, Value};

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
