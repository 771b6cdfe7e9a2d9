//! The `cargo ti89` command.

mod art;
mod bench;
mod build;
mod calculator;
mod clippy;
mod console;
mod data;
mod firmware;
mod locate;
mod new;
mod run;
mod send;
mod site;
mod test;
mod upgrade;
mod vendor;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use ti89_harness::debug::printable;
use ti89_linker::Error;

/// Build, run and test Rust programs for the TI-89 calculator.
///
/// With no command, does `run`.
#[derive(Parser)]
#[command(version, bin_name = "cargo ti89")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile a program into target/ti89/NAME.89z, or NAME.89g if it needs several variables
    Build(build::Args),
    /// Build a program, or take a file, and run it on an emulated calculator
    Run(Box<run::Args>),
    /// Run the `#[ti89::test]` functions on emulated calculators
    Test(Box<test::Args>),
    /// Run the programs in benches/ and print their cycle counts
    Bench(Box<bench::Args>),
    /// Turn the address of a panic or a crash into a function, a file and a line
    Locate(locate::Args),
    /// Lint the code as it compiles for the calculator
    Clippy(clippy::Args),
    /// Make a project that runs at once
    New(new::Args),
    /// Bring the project's copy of the engine up to date, keeping your edits
    Upgrade(upgrade::Args),
    /// Make data variables, such as level packs, from files
    Data(data::Args),
    /// Send a program to a calculator, with TiLP
    Send(send::Args),
    /// Make a static site on which every program and example plays beside its source
    Site(site::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse_from(arguments()).command {
        Command::Build(args) => build::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Locate(args) => locate::run(&args),
        Command::Clippy(args) => clippy::run(&args),
        Command::New(args) => new::run(&args),
        Command::Upgrade(args) => upgrade::run(&args),
        Command::Data(args) => data::run(&args),
        Command::Send(args) => send::run(&args),
        Command::Site(args) => site::run(&args),
    };
    outcome.unwrap_or_else(|error| {
        let message = format!("{error:#}");
        match error.downcast_ref() {
            // These hold cargo's own output, in its colours.
            Some(Error::Compile { .. } | Error::Dependencies { .. }) => {
                eprintln!("error: {message}")
            }
            _ => eprintln!("error: {}", printable(&message)),
        }
        ExitCode::FAILURE
    })
}

/// The command line without the `ti89` that cargo passes, and with `run` if it has no command.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.get(1).is_some_and(|first| first == "ti89") {
        arguments.remove(1);
    }
    let implies_run = arguments.get(1).is_none_or(|first| {
        let first = first.to_string_lossy();
        first.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&&*first)
    });
    if implies_run {
        arguments.insert(arguments.len().min(1), "run".into());
    }
    arguments
}
