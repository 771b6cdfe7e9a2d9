//! The long runs of the differential suite.

use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use ti89_differential::{Build, Program, Tally, check_demo, quality, random, savings};
use ti89_linker::{OptLevel, Passes};

/// Runs the same Rust on the PC and on the emulated calculator, and compares the results.
#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Only these builds: 1, 2, 3, s or z, one of those with -checked, smallest or debug
    #[arg(long, global = true, value_delimiter = ',')]
    build: Vec<Build>,
    /// How many checks to run at once [default: one for each core]
    #[arg(short, long, global = true)]
    jobs: Option<std::num::NonZero<usize>>,
}

#[derive(Subcommand)]
enum Command {
    /// Check the written programs in every build
    Programs {
        /// Only these programs, or those of these packages (cases, crates)
        names: Vec<String>,
    },
    /// Check generated programs, each batch in the next build
    Random {
        /// The first program's seed
        #[arg(long, default_value_t = 0)]
        seed: u32,
        /// How many programs
        #[arg(long, default_value_t = 5000)]
        count: u32,
    },
    /// Run each function of the demo before and after the assembly passes, in every build
    Demo,
    /// Measure the bytes and cycles that each of the linker's passes saves
    Savings,
    /// Time six routines in Rust against the same in C
    Quality,
    /// Print a generated program
    Show { seed: u64 },
}

fn main() -> Result<ExitCode> {
    let cli = Cli::parse();
    let jobs = cli
        .jobs
        .map_or_else(std::thread::available_parallelism, Ok)?
        .get();
    let builds = if cli.build.is_empty() {
        Build::all()
    } else {
        cli.build
    };
    Ok(match cli.command {
        Command::Programs { names } => {
            let mut programs = Program::all()?;
            let is_called =
                |program: &Program, name| [&program.name, &program.package].contains(&name);
            for name in &names {
                ensure!(
                    programs.iter().any(|p| is_called(p, name)),
                    "no program is called {name}"
                );
            }
            programs.retain(|p| names.is_empty() || names.iter().any(|name| is_called(p, name)));
            let checks = builds
                .iter()
                .flat_map(|&build| programs.iter().map(move |p| (p, build)));
            run_all(checks, jobs, |(program, build), _| {
                let agreed = program.check(build)?;
                let (name, bytes, cycles) = (&program.name, agreed.bytes, agreed.cycles);
                let mut text = format!("{name} ({build}): {bytes} bytes, {cycles} cycles");
                for (case, cycles) in &agreed.timings {
                    text += &format!("\n{cycles:16} {case}");
                }
                Ok((agreed.tally(), text))
            })
        }
        Command::Random { seed, count } => {
            let end = u64::from(seed) + u64::from(count);
            let starts = (seed.into()..end).step_by(random::BATCH as usize);
            run_all(
                starts.zip(builds.iter().cycle()),
                jobs,
                |(start, &build), lane| {
                    let seeds = start..end.min(start + random::BATCH);
                    let tally = random::check(seeds.clone(), build, &format!("{seed}-{lane}"))?;
                    Ok((tally, format!("seeds {seeds:?} ({build})")))
                },
            )
        }
        Command::Demo => run_all(builds.into_iter(), jobs, |build, _| {
            let (values, coverage) = (0, check_demo(build)?);
            Ok((Tally { values, coverage }, format!("the demo ({build})")))
        }),
        Command::Savings => {
            savings::print()?;
            ExitCode::SUCCESS
        }
        Command::Quality => {
            for level in [OptLevel::Size, OptLevel::Three] {
                println!(
                    "opt-level {level}\n{}\n",
                    quality::compare(level, Passes::default())?
                );
            }
            ExitCode::SUCCESS
        }
        Command::Show { seed } => {
            print!("{}", random::program(seed));
            ExitCode::SUCCESS
        }
    })
}

/// Runs every check, printing each outcome as it comes. A check gives its tally and a
/// line about itself.
fn run_all<T>(
    checks: impl Iterator<Item = T> + Send,
    jobs: usize,
    check: impl Fn(T, usize) -> Result<(Tally, String)> + Sync,
) -> ExitCode {
    let checks = Mutex::new(checks);
    let next = || checks.lock().expect("the iterator cannot panic").next();
    let work = |lane| {
        let outcomes = std::iter::from_fn(next).map(|item| match check(item, lane) {
            Ok((tally, what)) => {
                println!("ok      {what}");
                Some(tally)
            }
            Err(error) => {
                println!("FAILED  {error:#}");
                None
            }
        });
        outcomes.collect::<Vec<_>>()
    };
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let lanes: Vec<_> = (0..jobs)
            .map(|lane| scope.spawn(move || work(lane)))
            .collect();
        let joined = lanes
            .into_iter()
            .map(|lane| lane.join().expect("a check panicked"));
        joined.flatten().collect()
    });
    let passed = outcomes.iter().flatten();
    let failed = outcomes.len() - passed.clone().count();
    let Tally { values, coverage } = passed.fold(Tally::default(), |sum, each| sum + *each);
    println!("{} checks, of which {failed} failed", outcomes.len());
    println!("{values} values agree with the PC's, and {coverage}");
    ExitCode::from(u8::from(failed > 0))
}
