//! Reads operands, constants and the definitions of statics.

use super::lexer::{Token, unescape};
use super::parser::{Parsed, Parser};
use super::{BinaryOp, CastOp, Op, Operand, Pointer, Static, Type, Value};
use crate::backend::error::Problem;

/// Four times the calculator's RAM, so that a program that is merely too large gets a size report.
const MAX_STATIC_SIZE: u32 = 1 << 20;

impl Parser<'_, '_> {
    pub fn static_definition(&mut self) -> Parsed<Static> {
        let constant = loop {
            match self.advance() {
                Token::Word("constant") => break true,
                Token::Word("global") => break false,
                Token::Word("thread_local") => {
                    return Err(Problem::unsupported("`#[thread_local]`"));
                }
                Token::LineEnd | Token::End => return self.expected("a static"),
                _ => {}
            }
        };
        let ty = self.ty()?;
        if ty.size() > MAX_STATIC_SIZE {
            return Err(Problem::unsupported(format!(
                "a static of {} bytes",
                ty.size()
            )));
        }
        let initial = self.value(&ty)?;
        let trailer = self.trailer()?;
        let mut definition = Static {
            bytes: vec![0; ty.size() as usize],
            pointers: Vec::new(),
            align: trailer.align.unwrap_or(ty.align()),
            constant,
            section: trailer.section,
            location: trailer.location,
        };
        write_constant(&mut definition, 0, &initial)?;
        Ok(definition)
    }

    pub fn operand(&mut self) -> Parsed<Operand> {
        let ty = self.value_type()?;
        self.value(&ty)
    }

    /// An operand that is not an aggregate.
    pub fn scalar_operand(&mut self) -> Parsed<Operand> {
        let operand = self.operand()?;
        match operand.ty.bits() {
            Some(_) => Ok(operand),
            None => self.expected("a number or a pointer"),
        }
    }

    pub fn operand_of(&mut self, ty: &Type) -> Parsed<Operand> {
        if self.ty()? != *ty {
            return self.expected("an operand of another type");
        }
        self.value(ty)
    }

    pub fn value(&mut self, ty: &Type) -> Parsed<Operand> {
        let value = match (self.advance(), ty) {
            (Token::Local(name), _) => Value::Local(self.local(name)),
            (Token::Global(name), Type::Pointer) => Value::Address(self.symbol(name), 0),
            (Token::Word("undef" | "poison"), _) => Value::Undefined,
            (Token::Word("zeroinitializer" | "null" | "false"), _) => Value::Integer(0),
            (Token::Word("true"), Type::Int(1)) => Value::Integer(-1),
            (Token::Word("c"), _) if ty.element() == Some(&Type::Int(8)) => match self.advance() {
                Token::String(text) => match unescape(text) {
                    bytes if bytes.len() == ty.size() as usize => Value::Bytes(bytes),
                    _ => return self.expected("a string of its type's length"),
                },
                _ => return self.expected("a string"),
            },
            (Token::Punctuation(open @ (b'[' | b'{' | b'<')), Type::Aggregate(_)) => {
                self.nested(|parser| parser.aggregate(open, ty))?
            }
            (Token::Word(word), _) if word.starts_with(char::is_alphabetic) => {
                self.nested(|parser| parser.expression(word, ty))?
            }
            (Token::Word(word), Type::Int(_)) => match word.parse() {
                Ok(number) => Value::Integer(number),
                Err(_) => return self.expected("an integer of at most 128 bits"),
            },
            (Token::Word(word), Type::Float(bits)) => match float_bits(word, *bits) {
                Some(bits) => Value::Integer(bits),
                None => return self.expected("a floating-point number"),
            },
            _ => return self.expected("a value"),
        };
        let ty = ty.clone();
        Ok(Operand { ty, value })
    }

    fn aggregate(&mut self, open: u8, ty: &Type) -> Parsed<Value> {
        if open == b'<' {
            self.expect(b'{')?;
        }
        let mut types = ty.members();
        let close = if open == b'[' { b']' } else { b'}' };
        let members = self.list(close, |parser| match types.next() {
            Some((ty, _)) => parser.operand_of(ty),
            None => parser.expected("fewer members"),
        })?;
        if types.next().is_some() {
            return self.expected("more members");
        }
        if open == b'<' {
            self.expect(b'>')?;
        }
        Ok(Value::Aggregate(members))
    }

