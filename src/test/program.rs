//! Finds a project's test programs, and builds them.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};
use ti89_file::Model;
use ti89_harness::{Config, Machine, Session};
use ti89_linker::{Artifacts, Project, Request, Target};

use crate::calculator;

#[derive(clap::Args)]
pub struct Selection {
    /// Test only this program of the tests folder
    #[arg(long, value_name = "NAME")]
    test: Vec<String>,
    /// Test only this binary
    #[arg(long, value_name = "NAME")]
    bin: Vec<String>,
    /// Test only the library
    #[arg(long)]
    lib: bool,
}

/// A cargo target with tests in it.
pub struct Source {
    package: String,
    /// Where the paths of reference pictures start.
    pub folder: PathBuf,
    /// The crate's root file, from that folder.
    file: PathBuf,
    target: Target,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.file.display(), self.package)
    }
}

impl Selection {
    /// The named targets, or else all that hold tests for the calculator. The others may hold
    /// tests for the PC, which would not compile.
    pub fn programs(&self, project: &Project) -> Result<Vec<Source>> {
        let named: Vec<_> = (self.test.iter().cloned().map(Target::Test))
            .chain(self.bin.iter().cloned().map(Target::BinTests))
            .chain(self.lib.then_some(Target::LibTests))
            .collect();
        let mut sources = Vec::new();
        for package in project.packages() {
            let folder = package.manifest_path.as_std_path().with_file_name("");
            for cargo_target in &package.targets {
                let (name, file) = (
                    cargo_target.name.clone(),
                    cargo_target.src_path.as_std_path(),
                );
                let target = match cargo_target {
                    it if it.is_test() => Target::Test(name),
                    it if it.is_bin() => Target::BinTests(name),
                    it if it.is_lib() => Target::LibTests,
                    _ => continue,
                };
                let wanted = match target {
                    _ if !named.is_empty() => named.contains(&target),
                    Target::Test(_) => mentions(file, "no_main")?,
                    _ => mentions(&file.with_file_name(""), "ti89::test")?,
                };
                if wanted {
                    sources.push(Source {
                        package: package.name.to_string(),
                        file: file.strip_prefix(&folder).unwrap_or(file).into(),
                        folder: folder.clone(),
                        target,
                    });
                }
            }
        }
        for target in named {
            ensure!(
                sources.iter().any(|source| source.target == target),
                "there is no {} to test",
                target
                    .name()
                    .map_or("library".into(), |name| format!("`{name}`")),
            );
        }
        Ok(sources)
    }
}

/// Whether the Rust code in a file or a folder has `text` outside its comments, and not as the start
/// of a longer path: `ti89::test::calculator` is for tests on a PC.
fn mentions(path: &Path, text: &str) -> Result<bool> {
    let context = || format!("cannot read {}", path.display());
    if path.is_dir() {
        for entry in fs::read_dir(path).with_context(context)? {
            if mentions(&entry.with_context(context)?.path(), text)? {
                return Ok(true);
            }
        }
    } else if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
        let source = fs::read_to_string(path).with_context(context)?;
        let mut code = source.lines().filter_map(|line| line.split("//").next());
        let has_text = |line: &str| line.split(text).skip(1).any(|rest| !rest.starts_with("::"));
        return Ok(code.any(has_text));
    }
    Ok(false)
}

/// A built test program.
pub struct Program {
    pub source: Source,
    artifacts: Artifacts,
}

impl Program {
    pub fn build(source: Source, request: &Request) -> Result<Self> {
        let artifacts = ti89_linker::build(&Request {
            package: Some(source.package.clone()),
            target: source.target.clone(),
            models: Model::ALL.into(),
            ..request.clone()
        })
        .with_context(|| format!("cannot build the tests of {source}"))?;
        Ok(Self { source, artifacts })
    }

    /// A session that can serve one test after another.
    pub fn session(&self) -> Result<Session> {
        calculator::start(&self.artifacts, Config::default())
    }

    /// A fresh machine, about to run the program.
    pub fn load(&self, config: Config) -> Result<Machine> {
        calculator::load(&self.artifacts, config)
    }
}
