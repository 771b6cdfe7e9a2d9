//! One stretch of execution, and the checks that follow it.

use std::ops::Range;

use ti89_cpu::{Registers, Stop};

use super::stacks::loads_stack_pointer;
use super::{Context, Machine, State, Step, StepKind};
use crate::checks::{Check, Fault, Violation};
use crate::hardware::{
    FIRST_INTERRUPT_VECTOR, LINK_LEVEL, Next, PLANE_BYTES, SCREEN, SUPERVISOR_STACK, guard,
};
use crate::os::Call;

const EVERYWHERE: Range<u32> = 0..u32::MAX;

/// What has just changed the machine.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Instruction,
    /// The entry to an interrupt.
    Interrupt,
    /// The stand-in OS, which found the registers like this.
    Os(Registers),
    /// The launch, or a debugger.
    Outside,
}

impl Machine {
    /// Sleeps or serves until `end` at the latest, or executes at least one instruction and stops
    /// by `instructions_end`.
    pub(super) fn advance(&mut self, end: u64, instructions_end: u64) -> Step {
        let end = end.min(self.follow_power());
        let (pc, start) = (self.pc(), self.calculator.cpu.now);
        let (mut context, mut depth) = (self.context(), self.interrupts.depth());
        let mut stop = None;
        let (kind, cause) = match self.calculator.next(end) {
            Next::Slept => (StepKind::Sleep, None),
            Next::Interrupt(level) => {
                self.enter_interrupt(level);
                (context, depth) = (Context::Handler, depth + 1);
                (StepKind::Interrupt { level }, Some(Cause::Interrupt))
            }
            Next::Execute(deadline) => match self.serve(deadline) {
                Some(before) => (StepKind::Os, Some(Cause::Os(before))),
                None => {
                    stop = Some(self.execute(deadline.min(instructions_end)));
                    let opcode = self.calculator.cpu.last_opcode();
                    (StepKind::Instruction { opcode }, Some(Cause::Instruction))
                }
            },
        };
        if let Some(stop) = stop {
            self.judge_stop(stop);
        }
        let cycles = self.calculator.cpu.now - start;
        if !self.returned {
            self.counts.account(cycles, kind, context);
            self.channel.account(cycles, depth);
        }
        if let (Some(cause), State::Running) = (cause, self.state) {
            if stop == Some(Stop::Boundary) {
                self.receive_message();
            }
            self.review(cause);
        }
        Step {
            pc,
            cycles: cycles as u32,
            kind,
            context,
        }
    }

    fn enter_interrupt(&mut self, level: u8) {
        if !self.returned {
            let vector = FIRST_INTERRUPT_VECTOR + level;
            let hooked = self.baseline.is_hooked(&self.calculator, vector);
            self.interrupts.enter(level, self.registers(), hooked);
        }
        self.calculator.enter_interrupt(level);
    }

    pub(super) fn call(&self, deadline: u64) -> Call {
        Call {
            deadline,
            in_interrupt: self.interrupts.depth() > 0,
        }
    }

    /// Lets the stand-in OS work, and returns the registers that it started with.
    fn serve(&mut self, deadline: u64) -> Option<Registers> {
        if self.in_program {
            return None;
        }
        let (before, call) = (self.registers(), self.call(deadline));
        if let Err(violation) = self.os.serve(&mut self.calculator, call)? {
            // The call cannot be finished, so there is no going on.
            self.stop_at(violation, before);
        }
        Some(before)
    }

    fn execute(&mut self, deadline: u64) -> Stop {
        let (code, stack) = match self.returned {
            true => (EVERYWHERE, EVERYWHERE),
            false => (self.code.clone(), self.stacks.quiet.clone()),
        };
        self.calculator.execute(deadline, code, stack)
    }

    /// The registers to blame for what `cause` did.
    pub(super) fn culprit(&self, cause: Cause) -> Registers {
        match cause {
            Cause::Instruction => self.calculator.cpu.registers_before(),
            Cause::Os(before) => before,
            Cause::Interrupt | Cause::Outside => self.registers(),
        }
    }

