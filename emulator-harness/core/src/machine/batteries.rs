//! A change of batteries.

use super::Machine;
use crate::hardware::ports;
use crate::os::Power;

/// From the first sign to the end of the power. No source gives it.
const FAILING_SECONDS: f64 = 0.02;

impl Machine {
    /// Takes the batteries out at that cycle, and puts them back. Only the stand-in OS notices.
    pub(super) fn change_batteries_at(&mut self, cycle: u64) {
        self.power.insert(cycle, Power::Failing);
        (self.power).insert(cycle + self.cycles_in(FAILING_SECONDS), Power::Gone);
    }

    /// Whether the bus is set to wait, as the OS leaves it after a change of batteries.
    pub fn has_wait_states(&self) -> bool {
        self.calculator.board.port(ports::WAIT_STATES) != 0xFF
    }

    /// Tells the OS of what is due, and gives the cycle of the next change.
    pub(super) fn follow_power(&mut self) -> u64 {
        while let Some(next) = self.power.first_entry() {
            if *next.key() > self.calculator.cpu.now {
                return *next.key();
            }
            if let Err(violation) = self.os.follow_power(&mut self.calculator, next.remove()) {
                self.stop_at(violation, self.registers());
            }
        }
        u64::MAX
    }
}
