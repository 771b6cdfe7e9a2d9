//! The memory map: everything that the processor reaches besides plain RAM and flash.

use ti89_cpu::{Devices, Memory, Width};

use super::{Board, GHOST_SPACE, Hardware, RAM_END, UNMAPPED, VECTORS_END, guard, ports};
use crate::checks::Check;

/// The most accesses in a row that HW1 lets its archive have.
const HW1_ARCHIVE_ACCESSES: u32 = 2;

enum Region {
    Mirror(u32),
    Flash(u32),
    Port(u32),
    /// The Titanium's clock and USB, which are not modelled.
    Inert,
    Unmapped,
}

enum Access {
    Read,
    Write,
}

impl Board {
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

    fn object_to_address(&mut self, memory: &Memory, access: Access, address: u32) {
        // TIGCC's gray routine reaches a vector this way, once it knows that it is on HW1.
        let is_vector = (RAM_END..RAM_END + VECTORS_END).contains(&address);
        let is_trusted = address & memory.plain_lines < RAM_END;
        if is_trusted || is_vector && self.hardware == Hardware::Hw1 {
            return;
        }
        let mirrored = matches!(self.region(memory, address), Region::Mirror(_));
        let check = match mirrored || GHOST_SPACE.contains(&address) {
            true => Check::GhostSpace,
            false => Check::UnmappedAccess,
        };
        let message = |verb| move || format!("{verb} {address:#08x}, beyond RAM");
        match access {
            Access::Read => self.warn(check, message("read of")),
            Access::Write if mirrored => self.warn(check, message("write to")),
            Access::Write => self.object(check, message("write to")),
        }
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
        if address >= RAM_END + 2 && self.warning.is_none() {
            self.object_to_address(memory, Access::Read, address);
            self.stray_read = self.warning.is_some().then_some(address);
        }
        mirrored.unwrap_or(UNMAPPED)
    }

    /// The reads of one instruction have the same `now`, and no fetch comes between them.
    fn count_archive_read(&mut self, now: u64, address: u32, width: Width) {
        let (when, earlier) = self.archive_accesses;
        let accesses = (width as u32).div_ceil(2) + if when == now { earlier } else { 0 };
        self.archive_accesses = (now, accesses);
        if accesses > HW1_ARCHIVE_ACCESSES {
            self.object(Check::ArchiveBurst, || {
                format!("one instruction read the archive three times in a row, at {address:#x}")
            });
        }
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
                    self.object_to_address(memory, Access::Write, address);
                    // The protection of the vectors does not reach their mirrors.
                    let guards = self.guards;
                    self.guards &= !guard::PROTECTABLE;
                    self.write_ram(memory, now, mirrored, &[byte]);
                    self.guards = guards;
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
                Region::Unmapped => self.object_to_address(memory, Access::Write, address),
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
        if address >= memory.watched_from && !memory.tail(address).is_empty() {
            self.count_archive_read(now, address, width);
        }
        (address..address + width as u32).fold(0, |value, address| {
            value << 8 | u32::from(self.read_byte(memory, now, address))
        })
    }

    fn write(&mut self, memory: &mut Memory, now: u64, at: u32, width: Width, value: u32) -> bool {
        self.write_bytes(memory, now, at, &value.to_be_bytes()[4 - width as usize..])
    }
}
