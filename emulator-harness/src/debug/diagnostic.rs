//! Faults and panics, worded and laid out like a compiler's errors.

use std::fmt::{self, Write};

use super::{Backtrace, SourceLine, Symbols, printable, styled};
use crate::{Fault, Machine, Registers, Snapshot};

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// A check failed, and the run stopped.
    Fault,
    /// The program panicked.
    Panic,
    /// A CPU exception was handed to the program's own handler.
    Exception,
    /// A check failed that does this calculator no harm, or that the run allows.
    Warning,
}

/// A fault or a panic, with its place in the source.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// The check's name, `panic` or `stack-overflow`.
    pub name: &'static str,
    /// What happened.
    pub message: String,
    /// Labelled remarks: `why` it hurts on a calculator, `help`, and any `note`.
    notes: Vec<(&'static str, String)>,
    /// When, in cycles since the launch.
    pub cycle: u64,
    /// Where.
    pub(crate) backtrace: Backtrace,
    /// The innermost line whose source is at hand, and its text.
    excerpt: Option<(SourceLine, String)>,
    registers: Option<Registers>,
}

impl Diagnostic {
    /// The [`name`](Self::name) of the panic that a failed stack check is.
    pub const STACK_OVERFLOW: &str = "stack-overflow";

    pub(crate) fn of_fault(
        machine: &Machine,
        symbols: Option<&Symbols>,
        fault: &Fault,
        severity: Severity,
    ) -> Self {
        let backtrace = Backtrace::new(machine, symbols, &fault.snapshot, None);
        let mut notes = vec![
            ("why", fault.check.why().to_string()),
            ("help", fault.check.advice().to_string()),
        ];
        notes.retain(|(_, text)| !text.is_empty());
        if machine.config().os.is_none() && fault.check.may_be_the_stand_ins() {
            let doubt = "if this works on a calculator, the fault may be the stand-in OS's: \
                         try --os pedrom";
            notes.push(("note", doubt.into()));
        }
        if severity == Severity::Exception {
            notes.push(("note", "it was delivered to the program's handler".into()));
        }
        Self {
            severity,
            name: fault.check.name(),
            message: fault.message.clone(),
            notes,
            cycle: fault.cycle,
            excerpt: excerpt(symbols, &backtrace),
            backtrace,
            registers: (severity != Severity::Warning).then_some(fault.snapshot.registers),
        }
    }

    pub(crate) fn of_panic(
        machine: &Machine,
        symbols: Option<&Symbols>,
        snapshot: &Snapshot,
        address: u32,
        message: &str,
        cycle: u64,
    ) -> Self {
        let backtrace = Backtrace::new(machine, symbols, snapshot, Some(address));
        let mut message = message.trim_end();
        let notes = Vec::from_iter(advice(message, &backtrace).map(|text| ("help", text.into())));
        if message.is_empty() {
            message = "the program panicked";
        }
        Self {
            severity: Severity::Panic,
            name: "panic",
            message: message.to_owned(),
            notes,
            cycle,
            excerpt: excerpt(symbols, &backtrace),
            backtrace,
            registers: None,
        }
    }

    pub(crate) fn of_overflow(
        machine: &Machine,
        symbols: Option<&Symbols>,
        snapshot: &Snapshot,
        address: u32,
        cycle: u64,
    ) -> Self {
        let help = "look for recursion without an end, or a large local here or in a caller: \
                    it belongs in the heap (`Buffer::zeroed`) or, in a callback, in the state";
        Self {
            name: Self::STACK_OVERFLOW,
            notes: vec![("help", help.into())],
            ..Self::of_panic(machine, symbols, snapshot, address, "Stack overflow", cycle)
        }
    }

    /// The whole text, ending in a line break, with ANSI colours if `color` is set.
    pub(super) fn render(&self, color: bool) -> String {
        let mut text = String::new();
        self.write(&mut text, color).expect("a string has room");
        text
    }

    fn write(&self, out: &mut impl Write, color: bool) -> fmt::Result {
        let (word, style) = match self.severity {
            Severity::Warning => ("warning", "1;33"),
            _ => ("error", "1;31"),
        };
        let blue = |text: &str| styled(text, "1;34", color);
        let heading = styled(&format!("{word}[{}]", self.name), style, color);
        let message = styled(&printable(&self.message), "1", color);
        writeln!(out, "{heading}: {message}")?;

        let number = (self.excerpt.as_ref()).map_or(String::new(), |(at, _)| at.line.to_string());
        let margin = " ".repeat(number.len().max(1));
        if let Some((at, line)) = &self.excerpt {
            let line = printable(line.trim_end()).replace('\t', "    ");
            let code = line.trim_start();
            let indent = &line[..line.len() - code.len()];
            let marks = styled(&"^".repeat(code.chars().count()), style, color);
            let (arrow, bar) = (blue("-->"), blue("|"));
            writeln!(out, "{margin}{arrow} {}", printable(&at.to_string()))?;
            writeln!(out, "{margin} {bar}")?;
            writeln!(out, "{} {bar} {line}", blue(&number))?;
            writeln!(out, "{margin} {bar} {indent}{marks}")?;
        }

        let innermost = &self.backtrace.frames[0];
        let holder = self.backtrace.frames.iter().find(|frame| !frame.inlined);
        let place = format!(
            "{:#08X} in {}, {} cycles after the launch",
            innermost.address,
            holder.unwrap_or(innermost),
            self.cycle
        );
        for (label, text) in [("at", place)].iter().chain(&self.notes) {
            let label = styled(label, "1", color);
            writeln!(out, "{margin} {} {label}: {text}", blue("="))?;
        }

        writeln!(out, "{}", styled("backtrace:", "1", color))?;
        write!(out, "{}", self.backtrace)?;
        if let Some(registers) = &self.registers {
            writeln!(
                out,
                "{} sr {:04X}",
                styled("registers:", "1", color),
                registers.sr
            )?;
            for (name, values) in [("d0-d7", registers.d), ("a0-a7", registers.a)] {
                let values = values.map(|value| format!("{value:08X}")).join(" ");
                writeln!(out, "   {name} {values}")?;
            }
        }
        Ok(())
    }
}

/// What to do about a panic whose text, if it has any, does not say.
fn advice(message: &str, backtrace: &Backtrace) -> Option<&'static str> {
    let frames = &backtrace.frames;
    let interrupted = frames.iter().position(|frame| frame.interrupted);
    let allocates = (frames[..interrupted.unwrap_or(frames.len())].iter())
        .filter_map(|frame| frame.function.as_deref())
        .any(|name| name.starts_with("alloc::raw_vec::") || name.starts_with("alloc::alloc::"));
    Some(match message {
        _ if allocates && interrupted.is_some() => {
            "the callback cannot allocate: reserve room before the scene starts \
             (`Vec::with_capacity`), and reuse it"
        }
        _ if allocates => "the heap has no free block that large, and no block can exceed 64 KB",
        "" => "a `--debug` build keeps the panic's text",
        _ => return None,
    })
}

/// Prefers the program's own lines to those of `core`, as the mistake is seldom there.
fn excerpt(symbols: Option<&Symbols>, backtrace: &Backtrace) -> Option<(SourceLine, String)> {
    (backtrace.frames.iter())
        .take_while(|frame| !frame.interrupted)
        .filter_map(|frame| frame.source.as_ref())
        .filter(|at| !at.is_standard_library())
        .find_map(|at| Some((at.clone(), symbols?.source_text(at)?)))
}
