//! The `build` command, and the arguments of every command that builds.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueEnum;
use ti89_file::{CLASSIC_SIZE_LIMIT, FORMAT_SIZE_LIMIT, Model};
use ti89_harness::debug::printable;
use ti89_linker::{Artifacts, Companion, LAUNCHER_SIZE_LIMIT, OptLevel, Request, Target};

use crate::calculator::Calculator;
use crate::console::{say, shown, status};
use crate::web;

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
    /// 1, 2, 3, s or z [default: the manifest's, or s]
    #[arg(long, value_name = "LEVEL")]
    opt_level: Option<OptLevel>,
    /// Check for overflow even without --debug
    #[arg(long)]
    overflow_checks: bool,
    /// Move art, text and tables into data variables even if the program fits without
    #[arg(long)]
    data_variables: bool,
    /// Leave out what --debug adds. Only `test` adds it unasked
    #[arg(short, long, conflicts_with = "debug")]
    pub release: bool,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Use no network
    #[arg(long)]
    offline: bool,
    /// Both --locked and --offline
    #[arg(long)]
    frozen: bool,
    /// How many crates cargo compiles at once
    #[arg(short, long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<i32>,
    /// Show cargo's commands
    #[arg(short, long, conflicts_with = "quiet")]
    verbose: bool,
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
        let cargo_options = [
            (self.locked || self.frozen).then(|| "--locked".into()),
            self.jobs.map(|jobs| format!("--jobs={jobs}")),
            self.verbose.then(|| "--verbose".into()),
        ];
        Ok(Request {
            offline: self.offline || self.frozen,
            cargo_options: cargo_options.into_iter().flatten().collect(),
            manifest_path: demo.or(self.manifest_path.clone()),
            package: self.package.clone(),
            features: self.features.clone(),
            all_features: self.all_features,
            no_default_features: self.no_default_features,
            debug: self.debug,
            opt_level: self.opt_level,
            overflow_checks: self.overflow_checks.then_some(true),
            data_variables: self.data_variables,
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
    /// Also write the file of these models: ti92p (.9xz), v200 (.v2z) or all
    #[arg(long, value_delimiter = ',', value_parser = models)]
    model: Vec<Models>,
    /// List the bytes by function, by module and by crate
    #[arg(long)]
    sizes: bool,
    /// Also write NAME.html, which plays the program in a browser
    #[arg(long)]
    web: bool,
    #[command(flatten)]
    build: BuildArgs,
}

/// What one word of `--model` stands for.
type Models = Vec<Model>;

fn models(text: &str) -> Result<Models, &'static str> {
    match Calculator::from_str(text, true) {
        Ok(calculator) => Ok(vec![calculator.model()]),
        Err(_) if text.eq_ignore_ascii_case("all") => Ok(Model::ALL.into()),
        Err(_) => Err("it must be ti89, titanium, ti92p, v200 or all"),
    }
}

fn write_page(request: &Request, built: &Artifacts) -> anyhow::Result<()> {
    let about = ti89_linker::Project::open(request)?.about(&request.target)?;
    let (page, _) = web::page_of_build(&about, built)?;
    let path = built.file.with_extension("html");
    let html = page.to_html(&web::wasm(request.offline)?);
    web::write(&path, &html)?;
    if !request.quiet {
        let kilobytes = html.len().div_ceil(1000);
        status("Built", format_args!("{}: {kilobytes} KB", shown(&path)));
    }
    Ok(())
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let request = Request {
        models: args.model.concat(),
        ..args.build.request()?
    };
    let outcome = build(&request);
    if let (true, Ok(built)) = (args.web, &outcome) {
        write_page(&request, built)?;
    }
    // The list matters most when the program is too large.
    let sizes = match &outcome {
        _ if !args.sizes => None,
        Ok(artifacts) => Some(artifacts.sizes()?),
        Err(error) => (error.downcast_ref().and_then(ti89_linker::Error::sizes)).cloned(),
    };
    if let Some(sizes) = sizes {
        say(sizes);
        outcome
            .iter()
            .flat_map(|it| &it.companions)
            .for_each(list_statics);
    }
    outcome.map(|_| ExitCode::SUCCESS)
}

fn list_statics(companion: &Companion) {
    if !companion.statics.is_empty() {
        say(format_args!("\n  bytes  static in {}\n", companion.name));
    }
    for (path, bytes) in &companion.statics {
        say(format_args!("{bytes:>7}  {}\n", printable(path)));
    }
}

/// The largest few statics, by their last names.
fn contents(companion: &Companion) -> String {
    const NAMED: usize = 3;
    let short = |(path, _): &(String, _)| match Vec::from_iter(path.rsplit("::"))[..] {
        ["{constants}", ref users @ ..] => {
            let user = users.iter().find(|name| !name.starts_with('{'));
            format!("constants in {}", user.unwrap_or(&"the program"))
        }
        [name, ..] => name.into(),
        [] => String::new(),
    };
    let named = companion.statics.iter().take(NAMED).map(short);
    let named = Vec::from_iter(named).join(", ");
    match companion.statics.len() {
        0 => "the program's code".into(),
        1..=NAMED => named,
        count => format!("{named} and {} more", count - NAMED),
    }
}

/// Builds a program and prints its size against the limit.
pub fn build(request: &Request) -> anyhow::Result<Artifacts> {
    let built = ti89_linker::build(request)?;
    if request.quiet {
        return Ok(built);
    }
    let limit = match (built.launcher_size, built.titanium_only) {
        (Some(_), _) => LAUNCHER_SIZE_LIMIT,
        (None, true) => FORMAT_SIZE_LIMIT,
        (None, false) => CLASSIC_SIZE_LIMIT,
    };
    let Artifacts {
        folder, name, size, ..
    } = &built;
    let (file, percent) = (shown(&built.file), size * 100 / limit);
    status(
        "Built",
        format_args!("{file} as {folder}\\{name}: {size} of {limit} bytes ({percent}%)"),
    );
    for companion in &built.companions {
        let (Companion { name, size, .. }, contents) = (companion, contents(companion));
        status(
            "with",
            format_args!("{folder}\\{name}, archived: {size} bytes of {contents}"),
        );
    }
    for &model in request.models.iter().filter(|&&model| model != Model::Ti89) {
        status("Built", shown(&built.file_for(model)));
    }
    if built.launcher_size.is_some() && built.size_limit_waived {
        eprintln!("note: this build is too large for TI's OS, and is meant for the emulator");
    } else if let Some(bytes) = built.launcher_size {
        eprintln!(
            "note: the code is too large to start by itself, so {name} is a launcher of {bytes} \
             bytes. From HW2 on it takes undocumented steps, and it has not been tried on TI's OS"
        );
    } else if built.size > CLASSIC_SIZE_LIMIT {
        eprintln!(
            "note: a TI-89, TI-92 Plus or Voyage 200 on AMS 2.04 to 2.09 will refuse a program \
             of over {CLASSIC_SIZE_LIMIT} bytes"
        );
    }
    if built.has_code_past_window {
        eprintln!(
            "warning: at some addresses the end of the code lies outside the pages that TI's OS \
             lets run. Make it smaller, or allow a launcher: remove `data-variables = false`"
        );
    }
    Ok(built)
}
