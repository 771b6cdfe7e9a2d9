//! The link port, at the level of bytes.

use std::collections::VecDeque;

const DISABLED: u8 = 0x40;
const ON_TRANSMITTER_EMPTY: u8 = 0x02;
const ON_BYTE_RECEIVED: u8 = 0x01;
const TRANSMITTER_EMPTY: u8 = 0x40;
const BYTE_RECEIVED: u8 = 0x20;
const CYCLES_PER_BYTE: u64 = 732;

#[derive(Default)]
pub(crate) struct Link {
    /// Port 0x60000C.
    pub control: u8,
    /// What the computer has yet to send.
    pub to_calculator: VecDeque<u8>,
    /// What the calculator has sent, while a computer listens.
    pub from_calculator: Option<VecDeque<u8>>,
    received: Option<u8>,
    next_byte: u64,
}

impl Link {
    pub fn status(&self) -> u8 {
        TRANSMITTER_EMPTY | self.received.map_or(0, |_| BYTE_RECEIVED)
    }

    pub fn read(&mut self) -> u8 {
        self.received.take().unwrap_or(0)
    }

    pub fn write(&mut self, byte: u8) {
        if let Some(sent) = &mut self.from_calculator {
            sent.push_back(byte);
        }
    }

    fn is_active(&self) -> bool {
        let has_input = self.received.is_some() || !self.to_calculator.is_empty();
        self.control & DISABLED == 0 && (has_input || self.control & ON_TRANSMITTER_EMPTY != 0)
    }

    /// Raises level 4 at most once a byte: held as a level, it would starve an OS whose queue is
    /// full.
    pub fn advance(&mut self, now: u64) -> u8 {
        if now < self.next_byte || !self.is_active() {
            return 0;
        }
        self.next_byte = now + CYCLES_PER_BYTE;
        self.received = self.received.or_else(|| self.to_calculator.pop_front());
        let causes = ON_TRANSMITTER_EMPTY | self.received.map_or(0, |_| ON_BYTE_RECEIVED);
        u8::from(self.control & causes != 0) << 4
    }

    pub fn next_event(&self) -> u64 {
        if self.is_active() {
            self.next_byte
        } else {
            u64::MAX
        }
    }
}
