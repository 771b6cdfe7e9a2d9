//! The stand-in OS: the services that games use, done by the harness itself, and as hostile as a
//! real OS may be.
//!
//! To add a ROM call, add an arm under its name to the fitting `*_calls.rs`.

mod guest;
mod handlers;
mod heap;
mod heap_calls;
mod junk;
mod key_queue;
mod launch;
mod library_calls;
mod rom;
mod screen;
mod screen_calls;
mod system_calls;
mod variable_calls;
mod variables;

use std::collections::VecDeque;
use std::ops::Range;

use ti89_cpu::Memory;
use ti89_file::{Model, Name, Variable};

use super::{Call, Os, first_foreign, rom_calls, write_to_os_variables};
use crate::checks::Violation;
use crate::hardware::{
    Calculator, PLANE_BYTES, RAM_END, ROM_CALL_TABLE, SCREEN, SUPERVISOR_STACK, USER_STACK_FLOOR,
    VECTORS_END, guard, ports,
};
use crate::{Check, Config, Error};
use guest::{Guest, Outcome, Reply};
use heap::{HEAP, Handle, Heap, Owner};
use junk::Junk;
use key_queue::{Queue, Scanner};
use rom::Routine;
use screen::{Port, USUAL_FONT};
use system_calls::{Awake, TIMERS, Timer};
use variables::Symbol;

// The OS's variables that programs may write, well clear of the screen's end.
const SCREEN_RECTANGLE: u32 = 0x6000;
const TOP_OF_EXPRESSION_STACK: u32 = 0x6004;
const CONTRAST_BYTE: u32 = 0x6008;
const KEY_QUEUE: u32 = 0x600A;
/// The expression stack holds only the tag that ends a program's arguments.
const EXPRESSION_STACK: u32 = 0x6100;
const END_TAG: u8 = 0xE9;

const MEMORY_ERROR: u16 = 670;
/// How much of the stack a ROM call uses.
const CALL_STACK_BYTES: u32 = 128;
/// Five minutes of interrupt 5.
const POWER_DOWN_TICKS: u32 = 6000;

pub(super) struct StandIn {
    model: Model,
    free_memory: Option<u32>,
    stack_offset: u32,
    heap: Heap,
    /// The table of folders.
    home: Handle,
    /// What `SymFindNext` has yet to give.
    search: VecDeque<Symbol>,
    program: [Name; 2],
    load_address: u32,
    /// The block that the program runs in, and the archived one that it may be a twin of.
    running: Handle,
    archived_original: Option<Handle>,
    port: Port,
    font: u8,
    status_message: Option<String>,
    scanner: Scanner,
    timers: [Option<Timer>; TIMERS],
    break_enabled: bool,
    break_pressed: bool,
    error_frame: u32,
    switched_off: Option<Awake>,
}

impl StandIn {
    pub fn boot(program: &Variable, config: &Config) -> Result<(Calculator, Self), Error> {
        let mut calculator = Calculator::new(config, rom::build(config));
        let mut junk = Junk::new(config.seed);
        set_up_ram(&mut calculator, config.model, &mut junk);
        // Let the LCD and the timers start out of step.
        calculator.cpu.now = junk.below(200_000).into();
        calculator.write_port(ports::LCD_HEIGHT, calculator.board.port(ports::LCD_HEIGHT));

        let misalignment = (2 + 2 * (config.seed % 4) as u32) % 8;
        let mut os = Self {
            model: config.model,
            free_memory: config.free_memory,
            stack_offset: config.stack_offset,
            load_address: HEAP.start + 0x100 + 8 * junk.below(0x400) + misalignment,
            heap: Heap::new(junk),
            home: 0,
            search: VecDeque::new(),
            program: [program.folder, program.name],
            running: 0,
            archived_original: None,
            port: Port::SCREEN,
            font: USUAL_FONT,
            status_message: None,
            scanner: Scanner::default(),
            timers: [
                None,
                Some(Timer::new(POWER_DOWN_TICKS)),
                None,
                None,
                None,
                None,
            ],
            break_enabled: true,
            break_pressed: false,
            error_frame: 0,
            switched_off: None,
        };
        let memory = &mut calculator.memory;
        os.home = os.new_table(memory).expect("the heap is empty");
        (os.add_folder(memory, Name::MAIN)).expect("the heap is empty");
        for variable in config.variables.iter().chain([program]) {
            (os.receive(memory, variable)).ok_or_else(|| Error::NoRoom(variable.path()))?;
        }
        Ok((calculator, os))
    }

