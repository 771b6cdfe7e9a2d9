//! Judging where control has gone.

use std::ops::Range;

use super::Machine;
use super::run::Cause;
use crate::checks::{Check, Violation};
use crate::hardware::{Hardware, PLANE_BYTES, RAM_END, SCREEN, USER_STACK_FLOOR};

const RTS: u16 = 0x4E75;
const GHOST_SPACE: Range<u32> = RAM_END..0x20_0000;
/// The part of the screen that lies in the one page which TI's OS always leaves executable.
const OPEN_PAGE: Range<u32> = 0x5000..SCREEN + PLANE_BYTES;

impl Machine {
    pub(super) fn review_jump(&mut self, cause: Cause) -> Result<(), Violation> {
        let (pc, from_program) = (self.pc(), self.in_program);
        let called = from_program && matches!(cause, Cause::Instruction);
        if let Some(code) = self.os.code_at(&self.calculator, called)
            && !self.program().contains(&pc)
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
        let unprotected = self.config.hardware == Hardware::Hw1 || self.program().contains(&pc);
        (self.code, self.in_program) = (own.clone().unwrap_or(pc..pc + 2), true);
        let cpu = &self.calculator.cpu;
        if cpu.last_opcode() == RTS && called && self.interrupts.returned_by_rts(cpu) {
            return Err(Check::HandlerEndsInRts.failed("an interrupt handler returned with RTS"));
        }
        let (check, place) = match own {
            Some(_) if unprotected => return Ok(()),
            Some(_) if OPEN_PAGE.contains(&pc) => {
                self.code = OPEN_PAGE;
                return Ok(());
            }
            Some(own) if own.start == USER_STACK_FLOOR => {
                (Check::ExecutionProtection, "on the stack")
            }
            Some(_) => (Check::ExecutionProtection, "outside the program's variable"),
            None if pc < RAM_END => (Check::WildJump, "in memory that is not the program's"),
            None if pc < GHOST_SPACE.end => {
                self.code = GHOST_SPACE;
                (Check::GhostSpace, "beyond RAM")
            }
            None => (Check::WildJump, "where there is no code"),
        };
        Err(check.failed(format!("jump to {pc:#08x}, {place}")))
    }
}
