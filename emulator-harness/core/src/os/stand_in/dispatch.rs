//! What every ROM call has in common: finding it, its use of the stack, its reply and its time.

use super::guest::{Guest, Outcome, Reply};
use super::rom::{self, Routine};
use super::{StandIn, library_calls};
use crate::checks::{Check, Violation};
use crate::hardware::{Calculator, SCREEN, SUPERVISOR_STACK, USER_STACK_FLOOR, ports};
use crate::os::symbol::IN_USE;
use crate::os::{Call, Os, rom_calls};

/// How much of the stack a ROM call uses.
const CALL_STACK_BYTES: u32 = 128;

/// The calls for which GCC4TI marks a program in use.
const MAY_REACH_EVENT_LOOP: [&str; 11] = [
    "ngetchx",
    "kbhit",
    "GKeyIn",
    "GKeyDown",
    "GKeyFlush",
    "SymFind",
    "SymFindPtr",
    "SymAdd",
    "SymDel",
    "EM_moveSymToExtMem",
    "EM_moveSymFromExtMem",
];

const GROUPS: &[fn(&mut StandIn, &mut Guest) -> Outcome] = &[
    StandIn::heap_call,
    |_, guest| library_calls::library_call(guest),
    StandIn::screen_call,
    StandIn::key_call,
    |os, guest| os.timers.call(guest),
    StandIn::system_call,
    StandIn::error_call,
    StandIn::variable_call,
    StandIn::folder_call,
    StandIn::archive_call,
    StandIn::link_call,
    StandIn::pen_call,
    StandIn::bitmap_call,
];

impl StandIn {
    pub(super) fn call(
        &mut self,
        calculator: &mut Calculator,
        number: u32,
        call: Call,
    ) -> Result<(), Violation> {
        let name = rom_calls::name(number);
        if call.in_interrupt {
            rom_calls::check_in_interrupt(name)?;
        }
        self.use_stack(calculator, name)?;
        self.mind_twin(calculator, name);
        let mut guest = Guest::new(calculator, name);
        let mut outcomes = GROUPS.iter().map(|group| group(self, &mut guest));
        let Some(outcome) = outcomes.find(|outcome| !matches!(outcome, Ok(Reply::Unknown))) else {
            let message = format!("the stand-in OS lacks the ROM call {name} ({number:#x})");
            return Err(Check::MissingRomCall.failed(message));
        };
        let reply = outcome?;
        let cycles = guest.cycles;
        self.heap
            .write_table(rom::heap_table(&mut calculator.memory));
        let flash_base = calculator.memory.flash_base;
        match reply {
            Reply::Jumped => calculator.cpu.now += u64::from(cycles),
            Reply::Wait => {
                calculator.write_port(ports::SLEEP, 0x1F);
                calculator.cpu.now += u64::from(cycles);
            }
            Reply::Throw(code) => calculator
                .cpu
                .jump(Routine::Throw(code).address(flash_base)),
            _ => {
                self.spoil_scratch_registers(calculator);
                let cpu = &mut calculator.cpu;
                match reply {
                    Reply::Byte(value) => *cpu.d(0) = *cpu.d(0) & !0xFF | u32::from(value),
                    Reply::Word(value) => *cpu.d(0) = *cpu.d(0) & !0xFFFF | u32::from(value),
                    Reply::Long(value) => *cpu.d(0) = value,
                    Reply::Pointer(value) => *cpu.a(0) = value,
                    Reply::Quotient(value) => *cpu.d(1) = value,
                    _ => {}
                }
                *cpu.d(2) = cycles;
                cpu.jump(Routine::Finish(number).address(flash_base));
            }
        }
        Ok(())
    }

    /// The event loop frees the copy that an archived program runs in, unless it is marked in use.
    fn mind_twin(&self, calculator: &mut Calculator, name: &str) {
        let memory = &calculator.memory;
        let is_in_use = |symbol| self.entry(memory, symbol).flags & IN_USE != 0;
        if self.archived_original.is_some()
            && MAY_REACH_EVENT_LOOP.contains(&name)
            && !self.find(memory, self.program).is_some_and(is_in_use)
        {
            let message = format!("{name} may open a dialog, and the program is not marked in use");
            calculator.board.warning = Some(Check::Dialog.failed(message).harmless_if(true));
        }
    }

    /// Spends the cycles that d2 counts, and then returns to the caller.
    pub(super) fn finish_call(&mut self, calculator: &mut Calculator, deadline: u64) {
        let cpu = &mut calculator.cpu;
        let spent = u64::from(*cpu.d(2)).min(deadline - cpu.now).max(1);
        cpu.now += spent;
        *cpu.d(2) = cpu.d(2).saturating_sub(spent as u32);
        if *cpu.d(2) == 0 {
            *cpu.d(2) = self.heap.junk.register();
            cpu.jump(calculator.memory.long(cpu.sp()));
            cpu.set_sp(cpu.sp().wrapping_add(4));
        }
    }

    fn use_stack(&mut self, calculator: &mut Calculator, name: &str) -> Result<(), Violation> {
        let sp = calculator.cpu.sp();
        let (floor, check) = match sp {
            _ if sp % 2 == 1 => {
                return Err(Check::OddAddress.failed(format!("{name} was called on an odd stack")));
            }
            _ if SUPERVISOR_STACK.contains(&sp) => {
                (SUPERVISOR_STACK.start, Check::SupervisorStackOverflow)
            }
            ..SCREEN => (USER_STACK_FLOOR, Check::UserStackOverflow),
            _ => match self.own_block(&calculator.memory, sp) {
                Some(block) => (block.start, Check::UserStackOverflow),
                None => return Ok(()),
            },
        };
        if sp < floor + CALL_STACK_BYTES {
            return Err(check.failed(format!("too little stack is left for {name}")));
        }
        (self.heap.junk).fill(&mut calculator.memory, sp - CALL_STACK_BYTES..sp);
        Ok(())
    }

    pub(super) fn spoil_scratch_registers(&mut self, calculator: &mut Calculator) {
        let (cpu, junk) = (&mut calculator.cpu, &mut self.heap.junk);
        (0..3).for_each(|n| *cpu.d(n) = junk.register());
        (0..2).for_each(|n| *cpu.a(n) = junk.register());
        cpu.set_sr(cpu.sr() & 0xFF00 | junk.below(32) as u16);
    }
}
