//! File operations that are safe against interruption and against other builds.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;
use std::time::UNIX_EPOCH;

use tempfile::TempDir;
use toml_edit::DocumentMut;

use crate::Error;

pub fn create_dir(dir: &Path) -> Result<(), Error> {
    fs::create_dir_all(dir).map_err(Error::file("create", dir))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(Error::file("read", path))
}

/// Reads a manifest or a lock file, keeping its comments and layout.
pub fn read_manifest(path: &Path) -> Result<DocumentMut, Error> {
    let text = String::from_utf8_lossy(&read(path)?).into_owned();
    (text.parse()).map_err(|error| Error::Project(format!("{}: {error}", path.display())))
}

/// Replaces `path` all at once, so that no reader ever sees half of it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let dir = path.parent().unwrap_or(Path::new("."));
    create_dir(dir)?;
    let write = || {
        // tempfile's own ways to open and write would put the temporary name in each error.
        let file = tempfile::Builder::new().make_in(dir, |path| File::create_new(path))?;
        file.as_file().write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(Error::file("write", path))
}

/// Waits until no other build holds `path`. The lock ends with the file or the process.
pub fn lock(path: &Path) -> Result<File, Error> {
    create_dir(path.parent().unwrap_or(Path::new(".")))?;
    let file = File::create(path).map_err(Error::file("write", path))?;
    file.lock().map_err(Error::file("lock", path))?;
    Ok(file)
}

/// A new folder in `parent`, which goes when it is dropped.
pub fn scratch_dir(parent: &Path) -> Result<TempDir, Error> {
    // The error's own text ends with the temporary name.
    tempfile::tempdir_in(parent)
        .map_err(|cause| Error::file("write in", parent)(cause.kind().into()))
}

/// When a file was last changed, in seconds and nanoseconds.
pub fn time(file: &fs::Metadata) -> (u64, u32) {
    let since = file
        .modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    since.map_or((0, 0), |since| (since.as_secs(), since.subsec_nanos()))
}

/// For names and stamps that must change with what a file was made from.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
