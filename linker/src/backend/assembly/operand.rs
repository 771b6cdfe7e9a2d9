//! The operands of instructions, in the spellings that GCC uses.

use std::fmt;

/// 0 to 7 are the data registers, and 8 to 15 the address registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register(pub u8);

pub const SP: Register = Register(15);

impl Register {
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim_start_matches('%').as_bytes() {
            [b'd', digit @ b'0'..=b'7'] => Some(Self(digit - b'0')),
            [b'a', digit @ b'0'..=b'7'] => Some(Self(digit - b'0' + 8)),
            b"fp" => Some(Self(14)),
            b"sp" => Some(SP),
            _ => None,
        }
    }

    pub fn is_data(self) -> bool {
        self.0 < 8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    Byte,
    Word,
    Long,
}

impl Size {
    pub fn parse(suffix: &str) -> Option<Self> {
        match suffix {
            "b" => Some(Self::Byte),
            "w" => Some(Self::Word),
            "l" => Some(Self::Long),
            _ => None,
        }
    }

    pub fn bytes(self) -> i32 {
        1 << self as i32
    }

    /// The low part of `value`, sign-extended.
    pub fn wrap(self, value: i32) -> i32 {
        let spare = 32 - 8 * self.bytes();
        value << spare >> spare
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Register(Register),
    Immediate(i32),
    /// A base and a displacement.
    Indirect(Register, i32),
    Indexed(Register, i32, Register, Size),
    Increment(Register),
    Decrement(Register),
    Absolute(i32),
    /// A name plus an offset. The assembler reaches it through the PC where an instruction allows
    /// that and it is near enough, and else needs a relocation.
    Symbol(String, i32),
    /// Anything else, about which nothing may be assumed.
    Other(String),
}

/// The names in a piece of assembly.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '.' | '%'));
    words.filter(|word| word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || c == '.'))
}

/// A string for the assembler.
pub fn quoted(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | ..b' ' | 0x7F.. => format!("\\{byte:03o}"),
        _ => char::from(byte).to_string(),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

fn number(text: &str) -> Option<i32> {
    let value = match text.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16),
        None => text.parse(),
    };
    value.ok().map(|value| value as i32)
}

impl Operand {
    pub fn parse(text: &str) -> Self {
        Self::recognise(text).unwrap_or_else(|| Self::Other(text.to_owned()))
    }

