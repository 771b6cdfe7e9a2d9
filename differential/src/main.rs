//! The long runs of the differential suite.

use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use ti89_differential::{Build, Program, quality, random};
use ti89_linker::OptLevel;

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
                Ok((agreed.values, text))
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
                    let values = random::check(seeds.clone(), build, &format!("{seed}-{lane}"))?;
                    Ok((values, format!("seeds {seeds:?} ({build})")))
                },
            )
        }
        Command::Quality => {
            for level in [OptLevel::Size, OptLevel::Three] {
                println!("opt-level {level}\n{}\n", quality::compare(level)?);
            }
            ExitCode::SUCCESS
        }
        Command::Show { seed } => {
            print!("{}", random::program(seed));
            ExitCode::SUCCESS
        }
    })
}

/// Runs every check, printing each outcome as it comes. A check gives its count of values and a
/// line about itself.
fn run_all<T>(
    checks: impl Iterator<Item = T> + Send,
    jobs: usize,
    check: impl Fn(T, usize) -> Result<(usize, String)> + Sync,
) -> ExitCode {
    let checks = Mutex::new(checks);
    let next = || checks.lock().expect("the iterator cannot panic").next();
    let [passed, failed, values] = [0; 3].map(AtomicUsize::new);
    let work = |lane| {
        while let Some(item) = next() {
            match check(item, lane) {
                Ok((count, what)) => {
                    passed.fetch_add(1, Relaxed);
                    values.fetch_add(count, Relaxed);
                    println!("ok      {what}");
                }
                Err(error) => {
                    failed.fetch_add(1, Relaxed);
                    println!("FAILED  {error:#}");
                }
            }
        }
    };
    std::thread::scope(|scope| {
        for lane in 0..jobs {
            scope.spawn(move || work(lane));
        }
    });
    let [passed, failed, values] = [passed, failed, values].map(AtomicUsize::into_inner);
    println!("{passed} checks passed, in which {values} values agree; {failed} failed");
    ExitCode::from(u8::from(failed > 0))
}
