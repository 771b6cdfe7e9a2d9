//! The options that name the files of a run.

use std::path::PathBuf;

use ti89_harness::Plan;

use super::kinds::Kind;
use super::{Args, MOST_SECONDS};
use crate::calculator::number_in;

#[derive(clap::Args)]
#[command(next_help_heading = "Output options")]
pub struct OutputArgs {
    /// Save the last moment as the eye would see it
    #[arg(long, value_name = "F.png", value_parser = Kind::Screenshot.parser())]
    screenshot: Option<PathBuf>,
    /// Record the run
    #[arg(long, value_name = "F.gif", value_parser = Kind::Gif.parser())]
    gif: Option<PathBuf>,
    /// Enlarge screenshots and the GIF N times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: Option<u8>,
    /// Save the faults and the figures of the run
    #[arg(long, value_name = "F.json", value_parser = Kind::Report.parser())]
    report: Option<PathBuf>,
    /// Load this file if it exists, and write the program's saves back to it
    #[arg(long, value_name = "F.89g", value_parser = Kind::Save.parser())]
    pub save: Option<PathBuf>,
    /// Print cycles by function and by line, and save a flame graph
    #[arg(long)]
    profile: bool,
    /// Profile, and save the flame graph here [default: NAME.svg]
    #[arg(long, value_name = "F.svg", value_parser = Kind::FlameGraph.parser())]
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

/// A slip such as `--save game.89z` must not cost the user a file.
pub fn check_paths(args: &Args, program: &PathBuf, plan: &Plan) -> anyhow::Result<()> {
    let resolve = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path));
    let elf_beside = program.with_extension("elf");
    let programs = [program, &elf_beside]
        .into_iter()
        .chain(&args.elf)
        .chain(&args.link.link_file)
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
        (&plan.screenshot, Kind::Screenshot),
        (&plan.gif, Kind::Gif),
        (&plan.report, Kind::Report),
        (&plan.profile, Kind::FlameGraph),
        (&plan.save, Kind::Save),
    ];
    for (path, kind) in outputs {
        let Some(path) = path else { continue };
        let resolved = resolve(path)?;
        let name = path.display();
        anyhow::ensure!(
            !taken.contains(&resolved),
            "{name} is named twice, and would be overwritten"
        );
        kind.check_replaceable(path)?;
        taken.push(resolved);
    }
    Ok(())
}
