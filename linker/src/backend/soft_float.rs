//! Replaces floating-point operations with integer ones and calls to compiler-builtins.
//!
//! Afterwards a float is only its bits.

use super::error::Problem;
use super::ir::{
    BinaryOp, Callee, CastOp, FloatOp, Function, Instruction, LocalId, Op, Operand, Predicate,
    Symbols, Type, Value,
};

const EQUAL: u8 = 1;
const GREATER: u8 = 2;
const LESS: u8 = 4;
const UNORDERED: u8 = 8;
const BOOL: Type = Type::Int(1);

pub fn replace_floats(function: &mut Function, symbols: &mut Symbols) -> Result<(), Problem> {
    for block in &mut function.blocks {
        let mut builder = Builder {
            symbols,
            local_count: &mut function.local_count,
            instructions: Vec::new(),
        };
        for mut instruction in std::mem::take(block) {
            let first_new = builder.instructions.len();
            if let Some(result) = builder.replace(&instruction)? {
                instruction.op = Op::Cast(CastOp::Unsigned, result);
            }
            for new in &mut builder.instructions[first_new..] {
                new.location = instruction.location;
            }
            builder.instructions.push(instruction);
        }
        *block = builder.instructions;
    }
    Ok(())
}

struct Builder<'a> {
    symbols: &'a mut Symbols,
    local_count: &'a mut usize,
    instructions: Vec<Instruction>,
}

fn bits(ty: &Type) -> u32 {
    ty.bits().unwrap_or(0)
}

/// The letters by which a routine's name gives a type.
fn mode(ty: &Type) -> &'static str {
    match ty {
        Type::Float(16) => "hf",
        Type::Float(32) => "sf",
        Type::Float(64) => "df",
        Type::Float(_) => "tf",
        Type::Int(32) => "si",
        Type::Int(64) => "di",
        _ => "ti",
    }
}

/// The nearest integer type for which there are conversions.
fn convertible(ty: &Type) -> Result<Type, Problem> {
    match bits(ty) {
        bits @ ..=128 => Ok(Type::Int(bits.next_power_of_two().max(32))),
        bits => Err(Problem::unsupported(format!(
            "a cast between a float and i{bits}"
        ))),
    }
}

/// The low `count` bits set, in a value of this type.
fn low_bits(ty: &Type, count: u32) -> Operand {
    let ones = u128::MAX
        .checked_shr(128u32.saturating_sub(count))
        .unwrap_or(0);
    Operand::integer(ty.clone(), ones as i128)
}

