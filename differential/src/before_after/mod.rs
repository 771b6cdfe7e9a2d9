//! Runs each function on the 68000 as GCC wrote it and as the assembly passes left it.
//!
//! Both start from the same random state, with no regard for what the function expects. They must
//! then make the same accesses to memory, the same calls and the same traps, in the same order, and
//! return the same registers. What a function calls, and each `asm!`, is stood in for.

mod event;
mod image;
mod run;
mod values;
mod world;

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ti89_linker::{PassRecord, RecordedFunction};

use event::Event;
use image::Image;
use run::{Limit, Runner};
use world::State;

/// A function is left once this many states in a row have reached no new instruction.
const PATIENCE: u64 = 60;
/// But not before this many instructions have run, so that a short function meets many values.
const LEAST_STEPS: usize = 5000;
const FIRST_RUN: Limit = Limit {
    steps: 4000,
    events: 1000,
};
/// A stray pointer can hit the return address of shared code. It will not do so twice.
const STACKS: [u32; 2] = [0x9A_4000, 0xAB_C000];

/// How much code ran alike.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    /// The functions that were run.
    pub functions: usize,
    /// The states that they were run from.
    pub states: u64,
    /// Their instructions, as GCC wrote them.
    pub instructions: usize,
    /// Those that some state reached.
    pub reached: usize,
}

impl Coverage {
    /// The share of the instructions that were reached.
    pub fn share(&self) -> f64 {
        self.reached as f64 / self.instructions as f64
    }
}

impl std::ops::Add for Coverage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            functions: self.functions + other.functions,
            states: self.states + other.states,
            instructions: self.instructions + other.instructions,
            reached: self.reached + other.reached,
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} functions ran alike before and after the passes from {} states, \
             which reached {:.0}% of {} instructions",
            self.functions,
            self.states,
            100.0 * self.share(),
            self.instructions
        )
    }
}

/// Checks a program that was linked with [`ti89_linker::Passes::recorded`].
pub fn check_elf(elf: &Path) -> Result<Coverage> {
    let record = PassRecord::read(&std::fs::read(elf)?);
    check(&record.with_context(|| format!("{} has no record of the passes", elf.display()))?)
}

/// Checks every function. The first difference is an error that shows both versions.
pub fn check(record: &PassRecord) -> Result<Coverage> {
    let before = Image::assemble(record, |function| &function.before)?;
    let after = Image::assemble(record, |function| &function.after)?;
    let mut runners = [&before, &after].map(Runner::new);
    let mut coverage = Coverage::default();
    for (index, function) in record.functions.iter().enumerate() {
        coverage = coverage + check_function(&mut runners, index, function)?;
    }
    Ok(coverage)
}

/// What the states so far have run of one function.
#[derive(Default)]
struct Reached {
    addresses: BTreeSet<u32>,
    steps: usize,
}

fn check_function(
    runners: &mut [Runner<'_>; 2],
    index: usize,
    function: &RecordedFunction,
) -> Result<Coverage> {
    let constants = values::constants(&function.before);
    let (mut reached, mut seed, mut last_news) = (Reached::default(), 0, 0);
    while seed < last_news + PATIENCE || reached.steps < LEAST_STEPS {
        let known = reached.addresses.len();
        let mut differences = STACKS.iter().map(|&stack| {
            let state = State::new(seed, &constants, &function.registers, stack);
            difference(runners, index, state, &mut reached)
        });
        if let Some(difference) = differences.next().flatten()
            && differences.all(|again| again.is_some())
        {
            let RecordedFunction {
                name,
                before,
                after,
                ..
            } = function;
            bail!(
                "the assembly passes change `{name}`. From state {seed}, {difference}\n\
                 -- before --\n{before}-- after --\n{after}"
            );
        }
        seed += 1;
        if reached.addresses.len() > known {
            last_news = seed;
        }
    }
    let is_instruction = |line: &&str| line.starts_with(|c: char| c.is_ascii_alphabetic());
    Ok(Coverage {
        functions: 1,
        states: seed,
        instructions: function.before.lines().filter(is_instruction).count(),
        reached: reached.addresses.len(),
    })
}

fn difference(
    [before, after]: &mut [Runner<'_>; 2],
    index: usize,
    mut state: State<'_>,
    reached: &mut Reached,
) -> Option<String> {
    let first = before.run(index, &mut state, FIRST_RUN);
    (reached.addresses).extend(
        first
            .path
            .iter()
            .filter(|at| !before.image.is_end_mark(**at)),
    );
    reached.steps += first.path.len();
    // A shared instruction takes three steps.
    let limit = Limit {
        steps: 4 * first.path.len() + 100,
        events: first.events.len(),
    };
    let second = after.run(index, &mut state, limit);
    let at = (0..first.events.len()).find(|&at| first.events.get(at) != second.events.get(at))?;
    // The versions' code differs, and a stray pointer may have led there.
    let is_in_code = |image: &Image<'_>, event| match event {
        Some(&Event::Access(access)) => image.holds(access.address),
        _ => false,
    };
    if is_in_code(after.image, first.events.get(at))
        || is_in_code(before.image, second.events.get(at))
    {
        return None;
    }
    let told = |event: Option<&Event>| event.map_or("nothing".into(), |it| it.told(before.image));
    Some(format!(
        "event {at} differs\n    before: {}\n    after:  {}",
        told(first.events.get(at)),
        told(second.events.get(at))
    ))
}