    fn call(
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
        let mut guest = Guest::new(calculator, name);
        let groups: [fn(&mut Self, &mut Guest) -> Outcome; 7] = [
            Self::heap_call,
            |_, guest| library_calls::library_call(guest),
            Self::screen_call,
            Self::key_call,
            Self::timer_call,
            Self::system_call,
            Self::variable_call,
        ];
        let reply = (groups
            .iter()
            .find_map(|group| group(self, &mut guest).transpose()))
        .unwrap_or_else(|| {
            let message = format!("the stand-in OS lacks the ROM call {name} ({number:#x})");
            Err(Check::MissingRomCall.failed(message))
        })?;
        let cycles = guest.cycles;
        let flash_base = calculator.memory.flash_base;
        match reply {
            Reply::Jumped => calculator.cpu.now += u64::from(cycles),
            Reply::Wait => calculator.write_port(ports::SLEEP, 0x1F),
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
        if matches!(reply, Reply::Wait) {
            // With interrupts masked the sleep ends at once, and time must still pass.
            calculator.cpu.now += u64::from(cycles);
        }
        Ok(())
    }

    /// Spends the cycles that d2 counts, and then returns to the caller.
    fn finish_call(&mut self, calculator: &mut Calculator, deadline: u64) {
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

    fn spoil_scratch_registers(&mut self, calculator: &mut Calculator) {
        let (cpu, junk) = (&mut calculator.cpu, &mut self.heap.junk);
        (0..3).for_each(|n| *cpu.d(n) = junk.register());
        (0..2).for_each(|n| *cpu.a(n) = junk.register());
        cpu.set_sr(cpu.sr() & 0xFF00 | junk.below(32) as u16);
    }
}

fn set_up_ram(calculator: &mut Calculator, model: Model, junk: &mut Junk) {
    let memory = &mut calculator.memory;
    junk.fill(memory, VECTORS_END..RAM_END);
    for vector in 2..48 {
        let handler = Routine::Handler(vector).address(memory.flash_base);
        memory.store(u32::from(vector) * 4, &handler.to_be_bytes());
    }
    memory.store(
        ROM_CALL_TABLE,
        &(memory.flash_base + rom::TABLE).to_be_bytes(),
    );
    let corner = [model.width() - 1, model.height() - 8].map(|edge| edge as u8);
    memory.store(SCREEN_RECTANGLE, &[[0, 0], corner].concat());
    memory.store(TOP_OF_EXPRESSION_STACK, &EXPRESSION_STACK.to_be_bytes());
    memory.store(EXPRESSION_STACK, &[END_TAG]);
    memory.store(CONTRAST_BYTE, &[calculator.board.contrast()]);
    guard::set(memory, SCREEN + PLANE_BYTES..RAM_END, guard::FOREIGN);
    guard::clear(
        memory,
        SCREEN_RECTANGLE..KEY_QUEUE + Queue::BYTES,
        guard::FOREIGN,
    );
}

impl Os for StandIn {
    fn launch(&mut self, calculator: &mut Calculator, address: Option<u32>) -> Result<(), Error> {
        self.start(calculator, address)
    }

    fn serve(&mut self, calculator: &mut Calculator, call: Call) -> Option<Result<(), Violation>> {
        match Routine::at(calculator.memory.flash_base, calculator.cpu.pc())? {
            Routine::Call(number) => return Some(self.call(calculator, number, call)),
            Routine::Handler(vector) => return Some(self.handle(calculator, vector)),
            Routine::Finish(_) => {
                self.finish_call(calculator, call.deadline.max(calculator.cpu.now))
            }
            Routine::Throw(_) => calculator.enter_trap(10),
            Routine::Absent => {
                let message = "the program jumps into the middle of the OS, as TIGCC's printf does";
                return Some(Err(Check::MissingRomCall.failed(message)));
            }
            Routine::Home => {
                calculator.write_port(ports::SLEEP, 0x1F);
                calculator.cpu.now += 100;
            }
        }
        Some(Ok(()))
    }

    fn code_at(&self, calculator: &Calculator, _: bool) -> Option<Range<u32>> {
        let pc = calculator.cpu.pc();
        Routine::at(calculator.memory.flash_base, pc).map(|_| pc..pc + 1)
    }

    fn own_block(&self, _: &Memory, address: u32) -> Option<Range<u32>> {
        let (_, block) = self.heap.find(|block| block.usable().contains(&address))?;
        (block.owner != Owner::System && !block.is_archived()).then(|| block.usable())
    }

    fn judge_write(&mut self, memory: &mut Memory, span: Range<u32>) -> Result<(), Violation> {
        Err(
            match first_foreign(memory, span.clone()).unwrap_or(span.start) {
                address if address < HEAP.start => write_to_os_variables(address),
                address => self.heap.blame(address),
            },
        )
    }

    fn exited(&mut self, calculator: &mut Calculator) -> Vec<Violation> {
        self.finish(&mut calculator.memory)
    }

    fn variables(&self, memory: &Memory) -> Vec<Variable> {
        let read = |(folder, symbol)| {
            let entry = self.entry(memory, symbol);
            let block = self.contents(entry.handle)?;
            entry.variable(folder, &memory.tail(block.address)[..block.size as usize])
        };
        self.all_symbols(memory)
            .into_iter()
            .filter_map(read)
            .collect()
    }

    fn peak_heap(&self) -> u32 {
        self.heap.peak
    }

    fn status_message(&self) -> Option<&str> {
        self.status_message.as_deref()
    }

    fn routine_name(&self, memory: &Memory, address: u32) -> Option<&'static str> {
        Routine::at(memory.flash_base, address).map(Routine::name)
    }
}
