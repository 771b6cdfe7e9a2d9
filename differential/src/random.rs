//! Programs made from seeds, many to an image so that each costs little to build.

use std::fmt::Write;
use std::fs;
use std::ops::Range;

use anyhow::{Context, Result};

pub use crate::generate::program;
use crate::{Build, Program, Tally, programs_dir, work_dir};

/// About as many programs as fit in one variable.
pub const BATCH: u64 = 10;

/// Checks the program of each seed, and says what agreed.
///
/// Checks that run at the same time need different names of `lane`.
pub fn check(seeds: Range<u64>, build: Build, lane: &str) -> Result<Tally> {
    let Range { start, end } = seeds;
    match write_package(seeds, lane)?.check(build) {
        Ok(agreement) => Ok(agreement.tally()),
        Err(error) if end - start > 1 && is_too_large(&error) => {
            let middle = start.midpoint(end);
            Ok(check(start..middle, build, lane)? + check(middle..end, build, lane)?)
        }
        Err(error) => Err(error).with_context(|| {
            format!(
                "`random --seed {start} --count {} --build {build}`",
                end - start
            )
        }),
    }
}

fn is_too_large(error: &anyhow::Error) -> bool {
    (error.downcast_ref()).is_some_and(|error: &ti89_linker::Error| error.sizes().is_some())
}

fn write_package(seeds: Range<u64>, lane: &str) -> Result<Program> {
    let dir = work_dir().join("random").join(lane);
    let sources = dir.join("src");
    if sources.exists() {
        fs::remove_dir_all(&sources)?;
    }
    fs::create_dir_all(&sources)?;

    let mut main = String::from(
        "#![no_std]\n#![no_main]\n\
         #![allow(warnings, arithmetic_overflow, unconditional_panic)]\n",
    );
    let mut cases = String::new();
    for seed in seeds {
        fs::write(sources.join(format!("seed{seed}.rs")), program(seed))?;
        writeln!(main, "mod seed{seed};")?;
        write!(cases, "seed{seed}::run, ")?;
    }
    fs::write(
        sources.join("main.rs"),
        format!("{main}probe::cases!({cases});\n"),
    )?;

    let manifest = dir.join("Cargo.toml");
    let probe = programs_dir().join("probe");
    let text = format!(
        "[package]\nname = \"random\"\nedition = \"2024\"\n\
         [dependencies]\nprobe.path = {probe:?}\n\
         [profile.dev]\ndebug = false\nincremental = false\n\
         [workspace]\n"
    );
    fs::write(&manifest, text)?;
    Ok(Program {
        name: "random".into(),
        package: "random".into(),
        manifest,
        features: Vec::new(),
        work_dir: dir.join("target"),
    })
}
