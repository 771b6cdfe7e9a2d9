//! The `locate` command.

use std::path::PathBuf;
use std::process::ExitCode;

use ti89_harness::debug::{Symbols, printable};

use crate::build::{self, BuildArgs};
use crate::console::say;

#[derive(clap::Args)]
pub struct Args {
    /// The hexadecimal address that the calculator showed, such as 1A2E, or its whole message in quotes
    #[arg(value_parser = hexadecimal)]
    address: u32,
    /// The ELF file of the build that ran [default: build the project again]
    #[arg(long, value_name = "FILE")]
    elf: Option<PathBuf>,
    #[command(flatten)]
    build: BuildArgs,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let elf = match &args.elf {
        Some(elf) => elf.clone(),
        None => build::build(&args.build.request()?)?.elf,
    };
    let places = Symbols::open(&elf)?.locate(args.address);
    anyhow::ensure!(
        !places.is_empty(),
        "{} has no code at {:04X}: is it the build that ran?",
        elf.display(),
        args.address
    );
    for (index, place) in places.iter().enumerate() {
        let lead = if index == 0 { "" } else { "inlined into " };
        let line = match &place.source {
            Some(source) => format!("{lead}{} at {source}", place.function),
            None => format!("{lead}{}", place.function),
        };
        say(printable(&line) + "\n");
    }
    Ok(ExitCode::SUCCESS)
}

fn hexadecimal(text: &str) -> Result<u32, &'static str> {
    let last_word = text.split_whitespace().last().unwrap_or_default();
    let text = last_word.to_lowercase();
    let digits = ["image+", "0x", "$"].iter().fold(&*text, |rest, prefix| {
        rest.strip_prefix(prefix).unwrap_or(rest)
    });
    u32::from_str_radix(digits, 16).map_err(|_| "it must be hexadecimal, such as 1A2E")
}
