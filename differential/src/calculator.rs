//! Runs a program in the harness, with every check on.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use ti89_harness::{Config, EventKind, Machine, State};

const TIME_LIMIT_SECONDS: f64 = 300.0;
const LOAD_BASE: u32 = 0x1_0000;

/// Where the image and the stack lie, modulo 8.
#[derive(Clone, Copy)]
pub struct Placement {
    load: u32,
    stack: u32,
}

impl Placement {
    pub fn all() -> Vec<Self> {
        let with_load = |load| [0, 2, 4, 6].map(|stack| Self { load, stack });
        [0, 2, 4, 6].into_iter().flat_map(with_load).collect()
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "load address {:#x} and stack offset {}",
            LOAD_BASE + self.load,
            self.stack
        )
    }
}

/// One launch of a program.
pub struct Run {
    pub records: Vec<Vec<u8>>,
    /// What went wrong, unless it returned to the OS with no fault.
    pub trouble: Option<String>,
    pub cycles: u64,
    /// The number of the case, and the cycles, of each `probe::timed`.
    pub timings: Vec<(usize, u64)>,
}

/// Launches the program some times in place, or until it is in trouble.
pub fn run(file: &Path, placement: Placement, launches: usize) -> Result<Vec<Run>> {
    let config = Config {
        load_address: Some(LOAD_BASE + placement.load),
        stack_offset: placement.stack,
        waive_size_limit: true,
        deny_warnings: true,
        ..Config::default()
    };
    let mut machine = Machine::load(&[file], config)?;
    let mut runs = vec![finish(&mut machine)];
    while runs.len() < launches && runs.iter().all(|run| run.trouble.is_none()) {
        machine.relaunch()?;
        runs.push(finish(&mut machine));
    }
    Ok(runs)
}

fn finish(machine: &mut Machine) -> Run {
    let start = machine.cycles();
    let state = machine.run_for(TIME_LIMIT_SECONDS);
    let offset = |pc: u32| pc.wrapping_sub(machine.load_address());
    let trouble = if let Some(fault) = machine.faults().first() {
        let at = offset(fault.snapshot.registers.pc);
        Some(format!("{fault} (at {at:#x} in the ELF)"))
    } else if state == State::Running {
        let at = offset(machine.pc());
        Some(format!("it hangs (at {at:#x} in the ELF)"))
    } else {
        machine.panicked().then(|| "it panics".into())
    };
    let (mut records, mut timings, mut case) = (Vec::new(), Vec::new(), 0);
    for event in machine.take_events() {
        match event.kind {
            EventKind::Result(record) => {
                case += usize::from(record.is_empty());
                records.push(record);
            }
            EventKind::Measurement { cycles, .. } => timings.push((case, cycles)),
            _ => {}
        }
    }
    Run {
        records,
        timings,
        trouble,
        cycles: machine.cycles() - start,
    }
}
