//! Instructions, interrupts and exceptions.

use std::ops::ControlFlow;

use m68k::StepResult;

use super::{Context, Machine, Registers, State, Step, StepKind};
use crate::os::{SUPERVISOR_STACK, USER_STACK};
use crate::{Check, EventKind, Fault, channel};

const RTE: u16 = 0x4E73;
const RTR: u16 = 0x4E77;
const EXCEPTION_CYCLES: u32 = 34;

impl Machine {
    pub fn run_for(&mut self, seconds: f64) -> State {
        self.run_observed(seconds, |_, _| ControlFlow::Continue(()))
    }

    pub fn run_observed(
        &mut self,
        seconds: f64,
        mut observe: impl FnMut(&Self, Step) -> ControlFlow<()>,
    ) -> State {
        let (end, state) = (self.after(seconds), self.state);
        while self.now < end && self.state == state && state != State::Faulted {
            let step = self.step();
            if observe(self, step).is_break() {
                break;
            }
        }
        self.state
    }

    pub fn step(&mut self) -> Step {
        if self.now >= self.next_event {
            self.next_event = self.bus.advance(self.now);
            while let Some((_, key, down)) =
                self.key_changes.pop_front_if(|change| change.0 <= self.now)
            {
                self.set_key(key, down);
            }
        }
        let pc = self.cpu.pc;
        let pending = self.bus.pending;
        self.bus.asleep.take_if(|levels| *levels & pending != 0);
        let level = 7u32.saturating_sub(pending.leading_zeros()) as u8;
        let asleep = self.bus.asleep.is_some() || self.state != State::Running;
        let interrupts = !asleep && u32::from(level) << 8 > self.cpu.int_mask;
        if interrupts && self.interrupted.len() < self.depth_cycles.len() - 1 {
            self.interrupted.push(self.registers());
        }
        let depth = self.interrupted.len();
        let context = match (depth, self.cpu.is_supervisor() || interrupts) {
            (0, _) => Context::Main,
            (_, true) => Context::Handler,
            _ => Context::Callback,
        };
        let (kind, cycles) = if asleep {
            (StepKind::Sleep, (self.next_event - self.now) as u32)
        } else if interrupts {
            // Levels 2 and 6 stay up until they are acknowledged.
            self.bus.pending &= !(1 << level) | 0x44;
            self.enter_exception(24 + u32::from(level), pc);
            self.cpu.int_mask = u32::from(level) << 8;
            (StepKind::Interrupt { level }, 44)
        } else if pc.wrapping_sub(self.base) < self.image_len() {
            let opcode = self.bus.word(pc);
            (StepKind::Instruction { opcode }, self.execute(pc))
        } else {
            (StepKind::Os, self.run_os(pc))
        };

        self.now += u64::from(cycles);
        self.depth_cycles[depth] += u64::from(cycles);
        match (kind, context) {
            (StepKind::Sleep, _) => self.stats.sleep_cycles += u64::from(cycles),
            (_, Context::Handler) => self.stats.handler_cycles += u64::from(cycles),
            (_, Context::Callback) => self.stats.callback_cycles += u64::from(cycles),
            _ => {}
        }
        if kind
            == (StepKind::Instruction {
                opcode: channel::OPCODE,
            })
        {
            self.signal(pc);
        }
        self.follow_stacks(kind);
        if let Some(address) = self.bus.wild_write.take() {
            let after = std::mem::replace(&mut self.cpu.pc, pc);
            self.fault(
                Check::WildWrite,
                format!("a write to {address:#08X}, which is not the program's"),
            );
            self.cpu.pc = after;
        }
        Step {
            pc,
            cycles,
            kind,
            context,
        }
    }

