//! A typed form of the LLVM IR that rustc writes, and its reader.
//!
//! A [`Module`] only indexes the text. Each function or static is parsed when the program turns
//! out to need it.

mod constant;
mod debug;
mod function;
mod instruction;
mod lexer;
mod module;
mod parser;
mod types;

pub use module::{MetadataId, Module, SourceLine, Symbols};
pub use types::{Scalar, Type};

/// A function or a static, numbered in the order of first mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(pub usize);

/// A parameter or an instruction's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub usize);

/// An index into [`Function::blocks`].
pub type BlockId = usize;

#[derive(Debug)]
pub enum Definition {
    Function(Function),
    Static(Static),
}

#[derive(Debug)]
pub struct Static {
    /// The initial value, with zeros where the pointers go.
    pub bytes: Vec<u8>,
    pub pointers: Vec<Pointer>,
    pub align: u32,
    pub constant: bool,
    pub section: Option<String>,
    pub location: Option<MetadataId>,
}

impl Static {
    pub fn must_be_even(&self) -> bool {
        self.align > 1 || !self.pointers.is_empty()
    }
}

/// An address within a static's initial value.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: u32,
    pub target: SymbolId,
    pub offset: i32,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// The reachable blocks, each after those that dominate it. Each ends with its terminator.
    pub blocks: Vec<Vec<Instruction>>,
    pub local_count: usize,
    pub optimize_for_size: bool,
    pub location: Option<MetadataId>,
}

impl Function {
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flatten()
    }

    pub fn new_local(&mut self) -> LocalId {
        self.local_count += 1;
        LocalId(self.local_count - 1)
    }

    pub fn successors(&self, block: BlockId) -> Vec<BlockId> {
        successors(&self.blocks[block])
    }
}

fn successors(block: &[Instruction]) -> Vec<BlockId> {
    match block.last().map(|last| &last.op) {
        Some(Op::Jump(target)) => vec![*target],
        Some(Op::Branch(_, yes, no)) => vec![*yes, *no],
        Some(Op::Switch(_, default, cases)) => {
            let targets = cases.iter().map(|(_, target)| *target);
            targets.chain([*default]).collect()
        }
        _ => Vec::new(),
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub local: LocalId,
    pub ty: Type,
    pub attributes: Attributes,
}

/// What we use of the attributes of a parameter, an argument or a result.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    /// The callee gets its own copy of this many bytes.
    pub by_value: Option<u32>,
    pub align: Option<u32>,
    /// The callee neither keeps this pointer nor looks at its bits.
    pub uncaptured: bool,
    pub sign_extend: bool,
    /// The value lies in this half-open range, which may wrap.
    pub range: Option<(i128, i128)>,
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub ty: Type,
    pub value: Value,
}

impl Operand {
    pub fn local(ty: Type, local: LocalId) -> Self {
        let value = Value::Local(local);
        Self { ty, value }
    }

    pub fn integer(ty: Type, value: i128) -> Self {
        let value = Value::Integer(value);
        Self { ty, value }
    }
}

#[derive(Clone, Debug)]
pub enum Value {
    Local(LocalId),
    /// The bits of a number or a pointer, sign-extended. Zero also serves for aggregates.
    Integer(i128),
    Undefined,
    Address(SymbolId, i32),
    Aggregate(Vec<Operand>),
    Bytes(Vec<u8>),
    /// A constant that only the running program can work out.
    Expression(Box<Op>),
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub result: Option<LocalId>,
    pub ty: Type,
    pub op: Op,
    /// As [`Attributes::range`], for the result.
    pub range: Option<(i128, i128)>,
    pub location: Option<MetadataId>,
}

#[derive(Clone, Debug)]
pub enum Op {
    Binary(BinaryOp, Operand, Operand),
    Compare(Predicate, Operand, Operand),
    Cast(CastOp, Operand),
    Float(FloatOp, Vec<Operand>),
    Select(Operand, Operand, Operand),
    Freeze(Operand),
    Phi(Vec<(BlockId, Operand)>),
    Alloca {
        size: u32,
        align: u32,
    },
    Load(Operand, Access),
    /// The value, then the address.
    Store(Operand, Operand, Access),
    /// A pointer, plus a constant, plus each index times its scale.
    Offset(Operand, i32, Vec<(Operand, u32)>),
    Extract(Operand, Vec<u32>),
    Insert(Operand, Operand, Vec<u32>),
    /// The address, then the value.
    AtomicUpdate(AtomicOp, Operand, Operand),
    /// The address, the expected value, then the new one.
    CompareExchange(Operand, Operand, Operand),
    Fence,
    Call(Callee, Vec<Argument>),
    Jump(BlockId),
    Branch(Operand, BlockId, BlockId),
    /// The value, the default, then the cases.
    Switch(Operand, BlockId, Vec<(i128, BlockId)>),
    Return(Option<Operand>),
    Unreachable,
}

