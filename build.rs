//! Embeds the firmware crates' sources in the command, for `new` and `--demo`.
//!
//! `cargo package` leaves those crates out of this package, so each one says where it is.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const CRATES: [(&str, &str); 5] = [
    ("graydemo", graydemo::SOURCE_FOLDER),
    ("ti89", ti89::SOURCE_FOLDER),
    ("ti89-art", ti89_art::SOURCE_FOLDER),
    ("ti89-macros", ti89_macros::source_folder!()),
    ("tigcc-sys", tigcc_sys::SOURCE_FOLDER),
];

fn main() -> io::Result<()> {
    let mut table = String::new();
    for (name, folder) in CRATES {
        println!("cargo::rerun-if-changed={folder}");
        // Packaging rewrites the manifest without its path dependencies, and keeps the original.
        let original = Path::new(folder).join("Cargo.toml.orig");
        let manifest = match original.exists() {
            true => original,
            false => Path::new(folder).join("Cargo.toml"),
        };
        let mut files = vec![(format!("{name}/Cargo.toml"), manifest)];
        collect(name, Path::new(folder), &mut files)?;
        files.sort();
        for (name, path) in files {
            let _ = writeln!(table, "({name:?}, include_bytes!({path:?})),");
        }
    }
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(output.join("firmware.rs"), format!("&[\n{table}]"))
}

fn collect(prefix: &str, folder: &Path, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        let name = name.to_string_lossy();
        let is_package = path.join("Cargo.toml").exists();
        if is_package || name.starts_with('.') || name.starts_with("Cargo.") || name == "target" {
            continue;
        }
        let name = format!("{prefix}/{name}");
        if path.is_dir() {
            collect(&name, &path, files)?;
        } else {
            files.push((name, path));
        }
    }
    Ok(())
}
