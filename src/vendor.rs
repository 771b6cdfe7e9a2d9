//! A project's copy of the engine, and the record by which an upgrade tells edits from age.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::{fs, io};

use anyhow::{Context, Result};
use ti89_linker::{read_manifest, write_file};
use toml_edit::{DocumentMut, Table};

use crate::firmware;

/// In the copy's folder.
pub const RECORD: &str = "checksums.txt";
/// The record that the first release did not write.
const FIRST_RECORD: &str = include_str!("../template/first-checksums.txt");

/// The checksum of each file as it was copied, by its path.
pub type Record = BTreeMap<String, u32>;

/// Line ends do not count, since git may change them.
pub fn checksum(bytes: &[u8]) -> u32 {
    let bytes = Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
    crc32fast::hash(&bytes)
}

/// The record of the engine that this command carries.
pub fn record() -> String {
    let lines = firmware::engine().map(|(path, bytes)| format!("{:08x} {path}\n", checksum(bytes)));
    let heading = "# By these, `cargo ti89 upgrade` knows which files you have edited.\n";
    heading.to_owned() + &String::from_iter(lines)
}

/// The record of the copy in `folder`. A file whose line is damaged will count as edited.
pub fn recorded(folder: &Path) -> Result<Record> {
    let path = folder.join(RECORD);
    let text = match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => FIRST_RECORD.into(),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let is_inside = |path| {
        Path::new(path)
            .components()
            .all(|it| matches!(it, Component::Normal(_)))
    };
    let text = String::from_utf8_lossy(&text);
    let entries = text.lines().filter_map(|line| {
        let (sum, path) = line.split_once(' ').filter(|(_, path)| is_inside(*path))?;
        Some((path.to_owned(), u32::from_str_radix(sum, 16).ok()?))
    });
    Ok(entries.collect())
}

/// Fills a new folder with the engine.
pub fn write(folder: &Path) -> io::Result<()> {
    firmware::write(folder, firmware::engine())?;
    firmware::write(folder, [(RECORD, record().as_bytes())])
}

/// Locks the engine's dependencies at the versions that it was tested with, unless the workspace
/// in `folder` has chosen its own.
pub fn pin_versions(folder: &Path) -> Result<()> {
    let path = std::path::absolute(folder.join("Cargo.lock"))?;
    let tested: DocumentMut = firmware::LOCK_FILE.parse()?;
    let mut lock = match path.exists() {
        true => read_manifest(&path)?,
        false => tested.clone(),
    };
    if let Some(packages) = lock
        .get_mut("package")
        .and_then(|it| it.as_array_of_tables_mut())
    {
        let chosen = Vec::from_iter(packages.iter().filter_map(series));
        for package in tested["package"].as_array_of_tables().into_iter().flatten() {
            if series(package).is_some_and(|series| !chosen.contains(&series)) {
                packages.push(Table::from_iter(
                    package.iter().map(|(k, v)| (k, v.clone())),
                ));
            }
        }
    }
    rewrite(&path, &lock)?;
    // This drops what is not needed, for `--locked`. If it fails, the first build does the same.
    let _ = ti89_linker::update_lock_file(&path.with_file_name("Cargo.toml"));
    Ok(())
}

/// A fetched package's name and its version up to the first number but 0, of which a lock file
/// can hold only one.
fn series(package: &Table) -> Option<(String, String)> {
    package.get("source")?;
    let text = |key| package.get(key)?.as_str();
    let numbers = Vec::from_iter(text("version")?.split('.'));
    let leading = numbers.split_inclusive(|number| *number != "0").next()?;
    Some((text("name")?.into(), leading.join(".")))
}

/// Replaces a file of the user's all at once, keeping its line ends, its mode and any link to it.
pub fn rewrite(path: &Path, document: &DocumentMut) -> Result<()> {
    let path = path.canonicalize().unwrap_or(path.into());
    let permissions = fs::metadata(&path).map(|it| it.permissions()).ok();
    let is_read_only = permissions.as_ref().is_some_and(|it| it.readonly());
    anyhow::ensure!(!is_read_only, "{} is read-only", path.display());
    let mut text = document.to_string();
    if fs::read_to_string(&path).is_ok_and(|old| old.contains("\r\n")) {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    write_file(&path, text.as_bytes())?;
    Ok(permissions.map_or(Ok(()), |it| fs::set_permissions(&path, it))?)
}
