//! One 68000 instruction.

use std::fmt;

use super::operand::{Operand, Size};

/// Each condition beside its opposite.
const CONDITIONS: [&str; 14] = [
    "hi", "ls", "cc", "cs", "ne", "eq", "vc", "vs", "pl", "mi", "ge", "lt", "gt", "le",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition(pub usize);

impl Condition {
    pub fn parse(name: &str) -> Option<Self> {
        CONDITIONS.iter().position(|each| *each == name).map(Self)
    }

    pub fn name(self) -> &'static str {
        CONDITIONS[self.0]
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

macro_rules! mnemonics {
    ($($variant:ident $name:literal)*) => {
        /// The assembler picks the quick, immediate and address forms, and the size of a jump.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Mnemonic {
            $($variant,)*
            JumpIf(Condition),
            Set(Condition),
            /// An `asm!` by its number. The operands are the registers that GCC chose for it: the
            /// outputs, the inputs, then any others that it changes.
            UserCode { number: usize, outputs: usize },
            /// Nothing may be assumed about it.
            Other(String),
        }

        impl Mnemonic {
            fn parse(name: &str) -> Option<Self> {
                Some(match name {
                    $($name => Self::$variant,)*
                    "addq" => Self::Add,
                    "subq" => Self::Sub,
                    "jsr" => Self::Call,
                    _ => match name.split_at_checked(1)? {
                        ("j", condition) => Self::JumpIf(Condition::parse(condition)?),
                        ("s", condition) => Self::Set(Condition::parse(condition)?),
                        _ => return None,
                    },
                })
            }
        }

        impl fmt::Display for Mnemonic {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant => out.write_str($name),)*
                    Self::JumpIf(condition) => write!(out, "j{}", condition.name()),
                    Self::Set(condition) => write!(out, "s{}", condition.name()),
                    Self::UserCode { number, .. } => write!(out, "|asm {number}"),
                    Self::Other(name) => out.write_str(name),
                }
            }
        }
    };
}

mnemonics! {
    Move "move" Moveq "moveq" Movem "movem" Lea "lea" Pea "pea" Clr "clr" Ext "ext" Swap "swap" St "st"
    Add "add" Sub "sub" Addx "addx" Subx "subx" Neg "neg" Cmp "cmp" Tst "tst"
    And "and" Or "or" Eor "eor" Not "not" Btst "btst" Bset "bset" Bclr "bclr" Bchg "bchg"
    Lsl "lsl" Lsr "lsr" Asl "asl" Asr "asr" Rol "rol" Ror "ror"
    Muls "muls" Mulu "mulu" Divs "divs" Divu "divu"
    Jump "jra" Dbra "dbra" Call "jbsr" Return "rts"
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub mnemonic: Mnemonic,
    pub size: Option<Size>,
    pub operands: Vec<Operand>,
    /// The line of the generated C.
    pub line: u32,
}

impl Instruction {
    pub fn parse(name: &str, operands: &str, line: u32) -> Self {
        let (stem, size) = match name.split_once('.') {
            Some((stem, suffix)) if Size::parse(suffix).is_some() => (stem, Size::parse(suffix)),
            _ => (name, None),
        };
        let mut depth = 0;
        let pieces = operands.split(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        });
        let operands = pieces.map(str::trim).filter(|piece| !piece.is_empty());
        Self {
            mnemonic: Mnemonic::parse(stem).unwrap_or_else(|| Mnemonic::Other(stem.to_owned())),
            size,
            operands: operands.map(Operand::parse).collect(),
            line,
        }
    }

    /// Another instruction for the same line.
    pub fn like(
        &self,
        mnemonic: Mnemonic,
        size: impl Into<Option<Size>>,
        operands: &[&Operand],
    ) -> Self {
        Self {
            mnemonic,
            size: size.into(),
            operands: operands.iter().copied().cloned().collect(),
            line: self.line,
        }
    }

    pub fn parts(&self) -> (&Mnemonic, Option<Size>, &[Operand]) {
        (&self.mnemonic, self.size, &self.operands)
    }

    /// The label or routine that a jump or a call names.
    pub fn target(&self) -> Option<&str> {
        use Mnemonic::*;
        match (&self.mnemonic, self.operands.last()) {
            (Jump | JumpIf(_) | Dbra | Call, Some(Operand::Symbol(name, _))) => Some(name),
            _ => None,
        }
    }

    pub fn is_jump(&self) -> bool {
        matches!(
            self.mnemonic,
            Mnemonic::Jump | Mnemonic::JumpIf(_) | Mnemonic::Dbra
        )
    }

    /// Whether the next instruction never follows it.
    pub fn ends_flow(&self) -> bool {
        matches!(self.mnemonic, Mnemonic::Jump | Mnemonic::Return)
    }

    pub fn uses(&self, register: super::operand::Register) -> bool {
        self.operands.iter().any(|operand| operand.uses(register))
    }

    pub fn is_link(&self) -> bool {
        matches!(&self.mnemonic, Mnemonic::Other(name) if name == "link")
    }

    pub fn has_word_at_odd_offset(&self) -> bool {
        let is_odd = |operand: &Operand| matches!(operand, Operand::Indirect(_, at) if at % 2 != 0);
        self.size > Some(Size::Byte) && self.operands.iter().any(is_odd)
    }

    /// Whether a number fits inside the opcode.
    fn is_quick(&self) -> bool {
        use Mnemonic::*;
        matches!(
            self.parts(),
            (
                Moveq | Lsl | Lsr | Asl | Asr | Rol | Ror,
                _,
                [Operand::Immediate(_), _]
            ) | (Add | Sub, _, [Operand::Immediate(1..=8), _])
        )
    }

    /// In bytes, taking jumps to be long.
    pub fn length(&self) -> usize {
        let size = self
            .size
            .filter(|_| self.mnemonic != Mnemonic::Movem)
            .unwrap_or(Size::Word);
        let operands = self.operands.iter().skip(self.is_quick().into());
        2 + operands.map(|operand| operand.length(size)).sum::<usize>()
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mnemonic {
            Mnemonic::Call if self.target().is_none() => out.write_str("jsr")?,
            Mnemonic::Jump if self.target().is_none() => out.write_str("jmp")?,
            Mnemonic::Add | Mnemonic::Sub if self.is_quick() => write!(out, "{}q", self.mnemonic)?,
            _ => write!(out, "{}", self.mnemonic)?,
        }
        if let Some(size) = self.size {
            write!(out, "{size}")?;
        }
        for (index, operand) in self.operands.iter().enumerate() {
            write!(out, "{}{operand}", if index == 0 { ' ' } else { ',' })?;
        }
        Ok(())
    }
}
