//! The interrupts in progress, and what their handlers must leave as it was.

use ti89_cpu::{Cpu, Registers};

use super::Context;
use crate::checks::{Check, Violation};
use crate::hardware::{SUPERVISOR_STACK, USER_STACK_FLOOR};

const FRAME_BYTES: u32 = 6;
/// Handlers that never return, such as those of a task switcher, must not pile up for ever.
const MAX_DEPTH: usize = 512;

struct Interrupt {
    level: u8,
    interrupted: Registers,
    /// Whether the handler is the program's.
    hooked: bool,
    /// Whether the handler has returned into a callback, which has yet to resume the interrupted
    /// code.
    diverted: bool,
}

#[derive(Default)]
pub(super) struct Interrupts(Vec<Interrupt>);

impl Interrupts {
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn context(&self, cpu: &Cpu) -> Context {
        match self.0.last() {
            None => Context::Main,
            Some(interrupt) if cpu.is_supervisor() && !interrupt.diverted => Context::Handler,
            Some(_) => Context::Callback,
        }
    }

    pub fn interrupted(&self) -> Vec<Registers> {
        self.0.iter().rev().map(|i| i.interrupted).collect()
    }

    pub fn enter(&mut self, level: u8, interrupted: Registers, hooked: bool) {
        if self.0.len() == MAX_DEPTH {
            self.0.remove(0);
        }
        self.0.push(Interrupt {
            level,
            interrupted,
            hooked,
            diverted: false,
        });
    }

    /// The stack pointer at which the innermost interrupt would be over.
    pub fn ends_at(&self, supervisor: bool) -> Option<u32> {
        let interrupt = self.0.last()?;
        match (interrupt.diverted, supervisor) {
            (false, true) => Some(interrupt.interrupted.ssp),
            (true, false) => Some(interrupt.interrupted.usp),
            _ => None,
        }
    }

    /// Whether a handler has just taken a return address from its exception frame.
    pub fn returned_by_rts(&self, cpu: &Cpu) -> bool {
        let frame = |ssp: u32| ssp.wrapping_sub(FRAME_BYTES);
        cpu.is_supervisor() && self.ends_at(true).map(frame) == Some(cpu.sp().wrapping_sub(4))
    }

    /// Drops the interrupts that are over, and judges the way they ended.
    pub fn review(&mut self, cpu: &Cpu, unacknowledged: u8) -> Result<(), Violation> {
        while let Some(interrupt) = self.0.last_mut() {
            let was = interrupt.interrupted;
            if !interrupt.diverted && cpu.ssp() < was.ssp {
                break;
            }
            let now = cpu.registers();
            let level = interrupt.level;
            let returned = now.ssp == was.ssp && now.is_supervisor() == was.is_supervisor();
            if !interrupt.diverted && returned && unacknowledged >> level & 1 != 0 {
                self.0.pop();
                let message = format!("the handler of interrupt {level} did not acknowledge it");
                return Err(Check::UnacknowledgedInterrupt.failed(message));
            }
            let os_stack = USER_STACK_FLOOR..SUPERVISOR_STACK.end;
            let same_stack = os_stack.contains(&now.usp) == os_stack.contains(&was.usp);
            let unwound = same_stack && now.usp >= was.usp;
            if !unwound && (interrupt.diverted || returned && !now.is_supervisor()) {
                interrupt.diverted = true;
                break;
            }
            let resumed = interrupt.hooked && now.pc == was.pc && returned;
            self.0.pop();
            if resumed && let Some(name) = first_difference(&was, &now) {
                let message = format!("the handler of interrupt {level} changed {name}");
                return Err(Check::HandlerSpoilsRegister.failed(message));
            }
        }
        Ok(())
    }
}

fn first_difference(was: &Registers, now: &Registers) -> Option<String> {
    let data = (0..8).find(|&n| was.d[n] != now.d[n]);
    let address = (0..7).find(|&n| was.a[n] != now.a[n]);
    (data.map(|n| format!("d{n}")))
        .or(address.map(|n| format!("a{n}")))
        .or((was.sr as u8 != now.sr as u8).then(|| "the condition codes".into()))
}
