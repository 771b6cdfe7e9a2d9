//! A piece of a value that fits one register, and what is known about it.

use std::fmt;

use crate::backend::ir::Scalar;

/// Inclusive bounds.
pub type Bounds = (i64, i64);

/// An integer narrower than its C type is kept extended with zeros.
#[derive(Clone, Debug)]
pub struct Part {
    /// A C variable or constant.
    pub text: String,
    pub scalar: Scalar,
    /// Of the value taken as signed.
    pub bounds: Bounds,
    pub constant: Option<u32>,
    /// For a flag made of other flags, the same with `&&` and `||`, which suits a branch better.
    pub test: Option<String>,
    /// For a pointer, its lowest bit if that is known.
    pub parity: Option<u32>,
    pub origin: Origin,
}

/// What a part was made from, where the next step can do better with that.
#[derive(Clone, Debug)]
pub enum Origin {
    Other,
    /// The extension of this word.
    Word(String),
    /// This variable, moved up by 16 bits.
    HighWord(String),
    /// A pointer, plus a signed word of bytes.
    Indexed(Box<(Part, Part)>),
}

pub fn mask(bits: u32) -> u32 {
    u32::MAX >> (32 - bits)
}

pub fn signed_bounds(bits: u32) -> Bounds {
    (-(1 << (bits - 1)), (1 << (bits - 1)) - 1)
}

pub fn c_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Pointer => "ptr",

        Scalar::Int(..=8) => "u8",
        Scalar::Int(..=16) => "u16",
        Scalar::Int(_) => "u32",
    }
}

/// An address register cannot hold a byte.
pub fn register_type(register: &str, scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int(..=8) if register.starts_with('a') => "u16",
        _ => c_type(scalar),
    }
}

/// The suffix of an instruction that works on exactly this many bits.
pub fn size_suffix(bits: u32) -> Option<char> {
    match bits {
        8 => Some('b'),
        16 => Some('w'),
        32 => Some('l'),
        _ => None,
    }
}

/// If words can hold both: whether they are signed words.
pub fn fit_words(a: &Part, b: &Part) -> Option<bool> {
    let signed = a.fits_i16() && b.fits_i16();
    (signed || a.fits_u16() && b.fits_u16()).then_some(signed)
}

pub fn width(parts: &[Part]) -> u32 {
    parts.iter().map(Part::bits).sum()
}

/// An integer of any width.
pub fn number(bits: u32, value: i128) -> Vec<Part> {
    let limb =
        |(scalar, index): (_, u32)| Part::constant(scalar, (value >> (32 * index).min(127)) as u32);
    Scalar::limbs(bits).zip(0..).map(limb).collect()
}

impl Part {
    pub fn new(scalar: Scalar, text: String) -> Self {
        Self {
            text,
            scalar,
            bounds: signed_bounds(scalar.bits()),
            constant: None,
            test: None,
            parity: None,
            origin: Origin::Other,
        }
    }

    pub fn constant(scalar: Scalar, value: u32) -> Self {
        let (value, spare) = (value & mask(scalar.bits()), 32 - scalar.bits());
        let signed = i64::from((value << spare) as i32 >> spare);
        Self {
            bounds: (signed, signed),
            constant: Some(value),
            parity: Some(value & 1),
            ..Self::new(scalar, format!("(({}){value}u)", c_type(scalar)))
        }
    }

    pub fn long(value: u32) -> Self {
        Self::constant(Scalar::Int(32), value)
    }

    pub fn bits(&self) -> u32 {
        self.scalar.bits()
    }

    /// Narrows the bounds, unless the new ones show that the value may have wrapped.
    pub fn within(mut self, (low, high): Bounds) -> Self {
        let (min, max) = signed_bounds(self.bits());
        let narrowed = (low.max(self.bounds.0), high.min(self.bounds.1));
        if min <= low && high <= max && narrowed.0 <= narrowed.1 {
            self.bounds = narrowed;
        }
        self
    }

    pub fn unsigned_bounds(&self) -> Bounds {
        match self.constant {
            Some(value) => (value.into(), value.into()),
            None if self.bounds.0 >= 0 => self.bounds,
            None => (0, mask(self.bits()).into()),
        }
    }

    pub fn fits_u16(&self) -> bool {
        self.unsigned_bounds().1 <= 0xFFFF
    }

    pub fn fits_i16(&self) -> bool {
        self.bounds.0 >= -0x8000 && self.bounds.1 <= 0x7FFF
    }

    pub fn unsigned(&self) -> String {
        match self.scalar {
            Scalar::Pointer => format!("(u32){self}"),
            Scalar::Int(_) => self.text.clone(),
        }
    }

    pub fn signed(&self) -> String {
        match self.bits() {
            bits @ (8 | 16 | 32) => format!("(s{bits}){self}"),
            1 => format!("(s8)-{self}"),
            bits => format!("((s32)((u32){self} << {0}) >> {0})", 32 - bits),
        }
    }

    pub fn test(&self) -> &str {
        self.test.as_deref().unwrap_or(&self.text)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
