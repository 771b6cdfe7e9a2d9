//! Works in words where a long is known to fit one. They are faster, and take shorter constants.

use super::function::{Lowered, Writer};
use super::part::{Bounds, Origin, Part};
use crate::backend::ir::{BinaryOp, Instruction, Op, Scalar, Type};

pub const WORD: Scalar = Scalar::Int(16);
pub const LONG: Scalar = Scalar::Int(32);

/// Whether a word with these bounds is extended with its sign, if a word can hold them at all.
pub fn word_sign((low, high): Bounds) -> Option<bool> {
    let signed = low >= -0x8000 && high <= 0x7FFF;
    (signed || low >= 0 && high <= 0xFFFF).then_some(signed)
}

impl Writer<'_> {
    /// A long that remembers its word. GCC drops whichever of the two goes unused.
    pub fn widen(&mut self, word: &Part, signed: bool) -> Part {
        let long = match signed {
            true if word.bounds.0 >= 0 => self.compute(LONG, format!("EXTEND({word})")),
            true => self.compute(LONG, word.signed()),
            false => self.compute(LONG, &word.text),
        };
        Part {
            origin: Origin::Word(word.text.clone()),
            ..long.within(if signed {
                word.bounds
            } else {
                word.unsigned_bounds()
            })
        }
    }

    /// The result of a long operation, if it and its operands are really words.
    pub fn in_words(
        &mut self,
        instruction: &Instruction,
        bounds: Option<Bounds>,
    ) -> Lowered<Option<Part>> {
        use BinaryOp::*;
        let (Type::Int(32), Some(bounds)) = (&instruction.ty, bounds) else {
            return Ok(None);
        };
        let (Some(signed), Op::Binary(_, a, b) | Op::Select(_, a, b)) =
            (word_sign(bounds), &instruction.op)
        else {
            return Ok(None);
        };
        let (a, b) = (self.scalar(a)?, self.scalar(b)?);
        let is_word =
            |part: &Part| matches!(part.origin, Origin::Word(_)) || part.constant.is_some();
        let is_count = (0..16).contains(&b.unsigned_bounds().1);
        let is_same = match instruction.op {
            Op::Binary(Shl, ..) => is_count,
            Op::Binary(LShr, ..) => is_count && a.fits_u16(),
            Op::Binary(AShr, ..) => is_count && a.fits_i16(),
            Op::Binary(UDiv | URem, ..) => a.fits_u16() && b.fits_u16(),
            Op::Binary(SDiv | SRem, ..) => {
                a.fits_i16() && b.fits_i16() && (a.bounds.0 > -0x8000 || b.bounds.0 >= 0)
            }
            _ => true,
        };
        let is_dear = matches!(
            instruction.op,
            Op::Binary(Mul | UDiv | URem | SDiv | SRem, ..)
        );
        let pays = is_dear || is_word(&a) && is_word(&b);
        if !is_same || !pays {
            return Ok(None);
        }
        let [a, b] = [a, b].map(|part| [self.resize(&part, WORD, false)]);
        let word = match &instruction.op {
            Op::Binary(op, ..) => self.binary(*op, &a, &b),
            Op::Select(condition, ..) => {
                let condition = self.scalar(condition)?;
                self.select(&condition, &a, &b)
            }
            _ => return Ok(None),
        };
        Ok(Some(self.widen(&word[0].clone().within(bounds), signed)))
    }
}
