//! The memory map: everything that the processor reaches besides plain RAM and flash.

use std::ops::Range;

use ti89_cpu::{Devices, Memory, Width};

use super::flash::FlashChip;
use super::keyboard::Keyboard;
use super::lcd::Lcd;
use super::link::Link;
use super::timers::Timers;
use super::{PROTECTED_END, RAM_END, UNMAPPED, VECTORS_END, clock, guard, ports};
use crate::checks::Violation;
use crate::{Check, Config, Hardware};

/// Levels 2 and 6 stay raised until a write acknowledges them.
const HELD_LEVELS: u8 = 1 << 2 | 1 << 6;

enum Region {
    Mirror(u32),
    Flash(u32),
    Port(u32),
    /// The Titanium's clock and USB, which are not modelled.
    Inert,
    Unmapped,
}

pub(crate) struct Board {
    pub hardware: Hardware,
    pub timers: Timers,
    pub lcd: Lcd,
    pub keyboard: Keyboard,
    pub link: Link,
    flash: FlashChip,
    pub(super) ports: [u8; 0x40],
    pub(super) os_ports: [u8; 0x40],
    pub(super) frame_bit_reads: u32,
    /// A bit for each interrupt level that is waiting.
    pub pending: u8,
    /// A bit for each held level that has been taken and not acknowledged.
    pub unacknowledged: u8,
    /// While the processor sleeps, a bit for each level that wakes it.
    pub wake_levels: Option<u8>,
    /// The guard flags that apply to the running code.
    pub guards: u8,
    /// The first thing that the running instruction did wrong.
    pub violation: Option<Violation>,
    /// The address of the last read from nowhere, which may have been a prefetch.
    pub stray_read: Option<u32>,
    /// The span of the running instruction's writes to guarded RAM.
    pub stray_writes: Option<Range<u32>>,
    /// The plane that the running instruction gave to HW1's LCD.
    pub new_plane: Option<u32>,
}

impl Board {
    /// A board as the OS leaves it when idle.
    pub fn new(config: &Config, memory: &mut Memory) -> Self {
        let hardware = config.hardware;
        let (timer_hz, lcd_hz) = match hardware {
            Hardware::Hw1 => (config.hw1_rate * 2048.0, config.hw1_rate * 2048.0),
            _ => (f64::from(1 << 19), config.lcd_rate * 8192.0),
        };
        let (width, height) = (config.model.width(), config.model.height());
        let mut board = Self {
            hardware,
            timers: Timers::new(clock::period(hardware, timer_hz)),
            lcd: Lcd::new(clock::period(hardware, lcd_hz), width, height, memory),
            keyboard: Keyboard::new(config.model),
            link: Link::default(),
            flash: FlashChip::default(),
            ports: [0; 0x40],
            os_ports: [0; 0x40],
            frame_bit_reads: 0,
            pending: 0,
            unacknowledged: 0,
            wake_levels: None,
            guards: guard::HARDWARE,
            violation: None,
            stray_read: None,
            stray_writes: None,
            new_plane: None,
        };
        guard::set(memory, 0..PROTECTED_END, guard::PROTECTABLE);
        for (port, value) in ports::usual_values(hardware) {
            board.write_port(memory, 0, port, value);
        }
        board.keyboard.mask = board.keyboard.idle_mask();
        board
    }

    pub fn by_program(&self) -> bool {
        self.guards & guard::FOREIGN != 0
    }

    /// Lets the devices catch up with `now`.
    pub fn advance(&mut self, memory: &mut Memory, now: u64) {
        self.lcd.advance(memory, now);
        let due = self.timers.advance(now) | self.keyboard.advance(now) | self.link.advance(now);
        self.raise(due);
    }

    /// When a device next does something by itself.
    pub fn next_event(&self) -> u64 {
        (self.timers.next_event().min(self.lcd.next_event()))
            .min(self.keyboard.next_event())
            .min(self.link.next_event())
    }

    pub fn raise(&mut self, levels: u8) {
        self.pending |= levels & !self.blocked_levels();
    }

    pub fn acknowledge(&mut self, level: u8) {
        self.pending &= !(1 << level);
        self.unacknowledged &= !(1 << level);
    }

    /// Takes the highest waiting level, if `sr` lets it in.
    pub fn take_interrupt(&mut self, sr: u16) -> Option<u8> {
        let level = self.pending.checked_ilog2()? as u8;
        if level < 7 && u16::from(level) <= sr >> 8 & 7 {
            return None;
        }
        self.unacknowledged |= 1 << level & HELD_LEVELS;
        self.pending &= !(1 << level) | HELD_LEVELS;
        Some(level)
    }

    /// Notes a failed check, unless it is the OS that is running.
    pub(super) fn object(&mut self, check: Check, message: impl FnOnce() -> String) {
        if self.by_program() && self.violation.is_none() {
            self.violation = Some(check.failed(message()));
        }
    }

