//! The key matrix and the ON key.

use std::collections::VecDeque;

use ti89_file::Model;

use crate::{Check, Key, checks::Violation};

/// The shortest delay that is known to work on calculators.
const SETTLE_CYCLES: u64 = 260;

pub(crate) struct Keyboard {
    model: Model,
    /// The keys that are down, in the order in which they were pressed.
    pub down: Vec<Key>,
    rows: [u8; 10],
    /// Presses (true) and releases to come, by cycle.
    schedule: VecDeque<(u64, Key, bool)>,
    /// Port 0x600018, where a clear bit selects a row.
    pub mask: u16,
    /// The mask that the OS last set.
    pub os_mask: u16,
    settling_from: u16,
    settled_at: u64,
    /// The rows that the program selected, until it has read them.
    programs_mask: Option<u16>,
}

impl Keyboard {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            down: Vec::new(),
            rows: [0; 10],
            schedule: VecDeque::new(),
            mask: 0,
            os_mask: 0,
            settling_from: 0,
            settled_at: 0,
            programs_mask: None,
        }
    }

    /// The mask that selects every row and keeps the battery detector's level.
    pub fn idle_mask(&self) -> u16 {
        if self.model == Model::Ti89 { 0x0380 } else { 0 }
    }

    /// Moves a key, and returns the bit of the interrupt level that this raises.
    pub fn set(&mut self, key: Key, down: bool) -> u8 {
        if self.down.contains(&key) == down || !key.is_on(self.model) {
            return 0;
        }
        self.down.retain(|&other| other != key);
        self.down.extend(down.then_some(key));
        let Some((row, column)) = key.position(self.model) else {
            return u8::from(down) << 6;
        };
        self.rows[row] ^= column;
        u8::from(down) << 2
    }

    pub fn schedule(&mut self, cycle: u64, key: Key, down: bool) {
        let at = self.schedule.partition_point(|event| event.0 <= cycle);
        self.schedule.insert(at, (cycle, key, down));
    }

    pub fn advance(&mut self, now: u64) -> u8 {
        let mut raised = 0;
        while let Some((_, key, down)) = self.schedule.pop_front_if(|event| event.0 <= now) {
            raised |= self.set(key, down);
        }
        raised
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
    }

    /// Port 0x60001B.
    pub fn columns(&self, now: u64) -> u8 {
        let settled = now >= self.settled_at;
        let mask = if settled {
            self.mask
        } else {
            self.settling_from
        };
        let selected = (0..10).filter(|row| mask >> row & 1 == 0);
        let mut columns = selected.fold(0, |columns, row| columns | self.rows[row]);
        // Pressed keys join rows and columns, so three corners of a rectangle fake the fourth.
        loop {
            let joined = self.rows.iter().filter(|&&row| row & columns != 0);
            match joined.fold(columns, |columns, row| columns | row) {
                more if more != columns => columns = more,
                _ => return !columns,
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
