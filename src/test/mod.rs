//! The `test` command: runs each `#[ti89::test]` on a fresh machine.

mod case;
mod listing;
mod program;
mod report;

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Result, ensure};
use ti89_harness::{Config, Hardware};
use ti89_linker::Project;

use crate::build::PackageArgs;
use crate::calculator::CalculatorArgs;
use crate::console::{say, status};
use case::{Case, Outcome};
use program::{Program, Selection};
use report::Report;

#[derive(clap::Args)]
pub struct Args {
    /// Run only the tests whose names contain one of these
    filters: Vec<String>,
    /// Match whole names
    #[arg(long)]
    exact: bool,
    /// Leave out the tests whose names contain this
    #[arg(long, value_name = "FILTER")]
    skip: Vec<String>,
    /// Run only the ignored tests
    #[arg(long)]
    ignored: bool,
    /// Run the ignored tests too
    #[arg(long, conflicts_with = "ignored")]
    include_ignored: bool,
    /// Name the tests, and run none
    #[arg(long)]
    list: bool,
    /// Show the output of tests that pass, too
    #[arg(long, visible_alias = "nocapture", alias = "no-capture")]
    show_output: bool,
    /// Rewrite the reference pictures that differ
    #[arg(long)]
    bless: bool,
    /// Run each test on each of HW1 to HW4
    #[arg(long, conflicts_with_all = ["hw", "os", "model"])]
    all_hw: bool,
    /// The limit in emulated seconds, for tests that set none
    #[arg(long, default_value_t = 10, value_name = "N")]
    seconds: u32,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    package: PackageArgs,
    #[command(flatten)]
    calculator: CalculatorArgs,
}

impl Args {
    fn selects(&self, case: &Case) -> bool {
        let matches = |filter: &String| match self.exact {
            true => case.name == *filter,
            false => case.name.contains(filter),
        };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skip.iter().any(matches)
            && (!self.ignored || case.ignore.is_some())
    }

    fn machines(&self) -> Result<Vec<Config>> {
        let versions = match self.all_hw {
            true => Hardware::ALL.map(Some).to_vec(),
            false => vec![None],
        };
        let machine = |hardware| self.calculator.config(None, hardware);
        versions.into_iter().map(machine).collect()
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let machines = args.machines()?;
    let mut request = args.package.request()?;
    request.debug = !args.package.release;
    request.panic_text = true;
    request.waive_size_limit = true;
    request.features.push("ti89/test-runner".into());

    let programs = args.selection.programs(&Project::open(&request)?)?;
    ensure!(
        !programs.is_empty(),
        "this project has no `#[ti89::test]` functions"
    );
    let mut failed = Vec::new();
    for source in programs {
        let program = Program::build(source, &request)?;
        if !request.quiet {
            status("Running", &program.source);
        }
        if !run_program(args, &program, &machines)? {
            failed.push(program.source.to_string());
        }
    }
    ensure!(failed.is_empty(), "tests failed in {}", failed.join(", "));
    Ok(ExitCode::SUCCESS)
}

/// Says whether no test failed.
fn run_program(args: &Args, program: &Program, machines: &[Config]) -> Result<bool> {
    let (cases, left_out): (Vec<_>, Vec<_>) =
        (listing::cases(program)?.into_iter()).partition(|case| args.selects(case));
    if args.list {
        for case in &cases {
            say(format_args!("{}: test\n", case.name));
        }
        return Ok(true);
    }
    let jobs: Vec<_> = (cases.iter())
        .flat_map(|case| machines.iter().map(move |machine| (case, machine)))
        .collect();
    let report = Mutex::new(Report::new(jobs.len(), left_out.len() * machines.len()));

    let next = AtomicUsize::new(0);
    let work = || -> Result<()> {
        let mut session = program.session()?;
        loop {
            let place = next.fetch_add(1, Ordering::Relaxed);
            let Some(&(case, machine)) = jobs.get(place) else {
                return Ok(());
            };
            let outcome = match &case.ignore {
                Some(reason) if !args.ignored && !args.include_ignored => {
                    Outcome::Ignored(reason.clone())
                }
                _ => case.run(program, &mut session, machine, args)?,
            };
            let mut name = case.name.clone();
            if machines.len() > 1 {
                name += &format!(" (HW{})", machine.hardware.version());
            }
            let mut report = report.lock().unwrap_or_else(PoisonError::into_inner);
            report.add(place, name, outcome);
        }
    };
    let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.min(jobs.len()))
            .map(|_| scope.spawn(work))
            .collect();
        (workers.into_iter()).try_for_each(|worker| worker.join().expect("a worker panicked"))
    })?;
    let report = report.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(report.finish(args.show_output))
}
