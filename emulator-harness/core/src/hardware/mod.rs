//! The calculator's hardware, with no OS and no program.

mod board;
mod bus;
mod clock;
pub(crate) mod flash;
pub(crate) mod guard;
mod keyboard;
mod lcd;
pub(crate) mod link;
mod pages;
mod picture;
mod port_access;
pub(crate) mod ports;
mod timers;
mod version;

use std::ops::Range;

use ti89_cpu::{Cpu, Limits, Memory, RAM_BYTES, Stop};

pub(crate) use board::{Board, LINK_LEVEL};
pub(crate) use keyboard::IDLE_MASK;
pub(crate) use pages::{GHOST_SPACE, PAGE_BYTES};
pub use picture::{LcdFrame, Picture};
pub use version::Hardware;
pub(crate) use version::{Spec, calculator_name};

pub(crate) const RAM_END: u32 = RAM_BYTES as u32;
pub(crate) const VECTORS_END: u32 = 0x100;
const PROTECTED_END: u32 = 0x120;
/// The long here points to the table of ROM calls.
pub(crate) const ROM_CALL_TABLE: u32 = 0xC8;
pub(crate) const USER_STACK_FLOOR: u32 = 0x400;
/// PedroM's 2 KB, which is less than AMS has.
pub(crate) const SUPERVISOR_STACK: Range<u32> = 0x4400..SCREEN;
pub(crate) const SCREEN: u32 = 0x4C00;
pub(crate) const ROW_BYTES: usize = 30;
pub(crate) const PLANE_BYTES: u32 = 3840;
/// Where, in flash, HW1 begins to take a run of reads for code being run, and crashes.
pub(crate) const HW1_ARCHIVE: u32 = 0x19_0000;
/// What a read from nowhere gives.
const UNMAPPED: u8 = 0x14;

pub(crate) const FIRST_INTERRUPT_VECTOR: u8 = 24;
pub(crate) const FIRST_TRAP_VECTOR: u8 = 32;
const INTERRUPT_CYCLES: u64 = 44;
const TRAP_CYCLES: u64 = 34;

/// The processor, its memory and its devices.
pub(crate) struct Calculator {
    pub cpu: Cpu,
    pub memory: Box<Memory>,
    pub board: Board,
}

/// What the processor does next.
pub(crate) enum Next {
    /// It has slept until a deadline or an event.
    Slept,
    /// It must take this level.
    Interrupt(u8),
    /// It can execute until this cycle.
    Execute(u64),
}

impl Calculator {
    pub fn new(spec: Spec, flash: Vec<u8>) -> Self {
        let mut memory = Memory::new(flash, spec.flash_base());
        if !spec.hardware.is_titanium() {
            memory.ram_lines = !(GHOST_SPACE.end - RAM_END);
        }
        let board = Board::new(spec, &mut memory);
        Self {
            cpu: Cpu::default(),
            memory,
            board,
        }
    }

    pub fn catch_up(&mut self) {
        self.board.advance(&mut self.memory, self.cpu.now);
    }

    pub fn next(&mut self, deadline: u64) -> Next {
        self.catch_up();
        let board = &mut self.board;
        board
            .wake_levels
            .take_if(|levels| board.pending & *levels != 0);
        let awake = board.wake_levels.is_none();
        if awake && let Some(level) = board.take_interrupt(self.cpu.sr()) {
            return Next::Interrupt(level);
        }
        let until = deadline.min(board.next_event());
        if awake && !self.cpu.is_stopped() {
            return Next::Execute(until);
        }
        self.cpu.now = until.max(self.cpu.now + 1);
        Next::Slept
    }

    pub fn execute(&mut self, deadline: u64, code: Range<u32>, stack: Range<u32>) -> Stop {
        let limits = Limits {
            deadline,
            code,
            stack,
            guards: self.board.guards,
        };
        self.cpu.run(&mut self.memory, &mut self.board, &limits)
    }

    pub fn enter_interrupt(&mut self, level: u8) {
        let (cpu, vector) = (&mut self.cpu, FIRST_INTERRUPT_VECTOR + level);
        cpu.enter_exception(&mut self.memory, vector, cpu.pc());
        cpu.set_sr(cpu.sr() & !0x0700 | u16::from(level) << 8);
        cpu.now += INTERRUPT_CYCLES;
    }

    /// Takes the exception that the instruction at the program counter raises.
    pub fn enter_trap(&mut self, vector: u8) {
        let resume = self.cpu.pc() + if vector >= FIRST_TRAP_VECTOR { 2 } else { 0 };
        self.cpu.enter_exception(&mut self.memory, vector, resume);
        self.cpu.now += TRAP_CYCLES;
    }

    /// Writes a port as the OS.
    pub fn write_port(&mut self, port: u32, value: u8) {
        let guards = std::mem::replace(&mut self.board.guards, guard::HARDWARE);
        self.catch_up();
        (self.board).write_port(&mut self.memory, self.cpu.now, port, value);
        self.board.guards = guards;
    }
}
