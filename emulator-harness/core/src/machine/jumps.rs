//! Judging where control has gone.

use std::ops::Range;

use super::Machine;
use super::run::Cause;
use crate::checks::{Check, Violation};
use crate::hardware::{GHOST_SPACE, Hardware, PLANE_BYTES, RAM_END, SCREEN, USER_STACK_FLOOR};

const RTS: u16 = 0x4E75;
/// The part of the screen that lies in the one page which TI's OS always leaves executable.
const OPEN_PAGE: Range<u32> = 0x5000..SCREEN + PLANE_BYTES;

impl Machine {
    pub(super) fn review_jump(&mut self, cause: Cause) -> Result<(), Violation> {
        let (pc, from_program) = (self.pc(), self.in_program);
        let called = from_program && matches!(cause, Cause::Instruction);
        if let Some(code) = self.os.code_at(&self.calculator, called)
            && !self.program().contains(&pc)
            && !GHOST_SPACE.contains(&pc)
        {
            (self.code, self.in_program) = (code, false);
            let call = self.call(0);
            return match called {
                true => self.os.entered(&mut self.calculator, call),
                false => Ok(()),
            };
        }
        if !from_program {
            self.os.left(&mut self.calculator);
        }
        let user_stack = USER_STACK_FLOOR..self.baseline.registers.usp;
        let own = (self.own_memory(pc)).or(user_stack.contains(&pc).then_some(user_stack));
        (self.code, self.in_program) = (own.clone().unwrap_or(pc..pc + 2), true);
        let cpu = &self.calculator.cpu;
        if cpu.last_opcode() == RTS && called && self.interrupts.returned_by_rts(cpu) {
            return Err(Check::HandlerEndsInRts.failed("an interrupt handler returned with RTS"));
        }
        if let Some(own) = own {
            return self.review_own_code(own);
        }
        let (check, place) = match pc - self.calculator.ghost_offset(pc) {
            ..RAM_END => (Check::WildJump, "in memory that is not the program's"),
            pc if GHOST_SPACE.contains(&pc) => (Check::GhostSpace, "beyond RAM"),
            _ => (Check::WildJump, "where there is no code"),
        };
        Err(jump(check, pc, place))
    }

    /// Judges whether code may run in this stretch of the program's memory.
    fn review_own_code(&mut self, own: Range<u32>) -> Result<(), Violation> {
        let pc = self.pc();
        let is_ghost = GHOST_SPACE.contains(&pc);
        if is_ghost {
            self.calculator.trust_ghost_space(true);
        }
        let is_launched = self
            .launched
            .as_ref()
            .is_some_and(|image| image.contains(&pc));
        let in_variable = is_launched || self.program().contains(&pc);
        let closed = || {
            let place = match own.start {
                _ if is_ghost => "in the ghost space, which the OS has not opened",
                _ if in_variable => "in a page of the program that the OS has not opened",
                USER_STACK_FLOOR => "on the stack",
                _ => "outside the program's variable",
            };
            jump(Check::ExecutionProtection, pc, place)
        };
        let open = self.calculator.executable_around(pc).ok_or_else(closed)?;
        self.code = own.start.max(open.start)..own.end.min(open.end);
        let board = &self.calculator.board;
        // A launcher that has moved the window knows which calculator it is on.
        if board.window_moved || in_variable || OPEN_PAGE.contains(&pc) {
            Ok(())
        } else if is_ghost {
            Err(jump(Check::GhostSpace, pc, "beyond RAM").harmless_if(true))
        } else if board.hardware == Hardware::Hw1 {
            Ok(())
        } else {
            // PedroM opens every page. On the stand-in this one is open by luck of the addresses.
            Err(closed().harmless_if(self.config.os.is_some()))
        }
    }
}

fn jump(check: Check, pc: u32, place: &str) -> Violation {
    check.failed(format!("jump to {pc:#08x}, {place}"))
}
