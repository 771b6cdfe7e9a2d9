//! What the harness checks, and what it reports when a check fails.

mod list;

use std::fmt;
use std::sync::Arc;

use ti89_cpu::Registers;

pub use list::Check;

/// Something that a program did which would hurt on a calculator.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The check that failed.
    pub check: Check,
    /// What happened.
    pub message: String,
    /// When, in cycles since the first launch.
    pub cycle: u64,
    /// The machine at that moment.
    pub snapshot: Snapshot,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pc = self.snapshot.registers.pc;
        write!(f, "{}: {} (pc {pc:#08x})", self.check, self.message)
    }
}

/// What a backtrace needs.
#[derive(Clone)]
pub struct Snapshot {
    /// The registers before the instruction at fault. In a ROM call of the stand-in OS, `pc` is
    /// in flash and the return address is on top of the stack.
    pub registers: Registers,
    /// The code that each interrupt in progress has interrupted, innermost first.
    pub interrupted: Vec<Registers>,
    /// All of RAM.
    pub ram: Arc<[u8]>,
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x?}", self.registers)
    }
}

/// A failed check, before the machine has added when and where.
#[derive(Debug)]
pub(crate) struct Violation {
    pub check: Check,
    pub message: String,
    /// Whether the calculator being emulated takes no harm, so that the run goes on.
    pub harmless: bool,
}

impl Violation {
    pub fn harmless_if(mut self, harmless: bool) -> Self {
        self.harmless |= harmless;
        self
    }
}

impl Check {
    pub(crate) fn failed(self, message: impl Into<String>) -> Violation {
        Violation {
            check: self,
            message: message.into(),
            harmless: self.only_warns(),
        }
    }
}
