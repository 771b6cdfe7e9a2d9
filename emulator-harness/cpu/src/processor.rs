//! The processor, and the loop that runs it.

use std::ops::Range;

use m68k::{AddressBus, CpuCore, StepResult};

use crate::memory::{Bus, Devices, Memory};
use crate::opcodes::{DIVIDES, NOTABLE, TRAITS};

/// The status register's bit for supervisor mode.
pub const SUPERVISOR: u16 = 0x2000;
const TRACE: u16 = 0x8000;
const ADDRESS_MASK: u32 = 0xFF_FFFF;
/// The bits of an index word that only a 68020 reads: the scale and the long format.
const NEWER_INDEX_BITS: u16 = 0x0700;

/// The 68000's registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// The data registers.
    pub d: [u32; 8],
    /// The address registers; `a[7]` is the active stack pointer.
    pub a: [u32; 8],
    /// The program counter.
    pub pc: u32,
    /// The status register.
    pub sr: u16,
    /// The user stack pointer.
    pub usp: u32,
    /// The supervisor stack pointer.
    pub ssp: u32,
}

impl Registers {
    /// Whether the processor is in supervisor mode.
    pub fn is_supervisor(&self) -> bool {
        self.sr & SUPERVISOR != 0
    }
}

/// What ends a run, besides the reasons in [`Stop`].
#[derive(Clone, Debug)]
pub struct Limits {
    /// The cycle at or after which no instruction starts, once one has run.
    pub deadline: u64,
    /// Where the program counter may go.
    pub code: Range<u32>,
    /// Where the stack pointer may go.
    pub stack: Range<u32>,
    /// The guard flags that divert a write to the devices.
    pub guards: u8,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A limit was passed, a device was used, the program counter is odd, or the last instruction
    /// wrote to SR, was RESET or STOP, or may be a channel message.
    Boundary,
    /// The last instruction has an index that a 68020 would read differently.
    NewerIndex,
    /// The instruction at the program counter raises this vector, which has not been taken.
    Trap(u8),
    /// The last instruction raised this vector, which has been taken.
    Exception(u8),
    /// The last instruction made an odd access, and vector 3 has been taken.
    AddressError(AddressError),
}

/// A word or long access at an odd address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AddressError {
    /// The odd address.
    pub address: u32,
    /// Whether it was written.
    pub write: bool,
}

/// A 68000.
pub struct Cpu {
    core: Box<CpuCore>,
    /// The cycles since reset.
    pub now: u64,
}

impl Default for Cpu {
    fn default() -> Self {
        Self {
            core: Box::new(CpuCore::new()),
            now: 0,
        }
    }
}

impl Cpu {
    /// Runs at least one instruction.
    pub fn run(&mut self, memory: &mut Memory, devices: &mut dyn Devices, limits: &Limits) -> Stop {
        let traits: &[u8; 0x1_0000] = &TRAITS;
        let core = &mut *self.core;
        let mut bus = Bus {
            memory,
            devices,
            now: self.now,
            guards: u32::from_ne_bytes([limits.guards; 4]),
            attention: false,
        };
        let (code, code_length) = (limits.code.start, limits.code.len() as u32);
        let (stack, stack_length) = (limits.stack.start, limits.stack.len() as u32);
        core.last_exception_vector = None;
        let stop = loop {
            match core.step(&mut bus) {
                StepResult::Ok { cycles } => bus.now += cycles as u64,
                StepResult::Stopped => break Stop::Boundary,
                trap => {
                    core.pc = core.ppc;
                    core.invalidate_prefetch();
                    break Stop::Trap(match trap {
                        StepResult::AlineTrap { .. } => 10,
                        StepResult::FlineTrap { .. } => 11,
                        StepResult::TrapInstruction { trap_num } => 32 + trap_num,
                        _ => 4,
                    });
                }
            }
            if let Some(vector) = core.last_exception_vector {
                break match vector {
                    3 => Stop::AddressError(mend_address_error(core, &mut bus)),
                    _ => Stop::Exception(vector as u8),
                };
            }
            let traits = traits[usize::from(core.ir as u16)];
            if traits != 0 {
                if traits & NOTABLE != 0 {
                    break Stop::Boundary;
                }
                if traits & DIVIDES != 0 {
                    // A 68000 clears C even on an overflow, and the `m68k` crate does not.
                    core.c_flag = 0;
                }
                if has_newer_index(bus.memory, core.ppc, traits & !DIVIDES) {
                    break Stop::NewerIndex;
                }
            }
            if bus.attention
                | (bus.now >= limits.deadline)
                | (core.pc & 1 != 0)
                | (core.pc.wrapping_sub(code) >= code_length)
                | (core.dar[15].wrapping_sub(stack) >= stack_length)
            {
                break Stop::Boundary;
            }
        };
        core.pc &= ADDRESS_MASK;
        self.now = bus.now;
        stop
    }