impl Builder<'_> {
    fn push(&mut self, ty: &Type, op: Op) -> Operand {
        let local = LocalId(*self.local_count);
        *self.local_count += 1;
        self.instructions.push(Instruction {
            result: Some(local),
            ty: ty.clone(),
            op,
            range: None,
            location: None,
        });
        Operand::local(ty.clone(), local)
    }

    fn call(&mut self, name: &str, operands: &[&Operand], ty: &Type) -> Operand {
        let callee = match name.strip_prefix("llvm.") {
            Some(intrinsic) => Callee::Intrinsic(intrinsic.to_owned()),
            None => Callee::Direct(self.symbols.intern(name)),
        };
        self.push(ty, Op::call(callee, operands))
    }

    fn libm(&mut self, name: &str, operands: &[&Operand], ty: &Type) -> Operand {
        match bits(ty) {
            32 => self.call(&format!("{name}f"), operands, ty),
            64 => self.call(name, operands, ty),
            bits => self.call(&format!("{name}f{bits}"), operands, ty),
        }
    }

    fn arithmetic(&mut self, name: &str, a: &Operand, b: &Operand) -> Operand {
        self.call(&format!("__{name}{}3", mode(&a.ty)), &[a, b], &a.ty)
    }

    fn binary(&mut self, op: BinaryOp, a: &Operand, b: &Operand) -> Operand {
        self.push(&a.ty, Op::Binary(op, a.clone(), b.clone()))
    }

    fn compare(&mut self, predicate: Predicate, a: &Operand, b: &Operand) -> Operand {
        self.push(&BOOL, Op::Compare(predicate, a.clone(), b.clone()))
    }

    fn select(&mut self, condition: Operand, yes: &Operand, no: &Operand) -> Operand {
        self.push(&yes.ty, Op::Select(condition, yes.clone(), no.clone()))
    }

    fn not(&mut self, a: &Operand) -> Operand {
        self.binary(BinaryOp::Xor, a, &Operand::integer(a.ty.clone(), -1))
    }

    fn magnitude(&mut self, a: &Operand) -> Operand {
        self.binary(
            BinaryOp::And,
            a,
            &low_bits(&a.ty, bits(&a.ty).saturating_sub(1)),
        )
    }

    fn sign_mask(&mut self, ty: &Type) -> Operand {
        self.not(&low_bits(ty, bits(ty).saturating_sub(1)))
    }

    fn replace(&mut self, instruction: &Instruction) -> Result<Option<Operand>, Problem> {
        let ty = &instruction.ty;
        match &instruction.op {
            Op::Float(op, operands) => self.operation(*op, operands, ty).map(Some),
            Op::Call(Callee::Intrinsic(name), arguments) => {
                let operands: Vec<_> = arguments.iter().map(|each| &each.operand).collect();
                match operands.first().map(|first| &first.ty) {
                    Some(Type::Float(_)) => self.intrinsic(name, &operands, ty).map(Some),
                    _ => Ok(None),
                }
            }
            _ => Ok(None),
        }
    }

    fn operation(
        &mut self,
        op: FloatOp,
        operands: &[Operand],
        ty: &Type,
    ) -> Result<Operand, Problem> {
        let (a, b) = (&operands[0], &operands[operands.len() - 1]);
        Ok(match op {
            FloatOp::Add => self.arithmetic("add", a, b),
            FloatOp::Sub => self.arithmetic("sub", a, b),
            FloatOp::Mul => self.arithmetic("mul", a, b),
            FloatOp::Div => self.arithmetic("div", a, b),
            FloatOp::Rem => self.libm("fmod", &[a, b], ty),
            FloatOp::Negate => {
                let sign = self.sign_mask(ty);
                self.binary(BinaryOp::Xor, a, &sign)
            }
            FloatOp::Compare(outcomes) => self.float_compare(outcomes, a, b),
            FloatOp::Resize => {
                let verb = if bits(ty) > bits(&a.ty) {
                    "extend"
                } else {
                    "trunc"
                };
                self.call(&format!("__{verb}{}{}2", mode(&a.ty), mode(ty)), &[a], ty)
            }
            FloatOp::ToInteger { signed } => self.saturating_cast(signed, a, ty)?,
            FloatOp::FromInteger { signed } => {
                let (cast, infix) = if signed {
                    (CastOp::Signed, "")
                } else {
                    (CastOp::Unsigned, "un")
                };
                let wide = self.push(&convertible(&a.ty)?, Op::Cast(cast, a.clone()));
                self.call(
                    &format!("__float{infix}{}{}", mode(&wide.ty), mode(ty)),
                    &[&wide],
                    ty,
                )
            }
        })
    }

    /// Rust's routines saturate and turn NaN into 0, as `as` does. The caller truncates.
    fn saturating_cast(
        &mut self,
        signed: bool,
        a: &Operand,
        ty: &Type,
    ) -> Result<Operand, Problem> {
        let wide = convertible(ty)?;
        let infix = if signed { "" } else { "uns" };
        let value = self.call(
            &format!("__fix{infix}{}{}", mode(&a.ty), mode(&wide)),
            &[a],
            &wide,
        );
        Ok(if wide == *ty {
            value
        } else if signed {
            let highest = low_bits(&wide, bits(ty).saturating_sub(1));
            let lowest = self.not(&highest);
            let value = self.call("llvm.smin", &[&value, &highest], &wide);
            self.call("llvm.smax", &[&value, &lowest], &wide)
        } else {
            self.call("llvm.umin", &[&value, &low_bits(&wide, bits(ty))], &wide)
        })
    }

    fn float_compare(&mut self, outcomes: u8, a: &Operand, b: &Operand) -> Operand {
        // For NaN, `le` answers above zero and `ge` below.
        let (routine, predicate) = match outcomes {
            _ if outcomes & UNORDERED != 0 => {
                let opposite = self.float_compare(!outcomes & 7, a, b);
                return self.not(&opposite);
            }
            0 => return Operand::integer(BOOL, 0),
            EQUAL => ("le", Predicate::Eq),
            LESS => ("le", Predicate::Slt),
            GREATER => ("ge", Predicate::Sgt),
            _ if outcomes == LESS | EQUAL => ("le", Predicate::Sle),
            _ if outcomes == GREATER | EQUAL => ("ge", Predicate::Sge),
            _ if outcomes == LESS | GREATER => {
                let less = self.float_compare(LESS, a, b);
                let greater = self.float_compare(GREATER, a, b);
                return self.binary(BinaryOp::Or, &less, &greater);
            }
            _ => ("unord", Predicate::Eq),
        };
        let answer = self.call(
            &format!("__{routine}{}2", mode(&a.ty)),
            &[a, b],
            &Type::Int(32),
        );
        self.compare(predicate, &answer, &Operand::integer(Type::Int(32), 0))
    }

    fn intrinsic(
        &mut self,
        name: &str,
        operands: &[&Operand],
        ty: &Type,
    ) -> Result<Operand, Problem> {
        Ok(match (name, operands) {
            ("fabs", [a]) => self.magnitude(a),
            ("copysign", [a, b]) => {
                let (magnitude, mask) = (self.magnitude(a), self.sign_mask(&a.ty));
                let sign = self.binary(BinaryOp::And, b, &mask);
                self.binary(BinaryOp::Or, &magnitude, &sign)
            }
            ("fptosi.sat" | "fptoui.sat", [a]) => {
                self.saturating_cast(name == "fptosi.sat", a, ty)?
            }
            ("minnum" | "minimumnum" | "maxnum" | "maximumnum", [a, b]) => {
                let better = if name.starts_with("min") {
                    LESS
                } else {
                    GREATER
                };
                let is_better = self.float_compare(better, b, a);
                let is_nan = self.float_compare(UNORDERED, a, a);
                let replace = self.binary(BinaryOp::Or, &is_better, &is_nan);
                self.select(replace, b, a)
            }
            ("minimum" | "maximum", _) => self.libm(&format!("f{name}"), operands, ty),
            ("sqrt" | "floor" | "ceil" | "trunc" | "round" | "rint" | "fma", _) => {
                self.libm(name, operands, ty)
            }
            ("roundeven" | "nearbyint", _) => self.libm("rint", operands, ty),
            ("fmuladd", [a, b, c]) => {
                let product = self.arithmetic("mul", a, b);
                self.arithmetic("add", &product, c)
            }
            ("powi", _) => self.call(&format!("__powi{}2", mode(ty)), operands, ty),
            (
                "is.fpclass",
                [
                    a,
                    Operand {
                        value: Value::Integer(classes),
                        ..
                    },
                ],
            ) => self.is_in_classes(a, *classes),
            _ => return Err(Problem::unsupported(format!("the intrinsic `llvm.{name}`"))),
        })
    }

    /// Each class is a range of bit patterns.
    fn is_in_classes(&mut self, a: &Operand, classes: i128) -> Operand {
        let fraction_bits = match bits(&a.ty) {
            16 => 10,
            32 => 23,
            64 => 52,
            _ => 112,
        };
        let (sign, normal) = (1u128 << (bits(&a.ty) - 1), 1u128 << fraction_bits);
        let (infinity, quiet) = (sign - normal, sign - normal / 2);
        let finite = [
            (0, 1),
            (1, normal - 1),
            (normal, infinity - normal),
            (infinity, 1),
        ];
        let mut ranges = Vec::new();
        for (index, (start, length)) in finite.into_iter().enumerate() {
            ranges.extend([
                (6 + index, start, length),
                (5 - index, sign + start, length),
            ]);
        }
        for sign in [0, sign] {
            ranges.push((0, sign + infinity + 1, normal / 2 - 1));
            ranges.push((1, sign + quiet, normal / 2));
        }
        let mut result = Operand::integer(BOOL, 0);
        for (class, start, length) in ranges {
            if classes >> class & 1 != 0 {
                let number = |number| Operand::integer(a.ty.clone(), number as i128);
                let above = self.binary(BinaryOp::Sub, a, &number(start));
                let inside = self.compare(Predicate::Ult, &above, &number(length));
                result = self.binary(BinaryOp::Or, &result, &inside);
            }
        }
        result
    }
}
