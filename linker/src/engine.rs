//! Whether a project's copy of the engine fits this linker.

use std::path::Path;

use crate::Error;
use crate::files::read_manifest;

/// The engine's package.
pub const ENGINE: &str = "ti89";

/// What the engine and the command expect of each other: the symbols, the channel's messages and
/// the tables that the start-up reads. The engine's manifest has the same number, and both go up
/// when one would no longer work with the other's past.
const INTERFACE: i64 = 1;

/// The interface of the engine in `folder`. The first had no number.
fn interface(folder: &Path) -> Result<i64, Error> {
    let manifest = read_manifest(&folder.join("Cargo.toml"))?;
    let keys = ["package", "metadata", "cargo-ti89", "interface"];
    let number = (keys.iter()).try_fold(manifest.as_item(), |table, key| table.get(key));
    Ok(number.and_then(|it| it.as_integer()).unwrap_or(0))
}

/// Fails unless the engine in `folder` is one that this linker was made for.
pub fn check_engine(folder: &Path) -> Result<(), Error> {
    match interface(folder)? {
        INTERFACE => Ok(()),
        ..INTERFACE => Err(Error::OldEngine(folder.into())),
        _ => Err(Error::NewEngine(folder.into())),
    }
}

/// Without these the program would link, and have no stack checks.
pub(crate) fn check_symbols(folder: &Path, ir: &[u8]) -> Result<(), Error> {
    let ir = String::from_utf8_lossy(ir);
    let has = |symbol: &str| ir.contains(&format!("@{symbol} "));
    match has("__ti89_stack_limit") || !ir.contains("@__ti89_main(") {
        true => Ok(()),
        false => Err(Error::OldEngine(folder.into())),
    }
}
