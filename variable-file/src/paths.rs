//! Opening a file by its path.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::container::MAX_FILE_BYTES;
use crate::{FileError, VariableFile};

impl VariableFile {
    /// Reads a file, whatever its extension. A `.tig` backup gives all its variables.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let read = || {
            let mut bytes = Vec::new();
            let file = File::open(&path)?;
            file.take(MAX_FILE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)?;
            Self::from_file_or_backup(&bytes)
        };
        read().map_err(|error| error.in_file(path.as_ref()))
    }
}
