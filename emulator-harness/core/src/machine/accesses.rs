//! Judging the reads and writes that the devices have noted.

use std::ops::Range;

use super::Machine;
use crate::checks::{Check, Violation};
use crate::hardware::{PLANE_BYTES, ROW_BYTES, SCREEN, SUPERVISOR_STACK, USER_STACK_FLOOR};

impl Machine {
    pub(super) fn review_warning(&mut self, jumped: bool) -> Result<(), Violation> {
        let pc = self.pc();
        let board = &mut self.calculator.board;
        let (warning, read) = (board.warning.take(), board.stray_read.take());
        let prefetched = jumped && read.is_some_and(|address| address.wrapping_sub(pc) < 4);
        warning.filter(|_| !prefetched).map_or(Ok(()), Err)
    }

    pub(super) fn review_accesses(&mut self) -> Result<(), Violation> {
        let board = &mut self.calculator.board;
        let (writes, plane) = (board.stray_writes.take(), board.new_plane.take());
        if let Some(violation) = board.violation.take() {
            return self.deliver_protected_write(violation);
        }
        if let Some(span) = writes {
            self.judge_write(span)?;
        }
        let Some(plane) = plane else { return Ok(()) };
        let shown =
            ((self.config.model.height() - 1) * ROW_BYTES + self.config.model.width() / 8) as u32;
        match self.own_memory(plane) {
            Some(own) if plane + shown <= own.end => Ok(()),
            _ => Err(Check::BadPlane.failed(format!(
                "the LCD was pointed at {plane:#x}, which is not wholly the program's memory"
            ))),
        }
    }

    fn judge_write(&mut self, span: Range<u32>) -> Result<(), Violation> {
        const SCREEN_END: u32 = SCREEN + PLANE_BYTES;
        let place = match span.start {
            _ if span.end > SCREEN_END => {
                return self.os.judge_write(&mut self.calculator.memory, span);
            }
            ..USER_STACK_FLOOR => "below the user stack",
            address if address < SUPERVISOR_STACK.start => "in the OS's part of the user stack",
            _ => "in the supervisor stack, just below the screen",
        };
        let address = span.start;
        Err(Check::WildWrite.failed(format!("write to {address:#06x}, {place}")))
    }
}
