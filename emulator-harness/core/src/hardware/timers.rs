//! The timers behind interrupts 1, 3 and 5, which all count the oscillator OSC2.

use super::clock::{Fine, cycle, fine};

const BLOCKED: u8 = 0x80;
const COUNTER_RUNS: u8 = 0x08;
const SECONDS_INTERRUPT: u8 = 0x04;
const OSCILLATOR_RUNS: u8 = 0x02;
const CLOCKS_PER_TICK: Fine = 2048;
const TICKS_PER_SECOND: u64 = 256;

pub(crate) struct Timers {
    clock: Fine,
    /// Port 0x600015.
    control: u8,
    next_tick: Fine,
    next_count: Fine,
    pub count: u8,
    pub reload: u8,
    /// How often interrupt 1 has fallen due.
    pub ticks: u64,
}

impl Timers {
    pub(super) fn new(clock: Fine) -> Self {
        Self {
            clock,
            control: 0,
            next_tick: 0,
            next_count: 0,
            count: 0,
            reload: 0,
            ticks: 0,
        }
    }

    fn count_period(&self) -> Fine {
        self.clock << [5, 9, 12, 18][usize::from(self.control >> 4 & 3)]
    }

    fn runs(&self, bits: u8) -> bool {
        self.control & (bits | OSCILLATOR_RUNS) == bits | OSCILLATOR_RUNS
    }

    pub fn set_control(&mut self, now: u64, control: u8) {
        self.control = control;
        // Both are taps of one divider, which keeps its phase.
        let next = |period: Fine| (fine(now) / period + 1) * period;
        self.next_tick = next(self.clock * CLOCKS_PER_TICK);
        self.next_count = next(self.count_period());
    }

    /// Catches up with `now`, and returns a bit for each level that fell due.
    pub fn advance(&mut self, now: u64) -> u8 {
        let mut due = 0;
        while self.runs(0) && self.next_tick <= fine(now) {
            self.next_tick += self.clock * CLOCKS_PER_TICK;
            self.ticks += 1;
            due |= 1 << 1;
            if self.runs(SECONDS_INTERRUPT) && self.ticks.is_multiple_of(TICKS_PER_SECOND) {
                due |= 1 << 3;
            }
        }
        while self.runs(COUNTER_RUNS) && self.next_count <= fine(now) {
            self.next_count += self.count_period();
            self.count = match self.count {
                0 => self.reload,
                count => count.wrapping_add(1),
            };
            due |= u8::from(self.count == 0) << 5;
        }
        if self.control & BLOCKED == 0 { due } else { 0 }
    }

    pub fn next_event(&self) -> u64 {
        if !self.runs(COUNTER_RUNS) {
            return if self.runs(0) {
                cycle(self.next_tick)
            } else {
                u64::MAX
            };
        }
        let later_steps = match self.count {
            0 => self.reload.wrapping_neg(),
            count => !count,
        };
        let overflow = self.next_count + Fine::from(later_steps) * self.count_period();
        cycle(overflow.min(self.next_tick))
    }
}
