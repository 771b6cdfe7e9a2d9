//! What every command prints in the same way.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use ti89_harness::debug::printable;

/// Prints results, unless a reader such as `head` has seen enough.
pub fn say(text: impl Display) {
    let _ = write!(io::stdout(), "{text}");
}

/// Prints progress, lined up with cargo's own.
pub fn status(verb: &str, what: impl Display) {
    eprintln!("{verb:>12} {}", printable(&what.to_string()));
}

/// A path as seen from the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here)
        .unwrap_or(path)
        .display()
        .to_string()
}