    pub(super) fn review(&mut self, cause: Cause) {
        let left_code = !self.code.contains(&self.pc());
        if self.is_at_exit() {
            return self.exit(cause);
        }
        let verdicts = [
            self.review_stack(cause),
            self.review_warning(left_code),
            self.review_accesses(),
            self.review_interrupts(),
            if left_code {
                self.review_jump(cause)
            } else {
                Ok(())
            },
        ];
        for violation in verdicts.into_iter().filter_map(Result::err) {
            if self.state == State::Running {
                self.report(violation, self.culprit(cause));
            }
        }
        let supervisor = self.calculator.cpu.is_supervisor();
        if let Some(end) = self.interrupts.ends_at(supervisor)
            && self.stacks.quiet.contains(&end)
        {
            self.stacks.quiet.end = end;
        }
        self.calculator.board.guards = match (self.in_program, supervisor) {
            (false, _) => guard::HARDWARE,
            (true, true) => guard::HARDWARE | guard::FOREIGN,
            (true, false) => guard::HARDWARE | guard::FOREIGN | guard::SUPERVISOR,
        };
    }

    /// The stretch of the program's memory around `address`, in the same mirror of RAM.
    pub(super) fn own_memory(&self, address: u32) -> Option<Range<u32>> {
        let offset = self.calculator.ghost_offset(address);
        let own = [self.program(), SCREEN..SCREEN + PLANE_BYTES]
            .into_iter()
            .find(|range| range.contains(&(address - offset)))
            .or_else(|| self.os.own_block(&self.calculator.memory, address - offset))?;
        Some(own.start + offset..own.end + offset)
    }

    fn review_stack(&mut self, cause: Cause) -> Result<(), Violation> {
        let cpu = &self.calculator.cpu;
        let (sp, supervisor) = (cpu.sp(), cpu.is_supervisor());
        let loaded = match cause {
            Cause::Instruction => loads_stack_pointer(cpu.last_opcode()),
            Cause::Interrupt => false,
            Cause::Os(_) | Cause::Outside => true,
        };
        let mut stacks = std::mem::take(&mut self.stacks);
        let verdict = stacks.review(sp, supervisor, loaded, |at| self.own_memory(at));
        self.stacks = stacks;
        let above_entry = self.baseline.registers.usp + 4..=SUPERVISOR_STACK.start;
        if !self.in_program && !supervisor && above_entry.contains(&sp) {
            let message = "the OS threw an error that the program did not catch";
            return Err(Check::UncaughtError.failed(message));
        }
        verdict
    }

    fn review_interrupts(&mut self) -> Result<(), Violation> {
        let calculator = &mut self.calculator;
        let verdict = (self.interrupts).review(&calculator.cpu, calculator.board.unacknowledged);
        if matches!(&verdict, Err(v) if v.check == Check::UnacknowledgedInterrupt) {
            // If the run goes on, it does so as under a lenient emulator.
            calculator.board.acknowledge(2);
            calculator.board.acknowledge(LINK_LEVEL);
            calculator.board.acknowledge(6);
        }
        verdict
    }

    pub(super) fn fault(&self, violation: Violation, registers: Registers) -> Fault {
        Fault {
            check: violation.check,
            message: violation.message,
            cycle: self.cycles(),
            snapshot: self.snapshot_with(registers),
        }
    }

    /// Stops the run, or warns if no harm is done or the check is allowed.
    pub(super) fn report(&mut self, violation: Violation, registers: Registers) {
        let check = violation.check;
        if (self.config.deny_warnings || !violation.harmless) && !self.config.allow.contains(&check)
        {
            self.stop_at(violation, registers);
        } else if self.warnings.iter().all(|warning| warning.check != check) {
            self.warnings.push(self.fault(violation, registers));
        }
    }

    pub(super) fn stop_at(&mut self, violation: Violation, registers: Registers) {
        self.faults.push(self.fault(violation, registers));
        self.state = State::Faulted;
    }
}
