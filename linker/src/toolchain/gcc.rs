//! The cross GCC and its binutils.

use std::path::PathBuf;
use std::process::Command;

use super::debian::{self, Dependencies};
use super::{Cache, output};
use crate::Error;

/// Debian's name, then Homebrew's.
const PREFIXES: [&str; 2] = ["m68k-linux-gnu-", "m68k-elf-"];
const OLDEST_MAJOR: u32 = 11;
const PACKAGE: &str = "gcc-m68k-linux-gnu";
const INSTALL: &str = if cfg!(target_os = "macos") {
    "run `brew install m68k-elf-gcc`"
} else if cfg!(windows) {
    "build in WSL, where the command fetches one itself"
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
            debian::unpack(PACKAGE, Dependencies::With, dir).map_err(|error| Error::Setup {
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
