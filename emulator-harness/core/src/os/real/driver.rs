//! Running a real OS before and between launches, when nothing is checked.

use ti89_cpu::{Memory, Registers, Stop};

use crate::hardware::{Calculator, Next, RAM_END, ROM_CALL_TABLE, Spec, guard};
use crate::os::rom_calls;

/// A return address that is nowhere.
const NOWHERE: u32 = 0xF0_0000;
/// Well below what the OS uses of the user stack while it waits for a key.
const BORROWED_STACK: u32 = 0x2000;
const CALL_SECONDS: f64 = 5.0;

/// Runs until `done`, which is asked at least at every event and at every instruction outside
/// flash. Returns false if that takes over `seconds`.
pub(super) fn run_until(
    calculator: &mut Calculator,
    seconds: f64,
    mut done: impl FnMut(&Calculator) -> bool,
) -> bool {
    let end = calculator.cpu.now + calculator.board.hardware.cycles_in(seconds);
    let base = calculator.memory.flash_base;
    let flash = base..base + calculator.memory.flash.len() as u32;
    calculator.board.guards = guard::HARDWARE;
    while !done(calculator) {
        if calculator.cpu.now >= end {
            return false;
        }
        match calculator.next(end) {
            Next::Slept => {}
            Next::Interrupt(level) => calculator.enter_interrupt(level),
            Next::Execute(until) => {
                if let Stop::Trap(vector) = calculator.execute(until, flash.clone(), 0..u32::MAX) {
                    calculator.enter_trap(vector);
                }
            }
        }
    }
    (calculator.board.violation, calculator.board.warning) = (None, None);
    true
}

/// Runs until the OS sleeps, as it does when it waits for a key.
pub(super) fn run_until_idle(calculator: &mut Calculator, seconds: f64) -> bool {
    run_until(calculator, seconds, |c| c.board.wake_levels.is_some())
}

/// Makes a ROM call between two of the OS's instructions, and returns the registers that it left.
pub(super) fn call(calculator: &mut Calculator, name: &str, words: &[u16]) -> Option<Registers> {
    let (saved, asleep) = (
        calculator.cpu.registers(),
        calculator.board.wake_levels.take(),
    );
    let memory = &mut calculator.memory;
    let arguments: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    memory.store(
        BORROWED_STACK,
        &[&NOWHERE.to_be_bytes(), &arguments[..]].concat(),
    );
    let mut registers = Registers {
        pc: entry(memory, rom_calls::number(name)),
        sr: 0x0700,
        ..saved
    };
    registers.a[7] = BORROWED_STACK;
    calculator.cpu.set_registers(&registers);
    let returned = run_until(calculator, CALL_SECONDS, |c| c.cpu.pc() == NOWHERE);
    let result = calculator.cpu.registers();
    calculator.cpu.set_registers(&saved);
    calculator.board.wake_levels = asleep;
    returned.then_some(result)
}

/// Puts a variable's name where [`call`] can pass it, and returns the pointer as two words.
pub(super) fn name_argument(memory: &mut Memory, path: &[u8]) -> [u16; 2] {
    const NAME: u32 = BORROWED_STACK + 0x40;
    memory.store(NAME, &[&[0], path, &[0]].concat());
    [0, (NAME + 1) as u16 + path.len() as u16]
}

/// What the table of ROM calls holds for `number`.
pub(super) fn entry(memory: &Memory, number: u32) -> u32 {
    memory.long(memory.long(ROM_CALL_TABLE).wrapping_add(4 * number))
}

/// A throwaway calculator with a copy of `memory`, on which the OS can be asked about itself.
pub(super) fn copy(memory: &Memory, spec: Spec) -> Calculator {
    let mut calculator = Calculator::new(spec, Vec::new());
    calculator.memory.ram[..RAM_END as usize].copy_from_slice(&memory.ram);
    calculator.memory.flash.clone_from(&memory.flash);
    calculator.cpu.set_registers(&Registers {
        ssp: crate::hardware::SUPERVISOR_STACK.end,
        ..Registers::default()
    });
    calculator
}
