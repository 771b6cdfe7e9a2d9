//! The calls that led to a fault or a panic, by function and line.

use std::fmt;

use super::symbols::drop_panic_machinery;
use super::unwind::{Activation, Unwinder};
use super::{SourceLine, Symbols, image_offset, printable};
use crate::{Machine, Snapshot};

/// One function of a [`Backtrace`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BacktraceFrame {
    /// The instruction in the innermost frame, and the return address in the others.
    pub address: u32,
    /// The same address, counted from the image's first byte, if it lies in the program.
    pub offset: Option<u32>,
    /// The Rust function or the ROM call.
    pub function: Option<String>,
    /// The line that it was executing.
    pub source: Option<SourceLine>,
    /// It was inlined into the next frame.
    pub inlined: bool,
    /// It did not call the frame before it, but was interrupted.
    pub interrupted: bool,
    /// It was found by searching the stack, and may be left over from an earlier call.
    pub guessed: bool,
}

/// The calls in progress at some moment, innermost first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Backtrace {
    /// Never empty.
    pub frames: Vec<BacktraceFrame>,
}

impl Backtrace {
    /// The calls in progress in `snapshot`, then those of the code that was interrupted. With
    /// `from_call`, a return address, it starts at that call.
    pub(super) fn new(
        machine: &Machine,
        symbols: Option<&Symbols>,
        snapshot: &Snapshot,
        from_call: Option<u32>,
    ) -> Self {
        let unwinder = Unwinder {
            machine,
            symbols,
            ram: &snapshot.ram,
        };
        let innermost = match from_call {
            Some(address) => unwinder.unwind_from_call(&snapshot.registers, address),
            None => unwinder.unwind(Activation::new(&snapshot.registers)),
        };
        let outer = snapshot.interrupted.iter();
        let stacks = [innermost]
            .into_iter()
            .chain(outer.map(|registers| unwinder.unwind(Activation::new(registers))));

        let mut frames = Vec::new();
        for (depth, stack) in stacks.enumerate() {
            let first = frames.len();
            frames.extend(stack.iter().flat_map(|call| name(machine, symbols, call)));
            frames[first].interrupted = depth > 0;
            if depth == 0 && from_call.is_some() {
                drop_panic_machinery(&mut frames, |frame| frame.function.as_deref());
            }
        }
        Self { frames }
    }
}

/// The frames of one activation: several, if functions were inlined there.
fn name(machine: &Machine, symbols: Option<&Symbols>, call: &Activation) -> Vec<BacktraceFrame> {
    let bare = BacktraceFrame {
        address: call.pc,
        offset: image_offset(machine, call.pc),
        function: machine.os_routine(call.pc).map(str::to_owned),
        source: None,
        inlined: false,
        interrupted: false,
        guessed: call.guessed,
    };
    let places = symbols
        .zip(image_offset(machine, call.site()))
        .map_or(Vec::new(), |(symbols, offset)| symbols.places(offset));
    let Some(outermost) = places.len().checked_sub(1) else {
        return vec![bare];
    };
    (places.into_iter().enumerate())
        .map(|(index, place)| BacktraceFrame {
            function: Some(place.function),
            source: place.source,
            inlined: index < outermost,
            ..bare.clone()
        })
        .collect()
}

impl fmt::Display for BacktraceFrame {
    /// The function and the address.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let function = self.function.as_deref().map(printable);
        match (function, self.offset) {
            (Some(function), _) if self.inlined => write!(f, "{function} (inlined)"),
            (Some(function), Some(offset)) => write!(f, "{function} (image+{offset:#06X})"),
            (Some(function), None) => write!(f, "{function} (ROM call)"),
            (None, Some(offset)) => write!(f, "image+{offset:#06X}"),
            (None, None) => write!(f, "{:#08X} (outside the program)", self.address),
        }
    }
}

impl fmt::Display for Backtrace {
    /// Numbered frames, with a run of recursive calls shown once.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut number = 0;
        for run in self.frames.chunk_by(|a, b| a == b) {
            let frame = &run[0];
            if frame.interrupted {
                writeln!(f, "      -- which interrupted --")?;
            }
            let doubt = if frame.guessed { "? " } else { "" };
            writeln!(f, "{number:4}: {doubt}{frame}")?;
            if let Some(source) = &frame.source {
                writeln!(f, "          at {}", printable(&source.to_string()))?;
            }
            if run.len() > 1 {
                writeln!(f, "      ... and {} more of the same", run.len() - 1)?;
            }
            number += run.len();
        }
        if self.frames.iter().any(|frame| frame.guessed) {
            writeln!(
                f,
                "      (? = found by searching the stack: it may be stale)"
            )?;
        }
        Ok(())
    }
}
