//! The stand-in OS: launching, the heap, and the ROM calls that a game needs.

use std::collections::BTreeMap;

use crate::hardware::{Bus, LCD_MEMORY, RAM_SIZE};
use crate::{Check, Config, Error, Hardware, Machine, Model, Registers, State};

pub const USER_STACK: u32 = 0x4200;
pub const SUPERVISOR_STACK: u32 = 0x4C00;
const HEAP_START: u32 = 0x8000;
// Offsets in flash.
const TABLE: u32 = 0x400;
const SCREEN_RECT: u32 = 0x180;
const ROUTINES: u32 = 0x2000;
const HANDLERS: u32 = 0x3000;
const EXIT: u32 = 0x3100;
const ROM_CALLS: u32 = 0x3CC;
const CALL_CYCLES: u32 = 200;

const NAMES: &[(u32, &str)] = &[
    (0x53, "sprintf"),
    (0x8F, "HeapAvail"),
    (0xA2, "HeapAllocPtr"),
    (0xA3, "HeapFreePtr"),
    (0xE6, "ST_helpMsg"),
    (0xF4, "OSTimerRestart"),
    (0x153, "ER_throwVar"),
    (0x154, "ER_catch"),
    (0x155, "ER_success"),
    (0x283, "SymFindPtr"),
    (0x296, "OSContrastUp"),
    (0x297, "OSContrastDn"),
    (0x29A, "off"),
    (0x29C, "OSSetSR"),
];

#[derive(Default)]
pub struct StandIn {
    pub status: Option<String>,
    /// The program and its heap blocks: start and length.
    blocks: BTreeMap<u32, u32>,
    used: u32,
    catches: Vec<Registers>,
    at_launch: (Registers, Vec<u8>, [u8; 32]),
}

impl StandIn {
    pub fn install(bus: &mut Bus, config: &Config) -> Self {
        let base = bus.rom_base;
        let mut flash = vec![0xFF; ROUTINES as usize];
        let mut put = |offset: u32, long: u32| {
            flash[offset as usize..][..4].copy_from_slice(&long.to_be_bytes())
        };
        let id = match config.model {
            Model::Ti92Plus => 1,
            Model::Voyage200 => 8,
            Model::Ti89 if base == 0x80_0000 => 9,
            Model::Ti89 => 3,
        };
        put(0x104, base + 0x108);
        put(0x108, 24 << 16);
        for (index, value) in (0..).zip([id, 1, 1, 1, 1, config.hardware.version().into()]) {
            put(0x10A + 4 * index, value);
        }
        let (width, height) = config.screen_size();
        put(SCREEN_RECT, ((width - 1) << 8 | (height - 7)) as u32);
        put(TABLE - 4, ROM_CALLS);
        (0..ROM_CALLS).for_each(|index| put(TABLE + 4 * index, base + ROUTINES + 2 * index));
        put(TABLE + 4 * 0x2F, base + SCREEN_RECT);
        bus.flash = flash;
        for (address, byte) in bus.ram.iter_mut().enumerate() {
            *byte = ((address as u64 ^ config.seed).wrapping_mul(0x9E37_79B9) >> 13) as u8;
        }
        bus.ram[LCD_MEMORY..][..3840].fill(0);
        (0..64u32)
            .for_each(|vector| bus.poke(4 * vector, &(base + HANDLERS + 2 * vector).to_be_bytes()));
        bus.poke(0xC8, &(base + TABLE).to_be_bytes());
        bus.writable[0x400..LCD_MEMORY + 3840].fill(true);
        Self::default()
    }
}

