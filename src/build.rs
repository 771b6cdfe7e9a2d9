//! The `build` command, and the arguments of every command that builds.

use std::path::PathBuf;
use std::process::ExitCode;

use ti89_linker::{Artifacts, OptLevel, Request, Target};

/// Which package to compile, and how.
#[derive(clap::Args)]
#[command(next_help_heading = "Build options")]
pub struct PackageArgs {
    /// The project's Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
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
    pub fn request(&self) -> Request {
        Request {
            manifest_path: self.manifest_path.clone(),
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
        }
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
    pub fn request(&self) -> Request {
        let target = (self.bin.clone().map(Target::Bin))
            .or(self.example.clone().map(Target::Example))
            .unwrap_or_default();
        Request {
            target,
            ..self.package.request()
        }
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    build(&args.build.request())?;
    Ok(ExitCode::SUCCESS)
}

/// Builds a program and prints its size against the limit.
pub fn build(request: &Request) -> anyhow::Result<Artifacts> {
    anyhow::bail!("cannot build {:?} yet", request.target)
}
