//! Fetching Debian's packages without root.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::output;
use crate::{Error, files};

/// Libraries that every Debian has, and that must not be shadowed.
const BASE_PACKAGES: [&str; 3] = ["libc6", "libgcc-s1", "libstdc++6"];

pub enum Dependencies {
    With,
    Without,
}

/// Unpacks one of the system's own packages into `root`, with private lists so that it needs no rights.
pub fn unpack(package: &str, dependencies: Dependencies, root: &Path) -> Result<(), Error> {
    let scratch = files::scratch_dir(root)?;
    let scratch = scratch.path();
    for dir in ["lists/partial", "cache", "debs"] {
        files::create_dir(&scratch.join(dir))?;
    }
    // The system's hooks tend the system's lists, which stay as they are.
    let settings = scratch.join("apt.conf");
    let no_hooks = "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n";
    files::write(&settings, no_hooks.as_bytes())?;
    let apt = |program: &str| {
        let mut command = Command::new(program);
        command.current_dir(scratch.join("debs"));
        command.arg("-c").arg(&settings);
        for (option, dir) in [("Dir::State::Lists", "lists"), ("Dir::Cache", "cache")] {
            let dir = scratch.join(dir);
            command.arg(format!("-o{option}={}", dir.display()));
        }
        command
    };

    let update = output(apt("apt-get").args(["update", "--error-on=any"]));
    let tree = match dependencies {
        Dependencies::With => {
            output(apt("apt-cache").args(["depends", "--recurse", "--important", package]))
        }
        Dependencies::Without => Ok(package.into()),
    };
    let download = tree.and_then(|tree| output(apt("apt-get").arg("download").args(needed(&tree))));
    // One unreachable source need not matter, but if the download fails it is the likely cause.
    download.map_err(|error| update.err().unwrap_or(error))?;

    let debs = scratch.join("debs");
    for deb in fs::read_dir(&debs).map_err(Error::file("read", &debs))? {
        let deb = deb.map_err(Error::file("read", &debs))?.path();
        output(Command::new("dpkg-deb").arg("--extract").arg(deb).arg(root))?;
    }
    Ok(())
}

/// The packages to fetch, out of what `apt-cache depends` prints. The target's libraries are left
/// out, since they hold 68020 code.
fn needed(tree: &str) -> BTreeSet<&str> {
    (tree.lines())
        .filter(|line| line.starts_with(|c: char| c.is_ascii_alphanumeric()))
        .filter(|name| !name.contains("-cross") && !name.contains(':'))
        .filter(|name| !BASE_PACKAGES.contains(name))
        .collect()
}