impl Machine {
    /// The ROM call that starts at `pc`.
    pub fn os_routine(&self, pc: u32) -> Option<&'static str> {
        NAMES
            .iter()
            .find(|(index, _)| pc == self.bus.rom_base + ROUTINES + 2 * index)
            .map(|&(_, name)| name)
    }

    pub(crate) fn launch(&mut self, base: u32) -> Result<(), Error> {
        let length = self.image_len();
        if base % 2 == 1 || !(HEAP_START..RAM_SIZE as u32 - length).contains(&base) {
            return Err(Error::Invalid(format!(
                "a program cannot be loaded at {base:#X}"
            )));
        }
        let image = if self.base == 0 {
            self.program.image().to_vec()
        } else {
            self.read_memory(self.base, length as usize)
        };
        self.bus.writable[HEAP_START as usize..].fill(false);
        self.bus.writable[base as usize..][..length as usize].fill(true);
        self.bus.poke(base, &image);
        for relocation in self.program.relocations() {
            self.bus.poke(
                base + u32::from(relocation.location),
                &(base + u32::from(relocation.target)).to_be_bytes(),
            );
        }
        self.base = base;
        let sp = USER_STACK - 0x40 - self.config.stack_offset.min(0x3000);
        self.bus.poke(sp, &(self.bus.rom_base + EXIT).to_be_bytes());
        let junk = |n: usize| 0xBAD0_0BAD + 0x0101_0100 * n as u32;
        let mut registers = Registers {
            d: std::array::from_fn(junk),
            a: std::array::from_fn(|n| junk(n + 8)),
            pc: base,
            sr: 0,
            usp: sp,
            ssp: SUPERVISOR_STACK,
        };
        registers.a[7] = sp;
        self.set_registers(&registers);
        self.os = StandIn {
            blocks: [(base, length)].into(),
            at_launch: (registers, self.read_memory(0, 0x100), self.bus.ports),
            ..StandIn::default()
        };
        let size = self.program.size();
        if size > ti89_file::CLASSIC_SIZE_LIMIT
            && self.config.hardware < Hardware::Hw3
            && !self.config.waive_size_limit
        {
            self.fault(Check::SizeLimit, format!("the program has {size} bytes"));
        }
        Ok(())
    }

    /// Does whatever lies at `pc`, outside the program, and returns its cycles.
    pub(crate) fn run_os(&mut self, pc: u32) -> u32 {
        match pc.wrapping_sub(self.bus.rom_base) {
            offset @ ROUTINES..HANDLERS => self.rom_call((offset - ROUTINES) / 2),
            offset @ HANDLERS..EXIT => return self.handler((offset - HANDLERS) / 2),
            EXIT => self.exit(),
            _ => {
                self.fault(
                    Check::ExecutionProtection,
                    format!("a jump to {pc:#08X}, outside the program"),
                );
                self.state = State::Faulted;
            }
        }
        CALL_CYCLES
    }

    fn handler(&mut self, vector: u32) -> u32 {
        let sr = self.cpu.pull_16(&mut self.bus);
        let pc = self.cpu.pull_32(&mut self.bus);
        let d0 = self.cpu.d(0);
        if matches!(vector, 33 | 44) {
            self.cpu.set_d(0, d0 & 0xFFFF_0000 | u32::from(sr));
        }
        self.cpu.set_sr(match vector {
            33 => sr & !0x700 | d0 as u16 & 0x700,
            44 => sr | 0x2000,
            _ => sr,
        });
        self.jump(pc);
        match vector {
            10 => self.throw(self.bus.word(pc) & 0xFFF),
            26 | 30 => self.bus.pending &= !(1 << (vector - 24)),
            25..=29 | 33 | 44 => {}
            _ => self.fault(
                Check::CpuException,
                format!("the OS got exception {vector}"),
            ),
        }
        60
    }

    fn throw(&mut self, error: u16) {
        match self.os.catches.pop() {
            Some(mut registers) => {
                registers.d[0] = error.into();
                self.set_registers(&registers);
            }
            None => self.fault(Check::OsError, format!("error {error} was thrown")),
        }
    }

    fn rom_call(&mut self, index: u32) {
        let sp = self.cpu.sp() & 0xFF_FFFF;
        let (resume, argument) = (self.bus.long(sp), self.bus.long(sp + 4));
        let (mut d0, mut a0) = (0xBAD0_0000, 0xBAD0_0001);
        match self.os_routine(self.cpu.pc).unwrap_or_default() {
            "HeapAllocPtr" => a0 = self.allocate(argument).unwrap_or(0),
            "HeapFreePtr" => match self.os.blocks.remove(&argument) {
                Some(length) => {
                    self.os.used = self.os.used.saturating_sub(length);
                    self.bus.writable[argument as usize..][..length as usize].fill(false);
                }
                None => self.fault(
                    Check::Heap,
                    format!("{argument:#08X} is not a block to free"),
                ),
            },
            "HeapAvail" => d0 = self.available(),
            "ST_helpMsg" => self.os.status = Some(self.string(argument)),
            "sprintf" => {
                let text = self.format(sp + 8);
                d0 |= text.len() as u32;
                self.bus.poke(argument, (text + "\0").as_bytes());
            }
            "ER_catch" => {
                let mut registers = Registers {
                    pc: resume,
                    ..self.registers()
                };
                registers.a[7] += 4;
                self.os.catches.push(registers);
            }
            "ER_success" => drop(self.os.catches.pop()),
            "ER_throwVar" => return self.throw((argument >> 16) as u16),
            "SymFindPtr" if self.config.variables.is_empty() => a0 = 0,
            "OSContrastUp" => self.bus.ports[0x1D] = 0x80 | self.contrast().saturating_sub(1),
            "OSContrastDn" => self.bus.ports[0x1D] = 0x80 | (self.contrast() + 1).min(31),
            "OSSetSR" => {
                d0 |= u32::from(self.cpu.get_sr());
                self.cpu.int_mask = argument >> 16 & 0x700;
            }
            "OSTimerRestart" => {}
            "off" => {
                // Called again on waking, with ON's interrupt pending.
                if self.bus.pending & 0x40 == 0 {
                    (self.bus.ports[0x1C], self.bus.asleep, self.cpu.int_mask) =
                        (0xFF, Some(0x40), 0x700);
                    return;
                }
                (self.bus.ports[0x1C], self.bus.pending, self.cpu.int_mask) = (0x21, 0, 0);
            }
            _ => self.fault(Check::MissingRomCall, format!("ROM call {index:#X}")),
        }
        for (register, value) in [
            (0, d0),
            (1, 0xBAD1_BAD1),
            (2, 0xBAD2_BAD2),
            (8, a0),
            (9, 0xBADA_BAD1),
            (15, sp + 4),
        ] {
            self.cpu.dar[register] = value;
        }
        self.jump(resume);
    }

    fn available(&self) -> u32 {
        self.config
            .free_memory
            .unwrap_or(188_000 - self.image_len())
            .saturating_sub(self.os.used)
    }

    fn allocate(&mut self, length: u32) -> Option<u32> {
        const GUARD: u32 = 6;
        if length > self.available().min(65_518) {
            return None;
        }
        let mut start = HEAP_START + GUARD;
        for (&block, &size) in &self.os.blocks {
            if start + length + GUARD > block {
                start = (block + size + GUARD).next_multiple_of(2);
            }
        }
        self.bus
            .writable
            .get_mut(start as usize..(start + length) as usize)?
            .fill(true);
        self.os.blocks.insert(start, length);
        self.os.used += length;
        self.stats.peak_heap = self.stats.peak_heap.max(self.os.used);
        Some(start)
    }

    fn string(&self, address: u32) -> String {
        self.read_memory(address, 1024)
            .into_iter()
            .take_while(|&byte| byte != 0)
            .map(char::from)
            .collect()
    }

    /// `sprintf` of the format whose address is at `next`, with the arguments after it.
    fn format(&self, mut next: u32) -> String {
        let mut take = |long: bool| {
            next += if long { 4 } else { 2 };
            if long {
                self.bus.long(next - 4)
            } else {
                self.bus.word(next - 2).into()
            }
        };
        let format = self.string(take(true));
        let (mut rest, mut out) = (&*format, String::new());
        while let Some((plain, after)) = rest.split_once('%')
            && let Some(end) = after.find(['d', 'u', 'x', 'X', 's', 'c', '%'])
        {
            let (flags, long) = (
                after[..end].trim_end_matches('l'),
                after[..end].ends_with('l'),
            );
            let text = match after.as_bytes()[end] {
                b'd' if long => (take(true) as i32).to_string(),
                b'd' => (take(false) as i16).to_string(),
                b'u' => take(long).to_string(),
                b'x' => format!("{:x}", take(long)),
                b'X' => format!("{:X}", take(long)),
                b's' => self.string(take(true)),
                b'c' => char::from(take(false) as u8).to_string(),
                _ => "%".into(),
            };
            let padding = usize::from(flags.parse::<u8>().unwrap_or(0)).saturating_sub(text.len());
            out = out
                + plain
                + &if flags.starts_with('0') { "0" } else { " " }.repeat(padding)
                + &text;
            rest = &after[end + 1..];
        }
        out + rest
    }

    fn exit(&mut self) {
        self.state = State::Exited;
        let ((old, vectors, ports), new) = (&self.os.at_launch, self.registers());
        let changed = [
            (
                old.d[3..] != new.d[3..] || old.a[2..7] != new.a[2..7],
                "one of d3-d7 and a2-a6",
            ),
            (
                new.sr & 0xFF00 != 0 || new.ssp != old.ssp || new.usp != old.usp + 4,
                "the status register or a stack pointer",
            ),
            (self.bus.ram[..0x100] != vectors[..], "a vector"),
            (
                [1, 0x10, 0x11, 0x13, 0x15, 0x17, 0x18, 0x19]
                    .iter()
                    .any(|&port| ports[port] != self.bus.ports[port]),
                "a port",
            ),
            (self.os.blocks.len() > 1, "the heap"),
        ];
        if let Some((_, what)) = changed.into_iter().find(|(changed, _)| *changed) {
            self.fault(
                Check::NotRestored,
                format!("{what} is not as the program found it"),
            );
        }
    }
}
