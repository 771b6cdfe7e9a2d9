//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct OutputError {
    path: PathBuf,
    cause: io::Error,
}

impl OutputError {
    pub(crate) fn new(path: &Path, cause: io::Error) -> Self {
        let path = path.to_owned();
        Self { path, cause }
    }
}

/// A file being written beside its final name. Creating it shows early that the folder can be
/// written to; dropping it without [`commit`](Self::commit) leaves any older file as it was.
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The temporary name, and the name that it will replace. A device or a pipe has neither.
    rename: Option<(tempfile::TempPath, PathBuf)>,
}

impl OutputFile {
    /// Starts the file, making its folder if need be.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, OutputError> {
        let path = path.as_ref();
        Self::open(path).map_err(|cause| OutputError::new(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("that names a folder"));
        }
        let (file, rename) = if path.exists() && !path.is_file() {
            (File::options().write(true).open(path)?, None)
        } else {
            // Going through a link keeps the link.
            let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let (file, temporary) = temporary_beside(&target)?.into_parts();
            (file, Some((temporary, target)))
        };
        Ok(Self {
            path: path.to_owned(),
            writer: BufWriter::new(file),
            rename,
        })
    }

    /// The name that the file will have.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the rest of the file with `write`, and gives it its name.
    pub fn commit(
        mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), OutputError> {
        write(&mut self.writer)
            .and_then(|()| self.writer.flush())
            .and_then(|()| match self.rename {
                Some((temporary, target)) => Ok(temporary.persist(target)?),
                None => Ok(()),
            })
            .map_err(|cause| OutputError::new(&self.path, cause))
    }
}

fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    std::fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where tempfile's own would be private.
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("écran 1.png");
        std::fs::write(&path, "old").unwrap();
        let error = OutputFile::create(&path).unwrap().commit(|out| {
            out.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(error.unwrap_err().to_string().contains("écran 1.png"));
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn folders_are_made_but_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/shot.png");
        let file = OutputFile::create(&path).unwrap();
        file.commit(|out| out.write_all(b"new")).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
        assert!(OutputFile::create(folder.path().join("new")).is_err());
        assert!(OutputFile::create(path.join("under-a-file.png")).is_err());
    }
}
