//! The `build` command, and the arguments of every command that builds.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ti89_file::{CLASSIC_SIZE_LIMIT, FORMAT_SIZE_LIMIT, Model};
use ti89_linker::{Artifacts, OptLevel, Request, Target};

/// Which package to compile, and how.
#[derive(clap::Args)]
#[command(next_help_heading = "Build options")]
pub struct PackageArgs {
    /// The project's Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Take the demo, which this command carries, instead of a project
    #[arg(long, conflicts_with = "manifest_path")]
    demo: bool,
    /// The package to build
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// Cargo features to turn on, separated by commas
    #[arg(short = 'F', long, value_delimiter = ',')]
    features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    all_features: bool,
    /// Turn off the default features
    #[arg(long)]
    no_default_features: bool,
    /// Keep panic text and overflow checks, and waive the size limit
    #[arg(long)]
    debug: bool,
    /// 1, 2, 3, s or z [default: the package's, or s]
    #[arg(long, value_name = "LEVEL")]
    opt_level: Option<OptLevel>,
    /// Check for overflow even without --debug
    #[arg(long)]
    overflow_checks: bool,
    /// Cargo's target folder
    #[arg(long, value_name = "DIR")]
    target_dir: Option<PathBuf>,
    /// Hide progress
    #[arg(short, long)]
    quiet: bool,
}

impl PackageArgs {
    /// A request for the package's default program.
    pub fn request(&self) -> anyhow::Result<Request> {
        let demo = self.demo.then(crate::firmware::demo).transpose()?;
        Ok(Request {
            manifest_path: demo.or(self.manifest_path.clone()),
            package: self.package.clone(),
            features: self.features.clone(),
            all_features: self.all_features,
            no_default_features: self.no_default_features,
            debug: self.debug,
            opt_level: self.opt_level,
            overflow_checks: self.overflow_checks.then_some(true),
            target_dir: self.target_dir.clone(),
            quiet: self.quiet,
            ..Request::default()
        })
    }
}

/// Which program to compile, and how.
#[derive(clap::Args)]
#[command(next_help_heading = "Build options")]
pub struct BuildArgs {
    /// The binary to build
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// The example to build
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    #[command(flatten)]
    package: PackageArgs,
}

impl BuildArgs {
    /// A request for the chosen program.
    pub fn request(&self) -> anyhow::Result<Request> {
        let target = (self.bin.clone().map(Target::Bin))
            .or(self.example.clone().map(Target::Example))
            .unwrap_or_default();
        Ok(Request {
            target,
            ..self.package.request()?
        })
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// Also write the file of these models: .9xz for the TI-92 Plus, .v2z for the Voyage 200
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    model: Vec<Models>,
    /// List the bytes by function, by module and by crate
    #[arg(long)]
    sizes: bool,
    #[command(flatten)]
    build: BuildArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Models {
    #[value(alias = "89", alias = "titanium")]
    Ti89,
    #[value(name = "ti92p", alias = "92p", alias = "ti92plus")]
    Ti92Plus,
    #[value(alias = "voyage200")]
    V200,
    All,
}

impl Models {
    fn list(self) -> &'static [Model] {
        match self {
            Self::Ti89 => &[Model::Ti89],
            Self::Ti92Plus => &[Model::Ti92Plus],
            Self::V200 => &[Model::Voyage200],
            Self::All => &Model::ALL,
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let outcome = build(&Request {
        models: args.model.iter().flat_map(|m| m.list()).copied().collect(),
        ..args.build.request()?
    });
    // The list matters most when the program is too large.
    let sizes = match &outcome {
        _ if !args.sizes => None,
        Ok(artifacts) => Some(artifacts.sizes()?),
        Err(error) => (error.downcast_ref().and_then(ti89_linker::Error::sizes)).cloned(),
    };
    if let Some(sizes) = sizes {
        // A reader such as `head` may have seen enough.
        let _ = write!(std::io::stdout(), "{sizes}");
    }
    outcome.map(|_| ExitCode::SUCCESS)
}

/// Builds a program and prints its size against the limit.
pub fn build(request: &Request) -> anyhow::Result<Artifacts> {
    let built = ti89_linker::build(request)?;
    if request.quiet {
        return Ok(built);
    }
    let limit = if built.titanium_only {
        FORMAT_SIZE_LIMIT
    } else {
        CLASSIC_SIZE_LIMIT
    };
    eprintln!(
        "{:>12} {} as {}\\{}: {} of {limit} bytes ({}%)",
        "Built",
        shown(&built.file).display(),
        built.folder,
        built.name,
        built.size,
        built.size * 100 / limit,
    );
    for &model in request.models.iter().filter(|&&model| model != Model::Ti89) {
        eprintln!(
            "{:>12} {}",
            "Built",
            shown(&built.file_for(model)).display()
        );
    }
    if built.size > CLASSIC_SIZE_LIMIT {
        eprintln!(
            "note: a TI-89, TI-92 Plus or Voyage 200 on AMS 2.04 to 2.09 will refuse a program \
             of over {CLASSIC_SIZE_LIMIT} bytes"
        );
    }
    Ok(built)
}

/// A path as seen from the current folder.
pub fn shown(path: &Path) -> &Path {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path)
}
