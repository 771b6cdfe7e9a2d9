//! The `upgrade` command: brings a project's copy of the engine up to this command's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use ti89_linker::{ENGINE, Error, Project, Request, check_engine, write_file};

use crate::console::{shown, status};
use crate::firmware;
use crate::vendor::{self, RECORD, checksum};

/// In the copy's folder: the user's versions of the files that an upgrade had to replace.
const EDITED: &str = "edited";

#[derive(clap::Args)]
pub struct Args {
    /// The project's Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

/// What becomes of one file.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    UpToDate,
    /// Written or removed, as the new engine has it.
    Updated,
    /// Edited, and the same in both engines.
    Kept,
    /// Edited, and changed in the new engine: updated once the user's version is safe.
    SetAside,
}

impl Fate {
    /// From the file's checksums: as it was copied, as it is, and in the new engine.
    fn of(copied: Option<u32>, found: Option<u32>, new: Option<u32>) -> Self {
        match found {
            _ if found == new => Self::UpToDate,
            None => Self::Updated,
            _ if found == copied => Self::Updated,
            _ if new == copied => Self::Kept,
            _ => Self::SetAside,
        }
    }
}

struct Change {
    name: String,
    fate: Fate,
    found: Option<Vec<u8>>,
    new: Option<&'static [u8]>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let project = Project::open(&Request {
        manifest_path: args.manifest_path.clone(),
        ..Request::default()
    })?;
    let folder = vendor_folder(&project)?;
    let changes = changes(folder)?;
    let having = |fate| changes.iter().filter(move |change| change.fate == fate);
    let place = |change: &Change| shown(&folder.join(&change.name));

    // Each step can be repeated, so an interrupted upgrade is finished by the next.
    let aside = free_name(&folder.join(EDITED));
    if !args.dry_run {
        for change in having(Fate::SetAside) {
            write_file(
                &aside.join(&change.name),
                change.found.as_deref().unwrap_or_default(),
            )?;
        }
        for change in having(Fate::SetAside).chain(having(Fate::Updated)) {
            update(folder, change)?;
        }
        write_file(&folder.join(RECORD), vendor::record().as_bytes())?;
    }

    let count = having(Fate::Updated).count() + having(Fate::SetAside).count();
    match count {
        0 => status(
            "Checked",
            format_args!("{}: it is up to date", shown(folder)),
        ),
        _ if args.dry_run => status(
            "Would change",
            format_args!("{count} files in {}", shown(folder)),
        ),
        _ => {
            vendor::pin_versions(project.root_manifest().parent().unwrap_or(folder))?;
            status(
                "Upgraded",
                format_args!("{count} files in {}", shown(folder)),
            );
        }
    }
    for change in having(Fate::Kept) {
        status("Kept", format_args!("your edits to {}", place(change)));
    }
    for change in having(Fate::SetAside) {
        let (place, copy) = (place(change), shown(&aside.join(&change.name)));
        let verb = if args.dry_run { "would be" } else { "is now" };
        eprintln!("warning: both you and the engine changed {place}; your version {verb} {copy}");
    }
    if having(Fate::SetAside).next().is_some() && !args.dry_run {
        eprintln!("help: those edits take no effect until you make them again in the new files");
    }
    Ok(ExitCode::SUCCESS)
}

fn vendor_folder(project: &Project) -> Result<&Path> {
    let engine = project.engine_folder().context(
        "this project has no copy of the engine to upgrade\n\
         help: if it takes the engine from git, run `cargo update ti89`",
    )?;
    let folder = engine.parent().unwrap_or(engine);
    ensure!(
        (folder.ends_with("vendor") || folder.join(RECORD).exists())
            && engine.ends_with(ENGINE)
            && !engine.is_symlink()
            && !folder.is_symlink(),
        "the engine in {} is not a copy that `cargo ti89 new` made\n\
         help: update it where it comes from",
        engine.display()
    );
    match check_engine(engine) {
        Err(newer @ Error::NewEngine(_)) => Err(newer.into()),
        _ => Ok(folder),
    }
}

/// Every file of either engine. Any other is the user's own, and is left alone.
fn changes(folder: &Path) -> Result<Vec<Change>> {
    let copied = vendor::recorded(folder)?;
    let engine = BTreeMap::from_iter(firmware::engine());
    let names = copied
        .keys()
        .map(String::as_str)
        .chain(engine.keys().copied());
    let change = |name: &str| {
        let path = folder.join(name);
        let found = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(read.with_context(|| format!("cannot read {}", path.display()))?),
        };
        let new = engine.get(name).copied();
        let found_sum = found.as_deref().map(checksum);
        Ok(Change {
            name: name.into(),
            fate: Fate::of(copied.get(name).copied(), found_sum, new.map(checksum)),
            found,
            new,
        })
    };
    BTreeSet::from_iter(names).into_iter().map(change).collect()
}

fn update(folder: &Path, change: &Change) -> Result<()> {
    let path = folder.join(&change.name);
    if let Some(bytes) = change.new {
        return Ok(write_file(&path, bytes)?);
    }
    fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    // Only an empty folder can go.
    let mut parents = path.ancestors().skip(1).take_while(|it| *it != folder);
    let _ = parents.try_for_each(fs::remove_dir);
    Ok(())
}

/// What an earlier upgrade set aside stays as it is.
fn free_name(folder: &Path) -> PathBuf {
    let numbered = (2..).map(|number| folder.with_file_name(format!("{EDITED}-{number}")));
    let mut names = std::iter::once(folder.to_owned()).chain(numbered);
    names.find(|name| !name.exists()).unwrap_or_default()
}
