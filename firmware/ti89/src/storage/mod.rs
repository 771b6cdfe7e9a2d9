//! Settings and high scores that outlive a run, in a variable of the calculator.
//!
//! ```no_run
//! use ti89::storage::Variable;
//!
//! const BEST: Variable = Variable::new("snakehi", "SNAK", 1);
//!
//! fn remember(calc: &ti89::Calculator, score: u16) {
//!     let mut best = [0; 2];
//!     // On an error the bytes stay as they were, and so serve as the default.
//!     let _ = BEST.load(calc, &mut best);
//!     if score > u16::from_be_bytes(best) {
//!         let _ = BEST.save(calc, &score.to_be_bytes());
//!     }
//! }
//! ```
//!
//! Both calls work while the display runs, from the drawing code, and neither opens a dialog.
//! A variable that is not this program's, or is damaged, newer, locked or archived, is never
//! changed. The calculator's owner can delete, unlock or unarchive it in VAR-LINK.
//!
//! # The stored format
//!
//! The variable is in the folder `main`. Words are big-endian.
//!
//! | Bytes | Content |
//! |--:|---|
//! | 2 | The number of bytes that follow |
//! | 2 | Checksum: from 0x89, for each byte of the next two rows, rotate left by 3 and add it |
//! | 1 | Version |
//! | any | The program's bytes |
//! | 7 | 0, the four letters of the kind, 0, and 0xF8, the OS's tag for custom data |

mod format;
mod name;
mod os;

use crate::Calculator;
use crate::runtime::with_os;
use format::Format;
use name::{is_name, is_reserved};
use os::Job;

/// Why a variable was not loaded or saved. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, defmt::Format)]
#[non_exhaustive]
pub enum Error {
    /// There is nothing to load yet.
    Missing,
    /// The name belongs to a variable of another kind.
    Foreign,
    /// The checksum is wrong.
    Damaged,
    /// A later version of the program wrote it.
    Newer,
    /// It is locked, or open in an editor. It can still be loaded.
    Locked,
    /// It is in the archive. It can still be loaded.
    Archived,
    /// The heap has no room for it.
    OutOfMemory,
    /// The OS would not make the variable: usually its table has no room.
    Refused,
}

/// Names one of the calculator's variables, and says how to recognise it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub struct Variable {
    /// Zeros, then `main\name`, then the zero that the OS wants a pointer to.
    path: [u8; 15],
    format: Format,
}

impl Variable {
    /// The most that one variable holds.
    pub const MAX_BYTES: usize = 65_500;

    /// Describes the variable `main\name`.
    ///
    /// `kind` is shown in VAR-LINK, and tells this program's variable from any other of that name.
    /// Raise `version` when the bytes change their meaning or their number.
    ///
    /// # Panics
    ///
    /// Unless `name` is a small letter and up to seven more small letters, digits or `_`, and
    /// `kind` is four capitals or digits; or if the OS has the name for itself, like `y1` or `xmin`.
    /// Make it a `const`: then these are errors at compile time, and the checks cost no bytes.
    ///
    /// ```compile_fail
    /// const SAVE: ti89::storage::Variable = ti89::storage::Variable::new("high score", "GAME", 1);
    /// ```
    pub const fn new(name: &str, kind: &str, version: u8) -> Self {
        const FOLDER: &[u8] = b"main\\";
        let name = name.as_bytes();
        assert!(
            is_name(name),
            "a variable's name is a small letter, then up to 7 small letters, digits or `_`"
        );
        assert!(
            !is_reserved(name),
            "the calculator reserves that name for a built-in function or variable"
        );
        let mut path = [0; 15];
        let (text, _terminator) = path.split_at_mut(14);
        let (start, end) = text.split_at_mut(14 - name.len());
        end.copy_from_slice(name);
        let (_zeros, folder) = start.split_at_mut(start.len() - FOLDER.len());
        folder.copy_from_slice(FOLDER);
        Self {
            path,
            format: Format::new(kind, version),
        }
    }

    /// Copies the saved bytes into `bytes`, and gives the version that saved them.
    ///
    /// If fewer were saved, the rest of `bytes` is left alone. So a version that only adds
    /// fields at the end reads older variables with no more code.
    pub fn load(&self, _calc: &Calculator, bytes: &mut [u8]) -> Result<u8, Error> {
        self.access(Job::Load(bytes))
    }

    /// Makes the variable hold `bytes`. If it does already, nothing is written.
    pub fn save(&self, _calc: &Calculator, bytes: &[u8]) -> Result<(), Error> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Error::OutOfMemory);
        }
        self.access(Job::Save(bytes)).map(drop)
    }

    #[inline(never)]
    fn access(&self, job: Job) -> Result<u8, Error> {
        // SAFETY: the callers hold the token, so this is the loop. The callback and the exit chord
        // wait, so no write is left half done.
        with_os(|| unsafe { os::access(self, job) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_ends_at_the_last_byte() {
        let path = |name| Variable::new(name, "GAME", 1).path;
        assert_eq!(&path("eight_88"), b"\0main\\eight_88\0");
        assert_eq!(&path("a"), b"\0\0\0\0\0\0\0\0main\\a\0");
    }
}
