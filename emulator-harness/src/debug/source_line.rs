//! A place in the source.

use std::fmt;
use std::path::PathBuf;

/// A line of source code.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceLine {
    /// The file, as the compiler named it.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: u32,
}

impl SourceLine {
    pub(super) fn is_standard_library(&self) -> bool {
        let libraries = ["library/core/src", "library/alloc/src"];
        (self.file.ancestors()).any(|folder| libraries.iter().any(|name| folder.ends_with(name)))
    }
}

impl fmt::Display for SourceLine {
    /// Files under the current directory are shown relative to it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let here = std::env::current_dir().unwrap_or_default();
        let file = self.file.strip_prefix(here).unwrap_or(&self.file);
        let file = file.strip_prefix(".").unwrap_or(file);
        write!(f, "{}:{}", file.display(), self.line)
    }
}
