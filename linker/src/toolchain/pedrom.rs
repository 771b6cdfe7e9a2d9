//! PedroM, a free OS for these calculators, which comes with Debian's package of TiEmu.

use std::fs;
use std::path::{Path, PathBuf};

use super::Cache;
use super::debian::{self, Dependencies};
use crate::{Error, files};

const PACKAGE: &str = "tiemu";

/// The folder of PedroM's images in the cache, fetched if need be. `in_package` is where the
/// package has them, from its root.
pub fn fetch_pedrom(in_package: &Path) -> Result<PathBuf, Error> {
    const IMAGES: &str = "images";
    let cache = Cache::open()?;
    let entry = cache.entry("pedrom", |dir| {
        cache.begin_fetching(PACKAGE)?;
        let root = files::scratch_dir(dir)?;
        debian::unpack(PACKAGE, Dependencies::Without, root.path()).map_err(|error| {
            Error::Setup {
                problem: format!("PedroM is not installed, and fetching it failed\n{error}"),
                fix: format!(
                    "on Debian or Ubuntu, run `sudo apt-get install {PACKAGE}`; \
                 elsewhere, give --os the path of PedroM's .tib file"
                ),
            }
        })?;
        let images = root.path().join(in_package);
        fs::rename(&images, dir.join(IMAGES)).map_err(Error::file("read", &images))
    })?;
    Ok(entry.join(IMAGES))
}
