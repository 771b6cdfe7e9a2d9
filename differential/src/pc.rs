//! The reference: the program compiled for this PC without optimisation.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::Program;

/// One reported value, and what the PC knows about it.
#[derive(Clone, Copy, Default)]
pub struct Expected<'a> {
    /// As `{:02x?}` prints its bytes.
    pub bytes: &'a str,
    pub input: &'a str,
    pub place: &'a str,
}

pub struct Case<'a> {
    pub name: &'a str,
    pub values: Vec<Expected<'a>>,
}

/// Builds and runs the program, and returns what it prints.
pub fn run(program: &Program, overflow_checks: bool) -> Result<String> {
    let dir = program.work_dir.join("pc");
    fs::create_dir_all(&dir)?;
    // With and without checks, cargo gives the executable the same path.
    let lock = File::create(dir.join("lock"))?;
    lock.lock()?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--bin", &program.name]);
    cargo.arg("--manifest-path").arg(&program.manifest);
    cargo.arg("--target-dir").arg(&dir);
    cargo.arg(format!("--features={}", program.features.join(",")));
    cargo.arg(format!(
        "--config=profile.dev.overflow-checks={overflow_checks}"
    ));
    cargo.arg("--config=profile.dev.build-override.overflow-checks=false");
    let done = cargo.output().context("cannot run cargo")?;
    let messages = String::from_utf8_lossy(&done.stderr);
    ensure!(done.status.success(), "it fails on the PC:\n{messages}");
    Ok(String::from_utf8(done.stdout)?)
}

/// Reads the lines that `probe` prints.
pub fn parse(transcript: &str) -> Result<Vec<Case<'_>>> {
    let mut cases: Vec<Case<'_>> = Vec::new();
    let mut next = Expected::default();
    for line in transcript.lines() {
        match (line.split_once(' '), cases.last_mut()) {
            (Some(("case", name)), _) => {
                let values = Vec::new();
                cases.push(Case { name, values });
                next = Expected::default();
            }
            (Some(("input", input)), _) => next.input = input,
            (Some(("at", place)), _) => next.place = place,
            (Some(("value", "[]")), Some(case)) => {
                ensure!(!case.values.is_empty(), "{} reports nothing", case.name);
            }
            (Some(("value", bytes)), Some(case)) => case.values.push(Expected { bytes, ..next }),
            _ => bail!("the PC printed {line:?}"),
        }
    }
    ensure!(!cases.is_empty(), "it has no cases");
    Ok(cases)
}