    /// Enters the handler of `vector`, as an exception that returns to `resume` does.
    /// The frame goes straight into RAM, and no time passes.
    pub fn enter_exception(&mut self, memory: &mut Memory, vector: u8, resume: u32) {
        let sr = self.sr();
        self.set_sr(sr & !TRACE | SUPERVISOR);
        self.set_sp(self.sp().wrapping_sub(6));
        memory.store(self.sp(), &sr.to_be_bytes());
        memory.store(self.sp().wrapping_add(2), &resume.to_be_bytes());
        self.core.stopped = 0;
        self.jump(memory.long(u32::from(vector) * 4));
    }

    /// Continues at `address`.
    pub fn jump(&mut self, address: u32) {
        self.core.pc = address & ADDRESS_MASK;
        self.core.invalidate_prefetch();
    }

    /// The address of the next instruction.
    #[inline]
    pub fn pc(&self) -> u32 {
        self.core.pc
    }

    /// The address of the last instruction.
    #[inline]
    pub fn last_pc(&self) -> u32 {
        self.core.ppc
    }

    /// The first word of the last instruction.
    #[inline]
    pub fn last_opcode(&self) -> u16 {
        self.core.ir as u16
    }

    /// The active stack pointer.
    #[inline]
    pub fn sp(&self) -> u32 {
        self.core.dar[15]
    }

    /// Sets the active stack pointer.
    pub fn set_sp(&mut self, value: u32) {
        self.core.dar[15] = value;
    }

    /// The supervisor stack pointer.
    #[inline]
    pub fn ssp(&self) -> u32 {
        if self.is_supervisor() {
            self.sp()
        } else {
            self.core.sp[4]
        }
    }

    /// The status register.
    #[inline]
    pub fn sr(&self) -> u16 {
        self.core.get_sr()
    }

    /// Sets the status register, and switches stacks if the mode changes.
    pub fn set_sr(&mut self, sr: u16) {
        self.core.set_sr(sr);
    }

    /// Whether the processor is in supervisor mode.
    #[inline]
    pub fn is_supervisor(&self) -> bool {
        self.core.s_flag != 0
    }

    /// Whether STOP has halted the processor until the next interrupt.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.core.stopped != 0
    }

    /// Data register `n`.
    pub fn d(&mut self, n: usize) -> &mut u32 {
        &mut self.core.dar[n]
    }

    /// Address register `n`.
    pub fn a(&mut self, n: usize) -> &mut u32 {
        &mut self.core.dar[8 + n]
    }

    /// The registers now.
    pub fn registers(&self) -> Registers {
        let core = &self.core;
        registers(&core.dar, core.pc, self.sr(), core.get_usp(), self.ssp())
    }

    /// The registers before the last instruction. The stack pointer that was not active then is
    /// given as it is now.
    pub fn registers_before(&self) -> Registers {
        let core = &self.core;
        let (usp, ssp) = match core.sr_save & SUPERVISOR {
            0 => (core.dar_save[15], self.ssp()),
            _ => (core.get_usp(), core.dar_save[15]),
        };
        registers(&core.dar_save, core.ppc, core.sr_save, usp, ssp)
    }

    /// Sets every register. `a[7]` wins over the `usp` or `ssp` that it stands for.
    pub fn set_registers(&mut self, registers: &Registers) {
        self.set_sr(SUPERVISOR);
        self.set_sp(registers.ssp);
        self.core.set_usp(registers.usp);
        self.set_sr(registers.sr);
        self.core.dar[..8].copy_from_slice(&registers.d);
        self.core.dar[8..].copy_from_slice(&registers.a);
        self.core.stopped = 0;
        self.jump(registers.pc);
    }
}

fn registers(all: &[u32; 16], pc: u32, sr: u16, usp: u32, ssp: u32) -> Registers {
    Registers {
        d: std::array::from_fn(|n| all[n]),
        a: std::array::from_fn(|n| all[8 + n]),
        pc,
        sr,
        usp,
        ssp,
    }
}

#[inline]
fn has_newer_index(memory: &Memory, pc: u32, mut words: u8) -> bool {
    let mut bits = 0;
    while words != 0 {
        bits |= memory.word(pc.wrapping_add(2 * words.trailing_zeros()));
        words &= words - 1;
    }
    bits & NEWER_INDEX_BITS != 0
}

/// The `m68k` crate stacks this frame upside down and charges nothing for it.
#[cold]
fn mend_address_error(core: &CpuCore, bus: &mut Bus<'_>) -> AddressError {
    const READ: u16 = 0x10;
    let sp = core.dar[15];
    let at = |offset: u32| sp.wrapping_add(offset) & ADDRESS_MASK;
    let (address, status) = (bus.memory.long(at(8)), bus.memory.word(at(12)));
    bus.write_word(at(0), status);
    bus.write_long(at(2), address);
    bus.write_word(at(6), core.ir as u16);
    bus.write_word(at(8), core.sr_save);
    // A 68000 stacks an address 2 to 10 bytes into the instruction.
    bus.write_long(at(10), core.ppc.wrapping_add(2));
    bus.now += 50;
    AddressError {
        address,
        write: status & READ == 0,
    }
}
