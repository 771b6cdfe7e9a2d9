//! Copies and fills blocks of memory: a few moves, or a call.

use super::function::{Lowered, Writer};
use super::intrinsics::unknown;
use super::memory::Location;
use super::part::{Part, size_suffix};
use crate::backend::assembly::Goal;
use crate::backend::ir::{Argument, Scalar};

impl Writer<'_> {
    /// `memcpy`, `memmove` or `memset`.
    pub fn block_operation(&mut self, name: &str, arguments: &[Argument]) -> Lowered<()> {
        let [target, source, length, volatile] = arguments else {
            return Err(unknown(name));
        };
        let volatile = self.scalar(&volatile.operand)?.constant != Some(0);
        let length = self.integer(&length.operand)?.swap_remove(0);
        let mut location = |argument: &Argument| -> Lowered<_> {
            let align = argument.attributes.align.unwrap_or(1);
            Ok(Location::new(
                self.scalar(&argument.operand)?,
                align,
                volatile,
            ))
        };
        let (target, source) = (location(target)?, location(source)?);
        match name.trim_end_matches(".inline") {
            "memcpy" => self.copy(target, source, &length, false),
            "memmove" => self.copy(target, source, &length, true),
            "memset" => self.fill(&target, &source.pointer, &length),
            _ => return Err(unknown(name)),
        }
        Ok(())
    }

    /// The most moves that are better than a call.
    fn inline_moves(&self) -> u32 {
        if self.goal == Goal::Speed { 16 } else { 5 }
    }

    pub fn copy(
        &mut self,
        mut target: Location,
        mut source: Location,
        length: &Part,
        may_overlap: bool,
    ) {
        let even = target.pointer.parity == Some(0) && source.pointer.parity == Some(0);
        if !even {
            (target.pointer.parity, source.pointer.parity) = (None, None);
        }
        let (to, from) = (&target.pointer, &source.pointer);
        let small = length
            .constant
            .filter(|size| *size <= self.inline_moves() * if even { 4 } else { 1 });
        match small.map(|size| (target.accesses(0, size), source.accesses(0, size))) {
            Some((stores, loads)) if loads.len() <= 2 && may_overlap => {
                let load =
                    |(object, size): (String, u32)| self.compute(Scalar::Int(8 * size), object);
                let values: Vec<_> = loads.into_iter().map(load).collect();
                for ((object, _), value) in stores.iter().zip(values) {
                    self.statement(format!("{object} = {value}"));
                }
            }
            _ if may_overlap => self.statement(format!("BLOCK(\"move\", {to}, {from}, {length})")),
            Some((stores, loads)) if loads.len() <= 2 => {
                for ((store, _), (load, _)) in stores.iter().zip(loads) {
                    self.statement(format!("{store} = {load}"));
                }
            }
            Some((_, loads)) => {
                let suffixes = loads.iter().filter_map(|(_, size)| size_suffix(8 * size));
                let moves: String = suffixes
                    .map(|size| format!("move.{size} (%1)+,(%0)+\\n\\t"))
                    .collect();
                self.statement(format!("MOVES(\"{moves}\", {to}, {from})"));
            }
            None if even && let Some((entry, rest)) = run_of_longs(length) => {
                let rest = if rest { "move.w (%1)+,(%0)+" } else { "" };
                self.statement(format!("COPY_LONGS({entry}, \"{rest}\", {to}, {from})"));
            }
            None => self.statement(format!("BLOCK(\"copy\", {to}, {from}, {length})")),
        }
    }

    fn fill(&mut self, target: &Location, byte: &Part, length: &Part) {
        let small = length
            .constant
            .filter(|size| *size <= 4 * self.inline_moves());
        match small.map(|size| target.accesses(0, size)) {
            Some(stores)
                if stores.len() as u32 <= self.inline_moves() && byte.constant.is_some() =>
            {
                for (object, _) in stores {
                    self.statement(format!("{object} = {byte} * 0x01010101u"));
                }
            }
            _ if target.pointer.parity == Some(0)
                && let (Some((entry, rest)), Some(_)) = (run_of_longs(length), byte.constant) =>
            {
                let (rest, to) = (if rest { "move.w %1,(%0)+" } else { "" }, &target.pointer);
                self.statement(format!(
                    "FILL_LONGS({entry}, \"{rest}\", {to}, {byte} * 0x01010101u)"
                ));
            }
            _ => self.statement(format!("FILL({}, {byte}, {length})", target.pointer)),
        }
    }
}

/// Where to enter a routine of 16 long moves, and whether a word is then left.
fn run_of_longs(length: &Part) -> Option<(u32, bool)> {
    let size = length.constant.filter(|size| size % 2 == 0)?;
    Some((2 * 16u32.checked_sub(size / 4)?, size % 4 != 0))
}
