//! Reads one instruction.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::{
    Access, Argument, AtomicOp, BinaryOp, BlockId, Callee, CastOp, FloatOp, Instruction, Op,
    Operand, Predicate, Type, Value,
};
use crate::backend::error::Problem;

/// In the order of [`FloatOp::Compare`]'s bits.
const FLOAT_PREDICATES: [&str; 16] = [
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",
    "ule", "une", "true",
];

/// Promises that we need not use.
const FLAGS: [&str; 17] = [
    "nuw", "nsw", "nusw", "exact", "disjoint", "samesign", "inbounds", "weak", "nnan", "ninf",
    "nsz", "arcp", "contract", "afn", "reassoc", "fast", "inalloca",
];

impl Parser<'_, '_> {
    pub fn skip_flags(&mut self) {
        while FLAGS.iter().any(|flag| self.eat_word(flag)) {}
    }

    pub fn instruction(&mut self) -> Parsed<Instruction> {
        let mut result = None;
        if let Token::Local(name) = self.token {
            result = Some(self.local(name));
            self.advance();
            self.expect(b'=')?;
        }
        let _ = self.eat_word("tail") || self.eat_word("notail") || self.eat_word("musttail");
        let keyword = match self.word()? {
            "trunc" if self.eat_word("nuw") => "trunc nuw",
            keyword => keyword,
        };
        self.skip_flags();
        let mut range = None;
        let (mut op, ty) = if keyword == "call" || keyword == "invoke" {
            range = self.attributes()?.range;
            self.call()?
        } else {
            self.operation(keyword)?
        };
        let trailer = self.trailer()?;
        match &mut op {
            Op::Alloca { align, .. } => *align = trailer.align.unwrap_or(*align),
            Op::Load(_, access) | Op::Store(_, _, access) => {
                access.align = trailer.align.unwrap_or(1);
                access.ordered = trailer.ordered;
            }
            _ => {}
        }
        Ok(Instruction {
            result,
            ty,
            op,
            range: range.or_else(|| self.module.range(trailer.range?)),
            location: trailer.location,
        })
    }

    fn operation(&mut self, keyword: &str) -> Parsed<(Op, Type)> {
        if let Some(op) = binary_op(keyword) {
            let (left, right) = self.pair()?;
            let ty = left.ty.clone();
            return Ok((Op::Binary(op, left, right), ty));
        }
        Ok(match keyword {
            "icmp" => {
                let Some(predicate) = predicate(self.word()?) else {
                    return self.expected("a comparison");
                };
                let (left, right) = self.pair()?;
                (Op::Compare(predicate, left, right), Type::Int(1))
            }
            "trunc" | "trunc nuw" | "zext" | "sext" | "bitcast" | "ptrtoint" | "ptrtoaddr"
            | "inttoptr" => {
                let op = match keyword {
                    "sext" => CastOp::Signed,
                    "trunc nuw" => CastOp::Fitting,
                    _ if self.eat_word("nneg") => CastOp::NonNegative,
                    _ => CastOp::Unsigned,
                };
                let (operand, ty) = self.conversion()?;
                (Op::Cast(op, operand), ty)
            }
            "select" => {
                let condition = self.operand_of(&Type::Int(1))?;
                self.expect(b',')?;
                let yes = self.operand()?;
                let (no, ty) = (self.next_operand(&yes.ty)?, yes.ty.clone());
                (Op::Select(condition, yes, no), ty)
            }
            "freeze" => {
                let operand = self.operand()?;
                let ty = operand.ty.clone();
                (Op::Freeze(operand), ty)
            }
            "phi" => self.phi()?,
            "extractvalue" => {
                let aggregate = self.operand()?;
                let (path, ty) = self.member_path(&aggregate.ty)?;
                (Op::Extract(aggregate, path), ty)
            }
            "insertvalue" => {
                let aggregate = self.operand()?;
                self.expect(b',')?;
                let member = self.operand()?;
                let (path, member_type) = self.member_path(&aggregate.ty)?;
                if member_type != member.ty {
                    return self.expected("a member of another type");
                }
                let ty = aggregate.ty.clone();
                (Op::Insert(aggregate, member, path), ty)
            }
            // The second line of an `invoke`. Nothing unwinds, so the other block is dead.
            "to" => {
                self.expect_word("label")?;
                (Op::Jump(self.block_name()?), Type::Void)
            }
            "landingpad" | "cleanup" | "filter" | "catch" => (Op::Fence, Type::Void),
            "resume" => (Op::Unreachable, Type::Void),
            "br" | "switch" | "ret" | "unreachable" => (self.terminator(keyword)?, Type::Void),
            "alloca" | "getelementptr" | "load" | "store" | "atomicrmw" | "cmpxchg" | "fence" => {
                self.memory_operation(keyword)?
            }
            "callbr" => return Err(Problem::unsupported("a `label` operand of `asm!`")),
            _ => self.float_operation(keyword)?,
        })
    }

