//! Loads, stores, addresses and atomics. No word is touched unless it is even.

use super::function::{Lowered, Writer};
use super::narrow::{LONG, WORD, word_sign};
use super::part::{Origin, Part, c_type, size_suffix};
use crate::backend::error::Problem;
use crate::backend::ir::{Access, AtomicOp, BinaryOp, Op, Operand, Predicate, Scalar, Type};

const BARRIER: &str = "BARRIER()";

/// A pointer, and what an access through it may assume.
pub struct Location {
    pub pointer: Part,
    pub volatile: bool,
}

impl Location {
    pub fn new(mut pointer: Part, align: u32, volatile: bool) -> Self {
        if align >= 2 {
            pointer.parity = Some(0);
        }
        Self { pointer, volatile }
    }

    /// The accesses that cover `size` bytes at `offset`, as C objects with their sizes.
    pub fn accesses(&self, mut offset: u32, size: u32) -> Vec<(String, u32)> {
        let (end, mut accesses) = (offset + size, Vec::new());
        let qualifier = if self.volatile { "volatile " } else { "" };
        while offset < end {
            let even = self.pointer.parity == Some(offset & 1);
            let size = if even {
                1 << (end - offset).ilog2().min(2)
            } else {
                1
            };
            accesses.push((
                format!("*({qualifier}u{} *)({} + {offset})", 8 * size, self.pointer),
                size,
            ));
            offset += size;
        }
        accesses
    }
}

/// The offset and size in memory of each part of a value.
fn layout(ty: &Type, offset: u32) -> Vec<(u32, u32)> {
    if let Type::Aggregate(_) = ty {
        return ty
            .members()
            .flat_map(|(member, at)| layout(member, offset + at))
            .collect();
    }
    let ends = (1..=ty.stored_size()).rev().step_by(4);
    ends.map(|end| (offset + end.saturating_sub(4), end.min(4)))
        .collect()
}

