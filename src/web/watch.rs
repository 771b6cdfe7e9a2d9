//! Waits for files to change.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Looking, unlike a subscription to events, also works on WSL's and the network's drives.
const PERIOD: Duration = Duration::from_millis(200);

/// The time and the length of some files. A missing file has neither.
#[derive(PartialEq)]
pub struct Stamps(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl Stamps {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let stamp = |path: &Path| {
            let file = path.metadata().ok()?;
            Some((file.modified().ok()?, file.len()))
        };
        Self(Vec::from_iter(paths.into_iter().map(|path| {
            let stamp = stamp(&path);
            (path, stamp)
        })))
    }

    /// Goes on to watch `paths`. Those that were already watched keep their stamps, so that a
    /// change during a build is not missed.
    pub fn continued(self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut known = std::collections::HashMap::<_, _>::from_iter(self.0);
        let mut stamps = Self::of(paths);
        for (path, stamp) in &mut stamps.0 {
            *stamp = known.remove(path).unwrap_or(*stamp);
        }
        stamps
    }

    /// Returns when a file has changed, and its editor has finished with it.
    pub fn wait_for_change(&mut self) {
        let mut changed = false;
        loop {
            std::thread::sleep(PERIOD);
            let now = Self::of(self.0.iter().map(|(path, _)| path.clone()));
            if now == *self && changed {
                return;
            }
            changed = now != *self;
            *self = now;
        }
    }
}

/// `inputs`, and every file and folder near them. The mend for a failed build may be in a file that
/// no good build has read. A folder with a manifest is left out: logs and `target` change there.
pub fn with_neighbours(inputs: &[PathBuf]) -> Vec<PathBuf> {
    let folders = inputs.iter().filter_map(|file| file.parent());
    let folders = std::collections::BTreeSet::from_iter(folders);
    let folders = (folders.into_iter()).filter(|folder| !folder.join("Cargo.toml").exists());
    let neighbours = folders.flat_map(walkdir::WalkDir::new).flatten();
    let neighbours = neighbours.map(walkdir::DirEntry::into_path);
    inputs.iter().cloned().chain(neighbours).collect()
}