    fn follow_stacks(&mut self, kind: StepKind) {
        let (sp, stats) = (self.cpu.sp(), &mut self.stats);
        if self.cpu.is_supervisor() {
            stats.peak_supervisor_stack = stats
                .peak_supervisor_stack
                .max(SUPERVISOR_STACK.saturating_sub(sp));
        } else if sp <= USER_STACK {
            stats.peak_user_stack = stats.peak_user_stack.max(USER_STACK - sp);
            if self.interrupted.first().is_some_and(|main| sp >= main.usp) {
                self.interrupted.clear();
            }
        }
        if matches!(
            kind,
            StepKind::Os | StepKind::Instruction { opcode: RTE | RTR }
        ) {
            self.interrupted
                .pop_if(|outer| (outer.pc, outer.a[7]) == (self.cpu.pc, sp));
        }
    }

    fn execute(&mut self, pc: u32) -> u32 {
        let (sr, ssp) = (
            self.cpu.get_sr(),
            if self.cpu.is_supervisor() {
                self.cpu.sp()
            } else {
                self.cpu.sp[4]
            },
        );
        let before = self.cpu.dar;
        self.cpu.last_exception_vector = None;
        let (vector, resume) = match self.cpu.step(&mut self.bus) {
            StepResult::Ok { cycles } if self.cpu.last_exception_vector.is_none() => {
                return cycles as u32;
            }
            StepResult::Ok { .. } => (
                self.cpu
                    .last_exception_vector
                    .map_or(4, |vector| vector as u32),
                self.bus.long(self.cpu.sp().wrapping_add(2)),
            ),
            StepResult::TrapInstruction { trap_num } => (32 + u32::from(trap_num), pc + 2),
            StepResult::AlineTrap { .. } => (10, pc),
            StepResult::FlineTrap { .. } => (11, pc),
            _ => (4, pc),
        };
        if vector == 10 || vector >= 32 {
            self.enter_exception(vector, resume);
            return EXCEPTION_CYCLES;
        }
        // The crate's frame for an address error is in the wrong order, so start again.
        let (address, status) = (
            self.bus.long(self.cpu.sp().wrapping_add(8)),
            self.bus.word(self.cpu.sp().wrapping_add(12)),
        );
        let (d, a) = (
            std::array::from_fn(|n| before[n]),
            std::array::from_fn(|n| before[n + 8]),
        );
        self.set_registers(&Registers {
            d,
            a,
            pc,
            sr,
            ssp,
            usp: self.cpu.get_usp(),
        });
        let opcode = self.bus.word(pc);
        let (check, message) = match vector {
            3 => (
                Check::OddAddress,
                format!(
                    "a {} of a word at the odd address {address:#08X}",
                    if status & 0x10 == 0 { "write" } else { "read" }
                ),
            ),
            4 | 11 => (
                Check::IllegalInstruction,
                format!("the opcode {opcode:04X}"),
            ),
            5 => (Check::CpuException, "a division by zero".into()),
            8 => (
                Check::CpuException,
                "a privileged instruction in user mode".into(),
            ),
            _ => (Check::CpuException, format!("exception {vector}")),
        };
        let fault = Fault {
            check,
            message,
            cycle: self.cycles(),
            snapshot: self.snapshot(),
        };
        if !self.config.deliver_exceptions {
            self.faults.push(fault);
            self.state = State::Faulted;
            return EXCEPTION_CYCLES;
        }
        self.emit(EventKind::Exception(fault));
        self.enter_exception(vector, if vector == 3 { pc + 2 } else { resume });
        if vector == 3 {
            self.cpu.push_16(&mut self.bus, opcode);
            self.cpu.push_32(&mut self.bus, address);
            self.cpu.push_16(&mut self.bus, status);
        }
        EXCEPTION_CYCLES
    }

    pub(crate) fn enter_exception(&mut self, vector: u32, resume: u32) {
        let sr = self.cpu.get_sr();
        self.cpu.set_sr(sr & 0x7FFF | 0x2000);
        self.cpu.push_32(&mut self.bus, resume);
        self.cpu.push_16(&mut self.bus, sr);
        self.jump(self.bus.long(4 * vector));
    }
}