    fn pair(&mut self) -> Parsed<(Operand, Operand)> {
        let left = self.scalar_operand()?;
        self.expect(b',')?;
        let right = self.value(&left.ty)?;
        Ok((left, right))
    }

    fn next_operand(&mut self, ty: &Type) -> Parsed<Operand> {
        self.expect(b',')?;
        self.operand_of(ty)
    }

    fn member_path(&mut self, mut ty: &Type) -> Parsed<(Vec<u32>, Type)> {
        let mut path = Vec::new();
        while self.more_operands() {
            let index = self.number()?;
            let Some((member, _)) = ty.member(index) else {
                return self.expected("a member's number");
            };
            ty = member;
            path.push(index);
        }
        Ok((path, ty.clone()))
    }

    fn phi(&mut self) -> Parsed<(Op, Type)> {
        let ty = self.value_type()?;
        let mut inputs = Vec::new();
        while inputs.is_empty() || self.more_operands() {
            self.expect(b'[')?;
            let value = self.value(&ty)?;
            self.expect(b',')?;
            inputs.push((self.block_name()?, value));
            self.expect(b']')?;
        }
        Ok((Op::Phi(inputs), ty))
    }

    fn float_operation(&mut self, keyword: &str) -> Parsed<(Op, Type)> {
        let signed = keyword.contains("si");
        let op = match keyword {
            "fadd" => FloatOp::Add,
            "fsub" => FloatOp::Sub,
            "fmul" => FloatOp::Mul,
            "fdiv" => FloatOp::Div,
            "frem" => FloatOp::Rem,
            "fneg" => FloatOp::Negate,
            "fpext" | "fptrunc" => FloatOp::Resize,
            "fptosi" | "fptoui" => FloatOp::ToInteger { signed },
            "sitofp" | "uitofp" => FloatOp::FromInteger { signed },
            "fcmp" => {
                let word = self.word()?;
                match FLOAT_PREDICATES.iter().position(|name| *name == word) {
                    Some(outcomes) => FloatOp::Compare(outcomes as u8),
                    None => return self.expected("a comparison"),
                }
            }
            _ => return Err(Problem::unsupported(format!("the instruction `{keyword}`"))),
        };
        let (operands, ty) = match op {
            FloatOp::Resize | FloatOp::ToInteger { .. } | FloatOp::FromInteger { .. } => {
                self.eat_word("nneg");
                let (operand, ty) = self.conversion()?;
                (vec![operand], ty)
            }
            FloatOp::Negate => {
                let operand = self.scalar_operand()?;
                (vec![operand.clone()], operand.ty)
            }
            FloatOp::Compare(_) => (<[_; 2]>::from(self.pair()?).into(), Type::Int(1)),
            _ => {
                let (left, right) = self.pair()?;
                (vec![left.clone(), right], left.ty)
            }
        };
        Ok((Op::Float(op, operands), ty))
    }

    fn memory_operation(&mut self, keyword: &str) -> Parsed<(Op, Type)> {
        let access = Access {
            volatile: self.eat_word("atomic") | self.eat_word("volatile"),
            align: 1,
            ordered: false,
        };
        Ok(match keyword {
            "getelementptr" => (self.element_pointer()?, Type::Pointer),
            "alloca" => {
                let ty = self.ty()?;
                if self.more_operands() {
                    return Err(Problem::unsupported("a local of variable size"));
                }
                let (size, align) = (ty.size(), ty.align());
                (Op::Alloca { size, align }, Type::Pointer)
            }
            "load" => {
                let ty = self.value_type()?;
                (Op::Load(self.next_operand(&Type::Pointer)?, access), ty)
            }
            "store" => {
                let value = self.operand()?;
                let address = self.next_operand(&Type::Pointer)?;
                (Op::Store(value, address, access), Type::Void)
            }
            "atomicrmw" => {
                let op = atomic_op(self.word()?)?;
                let (address, value) = self.address_and_value()?;
                let ty = value.ty.clone();
                (Op::AtomicUpdate(op, address, value), ty)
            }
            "cmpxchg" => {
                let (address, expected) = self.address_and_value()?;
                let new = self.next_operand(&expected.ty)?;
                let ty = Type::structure(vec![new.ty.clone(), Type::Int(1)], false);
                let ty = ty.expect("two scalars fit the address space");
                (Op::CompareExchange(address, expected, new), ty)
            }
            _ => (Op::Fence, Type::Void),
        })
    }

    fn address_and_value(&mut self) -> Parsed<(Operand, Operand)> {
        let address = self.operand_of(&Type::Pointer)?;
        self.expect(b',')?;
        Ok((address, self.scalar_operand()?))
    }

    fn block_name(&mut self) -> Parsed<BlockId> {
        match self.advance() {
            Token::Local(name) => Ok(self.block(name)),
            _ => self.expected("a block"),
        }
    }

