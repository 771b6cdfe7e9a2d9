//! Memory, ports, timers and the keyboard, as the CPU sees them.

pub mod lcd;

use m68k::AddressBus;

use crate::{Config, Hardware};
use lcd::Lcd;

pub const RAM_SIZE: usize = 0x4_0000;
pub const LCD_MEMORY: usize = 0x4C00;
/// Time is kept in fractions of a cycle, so that rates do not drift.
const FRACTION: u32 = 12;

pub struct Bus {
    pub ram: Box<[u8; RAM_SIZE]>,
    /// Which bytes the program may write.
    pub writable: Box<[bool; RAM_SIZE]>,
    pub flash: Vec<u8>,
    pub rom_base: u32,
    pub ports: [u8; 32],
    pub lcd_control: u8,
    pub lcd: Lcd,
    pub keys: [u8; 10],
    pub on_key: bool,
    /// One bit for each level.
    pub pending: u8,
    /// The levels that end the sleep.
    pub asleep: Option<u8>,
    pub wild_write: Option<u32>,
    pub ticks: u64,
    hw1: bool,
    timer: u8,
    /// Steps of the timer clock divided by 512: four to a tick.
    pulses: u64,
    next_pulse: u64,
    pulse_period: u64,
    next_row: u64,
    row_period: u64,
}

impl Bus {
    pub fn new(config: &Config) -> Self {
        let hw1 = config.hardware == Hardware::Hw1;
        let period = |hz: f64| {
            (f64::from(config.hardware.clock_hz()) * f64::from(1 << FRACTION) / hz) as u64
        };
        let row_period = period(
            lcd::ROWS as f64
                * if hw1 {
                    config.hw1_rate / 4.0
                } else {
                    config.lcd_rate
                },
        );
        let pulse_period = if hw1 { row_period * 8 } else { period(1024.0) };
        let mut ports = [0; 32];
        let reload = if hw1 { 0xB2 } else { 0xCC };
        for (port, value) in [
            (1, 4),
            (0x10, 9),
            (0x11, 0x80),
            (0x12, 0x31),
            (0x13, 0x80),
            (0x15, 0x1B),
            (0x17, reload),
            (0x18, 3),
            (0x19, 0x80),
            (0x1C, 0x21),
            (0x1D, 0x88),
        ] {
            ports[port] = value;
        }
        let mut lcd = Lcd::default();
        (lcd.size, lcd.base) = (config.screen_size(), LCD_MEMORY);
        Self {
            ram: vec![0; RAM_SIZE].try_into().expect("it has that size"),
            writable: vec![false; RAM_SIZE].try_into().expect("it has that size"),
            flash: Vec::new(),
            rom_base: config.rom_base(),
            ports,
            lcd_control: 6,
            lcd,
            keys: [0; 10],
            on_key: false,
            pending: 0,
            asleep: None,
            wild_write: None,
            ticks: 0,
            hw1,
            timer: reload,
            pulses: 0,
            next_pulse: pulse_period * 3 / 2,
            pulse_period,
            next_row: row_period,
            row_period,
        }
    }

    pub fn screen_on(&self) -> bool {
        self.ports[0x1C] & 0x3C != 0x3C && self.lcd_control & 2 != 0
    }

    /// Runs the timers and the scan up to `cycle`, and returns when they next need it.
    pub fn advance(&mut self, cycle: u64) -> u64 {
        while self.next_row >> FRACTION <= cycle {
            self.next_row += self.row_period;
            let on = self.screen_on();
            if self.lcd.scan_row(&self.ram[..], on, cycle) {
                self.lcd_control ^= 0x80;
                if self.hw1 {
                    self.lcd.base =
                        8 * usize::from(u16::from_be_bytes([self.ports[0x10], self.ports[0x11]]));
                }
            }
        }
        while self.next_pulse >> FRACTION <= cycle {
            self.next_pulse += self.pulse_period;
            self.pulses += 1;
            let enabled = u8::from(self.ports[0x15] & 0x82 == 2);
            if self.pulses.is_multiple_of(4) {
                self.ticks += 1;
                self.pending |= enabled << 1;
            }
            if self.ports[0x15] & 8 != 0 {
                self.timer = if self.timer == 0 {
                    self.ports[0x17]
                } else {
                    self.timer.wrapping_add(1)
                };
                self.pending |= (enabled & u8::from(self.timer == 0)) << 5;
            }
        }
        self.next_row.min(self.next_pulse) >> FRACTION
    }

