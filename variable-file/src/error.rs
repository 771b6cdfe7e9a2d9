//! What can be wrong with a file.

use std::path::PathBuf;

use crate::FORMAT_SIZE_LIMIT;

/// An [`Error`] and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    /// The file at fault.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: Error,
}

/// Why a file or a variable cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than any calculator's memory")]
    Huge,
    #[error("this is {0}, not a TI-89 variable file")]
    OtherFormat(&'static str),
    #[error("this is not a TI-89 variable file: it does not start with **TI89** or **TI92P*")]
    Signature,
    #[error("this file is for another calculator, the {0}")]
    OtherCalculator(&'static str),
    #[error("the backup cannot be read: {0}")]
    Backup(String),
    #[error("the file is cut off: it has {length} bytes and needs at least {needed}")]
    CutOff { length: usize, needed: usize },
    #[error("the table of variables is damaged: {0}")]
    Table(&'static str),
    #[error(
        "bad checksum for {variable}: the file says {stored:#06x} but the data sums to \
         {computed:#06x}, so the file is damaged"
    )]
    Checksum {
        variable: String,
        stored: u16,
        computed: u16,
    },
    #[error("the file holds no variable")]
    NoVariable,
    #[error("{variable} is {kind}, not an assembly program")]
    NotAProgram { variable: String, kind: crate::Kind },
    #[error("the program is damaged: it does not end with the ASM tag (F3)")]
    Tag,
    #[error("the program holds no code")]
    NoCode,
    #[error("bad relocation table: it has no end marker")]
    UnendedRelocations,
    #[error("bad relocation at offset {location:#06x}: {reason}")]
    Relocation { location: u16, reason: &'static str },
    #[error(
        "this is a kernel-format program, which needs PreOS or DoorsOS; only nostub programs \
         run here"
    )]
    KernelFormat,
    #[error("the variable takes {0} bytes, and the format's limit is {FORMAT_SIZE_LIMIT}")]
    TooLarge(usize),
    #[error("a data variable's type must be 1 to 4 letters or digits, not {0:?}")]
    DataType(String),
}

impl Error {
    /// Names the file that has this error.
    pub fn in_file(self, path: impl Into<PathBuf>) -> FileError {
        FileError {
            path: path.into(),
            cause: self,
        }
    }
}
