//! The cross GCC and its binutils.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Cache, output};
use crate::{Error, files};

/// Debian's name, then Homebrew's.
const PREFIXES: [&str; 2] = ["m68k-linux-gnu-", "m68k-elf-"];
const OLDEST_MAJOR: u32 = 11;
const PACKAGE: &str = "gcc-m68k-linux-gnu";
/// Libraries that every Debian has, and that must not be shadowed.
const BASE_PACKAGES: [&str; 3] = ["libc6", "libgcc-s1", "libstdc++6"];
const INSTALL: &str = if cfg!(target_os = "macos") {
    "run `brew install m68k-elf-gcc`"
} else {
    "on Debian or Ubuntu, run `sudo apt-get install gcc-m68k-linux-gnu`"
};

#[derive(Debug)]
pub struct Gcc {
    prefix: &'static str,
    /// The unpacked packages, unless the tools are on the PATH.
    root: Option<PathBuf>,
    version: String,
}

impl Gcc {
    pub fn find(cache: &Cache) -> Result<Self, Error> {
        for prefix in PREFIXES {
            match Self::probe(prefix, None) {
                Err(Error::Spawn { .. }) => {}
                found => return found?.checked(),
            }
        }
        let root = cache.entry("gcc", |dir| {
            cache.begin_fetching(PACKAGE)?;
            fetch(dir).map_err(|error| Error::Setup {
                problem: format!("there is no GCC for the 68000, and fetching one failed\n{error}"),
                fix: INSTALL.into(),
            })
        })?;
        Self::probe(PREFIXES[0], Some(root))?.checked()
    }

    fn probe(prefix: &'static str, root: Option<PathBuf>) -> Result<Self, Error> {
        let mut gcc = Self {
            prefix,
            root,
            version: String::new(),
        };
        gcc.version = output(
            gcc.command("gcc")
                .args(["-dumpfullversion", "-dumpversion"]),
        )?;
        Ok(gcc)
    }

    fn checked(self) -> Result<Self, Error> {
        let setup = |problem| Error::Setup {
            problem,
            fix: INSTALL.into(),
        };
        let version = self.version.trim();
        let major = version.split('.').next().and_then(|text| text.parse().ok());
        if major < Some(OLDEST_MAJOR) {
            return Err(setup(format!(
                "{}gcc is version {version}, and the linker needs {OLDEST_MAJOR} or later",
                self.prefix
            )));
        }
        output(self.command("ld").arg("--version")).map_err(|error| setup(error.to_string()))?;
        Ok(self)
    }

    pub fn command(&self, tool: &str) -> Command {
        let name = format!("{}{tool}", self.prefix);
        let mut command = match &self.root {
            None => Command::new(name),
            Some(root) => {
                let mut command = Command::new(root.join("usr/bin").join(name));
                let libraries = format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH);
                command.env("LD_LIBRARY_PATH", root.join(libraries));
                command
            }
        };
        // The back end reads the tools' messages.
        command.env("LC_ALL", "C");
        command
    }
}

/// Unpacks the system's own packages into `root`, with private lists so that it needs no rights.
fn fetch(root: &Path) -> Result<(), Error> {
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
    let tree = output(apt("apt-cache").args(["depends", "--recurse", "--important", PACKAGE]));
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
