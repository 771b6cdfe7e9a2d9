//! From addresses and bytes to what a programmer reads: function names, source lines, backtraces,
//! logs and profiles.

mod backtrace;
mod diagnostic;
pub(crate) mod logs;
pub(crate) mod message;
pub(crate) mod profile;
mod profile_table;
mod source_line;
mod symbols;
mod unwind;

use backtrace::Backtrace;
pub use diagnostic::{Diagnostic, Severity};
pub use logs::LogRecord;
pub use source_line::SourceLine;
pub use symbols::{Place, Symbols, SymbolsError};

use crate::Machine;

/// The offset of `address` in the running program's image, if it lies there.
pub(crate) fn image_offset(machine: &Machine, address: u32) -> Option<u32> {
    let offset = (address & 0xFF_FFFF).checked_sub(machine.load_address())?;
    (offset < machine.image_len()).then_some(offset)
}

/// Spells out the characters with which a program's text could command a terminal.
///
/// ```
/// assert_eq!(ti89_harness::debug::printable("a\x1b[2J"), r"a\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if reorders || character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `text` in an ANSI style, such as `1;31` for bold red, if `color` is set.
pub(crate) fn styled(text: &str, style: &str, color: bool) -> String {
    if color {
        format!("\x1b[{style}m{text}\x1b[0m")
    } else {
        text.to_owned()
    }
}