impl Op {
    pub fn call(callee: Callee, operands: &[&Operand]) -> Self {
        let argument = |operand: &&Operand| Argument {
            operand: (*operand).clone(),
            attributes: Attributes::default(),
        };
        Self::Call(callee, operands.iter().map(argument).collect())
    }

    pub fn operands(&self) -> Vec<&Operand> {
        match self {
            Op::Alloca { .. } | Op::Fence | Op::Jump(_) | Op::Unreachable => Vec::new(),
            Op::Cast(_, a)
            | Op::Freeze(a)
            | Op::Load(a, _)
            | Op::Extract(a, _)
            | Op::Branch(a, ..)
            | Op::Switch(a, ..) => vec![a],
            Op::Binary(_, a, b)
            | Op::Compare(_, a, b)
            | Op::Store(a, b, _)
            | Op::Insert(a, b, _)
            | Op::AtomicUpdate(_, a, b) => vec![a, b],
            Op::Select(a, b, c) | Op::CompareExchange(a, b, c) => vec![a, b, c],
            Op::Float(_, operands) => operands.iter().collect(),
            Op::Return(value) => value.iter().collect(),
            Op::Phi(inputs) => inputs.iter().map(|(_, input)| input).collect(),
            Op::Offset(base, _, indices) => {
                let indices = indices.iter().map(|(index, _)| index);
                [base].into_iter().chain(indices).collect()
            }
            Op::Call(callee, arguments) => {
                let pointer = match callee {
                    Callee::Pointer(pointer) => Some(pointer),
                    _ => None,
                };
                let arguments = arguments.iter().map(|argument| &argument.operand);
                arguments.chain(pointer).collect()
            }
        }
    }

    fn is_terminator(&self) -> bool {
        matches!(
            self,
            Op::Jump(_) | Op::Branch(..) | Op::Switch(..) | Op::Return(_) | Op::Unreachable
        )
    }
}

#[derive(Clone, Debug)]
pub enum Callee {
    Direct(SymbolId),
    Pointer(Operand),
    /// The name without `llvm.` and without its type suffixes, such as `uadd.sat`.
    Intrinsic(String),
    Assembly {
        template: String,
        constraints: String,
    },
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub operand: Operand,
    pub attributes: Attributes,
}

#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub align: u32,
    /// Also set for atomic accesses.
    pub volatile: bool,
    /// An atomic access that other accesses may not cross.
    pub ordered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Eq,
    Ne,
    Ult,
    Ule,
    Ugt,
    Uge,
    Slt,
    Sle,
    Sgt,
    Sge,
}

impl Predicate {
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }

    /// The one that holds when this does not.
    pub fn opposite(self) -> Self {
        use Predicate::*;
        [Ne, Eq, Uge, Ugt, Ule, Ult, Sge, Sgt, Sle, Slt][self as usize]
    }

    /// The same test for operands in the other order.
    pub fn swapped(self) -> Self {
        use Predicate::*;
        [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle][self as usize]
    }

    pub fn unsigned(self) -> Self {
        use Predicate::*;
        [Eq, Ne, Ult, Ule, Ugt, Uge, Ult, Ule, Ugt, Uge][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastOp {
    /// Truncates, extends with zeros, or keeps the bits under another type.
    Unsigned,
    Signed,
    /// Extends a value whose sign bit is clear, so either way will do.
    NonNegative,
    /// Truncates a value whose high bits are zeros.
    Fitting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Negate,
    /// Which outcomes give true: 1 equal, 2 greater, 4 less, 8 unordered.
    Compare(u8),
    Resize,
    ToInteger {
        signed: bool,
    },
    FromInteger {
        signed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOp {
    Exchange,
    Binary(BinaryOp),
    Nand,
    /// Keeps the old value if it compares so with the operand.
    Keep(Predicate),
}