    /// Reads have no side effects.
    #[inline]
    pub fn peek(&self, address: u32) -> u8 {
        match self.ram.get(address as usize) {
            Some(&byte) => byte,
            None => self.peek_device(address & 0xFF_FFFF),
        }
    }

    fn peek_device(&self, address: u32) -> u8 {
        match (address, address as usize % 32) {
            (0x60_0000..0x70_0000, 0) => self.ports[0] | 4,
            (0x60_0000..0x70_0000, 0x17) => self.timer,
            (0x60_0000..0x70_0000, 0x1A) => u8::from(!self.on_key) << 1,
            (0x60_0000..0x70_0000, 0x1B) => {
                let mask = u16::from_be_bytes([self.ports[0x18], self.ports[0x19]]);
                !(0..10)
                    .filter(|row| mask >> row & 1 == 0)
                    .fold(0, |down, row| down | self.keys[row])
            }
            (0x60_0000..0x70_0000, port) => self.ports[port],
            (0x70_001D, _) if !self.hw1 => self.lcd_control,
            _ => self
                .flash
                .get(address.wrapping_sub(self.rom_base) as usize)
                .copied()
                .unwrap_or(0x14),
        }
    }

    fn write_device(&mut self, address: u32, value: u8) {
        match address {
            0..0x120 if self.ports[1] & 4 == 0 => self.ram[address as usize] = value,
            0x60_0000..0x70_0000 => {
                let port = address as usize % 32;
                self.ports[port] = value;
                match port {
                    5 => self.asleep = Some((value & 0x1F) << 1 | 0x40),
                    0x17 => self.timer = value,
                    0x1A => self.pending &= !0x40,
                    0x1B => self.pending &= !4,
                    _ => {}
                }
            }
            0x70_001D => self.lcd_control = self.lcd_control & 0x80 | value & 0x7F,
            0x70_0000..0x72_0000 => {}
            _ => {
                self.wild_write.get_or_insert(address);
            }
        }
    }

    pub fn word(&self, address: u32) -> u16 {
        match self.ram.get(address as usize..address as usize + 2) {
            Some(&[high, low]) => u16::from_be_bytes([high, low]),
            _ => u16::from_be_bytes([self.peek(address), self.peek(address.wrapping_add(1))]),
        }
    }

    pub fn long(&self, address: u32) -> u32 {
        u32::from(self.word(address)) << 16 | u32::from(self.word(address.wrapping_add(2)))
    }

    /// Writes to RAM with no check.
    pub fn poke(&mut self, address: u32, bytes: &[u8]) {
        let ram = self.ram.iter_mut().skip(address as usize);
        ram.zip(bytes).for_each(|(old, new)| *old = *new);
    }
}

impl AddressBus for Bus {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.peek(address)
    }
    fn read_word(&mut self, address: u32) -> u16 {
        self.word(address)
    }
    fn read_long(&mut self, address: u32) -> u32 {
        self.long(address)
    }
    #[inline]
    fn write_byte(&mut self, address: u32, value: u8) {
        match self.writable.get(address as usize) {
            Some(true) => self.ram[address as usize] = value,
            _ => self.write_device(address, value),
        }
    }
    fn write_word(&mut self, address: u32, value: u16) {
        self.write_byte(address, (value >> 8) as u8);
        self.write_byte(address.wrapping_add(1), value as u8);
    }
    fn write_long(&mut self, address: u32, value: u32) {
        self.write_word(address, (value >> 16) as u16);
        self.write_word(address.wrapping_add(2), value as u16);
    }
}
