//! The key matrix and the ON key.

use std::collections::VecDeque;

use ti89_file::Model;

use super::Spec;
use crate::checks::{Check, Violation};
use crate::keys::Key;

/// What the OS leaves in port 0x600018: rows 0 to 6, and the battery detector's lowest level.
pub(crate) const IDLE_MASK: u16 = 0x0380;
/// The shortest delay that is known to work on calculators.
const SETTLE_CYCLES: u64 = 260;
/// The seconds after a press or a release at which the contact flips back and forth. No source
/// times this. It ends within a tick, because PedroM scans on every tick and does not debounce.
const BOUNCES: [f64; 4] = [0.0004, 0.0006, 0.0013, 0.0014];

#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// A finger presses (true) or releases the key.
    Move(bool),
    /// Its contact closes (true) or opens.
    Bounce(bool),
}

pub(crate) struct Keyboard {
    model: Model,
    bounce_cycles: [u64; BOUNCES.len()],
    /// The keys that are down, in the order in which they were pressed.
    pub down: Vec<Key>,
    /// How often ON has been pressed, not counting its bounces.
    pub on_presses: u64,
    /// The contacts that are closed.
    rows: [u8; 10],
    pub(super) on_closed: bool,
    schedule: VecDeque<(u64, Key, Change)>,
    /// Port 0x600018, where a clear bit selects a row.
    pub mask: u16,
    /// The mask that the OS last set.
    pub os_mask: u16,
    settling_from: u16,
    settled_at: u64,
    /// The rows that the program selected, until it has read them.
    programs_mask: Option<u16>,
    /// Whether a contact is closed in a selected row.
    any_closed: bool,
    /// A bit for each interrupt level that has fallen due since the last `advance`.
    raised: u8,
}

impl Keyboard {
    pub fn new(spec: Spec) -> Self {
        Self {
            model: spec.model,
            bounce_cycles: BOUNCES.map(|seconds| spec.hardware.cycles_in(seconds)),
            down: Vec::new(),
            on_presses: 0,
            rows: [0; 10],
            on_closed: false,
            schedule: VecDeque::new(),
            mask: IDLE_MASK,
            os_mask: IDLE_MASK,
            settling_from: IDLE_MASK,
            settled_at: 0,
            programs_mask: None,
            any_closed: false,
            raised: 0,
        }
    }

    /// Has a key pressed or released at `cycle`.
    pub fn schedule(&mut self, cycle: u64, key: Key, down: bool) {
        self.insert(cycle, key, Change::Move(down));
    }

    fn insert(&mut self, cycle: u64, key: Key, change: Change) {
        let at = self.schedule.partition_point(|event| event.0 <= cycle);
        self.schedule.insert(at, (cycle, key, change));
    }

    /// Moves a key with no bounce, as if that were over. Returns whether it has moved.
    pub fn place(&mut self, key: Key, down: bool) -> bool {
        if self.down.contains(&key) == down || !key.is_on(self.model) {
            return false;
        }
        self.down.retain(|&other| other != key);
        self.down.extend(down.then_some(key));
        self.on_presses += u64::from(down && key == Key::On);
        self.set_contact(key, down);
        true
    }

    fn set_contact(&mut self, key: Key, closed: bool) {
        match key.position(self.model) {
            Some((row, column)) => {
                self.rows[row] = self.rows[row] & !column | if closed { column } else { 0 };
                self.sense();
            }
            None => {
                self.raised |= u8::from(closed && !self.on_closed) << 6;
                self.on_closed = closed;
            }
        }
    }

    /// Level 2 comes with the first closed contact in the selected rows, and with no later one.
    fn sense(&mut self) {
        let any_closed = self.closed_columns(self.mask) != 0;
        self.raised |= u8::from(any_closed && !self.any_closed) << 2;
        self.any_closed = any_closed;
    }

    /// Catches up with `now`, and returns a bit for each level that fell due.
    pub fn advance(&mut self, now: u64) -> u8 {
        while let Some((cycle, key, change)) = self.schedule.pop_front_if(|event| event.0 <= now) {
            match change {
                Change::Move(down) if self.place(key, down) => self.bounce(cycle, key, down),
                Change::Move(_) => {}
                Change::Bounce(closed) => self.set_contact(key, closed),
            }
        }
        std::mem::take(&mut self.raised)
    }

    fn bounce(&mut self, cycle: u64, key: Key, down: bool) {
        // The bounces of an earlier move end here. They all fall before the last of these.
        let end = cycle + self.bounce_cycles[BOUNCES.len() - 1];
        for at in (0..self.schedule.partition_point(|event| event.0 <= end)).rev() {
            if matches!(self.schedule[at], (_, other, Change::Bounce(_)) if other == key) {
                self.schedule.remove(at);
            }
        }
        let contacts = [!down, down].into_iter().cycle();
        for (delay, closed) in self.bounce_cycles.into_iter().zip(contacts) {
            self.insert(cycle + delay, key, Change::Bounce(closed));
        }
    }

    pub fn next_event(&self) -> u64 {
        self.schedule.front().map_or(u64::MAX, |event| event.0)
    }

    pub fn select(&mut self, now: u64, mask: u16, by_program: bool) {
        let mask = mask & 0x03FF;
        if by_program {
            if now >= self.settled_at {
                self.settling_from = self.mask;
            }
            if mask != self.mask {
                self.settled_at = now + SETTLE_CYCLES;
            }
            self.programs_mask = Some(mask);
        } else {
            (self.os_mask, self.settled_at) = (mask, 0);
        }
        self.mask = mask;
        self.sense();
    }

    /// Port 0x60001B.
    pub fn columns(&self, now: u64) -> u8 {
        let settled = now >= self.settled_at;
        !self.closed_columns(if settled {
            self.mask
        } else {
            self.settling_from
        })
    }

    fn closed_columns(&self, mask: u16) -> u8 {
        let selected = (0..10).filter(|row| mask >> row & 1 == 0);
        let mut columns = selected.fold(0, |columns, row| columns | self.rows[row]);
        // Pressed keys join rows and columns, so three corners of a rectangle fake the fourth.
        loop {
            let joined = self.rows.iter().filter(|&&row| row & columns != 0);
            match joined.fold(columns, |columns, row| columns | row) {
                more if more != columns => columns = more,
                _ => return columns,
            }
        }
    }

    /// What is wrong with the program reading the columns now.
    pub fn judge_read(&mut self, now: u64) -> Option<Violation> {
        let wanted = self.programs_mask.take();
        if now < self.settled_at {
            let waited = SETTLE_CYCLES - (self.settled_at - now);
            return Some(Check::KeysReadEarly.failed(format!(
                "the keys were read {waited} cycles after their row was selected"
            )));
        }
        wanted.filter(|&wanted| wanted != self.mask).map(|wanted| {
            Check::KeyMaskRace.failed(format!(
                "the OS changed the key rows from {wanted:#06x} before the program read them"
            ))
        })
    }
}
