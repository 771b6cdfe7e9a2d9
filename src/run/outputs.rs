//! The options that name the files of a run.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use ti89_harness::{Model, Plan};

use super::{Args, MOST_SECONDS};
use crate::calculator::number_in;

#[derive(clap::Args)]
#[command(next_help_heading = "Output options")]
pub struct OutputArgs {
    /// Save the last moment as the eye would see it
    #[arg(long, value_name = "F.png", value_parser = named("png"))]
    screenshot: Option<PathBuf>,
    /// Record the run
    #[arg(long, value_name = "F.gif", value_parser = named("gif"))]
    gif: Option<PathBuf>,
    /// Enlarge screenshots and the GIF N times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: Option<u8>,
    /// Save the faults and the figures of the run
    #[arg(long, value_name = "F.json", value_parser = named("json"))]
    report: Option<PathBuf>,
    /// Save the calculator's data variables at the end, for --data to load
    #[arg(long, value_name = "F.89g", value_parser = named("89g"))]
    save: Option<PathBuf>,
    /// Print cycles by function and by line, and save a flame graph
    #[arg(long)]
    profile: bool,
    /// Profile, and save the flame graph here [default: NAME.svg]
    #[arg(long, value_name = "F.svg", value_parser = named("svg"))]
    flame_graph: Option<PathBuf>,
    /// Rows in each table of the profile
    #[arg(long, value_name = "N", default_value_t = 15)]
    rows: usize,
    /// Start the GIF and the profile after N emulated seconds
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = number_in(0.0..=MOST_SECONDS))]
    from: f64,
}

impl OutputArgs {
    /// A plan that writes these files. `flame_graph` is for a profile that names none.
    pub fn plan(&self, flame_graph: PathBuf) -> Plan {
        Plan {
            screenshot: self.screenshot.clone(),
            gif: self.gif.clone(),
            scale: self.scale.map(usize::from),
            report: self.report.clone(),
            profile: (self.flame_graph.clone()).or(self.profile.then_some(flame_graph)),
            save: self.save.clone(),
            profile_rows: self.rows,
            record_from: self.from,
            ..Plan::default()
        }
    }
}

/// A parser that refuses a name which promises another format than the one written.
fn named(format: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    // `/dev/stdout` promises none, and nor does `tmp.k3Zq81xBwe`.
    const LONGEST_EXTENSION: usize = 4;
    let is_for_calculator = |path: &Path| Model::of_path(path).is_some();
    PathBufValueParser::new().try_map(move |path| {
        let right = path.with_extension(format);
        let extension = path.extension().unwrap_or_default();
        let fits = extension.eq_ignore_ascii_case(format)
            || !(1..=LONGEST_EXTENSION).contains(&extension.len())
            || is_for_calculator(&path) && is_for_calculator(&right);
        match fits {
            true => Ok(path),
            false => Err(format!(
                "this option writes a .{format} file: try {}",
                right.display()
            )),
        }
    })
}

/// A slip such as `--save game.89z` must not cost the user a file.
pub fn check_paths(args: &Args, plan: &Plan) -> anyhow::Result<()> {
    let resolve = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path));
    let elf_beside = args.files.first().map(|file| file.with_extension("elf"));
    let programs = args
        .files
        .iter()
        .take(1)
        .chain(&args.elf)
        .chain(&elf_beside)
        .chain(&args.calculator.os);
    let mut taken = Vec::from_iter(programs.flat_map(resolve));
    // Saving over the data that was loaded is how a game's state is kept.
    let saved = plan.save.as_ref().map(resolve).transpose()?;
    let data = args
        .files
        .iter()
        .skip(1)
        .chain(&args.data)
        .flat_map(resolve);
    taken.extend(data.filter(|path| Some(path) != saved.as_ref()));
    let outputs = [
        &plan.screenshot,
        &plan.gif,
        &plan.report,
        &plan.profile,
        &plan.save,
    ];
    for path in outputs.into_iter().flatten() {
        let resolved = resolve(path)?;
        let name = path.display();
        anyhow::ensure!(
            !taken.contains(&resolved),
            "{name} is named twice, and would be overwritten"
        );
        taken.push(resolved);
    }
    Ok(())
}
