//! The stand-in's handlers of interrupts, traps and the line A and line F opcodes.

use embedded_graphics::prelude::Point;
use ti89_cpu::SUPERVISOR;

use super::guest::Guest;
use super::key_queue::Queue;
use super::power::check_batteries;
use super::screen::Port;
use super::system_calls::set_interrupt_mask;
use super::window::PROTECTION_VECTOR;
use super::{CONTRAST_BYTE, KEY_QUEUE, StandIn};
use crate::checks::{Check, Violation};
use crate::hardware::{
    Calculator, FIRST_INTERRUPT_VECTOR, FIRST_TRAP_VECTOR, IDLE_MASK, ROM_CALL_TABLE, ports,
};
use crate::keys::Key;

const HANDLER_CYCLES: u64 = 60;
const KEY_SCAN_CYCLES: u64 = 400;

impl StandIn {
    pub(super) fn handle(
        &mut self,
        calculator: &mut Calculator,
        vector: u8,
    ) -> Result<(), Violation> {
        if vector == FIRST_TRAP_VECTOR + 4 && !self.switch_off_until_on(calculator) {
            return Ok(());
        }
        let Calculator { cpu, memory, .. } = calculator;
        if !cpu.is_supervisor() {
            let message = "an OS handler was called in user mode, where its RTE is privileged";
            return Err(Check::PrivilegedInstruction.failed(message));
        }
        let (sr, resume) = (memory.word(cpu.sp()), memory.long(cpu.sp().wrapping_add(2)));
        cpu.set_sp(cpu.sp().wrapping_add(6));
        cpu.set_sr(sr);
        cpu.jump(resume);
        cpu.now += HANDLER_CYCLES;
        let opcode = memory.word(cpu.pc());
        match vector {
            10 => self.throw(calculator, opcode & 0x0FFF),
            11 => line_f(calculator, opcode),
            PROTECTION_VECTOR => self.protection_trap(calculator),
            FIRST_INTERRUPT_VECTOR..FIRST_TRAP_VECTOR => {
                self.interrupt(calculator, vector - FIRST_INTERRUPT_VECTOR)
            }
            FIRST_TRAP_VECTOR.. => trap(calculator, vector - FIRST_TRAP_VECTOR),
            _ => {
                Err(Check::CpuException.failed(format!("exception {vector} was passed to the OS")))
            }
        }
    }

    fn interrupt(&mut self, calculator: &mut Calculator, level: u8) -> Result<(), Violation> {
        match level {
            1 => self.scan_keys(calculator),
            2 => calculator.write_port(ports::KEY_COLUMNS, 0),
            4 => self.link.interrupt(calculator),
            5 => {
                self.timers.tick();
                check_batteries(calculator);
                // The battery check shares the port of the key rows.
                select_idle_rows(calculator);
            }
            6 => {
                self.ride_out_power_loss(calculator);
                // It tests the batteries and the reset keys, through the port of the key rows.
                select_idle_rows(calculator);
                self.break_pressed |= self.break_enabled;
                calculator.write_port(ports::ON_KEY, 0);
            }
            7 => return Err(Check::ProtectedWrite.failed("interrupt 7 was passed to the OS")),
            _ => {}
        }
        Ok(())
    }

    fn scan_keys(&mut self, calculator: &mut Calculator) {
        calculator.cpu.now += KEY_SCAN_CYCLES;
        select_idle_rows(calculator);
        let shown = self.scanner.modifier;
        if let Some(code) = (self.scanner).scan(&calculator.board.keyboard.down, self.model) {
            Queue(KEY_QUEUE).push(&mut calculator.memory, code);
        }
        if self.scanner.modifier != shown {
            let name = self.scanner.modifier.as_ref().map(Key::to_string);
            let label = format!("{:7}", name.unwrap_or_default());
            let at = Point::new(18, self.model.height() as i32 - 6);
            Port::SCREEN.text(&mut Guest::new(calculator, ""), at, label.as_bytes(), 0, 4);
        }
    }
}

fn select_idle_rows(calculator: &mut Calculator) {
    (calculator.board.keyboard).select(calculator.cpu.now, IDLE_MASK, false);
}

fn trap(calculator: &mut Calculator, number: u8) -> Result<(), Violation> {
    let argument = *calculator.cpu.d(0) as u16;
    let old_sr = match (number, argument) {
        (1, _) => set_interrupt_mask(calculator, argument),
        (4, _) => return Ok(()),
        (9, 4 | 6) => {
            *calculator.cpu.a(0) = if argument == 4 {
                CONTRAST_BYTE
            } else {
                KEY_QUEUE
            };
            return Ok(());
        }
        (12, _) => {
            let old = calculator.cpu.sr();
            calculator.cpu.set_sr(old | SUPERVISOR);
            old
        }
        (2, _) => return Err(Check::CpuException.failed("trap #2 resets the calculator")),
        _ => {
            let message = format!("the stand-in OS lacks trap #{number} (d0.w is {argument})");
            return Err(Check::MissingRomCall.failed(message));
        }
    };
    let d0 = calculator.cpu.d(0);
    *d0 = *d0 & !0xFFFF | u32::from(old_sr);
    Ok(())
}

/// The short forms of calls that AMS has had since 2.04.
fn line_f(calculator: &mut Calculator, opcode: u16) -> Result<(), Violation> {
    let Calculator { cpu, memory, .. } = calculator;
    let operand = cpu.pc() + 2;
    let entry = |offset: u16| memory.long(memory.long(ROM_CALL_TABLE).wrapping_add(offset.into()));
    let (target, resume) = match opcode {
        0xFFF0 => (
            operand.wrapping_add(memory.long(operand)),
            Some(operand + 4),
        ),
        0xFFF1 => (operand.wrapping_add(memory.long(operand)), None),
        0xFFF2 => (entry(memory.word(operand)), Some(operand + 2)),
        0xF800.. => (entry((opcode - 0xF800) * 4), Some(operand)),
        _ => {
            return Err(
                Check::IllegalInstruction.failed(format!("illegal instruction {opcode:#06x}"))
            );
        }
    };
    if let Some(resume) = resume {
        cpu.set_sp(cpu.sp().wrapping_sub(4));
        memory.store(cpu.sp(), &resume.to_be_bytes());
    }
    cpu.jump(target);
    Ok(())
}
