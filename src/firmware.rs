//! The firmware crates' sources, which the command carries so that it needs no checkout.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

/// A path with `/` between its parts, and the contents.
pub type File<'a> = (&'a str, &'a [u8]);

const CRATES: &[File] = include!(concat!(env!("OUT_DIR"), "/firmware.rs"));
const LICENSES: [File; 2] = [
    ("LICENSE-APACHE", include_bytes!("../LICENSE-APACHE")),
    ("LICENSE-MIT", include_bytes!("../LICENSE-MIT")),
];
/// The Rust release that the engine was tested with.
pub const TOOLCHAIN: File = (
    "rust-toolchain.toml",
    include_bytes!("../rust-toolchain.toml"),
);
/// The versions of the crates that it was tested with, among others.
pub const LOCK_FILE: &str = include_str!("../Cargo.lock");

/// The crates that a game depends on.
pub fn engine() -> impl Iterator<Item = File<'static>> {
    let crates = CRATES
        .iter()
        .filter(|(path, _)| !path.starts_with("graydemo/"));
    crates.copied().chain(LICENSES)
}

/// Unpacks the demo into the cache if it is not there, and gives its manifest.
pub fn demo() -> Result<PathBuf> {
    const WORKSPACE: &[u8] = b"[workspace]\nresolver = '3'\nmembers = ['graydemo']\n";
    let mut sources = DefaultHasher::new();
    CRATES.hash(&mut sources);
    let folder = ti89_linker::cache_dir()?.join(format!("demo-{:016x}", sources.finish()));
    let is_sound = || {
        CRATES
            .iter()
            .all(|(path, bytes)| fs::read(folder.join(path)).is_ok_and(|found| found == *bytes))
    };
    if !is_sound() {
        // Usually there is none to remove.
        let _ = fs::remove_dir_all(&folder);
        let files = CRATES
            .iter()
            .copied()
            .chain([TOOLCHAIN, ("Cargo.lock", LOCK_FILE.as_bytes())])
            .chain([("Cargo.toml", WORKSPACE)]);
        // Another run may have got there first.
        create_folder(&folder, |draft| write(draft, files))
            .or_else(|error| if is_sound() { Ok(()) } else { Err(error) })?;
        // For `--locked`. If it fails, the build does the same or says why not.
        let _ = ti89_linker::update_lock_file(&folder.join("Cargo.toml"));
    }
    Ok(folder.join("graydemo/Cargo.toml"))
}

/// Makes a folder that appears whole or not at all.
pub fn create_folder(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let create = || {
        let path = std::path::absolute(path)?;
        let parent = path.parent().unwrap_or(&path);
        fs::create_dir_all(parent)?;
        // A temporary folder is private, so the draft is an ordinary one inside it.
        // The error's own text ends with the temporary name.
        let scratch = tempfile::tempdir_in(parent).map_err(|error| error.kind())?;
        let draft = scratch.path().join("draft");
        fill(&draft)?;
        fs::rename(draft, &path)
    };
    create().with_context(|| format!("cannot create {}", path.display()))
}

pub fn write<'a>(folder: &Path, files: impl IntoIterator<Item = File<'a>>) -> io::Result<()> {
    for (name, contents) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, contents)?;
    }
    Ok(())
}
