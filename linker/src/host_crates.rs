//! Shares between projects the crates that cargo compiles for the PC: the libraries behind macros
//! and build scripts, which are most of a new project's first build.
//!
//! They are copied into a new target folder, where cargo judges each as if that folder had been
//! moved. One folder for all projects would not do: cargo tells path packages apart only by their
//! names, their places in the workspace and their times.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::project;
use crate::toolchain::{TARGET, Tools, output};
use crate::{Error, files};

/// The host's part of a target folder that no build has used yet.
pub(crate) struct HostCrates<'a> {
    folder: PathBuf,
    manifest: &'a Path,
    tools: &'a Tools,
}

impl<'a> HostCrates<'a> {
    /// Fills `folder` with what the cache has for it, unless a build has used it before.
    pub fn restore(folder: PathBuf, manifest: &'a Path, tools: &'a Tools) -> Option<Self> {
        if folder.exists() {
            return None;
        }
        let crates = Self {
            folder,
            manifest,
            tools,
        };
        crates.copy_from_cache();
        Some(crates)
    }

    fn copy_from_cache(&self) -> Option<()> {
        let entry = self.tools.cache().intact(&self.dependencies()?.entry)?;
        let draft = files::scratch_dir(self.folder.parent()?).ok()?;
        copy(&entry, draft.path(), |_| true).ok()?;
        // The scratch folder is private, so only its contents move.
        fs::rename(draft.path().join(RELEASE), &self.folder).ok()
    }

    /// Keeps what a build has compiled there. A failure costs the next project only time.
    pub fn save(&self) -> Option<()> {
        let Dependencies { entry, names } = self.dependencies()?;
        let cache = self.tools.cache();
        let hashes = unit_hashes(&self.folder, &names);
        // A project's own profile can make other units from the same crates.
        if let Some(kept) = cache.intact(&entry)
            && !hashes.is_subset(&unit_hashes(&kept.join(RELEASE), &names))
        {
            cache.forget(&entry);
        }
        let is_shared = |file: &Path| {
            let file = file.to_string_lossy();
            hashes.iter().any(|hash| file.contains(hash))
        };
        let fill = |dir: &Path| {
            copy(&self.folder, &dir.join(RELEASE), is_shared).map_err(Error::file("write in", dir))
        };
        cache.entry(&entry, fill).ok().map(drop)
    }

    /// `None` if there are none, or if some are still to be downloaded.
    fn dependencies(&self) -> Option<Dependencies> {
        let mut cargo = project::cargo(Some(self.manifest));
        cargo.args(["tree", "--offline", "--edges=normal,build"]);
        cargo.args(["--prefix=none", "--format={p} {f}", "--target", TARGET]);
        let tree = output(&mut cargo).ok()?;
        let lines = tree.lines().map(|line| line.trim_end_matches(" (*)"));
        let (local, fetched): (BTreeSet<_>, BTreeSet<_>) =
            lines.partition(|line| line.contains(" (/"));
        let names = |lines: &BTreeSet<&str>| {
            BTreeSet::from_iter(lines.iter().filter_map(|line| {
                let (name, _version) = line.split_once(' ')?;
                Some(name.to_owned())
            }))
        };
        let names = &names(&fetched) - &names(&local);
        let entry = self.tools.entry_name("host-crates", fetched);
        (!names.is_empty()).then_some(Dependencies { entry, names })
    }
}

/// The folder of the profile, in a target folder and in a cache entry.
pub(crate) const RELEASE: &str = "release";

/// The packages of a build that are not on a local path, and so never change.
struct Dependencies {
    /// The cache entry for just these versions and features.
    entry: String,
    names: BTreeSet<String>,
}

/// Cargo names a unit's fingerprint PACKAGE-HASH, and its other files have the same hash.
fn unit_hashes(folder: &Path, packages: &BTreeSet<String>) -> BTreeSet<String> {
    let units = fs::read_dir(folder.join(".fingerprint"))
        .into_iter()
        .flatten();
    BTreeSet::from_iter(units.filter_map(|unit| {
        let unit = unit.ok()?.file_name().into_string().ok()?;
        let (package, hash) = unit.rsplit_once('-')?;
        packages.contains(package).then(|| hash.to_owned())
    }))
}

/// Keeps each file's time, by which cargo sees that it is newer than what it was made from.
fn copy(from: &Path, to: &Path, wanted: impl Fn(&Path) -> bool) -> io::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let name = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        if !wanted(name) {
            continue;
        }
        let copy = to.join(name);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::create_dir_all(copy.parent().unwrap_or(to))?;
            fs::copy(entry.path(), &copy)?;
            File::open(copy)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}
