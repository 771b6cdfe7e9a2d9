//! LLVM's intrinsics on integers and memory, and our own. Each is one arm of [`Writer::intrinsic`].

use super::function::{Lowered, Writer};
use super::label;
use super::part::{Part, number, size_suffix, width};
use crate::backend::error::Problem;
use crate::backend::ir::{Argument, BinaryOp, CastOp, Predicate, Scalar, Type};
use crate::backend::program::ABORT;

/// Hints for the optimiser.
const IGNORED: [&str; 10] = [
    "lifetime.start",
    "lifetime.end",
    "assume",
    "experimental.noalias.scope.decl",
    "invariant.end",
    "sideeffect",
    "donothing",
    "prefetch",
    "fake.use",
    "dbg.value",
];

impl Writer<'_> {
    pub fn intrinsic(&mut self, name: &str, arguments: &[Argument], ty: &Type) -> Lowered {
        if IGNORED.contains(&name) {
            return Ok(Vec::new());
        }
        if name.starts_with("mem") {
            return self.block_operation(name, arguments).map(|()| Vec::new());
        }
        let values = arguments
            .iter()
            .map(|argument| self.integer(&argument.operand));
        let values = values.collect::<Lowered<Vec<_>>>()?;
        let signed = name.starts_with('s');
        let same_width = values.iter().all(|value| width(value) == width(&values[0]));
        let parts = match (name, &values[..]) {
            ("trap" | "debugtrap", []) => {
                let abort = self.context.program.find(ABORT).expect("a trap needs it");
                self.statement(format!("ABORT(\"{}\")", label(abort)));
                Vec::new()
            }
            ("expect" | "expect.with.probability" | "launder.invariant.group", [a, ..]) => {
                a.clone()
            }
            ("bset" | "bclr" | "bchg", [address, number, flip]) => {
                let (address, number, flip) = (&address[0], &number[0], &flip[0]);
                self.statement(format!(
                    "UPDATE_BIT(\"{name}\", (ptr){address}, {number} ^ {flip})"
                ));
                Vec::new()
            }
            ("is.constant", _) => number(1, 0),
            ("invariant.start", _) => number(32, 0),
            ("ctpop" | "ctlz" | "cttz", [a, ..]) => self.count_bits(name, a),
            ("bswap" | "bitreverse", [a]) => self.reverse(name == "bitreverse", a),
            ("abs", [a, _]) => {
                let negative = self.is_negative(a);
                self.negate_if(&negative, a)
            }
            _ if !same_width => return Err(unknown(name)),
            ("fshl" | "fshr", [a, b, count]) => self.funnel_shift(name == "fshl", a, b, count),
            ("ptrmask", [a, b]) => self.binary(BinaryOp::And, a, b),
            ("smin" | "smax" | "umin" | "umax", [a, b]) => {
                self.extreme(signed, name.ends_with("min"), a, b)
            }
            ("scmp" | "ucmp", [a, b]) if let Type::Int(bits) = *ty => {
                let (less, greater) = (self.is_less(signed, a, b), self.is_less(signed, b, a));
                let otherwise = self.cast(CastOp::Unsigned, &[greater], bits);
                self.select(&less, &number(bits, -1), &otherwise)
            }
            (_, [a, b]) => match name.get(1..).and_then(|name| name.split_once('.')) {
                Some((op @ ("add" | "sub" | "mul"), "with.overflow")) => {
                    let (result, overflow) = self.overflowing(op, signed, a, b);
                    [result, vec![overflow]].concat()
                }
                Some((op @ ("add" | "sub"), "sat")) => self.saturating(op, signed, a, b),
                _ => return Err(unknown(name)),
            },
            _ => return Err(unknown(name)),
        };
        Ok(self.retype(parts, ty))
    }

    fn is_less(&mut self, signed: bool, a: &[Part], b: &[Part]) -> Part {
        self.compare(
            if signed {
                Predicate::Slt
            } else {
                Predicate::Ult
            },
            a,
            b,
        )
    }

    fn extreme(&mut self, signed: bool, least: bool, a: &[Part], b: &[Part]) -> Vec<Part> {
        let replace = if least {
            self.is_less(signed, b, a)
        } else {
            self.is_less(signed, a, b)
        };
        self.select(&replace, b, a)
    }

    fn overflowing(&mut self, op: &str, signed: bool, a: &[Part], b: &[Part]) -> (Vec<Part>, Part) {
        let bits = width(a);
        if op == "mul" {
            let extension = if signed {
                CastOp::Signed
            } else {
                CastOp::Unsigned
            };
            let (a, b) = (
                self.cast(extension, a, 2 * bits),
                self.cast(extension, b, 2 * bits),
            );
            let exact = self.multiply(&a, &b);
            let result = self.cast(CastOp::Unsigned, &exact, bits);
            let extended = self.cast(extension, &result, 2 * bits);
            return (result, self.compare(Predicate::Ne, &exact, &extended));
        }
        if let ([a], [b], Some(suffix), true) = (a, b, size_suffix(bits), signed) {
            let (result, overflow) = (self.variable(a.scalar), self.variable(Scalar::Int(8)));
            self.statement(format!(
                "WITH_OVERFLOW(\"{op}.{suffix}\", {result}, {overflow}, {a}, {b})"
            ));
            return (vec![result], self.flag(format!("{overflow} != 0")));
        }
        let result = self.binary(
            if op == "add" {
                BinaryOp::Add
            } else {
                BinaryOp::Sub
            },
            a,
            b,
        );
        // Adding lowers a number, and subtracting raises it, only if the other is negative.
        let backward = match op {
            "add" => self.is_less(signed, &result, a),
            _ => self.is_less(signed, a, &result),
        };
        let negative = match b[b.len() - 1].bounds {
            (low, _) if low >= 0 || !signed => Part::constant(Scalar::Int(1), 0),
            _ => self.is_negative(b),
        };
        (result, self.logic(BinaryOp::Xor, &backward, &negative))
    }

    fn saturating(&mut self, op: &str, signed: bool, a: &[Part], b: &[Part]) -> Vec<Part> {
        let bits = width(a);
        let (result, overflow) = self.overflowing(op, signed, a, b);
        let limit = if signed {
            let highest = self.with_number(BinaryOp::LShr, &number(bits, -1), 1);
            let lowest = self.with_number(BinaryOp::Xor, &highest, -1);
            let negative = self.is_negative(a);
            self.select(&negative, &lowest, &highest)
        } else {
            number(bits, if op == "add" { -1 } else { 0 })
        };
        self.select(&overflow, &limit, &result)
    }
}

pub fn unknown(intrinsic: &str) -> Problem {
    Problem::unsupported(format!("the intrinsic `llvm.{intrinsic}`"))
}
