//! The `new` command: a small game that runs at once, with the engine in its `vendor` folder.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use ti89_file::Name;

use crate::console::status;
use crate::firmware::{self, File};

const MANIFEST: &str = include_str!("../template/Cargo.toml.in");
const FILES: [File; 5] = [
    (
        ".cargo/config.toml",
        include_bytes!("../template/config.toml"),
    ),
    (".gitignore", include_bytes!("../template/gitignore")),
    ("art/ship.png", include_bytes!("../template/art/ship.png")),
    ("src/main.rs", include_bytes!("../template/src/main.rs")),
    (
        "tests/start.png",
        include_bytes!("../template/tests/start.png"),
    ),
];

/// Cargo keeps these for its own folders, or the game has a dependency of that name.
const TAKEN: [&str; 14] = [
    "alloc",
    "build",
    "core",
    "defmt",
    "deps",
    "examples",
    "incremental",
    "self",
    "std",
    "test",
    "ti89",
    "ti89-art",
    "ti89-macros",
    "tigcc-sys",
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, which also names the package
    path: PathBuf,
    /// The program's name on the calculator [default: the nearest to the folder's that it can take]
    #[arg(long)]
    name: Option<String>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let path = &args.path;
    ensure!(
        path.symlink_metadata().is_err(),
        "{} already exists, and `new` overwrites nothing",
        path.display()
    );
    let folder = path
        .file_name()
        .with_context(|| format!("{} names no folder", path.display()))?;
    let folder = folder.to_string_lossy();
    let package = package_name(&folder);
    let name = match &args.name {
        Some(name) => Name::new(name).map_err(|cause| {
            let nearest = Name::nearest(name);
            anyhow::anyhow!(
                "the calculator cannot take {name:?}: {cause}\nhelp: try --name {nearest}"
            )
        })?,
        None => Name::nearest(&folder),
    };

    let manifest = (MANIFEST.replace("{package}", &package)).replace("{name}", &name.to_string());
    firmware::create_folder(path, |draft| {
        firmware::write(draft, [("Cargo.toml", manifest.as_bytes())])?;
        firmware::write(draft, FILES.into_iter().chain(firmware::VERSIONS))?;
        firmware::write(&draft.join("vendor"), firmware::engine())
    })?;

    status(
        "Created",
        format_args!("the package `{package}` in {}", path.display()),
    );
    if let (None, Err(cause)) = (&args.name, Name::new(&folder)) {
        eprintln!(
            "note: the calculator cannot take {folder:?}: {cause}. There the program is `{name}`; \
             change `name` under [package.metadata.ti89] for another"
        );
    }
    eprintln!("In that folder, try `cargo ti89 run` and `cargo ti89 test`.");
    Ok(ExitCode::SUCCESS)
}

/// The nearest name that cargo takes for a package and its binary.
fn package_name(folder: &str) -> String {
    let folder = folder.to_ascii_lowercase();
    let words = folder.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    if name.is_empty() {
        "game".into()
    } else if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || TAKEN.contains(&&*name.replace('_', "-"))
    {
        format!("game-{name}")
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::package_name;

    #[test]
    fn any_folder_gives_a_package_name() {
        for (folder, package) in [
            ("snake", "snake"),
            ("Space Invaders!", "space-invaders"),
            ("2048", "game-2048"),
            ("test", "game-test"),
            ("tigcc_sys", "game-tigcc_sys"),
            ("a\"\n{name}", "a-name"),
            ("蛇", "game"),
        ] {
            assert_eq!(package_name(folder), package);
        }
    }
}
