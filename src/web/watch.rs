//! Waits for files to change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

/// Looking, unlike a subscription to events, also works on WSL's and the network's drives.
const PERIOD: Duration = Duration::from_millis(200);

/// Returns when one of these files or folders has changed, and its editor has finished with it. A
/// change since `build_start` counts, as that build may have missed it.
pub fn wait_for_change(paths: &[PathBuf], build_start: SystemTime) {
    let mut last = stamps(paths);
    let building = build_start..SystemTime::now();
    let mut changed = last.values().any(|(time, _)| building.contains(time));
    loop {
        std::thread::sleep(PERIOD);
        let now = stamps(paths);
        if changed && now == last {
            return;
        }
        (changed, last) = (now != last, now);
    }
}

/// `inputs`, and the folders that they are in. The mend for a failed build may be in a file that no
/// good build has read. A folder with a manifest is left out: output may be going to a file there.
pub fn with_folders(inputs: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders = BTreeSet::from_iter(inputs.iter().filter_map(|file| file.parent()));
    folders.retain(|folder| !folder.join("Cargo.toml").exists());
    let folders = folders.into_iter().map(PathBuf::from);
    inputs.iter().cloned().chain(folders).collect()
}

/// The time and the length of each file.
fn stamps(paths: &[PathBuf]) -> BTreeMap<PathBuf, (SystemTime, u64)> {
    let is_source = |entry: &DirEntry| {
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        entry.depth() == 0 || !is_hidden && entry.file_name() != "target"
    };
    let stamp = |entry: DirEntry| {
        let file = entry.path().metadata().ok().filter(|it| it.is_file())?;
        Some((entry.into_path(), (file.modified().ok()?, file.len())))
    };
    let walk = |path| WalkDir::new(path).into_iter().filter_entry(is_source);
    (paths.iter().flat_map(walk).flatten().filter_map(stamp)).collect()
}
