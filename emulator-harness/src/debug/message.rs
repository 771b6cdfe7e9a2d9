//! What a program said or did, and how that reads on a terminal.

use super::{Diagnostic, LogRecord, printable, styled};
use crate::Picture;

/// Something that a program said or did.
#[derive(Clone, Debug)]
pub enum Message {
    /// A line of channel text, without its line break.
    Text(String),
    /// A defmt record.
    Log(LogRecord),
    /// The cycles between a start mark and a stop mark.
    Measurement {
        /// The start mark's name.
        name: String,
        /// Without the marks and without interrupts.
        cycles: u64,
        /// Spent in interrupts meanwhile.
        interrupt_cycles: u64,
    },
    /// One record of a test's results.
    Result(Vec<u8>),
    /// A picture that the program asked for.
    Picture {
        /// The name that it gave.
        name: String,
        /// The screen at that moment.
        picture: Picture,
    },
    /// A fault, a panic or a warning.
    Diagnostic(Box<Diagnostic>),
    /// A remark from the harness.
    Note(String),
}

impl Message {
    /// Whether this is the program's output, which belongs on standard output.
    pub fn is_output(&self) -> bool {
        !matches!(self, Self::Diagnostic(_) | Self::Note(_))
    }

    /// Marks it as that of the second of two calculators.
    #[must_use]
    pub fn of_partner(mut self) -> Self {
        let text = match &mut self {
            Self::Text(text) | Self::Note(text) => text,
            Self::Log(record) => &mut record.message,
            Self::Measurement { name, .. } | Self::Picture { name, .. } => name,
            Self::Diagnostic(diagnostic) => &mut diagnostic.message,
            Self::Result(_) => return self,
        };
        text.insert_str(0, "[partner] ");
        self
    }

    /// Text that is safe to show on a terminal and ends in a line break, with ANSI colours if
    /// `color` is set.
    pub fn render(&self, color: bool) -> String {
        let line = match self {
            Self::Diagnostic(diagnostic) => return diagnostic.render(color),
            Self::Log(record) => return render_log(record, color),
            Self::Note(note) => format!("note: {note}"),
            Self::Text(text) => text.clone(),
            Self::Result(bytes) => format!("result: {}", bytes.escape_ascii()),
            Self::Picture { name, .. } => format!("picture: {name}"),
            Self::Measurement {
                name,
                cycles,
                interrupt_cycles: 0,
            } => format!("{name}: {cycles} cycles"),
            Self::Measurement {
                name,
                cycles,
                interrupt_cycles,
            } => format!("{name}: {cycles} cycles, and {interrupt_cycles} in interrupts"),
        };
        printable(&line) + "\n"
    }
}

fn render_log(record: &LogRecord, color: bool) -> String {
    let mut line = printable(&record.message);
    // `println!` is plain output, as on other targets.
    if let Some(level) = record.level {
        let style = match level {
            "error" => "31",
            "warn" => "33",
            "info" => "32",
            _ => "2",
        };
        let level = styled(&format!("{:5}", level.to_uppercase()), style, color);
        line = format!("{level} {line}");
        if let Some(timestamp) = &record.timestamp {
            line = format!("{} {line}", printable(timestamp));
        }
        if let Some(source) = &record.source {
            line += &styled(&printable(&format!("  ({source})")), "2", color);
        }
    }
    line + "\n"
}