impl Writer<'_> {
    pub fn memory_operation(&mut self, op: &Op, ty: &Type) -> Lowered {
        Ok(match op {
            Op::Offset(base, constant, indices) => vec![self.offset(base, *constant, indices)?],
            Op::Load(address, access) => {
                let location = self.location(address, access)?;
                let pieces = ty.scalars().into_iter().zip(layout(ty, 0));
                let parts = pieces
                    .map(|(scalar, (at, size))| self.load(&location, at, size, scalar))
                    .collect();
                if access.ordered {
                    self.statement(BARRIER);
                }
                parts
            }
            Op::Store(value, address, access) => {
                let (parts, location) = (self.operand(value)?, self.location(address, access)?);
                if access.ordered {
                    self.statement(BARRIER);
                }
                for (part, (at, size)) in parts.iter().zip(layout(&value.ty, 0)).rev() {
                    self.store(&location, at, size, part);
                }
                if access.ordered {
                    self.statement(BARRIER);
                }
                Vec::new()
            }
            Op::AtomicUpdate(op, address, value) => {
                let value = self.integer(value)?;
                let old = self.atomically(address, &value, |writer, old| match *op {
                    AtomicOp::Exchange => value.clone(),
                    AtomicOp::Binary(op) => writer.binary(op, old, &value),
                    AtomicOp::Nand => {
                        let both = writer.binary(BinaryOp::And, old, &value);
                        writer.with_number(BinaryOp::Xor, &both, -1)
                    }
                    AtomicOp::Keep(predicate) => {
                        let keep = writer.compare(predicate, old, &value);
                        writer.select(&keep, old, &value)
                    }
                })?;
                self.retype(old, ty)
            }
            Op::CompareExchange(address, expected, new) => {
                let (expected, new) = (self.integer(expected)?, self.integer(new)?);
                let mut old = self.atomically(address, &new, |writer, old| {
                    let equal = writer.compare(Predicate::Eq, old, &expected);
                    writer.select(&equal, &new, old)
                })?;
                old.push(self.compare(Predicate::Eq, &old, &expected));
                self.retype(old, ty)
            }
            Op::Fence => {
                self.statement(BARRIER);
                Vec::new()
            }
            _ => return Err(Problem::malformed("an instruction out of place")),
        })
    }

    fn location(&mut self, address: &Operand, access: &Access) -> Lowered<Location> {
        Ok(Location::new(
            self.scalar(address)?,
            access.align,
            access.volatile,
        ))
    }

    fn offset(
        &mut self,
        base: &Operand,
        constant: i32,
        indices: &[(Operand, u32)],
    ) -> Lowered<Part> {
        let mut pointer = self.scalar(base)?;
        let mut parity = pointer.parity.map(|parity| parity ^ (constant as u32 & 1));
        for (index, scale) in indices {
            let index = self.integer(index)?;
            let index = self.resize(&index[0], LONG, true);
            pointer = self.indexed(pointer, &index, *scale as i32);
            parity = parity.filter(|_| scale % 2 == 0);
        }
        if constant != 0 {
            pointer = self.compute(Scalar::Pointer, format!("{pointer} + (s32){constant}"));
        }
        Ok(Part { parity, ..pointer })
    }

    /// An offset that fits a word is worked out in words, and costs nothing to extend.
    fn indexed(&mut self, mut base: Part, index: &Part, scale: i32) -> Part {
        let ends = [index.bounds.0, index.bounds.1].map(|end| end * i64::from(scale));
        let bounds = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        if word_sign(bounds) != Some(true) || index.constant.is_some() {
            let bytes = self.multiply_part(index, &Part::long(scale as u32));
            return self.compute(Scalar::Pointer, format!("{base} + (s32){bytes}"));
        }
        let index = self.resize(index, WORD, false);
        let mut bytes = self
            .multiply_part(&index, &Part::constant(WORD, scale as u32))
            .within(bounds);
        if let Origin::Indexed(parts) = std::mem::replace(&mut base.origin, Origin::Other) {
            let (start, before) = *parts;
            let total = (before.bounds.0 + bounds.0, before.bounds.1 + bounds.1);
            if word_sign(total) == Some(true) {
                (base, bytes) = (
                    start,
                    self.compute(WORD, format!("{before} + {bytes}"))
                        .within(total),
                );
            }
        }
        let pointer = self.compute(Scalar::Pointer, format!("{base} + (s32)EXTEND({bytes})"));
        Part {
            origin: Origin::Indexed(Box::new((base, bytes))),
            ..pointer
        }
    }

    fn load(&mut self, location: &Location, offset: u32, size: u32, scalar: Scalar) -> Part {
        let mut value: Option<Part> = None;
        for (object, piece) in location.accesses(offset, size) {
            let text = match value {
                Some(before) => format!("(u32){before} << {} | {object}", 8 * piece),
                None if piece == size && scalar == Scalar::Pointer => {
                    object.replacen("u32 *", "ptr *", 1)
                }
                None => object,
            };
            let holder = if piece == size && scalar.bits() == 8 * size {
                scalar
            } else {
                Scalar::Int(8 * size)
            };
            value = Some(self.compute(holder, text));
        }
        self.resize(&value.expect("a part has a byte"), scalar, false)
    }

    pub fn store(&mut self, location: &Location, offset: u32, size: u32, part: &Part) {
        let mut after = size;
        for (object, piece) in location.accesses(offset, size) {
            after -= piece;
            self.statement(format!("{object} = {} >> {}", part.unsigned(), 8 * after));
        }
    }

    /// Replaces a value with interrupts masked, and returns the old one.
    fn atomically(
        &mut self,
        address: &Operand,
        like: &[Part],
        update: impl FnOnce(&mut Self, &[Part]) -> Vec<Part>,
    ) -> Lowered {
        let scalar = like[0].scalar;
        if like.len() > 1 || size_suffix(scalar.bits()).is_none() {
            return Err(Problem::unsupported(
                "an atomic of other than 8, 16 or 32 bits",
            ));
        }
        let object = format!("*(volatile {} *){}", c_type(scalar), self.scalar(address)?);
        let status = self.compute(Scalar::Int(16), "SET_INTERRUPT_MASK(0x700)");
        let old = vec![self.compute(scalar, &object)];
        let new = update(self, &old);
        self.statement(format!(
            "{object} = {}; SET_INTERRUPT_MASK({status})",
            new[0]
        ));
        Ok(old)
    }
}