    fn next_label(&mut self) -> Parsed<BlockId> {
        self.expect(b',')?;
        self.expect_word("label")?;
        self.block_name()
    }

    fn terminator(&mut self, keyword: &str) -> Parsed<Op> {
        Ok(match keyword {
            "br" if self.eat_word("label") => Op::Jump(self.block_name()?),
            "br" => {
                let condition = self.operand_of(&Type::Int(1))?;
                Op::Branch(condition, self.next_label()?, self.next_label()?)
            }
            "switch" => {
                let value = self.scalar_operand()?;
                let default = self.next_label()?;
                self.expect(b'[')?;
                self.skip_line_ends();
                let mut cases = Vec::new();
                while !self.eat(b']') {
                    let Value::Integer(case) = self.operand_of(&value.ty)?.value else {
                        return self.expected("a number");
                    };
                    cases.push((case, self.next_label()?));
                    self.skip_line_ends();
                }
                Op::Switch(value, default, cases)
            }
            "ret" if self.eat_word("void") => Op::Return(None),
            "ret" => Op::Return(Some(self.operand()?)),
            _ => Op::Unreachable,
        })
    }

    fn call(&mut self) -> Parsed<(Op, Type)> {
        let ty = self.value_type()?;
        let callee = match self.token {
            Token::Punctuation(b'(') => return Err(Problem::unsupported("a variadic call")),
            Token::Word("asm") => {
                while let Token::Word(_) = self.token {
                    self.advance();
                }
                let template = self.string()?;
                self.expect(b',')?;
                let constraints = self.string()?;
                Callee::Assembly {
                    template,
                    constraints,
                }
            }
            Token::Global(name) if name.starts_with("llvm.") => {
                self.advance();
                Callee::Intrinsic(intrinsic_name(name))
            }
            _ => {
                let pointer = self.value(&Type::Pointer)?;
                match pointer.value {
                    Value::Address(symbol, 0) => Callee::Direct(symbol),
                    _ => Callee::Pointer(pointer),
                }
            }
        };
        if self.peek_second() == Token::Word("metadata") {
            return Ok((Op::Call(callee, Vec::new()), ty));
        }
        self.expect(b'(')?;
        let arguments = self.list(b')', |parser| {
            let ty = parser.value_type()?;
            let attributes = parser.attributes()?;
            let operand = parser.value(&ty)?;
            Ok(Argument {
                operand,
                attributes,
            })
        })?;
        Ok((Op::Call(callee, arguments), ty))
    }
}

/// `llvm.uadd.sat.i16` is `uadd.sat`.
fn intrinsic_name(full: &str) -> String {
    let is_type = |part: &str| {
        let digits = part.strip_prefix(['i', 'f', 'p']);
        digits.is_some_and(|digits| digits.parse::<u32>().is_ok())
    };
    let parts = full.split('.').skip(1).take_while(|part| !is_type(part));
    parts.collect::<Vec<_>>().join(".")
}

fn binary_op(keyword: &str) -> Option<BinaryOp> {
    Some(match keyword {
        "add" => BinaryOp::Add,
        "sub" => BinaryOp::Sub,
        "mul" => BinaryOp::Mul,
        "udiv" => BinaryOp::UDiv,
        "sdiv" => BinaryOp::SDiv,
        "urem" => BinaryOp::URem,
        "srem" => BinaryOp::SRem,
        "shl" => BinaryOp::Shl,
        "lshr" => BinaryOp::LShr,
        "ashr" => BinaryOp::AShr,
        "and" => BinaryOp::And,
        "or" => BinaryOp::Or,
        "xor" => BinaryOp::Xor,
        _ => return None,
    })
}

fn predicate(keyword: &str) -> Option<Predicate> {
    Some(match keyword {
        "eq" => Predicate::Eq,
        "ne" => Predicate::Ne,
        "ult" => Predicate::Ult,
        "ule" => Predicate::Ule,
        "ugt" => Predicate::Ugt,
        "uge" => Predicate::Uge,
        "slt" => Predicate::Slt,
        "sle" => Predicate::Sle,
        "sgt" => Predicate::Sgt,
        "sge" => Predicate::Sge,
        _ => return None,
    })
}

fn atomic_op(keyword: &str) -> Parsed<AtomicOp> {
    Ok(match keyword {
        "xchg" => AtomicOp::Exchange,
        "nand" => AtomicOp::Nand,
        "max" => AtomicOp::Keep(Predicate::Sgt),
        "min" => AtomicOp::Keep(Predicate::Slt),
        "umax" => AtomicOp::Keep(Predicate::Ugt),
        "umin" => AtomicOp::Keep(Predicate::Ult),
        _ => match binary_op(keyword) {
            Some(op) => AtomicOp::Binary(op),
            None => return Err(Problem::unsupported(format!("the atomic `{keyword}`"))),
        },
    })
}