    fn region(&self, memory: &Memory, address: u32) -> Region {
        let in_flash = address.wrapping_sub(memory.flash_base);
        let titanium = self.hardware.is_titanium();
        match address {
            _ if (in_flash as usize) < memory.flash.len() => Region::Flash(in_flash),
            ..0x20_0000 if !titanium || address < RAM_END => Region::Mirror(address % RAM_END),
            0x20_0000..0x24_0000 | 0x40_0000..0x44_0000 if titanium => {
                Region::Mirror(address % RAM_END)
            }
            0x60_0000..0x70_0000 => Region::Port(address & 0x60_001F),
            0x70_0000..0x70_0020 => Region::Port(address),
            0x70_0020..0x70_0100 | 0x71_0000..0x71_0100 => Region::Inert,
            _ => Region::Unmapped,
        }
    }

    fn object_to_address(&mut self, verb: &str, address: u32, mirrored: bool) {
        // TIGCC's gray routine reaches a vector this way, once it knows that it is on HW1.
        if self.hardware == Hardware::Hw1 && (RAM_END..RAM_END + VECTORS_END).contains(&address) {
            return;
        }
        let check = match mirrored || address < 0x20_0000 {
            true => Check::GhostSpace,
            false => Check::UnmappedAccess,
        };
        self.object(check, || format!("{verb} {address:#08x}, beyond RAM"));
    }

    fn read_byte(&mut self, memory: &Memory, now: u64, address: u32) -> u8 {
        let mirrored = match self.region(memory, address) {
            Region::Flash(offset) if memory.flash_busy => return self.flash.status(memory, offset),
            Region::Flash(_) => return memory.byte(address),
            Region::Port(port) => return self.read_port(now, port),
            Region::Inert => return 0,
            Region::Mirror(address) => Some(memory.byte(address)),
            Region::Unmapped => None,
        };
        // MOVEM reads one word more than it needs, which may be the one after RAM.
        if address >= RAM_END + 2 && self.violation.is_none() {
            self.object_to_address("read of", address, mirrored.is_some());
            self.stray_read = self.violation.is_some().then_some(address);
        }
        mirrored.unwrap_or(UNMAPPED)
    }

    /// Returns whether the write needs judging.
    fn write_ram(&mut self, memory: &mut Memory, now: u64, address: u32, bytes: &[u8]) -> bool {
        let span = address as usize..address as usize + bytes.len();
        let flags = self.guards & memory.guards[span.clone()].iter().fold(0, |a, b| a | b);
        let protected = self.port(ports::MEMORY_CONTROL) & ports::PROTECT_VECTORS != 0;
        if flags & guard::PROTECTABLE != 0 && protected {
            let message = format!("write to {address:#06x}, which is protected");
            (self.violation).get_or_insert(Check::ProtectedWrite.failed(message));
            return true;
        }
        if flags & guard::ON_SHOW != 0 {
            self.lcd.advance(memory, now);
            (self.lcd).note_write(address, memory.ram[span.clone()] != *bytes);
        }
        memory.ram[span.clone()].copy_from_slice(bytes);
        let stray = flags & !guard::HARDWARE != 0;
        if stray {
            let writes = self.stray_writes.get_or_insert(address..address);
            *writes = writes.start.min(address)..writes.end.max(span.end as u32);
        }
        stray
    }

    fn write_beyond_ram(&mut self, memory: &mut Memory, now: u64, address: u32, bytes: &[u8]) {
        self.advance(memory, now);
        for (address, &byte) in (address..).zip(bytes) {
            match self.region(memory, address) {
                Region::Port(port) => self.write_port(memory, now, port, byte),
                Region::Mirror(mirrored) => {
                    self.object_to_address("write to", address, true);
                    memory.ram[mirrored as usize] = byte;
                }
                Region::Flash(_) if self.by_program() => {
                    self.object(Check::FlashWrite, || {
                        format!("write to flash at {address:#x}")
                    });
                }
                Region::Flash(offset) => {
                    if let (0, Some(word)) = (offset % 2, bytes.first_chunk()) {
                        (self.flash).write(memory, offset as usize, u16::from_be_bytes(*word));
                    }
                }
                Region::Inert => {}
                Region::Unmapped => self.object_to_address("write to", address, false),
            }
        }
    }

    /// Writes up to 4 bytes as the running code does. Returns whether the write needs judging.
    pub fn write_bytes(&mut self, memory: &mut Memory, now: u64, at: u32, bytes: &[u8]) -> bool {
        if at <= RAM_END - bytes.len() as u32 {
            return self.write_ram(memory, now, at, bytes);
        }
        self.write_beyond_ram(memory, now, at & 0xFF_FFFF, bytes);
        true
    }
}

impl Devices for Board {
    fn read(&mut self, memory: &mut Memory, now: u64, address: u32, width: Width) -> u32 {
        self.advance(memory, now);
        (address..address + width as u32).fold(0, |value, address| {
            value << 8 | u32::from(self.read_byte(memory, now, address))
        })
    }

    fn write(&mut self, memory: &mut Memory, now: u64, at: u32, width: Width, value: u32) -> bool {
        self.write_bytes(memory, now, at, &value.to_be_bytes()[4 - width as usize..])
    }
}
