//! The per-user cache. An entry is made once, under a lock, and made again if it is damaged.

use std::fmt::Write;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Error, files};

const OVERRIDE_VARIABLE: &str = "TI89_CACHE_DIR";

#[derive(Debug)]
pub struct Cache {
    pub root: PathBuf,
    pub offline: bool,
}

impl Cache {
    pub fn open() -> Result<Self, Error> {
        let chosen = std::env::var_os(OVERRIDE_VARIABLE).filter(|dir| !dir.is_empty());
        let root = (chosen.map(PathBuf::from))
            .or_else(|| Some(dirs::cache_dir()?.join("ti89-rs")))
            .and_then(|root| std::path::absolute(root).ok());
        root.map(|root| Self {
            root,
            offline: false,
        })
        .ok_or_else(|| Error::Setup {
            problem: "there is no home folder to keep a cache in".into(),
            fix: format!("set {OVERRIDE_VARIABLE} to a folder that you can write"),
        })
    }

    /// The entry's folder, if it is just as it was made.
    fn intact(&self, name: &str) -> Option<PathBuf> {
        let dir = self.root.join(name);
        let recorded = fs::read_to_string(self.beside(name, "files")).ok()?;
        (recorded == listing(&dir).ok()?).then_some(dir)
    }

    /// The entry's folder. If it is absent or damaged, `make` first fills an empty one.
    pub fn entry(
        &self,
        name: &str,
        make: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<PathBuf, Error> {
        if let Some(dir) = self.intact(name) {
            return Ok(dir);
        }
        let _lock = files::lock(&self.beside(name, "lock")).map_err(|error| Error::Setup {
            problem: error.to_string(),
            fix: format!("set {OVERRIDE_VARIABLE} to a folder that you can write"),
        })?;
        if let Some(dir) = self.intact(name) {
            return Ok(dir);
        }

        // A tool left running by a killed build may still write to its own folder in here.
        let drafts = self.beside(name, "drafts");
        let _ = remove(&drafts);
        files::create_dir(&drafts)?;
        let draft = files::scratch_dir(&drafts)?;
        make(draft.path())?;

        let dir = self.root.join(name);
        remove(&dir).map_err(Error::file("remove", &dir))?;
        fs::rename(draft.path(), &dir).map_err(Error::file("create", &dir))?;
        let _ = remove(&drafts);
        let listing = listing(&dir).map_err(Error::file("read", &dir))?;
        files::write(&self.beside(name, "files"), listing.as_bytes())?;
        Ok(dir)
    }

    /// Says that `what` is about to be fetched, unless the network is ruled out.
    pub fn begin_fetching(&self, what: &str) -> Result<(), Error> {
        if self.offline {
            return Err(Error::Setup {
                problem: format!("this build needs {what}, and may not use the network"),
                fix: "build once without --offline or --frozen".into(),
            });
        }
        super::announce("Fetching", what);
        Ok(())
    }

    fn beside(&self, name: &str, extension: &str) -> PathBuf {
        self.root.join(format!("{name}.{extension}"))
    }
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// Each file's name, length, mode and time, which show damage without reading 100 MB.
fn listing(dir: &Path) -> io::Result<String> {
    let mut text = String::new();
    for entry in walkdir::WalkDir::new(dir).sort_by_file_name() {
        let entry = entry?;
        let file = entry.metadata()?;
        if !file.is_dir() {
            let name = entry.path().strip_prefix(dir).unwrap_or(entry.path());
            let (length, mode, time) = (file.len(), mode(&file), files::time(&file));
            let _ = writeln!(text, "{name:?} {length} {mode:o} {time:?}");
        }
    }
    Ok(text)
}

#[cfg(unix)]
fn mode(file: &fs::Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(file)
}

#[cfg(not(unix))]
fn mode(file: &fs::Metadata) -> u32 {
    file.permissions().readonly().into()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    struct Counted {
        cache: Cache,
        made: AtomicUsize,
        _root: tempfile::TempDir,
    }

    impl Counted {
        fn new() -> Self {
            let root = tempfile::tempdir().unwrap();
            Self {
                cache: Cache {
                    root: root.path().join("a cäche"),
                    offline: false,
                },
                made: AtomicUsize::new(0),
                _root: root,
            }
        }

        fn file(&self) -> PathBuf {
            let make = |dir: &Path| {
                self.made.fetch_add(1, SeqCst);
                files::write(&dir.join("lib/core"), b"whole")
            };
            let file = self.cache.entry("entry", make).unwrap().join("lib/core");
            assert_eq!(fs::read(&file).unwrap(), b"whole");
            file
        }
    }

    #[test]
    fn builds_at_once_make_an_entry_once() {
        let counted = Counted::new();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| counted.file());
            }
        });
        assert_eq!(counted.made.load(SeqCst), 1);
    }

    #[test]
    fn a_damaged_entry_is_made_again() {
        let counted = Counted::new();
        let damages: [fn(&Path); 4] = [
            |file| fs::write(file, b"cut").unwrap(),
            |file| fs::remove_file(file).unwrap(),
            |file| fs::remove_dir_all(file.ancestors().nth(2).unwrap()).unwrap(),
            |file| fs::write(file.ancestors().nth(3).unwrap().join("entry.files"), [0xFF]).unwrap(),
        ];
        for damage in damages {
            damage(&counted.file());
        }
        counted.file();
        assert_eq!(counted.made.load(SeqCst), 1 + damages.len());
    }

    #[test]
    fn a_failed_entry_is_not_kept() {
        let counted = Counted::new();
        let half_made = counted.cache.entry("entry", |dir| {
            files::write(&dir.join("lib/core"), b"half")?;
            Err(Error::Project("interrupted".into()))
        });
        assert!(half_made.is_err());
        assert_eq!(counted.cache.intact("entry"), None);
        counted.file();
    }
}
