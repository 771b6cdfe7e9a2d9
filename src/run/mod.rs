//! The `run` command.

pub mod calculator;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use ti89_harness::viewer::{self, Outcome, Viewer};
use ti89_harness::{Hardware, KeyScript, Machine, Model, Plan, Run, Session};

use crate::build::{self, BuildArgs};
use calculator::{CalculatorArgs, number_in};

/// The longest time that an option takes: some four months.
const MOST_SECONDS: f64 = 1e7;
/// With no `--seconds`, nothing else would end a headless game.
const HEADLESS_SECONDS: f64 = 60.0;
const SECONDS_AFTER_KEYS: f64 = 1.0;
/// How long a run lasts when there turns out to be nowhere to show it.
const UNSEEN_SECONDS: f64 = 3.0;
/// What a shell reports for a command ended by Ctrl-C.
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
pub struct Args {
    /// A program (.89z, .9xz, .v2z) or a group to run instead of building, then any data files
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A data file to put on the calculator first
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// The ELF file with FILE's names, lines and log strings [default: beside it]
    #[arg(long, value_name = "FILE", requires = "files")]
    elf: Option<PathBuf>,

    /// Show nothing, and run at full speed
    #[arg(long, group = "viewer")]
    headless: bool,
    /// Show the screen in a window [default, if there is a display]
    #[arg(long, group = "viewer")]
    window: bool,
    /// Show the screen in the terminal [default otherwise]
    #[arg(long, group = "viewer")]
    terminal: bool,
    /// Stop after N emulated seconds [default when headless: 1 past the keys, or 60]
    #[arg(long, value_name = "N", value_parser = number_in(0.0..=MOST_SECONDS))]
    seconds: Option<f64>,
    /// Keys to press, such as 'wait:1 right 2nd+up:0.5 esc'
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true)]
    keys: Option<KeyScript>,
    /// Launch the program N times in place, with the same keys
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Wait for GDB on this port of 127.0.0.1
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "1234")]
    gdb: Option<u16>,

    #[command(flatten)]
    outputs: OutputArgs,
    #[command(flatten)]
    calculator: CalculatorArgs,
    #[command(flatten)]
    build: BuildArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output options")]
struct OutputArgs {
    /// Save the last moment as the eye would see it
    #[arg(long, value_name = "F.png")]
    screenshot: Option<PathBuf>,
    /// Record the run
    #[arg(long, value_name = "F.gif")]
    gif: Option<PathBuf>,
    /// Enlarge screenshots and the GIF N times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: Option<u8>,
    /// Save the faults and the figures of the run
    #[arg(long, value_name = "F.json")]
    report: Option<PathBuf>,
    /// Save the calculator's data variables at the end, for --data to load
    #[arg(long, value_name = "F.89g")]
    save: Option<PathBuf>,
    /// Print cycles by function and by line, and save a flame graph
    #[arg(long)]
    profile: bool,
    /// Profile, and save the flame graph here [default: NAME.svg]
    #[arg(long, value_name = "F.svg")]
    flame_graph: Option<PathBuf>,
    /// Rows in each table of the profile
    #[arg(long, value_name = "N", default_value_t = 15)]
    rows: usize,
    /// Start the GIF and the profile after N emulated seconds
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = number_in(0.0..=MOST_SECONDS))]
    from: f64,
}

/// A loaded program.
struct Program {
    session: Session,
    name: String,
    /// Where files go that the user has not named.
    folder: PathBuf,
}