    fn expression(&mut self, keyword: &str, ty: &Type) -> Parsed<Value> {
        self.skip_flags();
        self.expect(b'(')?;
        let (op, result) = match keyword {
            "getelementptr" => (self.element_pointer()?, Type::Pointer),
            "inttoptr" | "ptrtoint" | "ptrtoaddr" | "bitcast" | "trunc" => {
                let (operand, result) = self.conversion()?;
                (Op::Cast(CastOp::Unsigned, operand), result)
            }
            "add" | "sub" | "xor" => {
                let left = self.scalar_operand()?;
                self.expect(b',')?;
                let right = self.operand_of(&left.ty)?;
                let op = match keyword {
                    "add" => BinaryOp::Add,
                    "sub" => BinaryOp::Sub,
                    _ => BinaryOp::Xor,
                };
                let result = left.ty.clone();
                (Op::Binary(op, left, right), result)
            }
            _ => return Err(Problem::unsupported(format!("the constant `{keyword}`"))),
        };
        self.expect(b')')?;
        if result != *ty {
            return self.expected("a constant of another type");
        }
        Ok(fold(&op, ty).unwrap_or_else(|| Value::Expression(Box::new(op))))
    }

    /// `i16 %x to i32`.
    pub fn conversion(&mut self) -> Parsed<(Operand, Type)> {
        let operand = self.scalar_operand()?;
        self.expect_word("to")?;
        match self.ty()? {
            ty if ty.bits().is_some() => Ok((operand, ty)),
            _ => self.expected("the type of a number or a pointer"),
        }
    }

    /// The operands of `getelementptr`, turned into bytes.
    pub fn element_pointer(&mut self) -> Parsed<Op> {
        let mut ty = self.ty()?;
        self.expect(b',')?;
        let base = self.operand_of(&Type::Pointer)?;
        let (mut constant, mut indices, mut first) = (0i32, Vec::new(), true);
        while self.more_operands() {
            let index = self.scalar_operand()?;
            if !std::mem::take(&mut first) {
                if let Some(element) = ty.element() {
                    ty = element.clone();
                } else if let Value::Integer(field) = index.value
                    && let Some((member, offset)) = ty.member(field as u32)
                {
                    constant = constant.wrapping_add(offset as i32);
                    ty = member.clone();
                    continue;
                } else {
                    return self.expected("a field's number");
                }
            }
            match index.value {
                Value::Integer(count) => {
                    constant = constant.wrapping_add((count as i32).wrapping_mul(ty.size() as i32));
                }
                _ => indices.push((index, ty.size())),
            }
        }
        Ok(Op::Offset(base, constant, indices))
    }
}

/// Works out what an assembler could: a number, or an address plus a number.
fn fold(op: &Op, ty: &Type) -> Option<Value> {
    let (base, added) = match op {
        Op::Offset(base, constant, indices) if indices.is_empty() => (base, *constant),
        Op::Cast(_, operand) if operand.ty.bits() == Some(32) && ty.bits() == Some(32) => {
            (operand, 0)
        }
        _ => return None,
    };
    match base.value {
        Value::Integer(number) => Some(Value::Integer((number as i32).wrapping_add(added).into())),
        Value::Address(symbol, offset) => Some(Value::Address(symbol, offset.wrapping_add(added))),
        _ => None,
    }
}

/// LLVM writes a `float` as the `double` of the same value.
fn float_bits(word: &str, bits: u32) -> Option<i128> {
    let hexadecimal = |digits| u128::from_str_radix(digits, 16).ok();
    if let Some(digits) = word.strip_prefix("0xH") {
        return Some(hexadecimal(digits)? as i128);
    }
    if let Some(digits) = word.strip_prefix("0xL") {
        return Some(hexadecimal(digits)?.rotate_left(64) as i128);
    }
    let double = match word.strip_prefix("0x") {
        Some(digits) => f64::from_bits(hexadecimal(digits)? as u64),
        None => word.parse().ok()?,
    };
    let raw = double.to_bits();
    match bits {
        64 => Some(raw.into()),
        // A cast would be free to change a NaN's sign and payload.
        32 if double.is_nan() => {
            Some((raw >> 63 << 31 | 0x7F80_0000 | raw >> 29 & 0x7F_FFFF).into())
        }
        32 => Some((double as f32).to_bits().into()),
        _ => None,
    }
}

fn write_constant(definition: &mut Static, at: u32, constant: &Operand) -> Parsed<()> {
    let bytes = &mut definition.bytes[at as usize..][..constant.ty.stored_size() as usize];
    match &constant.value {
        Value::Undefined | Value::Integer(0) => {}
        Value::Integer(number) => {
            for (index, byte) in bytes.iter_mut().rev().enumerate() {
                *byte = (number >> (8 * index).min(127)) as u8;
            }
            if let Type::Int(bits) = constant.ty {
                bytes[0] &= 0xFF >> (bits.next_multiple_of(8) - bits);
            }
        }
        Value::Bytes(text) => bytes.copy_from_slice(text),
        &Value::Address(target, offset) => definition.pointers.push(Pointer { at, target, offset }),
        Value::Aggregate(members) => {
            for (member, (_, offset)) in members.iter().zip(constant.ty.members()) {
                write_constant(definition, at + offset, member)?;
            }
        }
        Value::Local(_) | Value::Expression(_) => {
            return Err(Problem::unsupported("arithmetic on addresses in a static"));
        }
    }
    Ok(())
}
