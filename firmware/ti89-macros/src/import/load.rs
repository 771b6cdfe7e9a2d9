//! From a path to pictures. The result is kept, since many macros may each take one frame of a file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ti89_art::{Art, Recipe};

use super::options::Options;

/// All that the art depends on. An editor keeps macros loaded while files change.
type Inputs = (Vec<u8>, Recipe);

static LATEST: Mutex<BTreeMap<PathBuf, (Inputs, Arc<Art>)>> = Mutex::new(BTreeMap::new());

pub fn load(path: &Path, options: &Options) -> Result<Arc<Art>, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("cannot read it: {error}"))?;
    let inputs = (bytes, options.recipe());
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, art)) = latest.get(path).filter(|(known, _)| *known == inputs) {
        return Ok(art.clone());
    }
    let art = Arc::new(Art::read(&inputs.0, &inputs.1)?);
    latest.insert(path.into(), (inputs, art.clone()));
    Ok(art)
}