impl Program {
    fn default_path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.name))
    }
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let program = match args.files.first() {
        Some(file) => load(args, file)?,
        None => build_and_load(args)?,
    };
    let outputs = &args.outputs;
    let flame_graph = outputs.profile.then(|| program.default_path("svg"));
    let mut plan = Plan {
        seconds: args.seconds,
        keys: args.keys.clone(),
        relaunches: args.runs - 1,
        screenshot: outputs.screenshot.clone(),
        gif: outputs.gif.clone(),
        scale: outputs.scale.map(usize::from),
        report: outputs.report.clone(),
        profile: outputs.flame_graph.clone().or(flame_graph),
        save: outputs.save.clone(),
        profile_rows: outputs.rows,
        record_from: outputs.from,
        gdb_port: args.gdb,
    };

    let viewer = open_viewer(args, &program)?;
    let unseen = viewer.is_none() && !args.headless;
    if unseen && plan.screenshot.is_none() {
        plan.screenshot = Some(program.default_path("png"));
    }
    let limited = viewer.is_none() && args.seconds.is_none() && args.gdb.is_none();
    if limited {
        let each = match &args.keys {
            Some(keys) => keys.seconds() + SECONDS_AFTER_KEYS,
            None if unseen => outputs.from + UNSEEN_SECONDS,
            None => outputs.from + HEADLESS_SECONDS,
        };
        plan.seconds = Some(each * f64::from(args.runs));
    }
    if let Some(seconds) = plan
        .seconds
        .filter(|&end| 0.0 < outputs.from && end <= outputs.from)
    {
        anyhow::bail!(
            "--from {} is past the run's end at {seconds} s",
            outputs.from
        );
    }

    check_paths(args, &plan)?;

    let run = Run::new(program.session, plan.clone())?;
    let outcome = viewer::watch(run, viewer.unwrap_or_else(Viewer::headless), &program.name)?;

    if let (true, Outcome::Stopped, Some(seconds)) = (limited, outcome, plan.seconds) {
        eprintln!("note: stopped after {seconds:.1} emulated seconds; --seconds sets the time");
    }
    if let (true, Some(path)) = (unseen, &plan.screenshot) {
        let path = build::shown(path).display();
        eprintln!("note: there is no display and no terminal, so the screen is in {path}");
    }
    if let Some(path) = &plan.profile {
        eprintln!(
            "note: the flame graph is in {}",
            build::shown(path).display()
        );
    }
    Ok(match outcome {
        Outcome::Exited | Outcome::Stopped => ExitCode::SUCCESS,
        Outcome::Failed => ExitCode::FAILURE,
        Outcome::Interrupted => INTERRUPTED.into(),
    })
}

fn load(args: &Args, file: &Path) -> anyhow::Result<Program> {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    // Programs and groups differ in the last letter only.
    let model = (Model::ALL.into_iter()).find(|model| {
        (extension.as_encoded_bytes()).starts_with(&model.program_extension().as_bytes()[..2])
    });
    let files = [&args.files[..], &args.data].concat();
    let config = args.calculator.config(model, None)?;
    let mut session = Session::new(Machine::load(&files, config)?);
    match &args.elf {
        Some(elf) => session.load_symbols(elf)?,
        None => session.find_symbols(file),
    }
    Ok(Program {
        session,
        name: name_of(file),
        folder: PathBuf::new(),
    })
}

fn build_and_load(args: &Args) -> anyhow::Result<Program> {
    let mut request = args.build.request()?;
    request.models = vec![args.calculator.config(None, None)?.model];
    let built = build::build(&request)?;

    let titanium = built.titanium_only && request.models == [Model::Ti89];
    let mut config = args
        .calculator
        .config(None, titanium.then_some(Hardware::Hw3))?;
    config.waive_size_limit |= built.size_limit_waived;
    if request.debug && !request.quiet {
        eprintln!("note: the harness waives the size limit for a --debug build");
    }
    let files = [&[built.file_for(config.model)], &args.data[..]].concat();
    let mut session = Session::new(Machine::load(&files, config)?);
    session.load_symbols(&built.elf)?;
    Ok(Program {
        session,
        name: name_of(&built.file),
        folder: built.file.with_file_name(""),
    })
}

/// A slip such as `--gif game.89z` must not cost the user a file.
fn check_paths(args: &Args, plan: &Plan) -> anyhow::Result<()> {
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

fn name_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}

/// `None` for a headless run, whether asked for or for want of anything else.
fn open_viewer(args: &Args, program: &Program) -> anyhow::Result<Option<Viewer>> {
    let window = || Viewer::window(&program.name, program.session.machine.config().model);
    Ok(if args.headless {
        None
    } else if args.window {
        Some(window().context("--window needs a display")?)
    } else if args.terminal {
        Some(Viewer::terminal().context("--terminal needs one on standard input and error")?)
    } else {
        window().or_else(|_| Viewer::terminal()).ok()
    })
}
