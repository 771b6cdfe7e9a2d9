//! The execution window: the pages of RAM that AMS opens for a program, and trap #11, by which
//! launchers move it.

use super::rom::Routine;
use super::{LAST_PROGRAM, StandIn};
use crate::checks::{Check, Violation};
use crate::hardware::{Calculator, FIRST_TRAP_VECTOR, PAGE_BYTES, RAM_END};

pub(super) const PROTECTION_VECTOR: u8 = FIRST_TRAP_VECTOR + 11;
/// The function of trap #11 that moves the window to the address in a3.
const MOVE_WINDOW: u16 = 0x0F;
/// Where on the user stack that function looks for a caller in the OS.
const CALLER_OFFSET: u32 = 16;
/// Most of the screen, and the first of the OS's variables.
pub(super) const ALWAYS_OPEN_PAGE: u32 = 5;
/// Enough for any program, for when the size limit is waived.
const ALL_PAGES: u32 = RAM_END / PAGE_BYTES;

impl StandIn {
    /// Opens the window at a program that is about to start, and remembers it.
    pub(super) fn open_window_for(&self, calculator: &mut Calculator, program: u32) {
        calculator
            .memory
            .store(LAST_PROGRAM, &program.to_be_bytes());
        self.open_window(calculator, program);
    }

    /// Moves the window back to the program that the OS last started, as it may on waking.
    pub(super) fn reopen_window(&self, calculator: &mut Calculator) {
        let moved = calculator.board.window_moved;
        self.open_window(calculator, calculator.memory.long(LAST_PROGRAM));
        calculator.board.window_moved = moved;
    }

    fn open_window(&self, calculator: &mut Calculator, address: u32) {
        let first = address % RAM_END / PAGE_BYTES;
        let pages = match self.waives_limits {
            true => ALL_PAGES,
            false => self.ams.window_pages(),
        };
        let window = first..first + pages;
        calculator.open_pages(|page| page == ALWAYS_OPEN_PAGE || window.contains(&page));
    }

    /// Serves trap #11, which has returned from its exception already.
    pub(super) fn protection_trap(&mut self, calculator: &mut Calculator) -> Result<(), Violation> {
        let registers = calculator.cpu.registers();
        let function = registers.d[3] as u16;
        if function != MOVE_WINDOW {
            let message = format!("the stand-in OS lacks function {function:#x} of trap #11");
            return Err(Check::MissingRomCall.failed(message));
        }
        if is_called_by_os(calculator) {
            self.open_window(calculator, registers.a[3]);
        }
        self.spoil_scratch_registers(calculator);
        Ok(())
    }
}

/// The test that AMS makes before it moves the window.
pub(super) fn is_called_by_os(calculator: &Calculator) -> bool {
    let (memory, usp) = (&calculator.memory, calculator.cpu.registers().usp);
    let caller = memory.long(usp.wrapping_add(CALLER_OFFSET));
    Routine::at(memory.flash_base, caller).is_some()
}
