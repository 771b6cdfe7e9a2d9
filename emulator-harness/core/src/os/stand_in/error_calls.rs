//! The ROM calls that catch and throw errors.

use super::StandIn;
use super::guest::{Guest, Outcome, Reply};
use crate::checks::{Check, Violation};
use crate::hardware::Calculator;

/// An error frame: a2-a7, d3-d7, two longs of the OS's, the return address and the next frame.
type Frame = [u32; 15];

impl StandIn {
    pub(super) fn error_call(&mut self, guest: &mut Guest) -> Outcome {
        Ok(match guest.name {
            "ER_catch" if guest.calculator.cpu.is_supervisor() => {
                return Err(guest.refuse("a frame in supervisor mode, where it does not work"));
            }
            "ER_catch" => {
                let (frame, cpu) = (guest.pointer(), guest.calculator.cpu.registers());
                let resume = guest.calculator.memory.long(cpu.a[7]);
                let longs = [&cpu.a[2..], &cpu.d[3..], &[0, 0, resume, self.error_frame]].concat();
                let bytes: Vec<u8> = longs.into_iter().flat_map(u32::to_be_bytes).collect();
                guest.write(frame, &bytes);
                self.error_frame = frame;
                Reply::Word(0)
            }
            "ER_success" if self.error_frame == 0 => return Err(guest.refuse("no frame to pop")),
            "ER_success" => {
                self.pop_error_frame(guest.calculator);
                Reply::Nothing
            }
            "ER_throwVar" => {
                let code = guest.word();
                self.throw(guest.calculator, code)?;
                Reply::Jumped
            }
            _ => Reply::Unknown,
        })
    }

    fn pop_error_frame(&mut self, calculator: &Calculator) -> Frame {
        let long = |n| (calculator.memory).long(self.error_frame.wrapping_add(4 * n as u32));
        let frame @ [.., next]: Frame = std::array::from_fn(long);
        self.error_frame = next;
        frame
    }

    /// Returns from the latest `ER_catch` again, with `code`.
    pub(super) fn throw(
        &mut self,
        calculator: &mut Calculator,
        code: u16,
    ) -> Result<(), Violation> {
        if self.error_frame == 0 {
            let message = format!("OS error {code} was thrown, and the program did not catch it");
            return Err(Check::UncaughtError.failed(message));
        }
        let frame @ [.., resume, _] = self.pop_error_frame(calculator);
        self.spoil_scratch_registers(calculator);
        let mut registers = calculator.cpu.registers();
        registers.d[0] = registers.d[0] & !0xFFFF | u32::from(code);
        registers.a[2..].copy_from_slice(&frame[..6]);
        registers.d[3..].copy_from_slice(&frame[6..11]);
        (registers.a[7], registers.pc) = (registers.a[7].wrapping_add(4), resume);
        calculator.cpu.set_registers(&registers);
        Ok(())
    }
}
