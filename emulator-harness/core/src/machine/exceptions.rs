//! CPU exceptions: which are faults, and which go on to a handler.

use ti89_cpu::{AddressError, Registers, Stop};

use super::{Machine, State};
use crate::channel::EventKind;
use crate::checks::{Check, Violation};
use crate::hardware::{FIRST_INTERRUPT_VECTOR, FIRST_TRAP_VECTOR};

const ADDRESS_ERROR: u8 = 3;
const PRIVILEGE_VIOLATION: u8 = 8;
const TRACE: u8 = 9;
const LINE_A: u8 = 10;
const LINE_F: u8 = 11;
/// From AMS 2.04 on, these opcodes are ROM calls and long jumps.
const FIRST_LINE_F_CALL: u16 = 0xF800;

impl Machine {
    pub(super) fn judge_stop(&mut self, stop: Stop) {
        if frame_bytes(stop) > 0 {
            // The processor wrote its frame, and the program did not.
            self.calculator.board.stray_writes = None;
        }
        let cpu = &self.calculator.cpu;
        let opcode = cpu.last_opcode();
        let is_long_branch = opcode & 0xF0FF == 0x60FF && cpu.pc() % 2 == 1;
        let (vector, violation) = match stop {
            Stop::Boundary if is_long_branch => {
                let message = format!("the 32-bit branch {opcode:#06x} needs a 68020");
                (None, Check::NewerInstruction.failed(message))
            }
            Stop::Boundary
                if self.in_program && self.code.contains(&cpu.pc()) && cpu.pc() % 2 == 1 =>
            {
                // The jump is to blame, but the exception comes with the next fetch.
                if self.config.deliver_exceptions {
                    return;
                }
                let message = format!("jump to the odd address {:#08x}", cpu.pc());
                (None, Check::OddAddress.failed(message))
            }
            Stop::Boundary => return,
            Stop::NewerIndex => {
                let message = format!("the instruction {opcode:#06x} has a 68020's scaled index");
                let violation = Check::NewerInstruction.failed(message);
                if self.in_program {
                    self.report(violation, self.calculator.cpu.registers_before());
                }
                return;
            }
            Stop::Trap(vector) if self.is_service(vector, opcode) => {
                return self.calculator.enter_trap(vector);
            }
            Stop::Exception(TRACE) if self.baseline.is_hooked(&self.calculator, TRACE) => return,
            Stop::Trap(vector) | Stop::Exception(vector) => {
                (Some(vector), describe(vector, opcode))
            }
            Stop::AddressError(error) => (Some(ADDRESS_ERROR), describe_odd(error, cpu.last_pc())),
        };
        let mut registers = cpu.registers_before();
        if !registers.is_supervisor() {
            registers.ssp += frame_bytes(stop);
        }
        match vector {
            Some(vector) if self.delivers(vector) => {
                self.note_delivery(violation, registers);
                if let Stop::Trap(vector) = stop {
                    self.calculator.enter_trap(vector);
                }
            }
            _ => self.stop_at(violation, registers),
        }
    }

    /// Whether an exception is a request to the OS, rather than an accident.
    fn is_service(&self, vector: u8, opcode: u16) -> bool {
        match vector {
            LINE_A => !self.in_program || !self.baseline.is_hooked(&self.calculator, LINE_A),
            LINE_F => opcode >= FIRST_LINE_F_CALL,
            _ => vector >= FIRST_TRAP_VECTOR,
        }
    }

    fn delivers(&self, vector: u8) -> bool {
        self.config.deliver_exceptions
            && self.state == State::Running
            && self.baseline.is_hooked(&self.calculator, vector)
    }

    fn note_delivery(&mut self, violation: Violation, registers: Registers) {
        let event = EventKind::Exception(self.fault(violation, registers));
        if let Err(flood) = self.send(event) {
            self.stop_at(flood, registers);
        }
    }

    /// Turns a write to the protected vectors into interrupt 7, if exceptions are delivered.
    pub(super) fn deliver_protected_write(
        &mut self,
        violation: Violation,
    ) -> Result<(), Violation> {
        if violation.check != Check::ProtectedWrite || !self.delivers(FIRST_INTERRUPT_VECTOR + 7) {
            return Err(violation);
        }
        self.note_delivery(violation, self.calculator.cpu.registers_before());
        self.calculator.board.raise(1 << 7);
        Ok(())
    }
}

/// What the processor has pushed by the time that it stops.
fn frame_bytes(stop: Stop) -> u32 {
    match stop {
        Stop::AddressError(_) => 14,
        Stop::Exception(_) => 6,
        _ => 0,
    }
}

fn describe_odd(AddressError { address, write }: AddressError, pc: u32) -> Violation {
    let access = match write {
        _ if address == pc => "jump to",
        true => "write of a word or long at",
        false => "read of a word or long at",
    };
    Check::OddAddress.failed(format!("{access} the odd address {address:#08x}"))
}

fn describe(vector: u8, opcode: u16) -> Violation {
    let newer = match opcode {
        0x4C00..=0x4C3F => "a 32-bit multiply",
        0x4C40..=0x4C7F => "a 32-bit divide",
        0x49C0..=0x49C7 => "EXTB",
        0x42C0..=0x42FF => "MOVE from CCR",
        _ => "",
    };
    match vector {
        5 => Check::CpuException.failed("division by zero"),
        6 => Check::CpuException.failed("CHK found a value out of bounds"),
        7 => Check::CpuException.failed("TRAPV found an overflow"),
        TRACE => Check::CpuException.failed("tracing is on, with no handler for it"),
        PRIVILEGE_VIOLATION => Check::PrivilegedInstruction.failed(format!(
            "the privileged instruction {opcode:#06x} ran in user mode"
        )),
        _ if newer.is_empty() => {
            Check::IllegalInstruction.failed(format!("illegal instruction {opcode:#06x}"))
        }
        _ => Check::IllegalInstruction.failed(format!(
            "illegal instruction {opcode:#06x}: {newer}, which the 68000 lacks"
        )),
    }
}
