//! From a path to pictures. The result is kept, since many macros may each take one frame of a file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::options::{Colours, Options};
use super::picture::Picture;
use super::{read, shades};

/// All that the pictures depend on. An editor keeps macros loaded while files change.
#[derive(PartialEq)]
struct Source {
    bytes: Vec<u8>,
    tag: Option<String>,
    colours: Colours,
}

type Pictures = Arc<[Picture]>;

static LATEST: Mutex<BTreeMap<PathBuf, (Source, Pictures)>> = Mutex::new(BTreeMap::new());

/// The file's frames in the four grays: at least one, all of one size, which is not empty.
pub fn load(path: &Path, options: &Options) -> Result<Pictures, String> {
    let source = Source {
        bytes: std::fs::read(path).map_err(|error| format!("cannot read it: {error}"))?,
        tag: options.tag.clone(),
        colours: options.colours,
    };
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pictures)) = latest.get(path).filter(|(known, _)| *known == source) {
        return Ok(pictures.clone());
    }
    let images = read::read(&source.bytes, source.tag.as_deref())?;
    let pictures: Pictures = shades::to_pictures(&images, &source.colours).into();
    latest.insert(path.into(), (source, pictures.clone()));
    Ok(pictures)
}