    fn recognise(text: &str) -> Option<Self> {
        let register = |text: &str| Register::parse(text).filter(|_| text.starts_with('%'));
        if let Some(register) = register(text) {
            return Some(Self::Register(register));
        }
        if let Some(value) = text.strip_prefix('#') {
            return number(value).map(Self::Immediate);
        }
        let relative = text
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(":w,%pc)"));
        let Some((before, inside)) = text.split_once('(').filter(|_| relative.is_none()) else {
            return Self::address(relative.unwrap_or(text));
        };
        if let Some(base) = inside.strip_suffix(")+") {
            return register(base).map(Self::Increment);
        }
        let parts: Vec<_> = inside.strip_suffix(')')?.split(',').collect();
        let (displacement, registers) = match (before, &parts[..]) {
            ("-", [base]) => return register(base).map(Self::Decrement),
            ("", [first, rest @ ..]) if !first.starts_with('%') => (number(first)?, rest),
            ("", registers) => (0, registers),
            (_, registers) => (number(before)?, registers),
        };
        match registers {
            [base] => Some(Self::Indirect(register(base)?, displacement)),
            [base, index] => {
                let (index, size) = index.split_once('.')?;
                Some(Self::Indexed(
                    register(base)?,
                    displacement,
                    register(index)?,
                    Size::parse(size)?,
                ))
            }
            _ => None,
        }
    }

    fn address(text: &str) -> Option<Self> {
        if let Some(address) = number(text.trim_end_matches(".w")) {
            return Some(Self::Absolute(address));
        }
        let (name, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let offset = if offset.is_empty() {
            0
        } else {
            number(offset)?
        };
        let is_name = words(name).eq([name]);
        is_name.then(|| Self::Symbol(name.to_owned(), offset))
    }

    /// The symbol that it names, as memory or as a number, and the offset from that.
    pub fn symbol(&self) -> Option<(String, i32)> {
        match self {
            Self::Symbol(name, offset) => Some((name.clone(), *offset)),
            Self::Other(text) => {
                let is_in_sum = |c: char| c.is_ascii_alphanumeric() || "_+-".contains(c);
                let sum = text[text.find("__")?..].split(|c| !is_in_sum(c)).next()?;
                Self::address(sum)?.symbol()
            }
            _ => None,
        }
    }

    pub fn register(&self) -> Option<Register> {
        match self {
            Self::Register(register) => Some(*register),
            _ => None,
        }
    }

    pub fn data_register(&self) -> Option<Register> {
        self.register().filter(|register| register.is_data())
    }

    pub fn address_register(&self) -> Option<Register> {
        self.register().filter(|register| !register.is_data())
    }

    pub fn is_memory(&self) -> bool {
        !matches!(self, Self::Register(_) | Self::Immediate(_))
    }

    /// The register that using this operand moves.
    pub fn stepped(&self) -> Option<Register> {
        match self {
            Self::Increment(register) | Self::Decrement(register) => Some(*register),
            _ => None,
        }
    }

    pub fn uses(&self, wanted: Register) -> bool {
        match self {
            Self::Register(register) | Self::Indirect(register, _) => *register == wanted,
            Self::Increment(register) | Self::Decrement(register) => *register == wanted,
            Self::Indexed(base, _, index, _) => *base == wanted || *index == wanted,
            Self::Other(_) => true,
            Self::Immediate(_) | Self::Absolute(_) | Self::Symbol(..) => false,
        }
    }

    /// The memory `by` bytes further on, if an operand can name it.
    pub fn displaced(&self, by: i32) -> Option<Self> {
        Some(match self {
            Self::Indirect(base, at) => {
                Self::Indirect(*base, i16::try_from(at.checked_add(by)?).ok()?.into())
            }
            Self::Indexed(base, at, index, size) => Self::Indexed(
                *base,
                i8::try_from(at.checked_add(by)?).ok()?.into(),
                *index,
                *size,
            ),
            Self::Absolute(at) => Self::Absolute(at.wrapping_add(by)),
            Self::Symbol(name, at) => Self::Symbol(name.clone(), at.checked_add(by)?),
            _ => return None,
        })
    }

    /// The bytes that it adds to an instruction.
    pub fn length(&self, size: Size) -> usize {
        match self {
            Self::Register(_) | Self::Indirect(_, 0) | Self::Increment(_) | Self::Decrement(_) => 0,
            Self::Immediate(_) if size == Size::Long => 4,
            Self::Absolute(address) if i16::try_from(*address).is_err() => 4,
            _ => 2,
        }
    }
}

impl fmt::Display for Register {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            15 => write!(out, "%sp"),
            number @ 8.. => write!(out, "%a{}", number - 8),
            number => write!(out, "%d{number}"),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str([".b", ".w", ".l"][*self as usize])
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Register(register) => write!(out, "{register}"),
            Self::Immediate(value) => write!(out, "#{value}"),
            Self::Indirect(base, 0) => write!(out, "({base})"),
            Self::Indirect(base, at) => write!(out, "{at}({base})"),
            Self::Indexed(base, at, index, size) => write!(out, "{at}({base},{index}{size})"),
            Self::Increment(base) => write!(out, "({base})+"),
            Self::Decrement(base) => write!(out, "-({base})"),
            Self::Absolute(address) => write!(out, "{address}"),
            Self::Symbol(name, 0) | Self::Other(name) => write!(out, "{name}"),
            Self::Symbol(name, offset) => write!(out, "{name}{offset:+}"),
        }
    }
}
