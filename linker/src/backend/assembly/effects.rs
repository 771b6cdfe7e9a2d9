//! What an instruction reads and writes.

use std::collections::HashMap;

use super::instruction::{Instruction, Mnemonic};
use super::operand::{Operand, Register, SP, Size};

/// A set with three bits a register (low byte, second byte, high word) and one for each flag.
pub type Lanes = u64;

pub const CARRY: Lanes = 1 << 48;
pub const OVERFLOW: Lanes = 1 << 49;
const ZERO: Lanes = 1 << 50;
const NEGATIVE: Lanes = 1 << 51;
pub const EXTEND: Lanes = 1 << 52;
/// The flags that a move sets.
pub const CONDITIONS: Lanes = CARRY | OVERFLOW | ZERO | NEGATIVE;
pub const FLAGS: Lanes = CONDITIONS | EXTEND;
const REGISTERS: Lanes = CARRY - 1;
pub const SCRATCH: Lanes = 0o77 | 0o77 << 24;

pub fn lanes(register: Register, size: Size) -> Lanes {
    ((2 << size as u8) - 1) << (3 * register.0)
}

pub fn whole(register: Register) -> Lanes {
    lanes(register, Size::Long)
}

pub fn high_word(register: Register) -> Lanes {
    4 << (3 * register.0)
}

/// For each register, the bits that are in the set.
pub fn bits_of(set: Lanes) -> [u32; 16] {
    std::array::from_fn(|register| {
        let lane = |index, bits| {
            if set >> (3 * register + index) & 1 == 0 {
                0
            } else {
                bits
            }
        };
        lane(0, 0xFF) | lane(1, 0xFF00) | lane(2, 0xFFFF_0000)
    })
}

/// How a routine uses the registers.
#[derive(Clone, Copy)]
pub struct Interface {
    pub parameters: Lanes,
    pub results: Lanes,
    pub changed: Lanes,
    pub stack_arguments: bool,
}

impl Interface {
    pub const C: Self = Self {
        parameters: 0,
        results: 0o77,
        changed: SCRATCH,
        stack_arguments: true,
    };

    /// From lists such as `d0.w a0.l`.
    pub fn in_registers(parameters: &str, results: &str, changed: &str) -> Self {
        let parse = |list: &str| {
            let register = |name: &str| {
                Some(lanes(
                    Register::parse(name.get(..2)?)?,
                    name.get(3..).and_then(Size::parse).unwrap_or(Size::Long),
                ))
            };
            list.split_whitespace()
                .filter_map(register)
                .fold(0, |all, lanes| all | lanes)
        };
        Self {
            parameters: parse(parameters),
            results: parse(results),
            changed: parse(changed),
            stack_arguments: false,
        }
    }
}

/// Routines that are not listed have the C convention.
#[derive(Default)]
pub struct Interfaces(pub HashMap<String, Interface>);

impl Interfaces {
    pub fn of(&self, label: Option<&str>) -> Interface {
        label
            .and_then(|label| self.0.get(label))
            .copied()
            .unwrap_or(Interface::C)
    }
}

/// The routine that holds the instructions, and those that it may call.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub own: Interface,
    pub interfaces: &'a Interfaces,
}

#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub reads: Lanes,
    /// What surely loses its old value.
    pub kills: Lanes,
    /// What may change.
    pub writes: Lanes,
    /// It touches memory, jumps or may trap. So it stays even if what it writes is dead.
    pub needed: bool,
    /// It uses registers that its operands do not name.
    pub hidden: bool,
}

impl Effects {
    const UNKNOWN: Self = Self {
        reads: REGISTERS | FLAGS,
        kills: 0,
        writes: REGISTERS | FLAGS,
        needed: true,
        hidden: true,
    };

    fn set(&mut self, lanes: Lanes) {
        self.kills |= lanes;
        self.writes |= lanes;
    }

    fn address(&mut self, operand: &Operand) {
        match *operand {
            Operand::Indirect(base, _) => self.reads |= whole(base),
            Operand::Indexed(base, _, index, size) => {
                self.reads |= whole(base) | lanes(index, size)
            }
            Operand::Increment(base) | Operand::Decrement(base) => {
                self.reads |= whole(base);
                self.writes |= whole(base);
            }
            _ => {}
        }
    }

    fn read(&mut self, operand: &Operand, size: Size) {
        match operand {
            Operand::Register(register) => self.reads |= lanes(*register, size),
            Operand::Immediate(_) => {}
            // It may be a port, or shared with an interrupt.
            _ => {
                self.address(operand);
                self.needed = true;
            }
        }
    }

    fn write(&mut self, operand: &Operand, size: Size) {
        match operand {
            Operand::Register(register) if register.is_data() => self.set(lanes(*register, size)),
            Operand::Register(register) => self.set(whole(*register)),
            _ => self.address(operand),
        }
        self.needed |= operand.is_memory() || operand.uses(SP);
    }

    fn update(&mut self, operand: &Operand, size: Size) {
        self.read(
            operand,
            if operand.address_register().is_some() {
                Size::Long
            } else {
                size
            },
        );
        self.write(operand, size);
    }
}

fn condition_flags(condition: &str) -> Lanes {
    match condition {
        "eq" | "ne" => ZERO,
        "pl" | "mi" => NEGATIVE,
        "cc" | "cs" => CARRY,
        "hi" | "ls" => CARRY | ZERO,
        _ => CONDITIONS & !CARRY,
    }
}

impl Scope<'_> {
    pub fn effects(&self, instruction: &Instruction) -> Effects {
        use {Mnemonic::*, Size::*};
        if let UserCode { outputs, .. } = instruction.mnemonic {
            let all = |operands: &[Operand]| {
                let each = operands
                    .iter()
                    .map(|it| it.register().map_or(REGISTERS, whole));
                each.fold(0, |all, lanes| all | lanes)
            };
            let (written, read) = instruction.operands.split_at(outputs);
            return Effects {
                reads: all(read) | whole(SP),
                kills: all(written) | FLAGS,
                writes: all(&instruction.operands) | FLAGS,
                ..Effects::UNKNOWN
            };
        }
        if instruction
            .operands
            .iter()
            .any(|operand| matches!(operand, Operand::Other(_)))
        {
            return Effects::UNKNOWN;
        }
        let mut effects = Effects::default();
        let unless_address = |target: &Operand, flags| {
            if target.address_register().is_some() {
                0
            } else {
                flags
            }
        };
        let flags = match instruction.parts() {
            (Move, Some(size), [source, target]) => {
                effects.read(source, size);
                effects.write(target, size);
                unless_address(target, CONDITIONS)
            }
            (Moveq, _, [_, target]) | (Clr, Some(_), [target]) => {
                effects.write(target, instruction.size.unwrap_or(Long));
                CONDITIONS
            }
            (Lea, _, [address, target]) => {
                effects.address(address);
                effects.write(target, Long);
                0
            }
            (Add | Sub | And | Or | Eor | Addx | Subx, Some(size), [source, target]) => {
                effects.read(source, size);
                effects.update(target, size);
                match instruction.mnemonic {
                    Sub | Eor if source == target && !source.is_memory() && size == Long => {
                        effects.reads = 0
                    }
                    Addx | Subx => effects.reads |= EXTEND | ZERO,
                    _ => {}
                }
                let logic = matches!(instruction.mnemonic, And | Or | Eor);
                unless_address(target, if logic { CONDITIONS } else { FLAGS })
            }
            (Neg | Not, Some(size), [target]) => {
                effects.update(target, size);
                if instruction.mnemonic == Neg {
                    FLAGS
                } else {
                    CONDITIONS
                }
            }
            (Cmp, Some(size), [source, target]) => {
                effects.read(source, size);
                effects.read(
                    target,
                    if target.address_register().is_some() {
                        Long
                    } else {
                        size
                    },
                );
                CONDITIONS
            }
            (Tst, Some(size), [source]) => {
                effects.read(source, size);
                CONDITIONS
            }
            (Lsl | Lsr | Asl | Asr | Rol | Ror, Some(size), [count, target]) => {
                effects.read(count, Byte);
                effects.update(target, size);
                effects.writes |= EXTEND;
                CONDITIONS
            }
            (Ext, Some(size), [Operand::Register(register)]) => {
                let kept = lanes(*register, if size == Long { Word } else { Byte });
                effects.reads |= kept;
                lanes(*register, size) & !kept | CONDITIONS
            }
            (Swap, _, [target]) => {
                effects.update(target, Long);
                CONDITIONS
            }
            (Muls | Mulu | Divs | Divu, _, [source, target]) => {
                let divides = matches!(instruction.mnemonic, Divs | Divu);
                effects.read(source, Word);
                effects.read(target, if divides { Long } else { Word });
                effects.write(target, Long);
                // A divisor of zero traps.
                effects.needed |= divides;
                CONDITIONS
            }
            (Btst | Bset | Bclr | Bchg, _, [bit, target]) => {
                effects.read(bit, Byte);
                match (&instruction.mnemonic, bit) {
                    (Btst, Operand::Immediate(0..8)) => effects.read(target, Byte),
                    (Btst, Operand::Immediate(8..16)) => effects.read(target, Word),
                    (Btst, _) => effects.read(target, Long),
                    _ => effects.update(target, Long),
                }
                ZERO
            }
            (Set(condition), _, [target]) => {
                effects.reads |= condition_flags(condition.name());
                effects.write(target, Byte);
                0
            }
            (St, _, [target]) => {
                effects.write(target, Byte);
                0
            }
            _ => return self.stack_and_flow(instruction),
        };
        effects.set(flags);
        effects
    }

    fn stack_and_flow(&self, instruction: &Instruction) -> Effects {
        use Mnemonic::*;
        let mut effects = Effects {
            needed: true,
            hidden: true,
            ..Effects::default()
        };
        let listed = |mask: i32| (0..16).filter(move |bit| mask >> bit & 1 != 0);
        let preserved = REGISTERS & !SCRATCH;
        match instruction.parts() {
            (JumpIf(condition), ..) if is_local(instruction) => {
                effects.reads = condition_flags(condition.name())
            }
            (Jump, ..) if is_local(instruction) => {}
            (Jump, ..) if instruction.target().is_some() => {
                // What the callee leaves alone may be this routine's result.
                let callee = self.interfaces.of(instruction.target());
                effects.reads = callee.parameters | preserved | self.own.results & !callee.changed;
            }
            (Dbra, _, [counter, _]) => effects.update(counter, Size::Word),
            (Return, ..) => effects.reads = self.own.results | preserved,
            (Call, _, [target]) => {
                let callee = self.interfaces.of(instruction.target());
                effects.address(target);
                effects.reads |= callee.parameters | whole(SP);
                effects.set(callee.changed | FLAGS);
            }
            (Pea, _, [address]) => {
                effects.address(address);
                effects.address(&Operand::Decrement(SP));
            }
            (
                Movem,
                Some(Size::Long),
                [Operand::Immediate(mask), target @ Operand::Decrement(_)],
            ) => {
                effects.address(target);
                listed(*mask).for_each(|bit| effects.reads |= whole(Register(15 - bit)));
            }
            (Movem, Some(Size::Long), [source, Operand::Immediate(mask)]) => {
                effects.address(source);
                listed(*mask).for_each(|bit| effects.set(whole(Register(bit))));
            }
            _ => return Effects::UNKNOWN,
        }
        effects
    }

    /// What is live before an instruction, given what is live after it.
    pub fn live_before(&self, instruction: &Instruction, effects: &Effects, after: Lanes) -> Lanes {
        if let (Mnemonic::Swap, _, [Operand::Register(register)]) = instruction.parts()
            && after & CONDITIONS == 0
        {
            let (low, high) = (lanes(*register, Size::Word), high_word(*register));
            let moved = |from, to| if after & from != 0 { to } else { 0 };
            return after & !(low | high) | moved(low, high) | moved(high, low);
        }
        if let (
            Mnemonic::And,
            Some(Size::Long),
            [Operand::Immediate(0..=0xFFFF), Operand::Register(target)],
        ) = instruction.parts()
        {
            return after & !effects.kills | effects.reads & !high_word(*target);
        }
        // Address arithmetic is always long, but a carry only goes upward.
        if let (
            Mnemonic::Add | Mnemonic::Sub,
            Some(Size::Word),
            [source, Operand::Register(target)],
        ) = instruction.parts()
            && (!source.is_memory() || !source.uses(*target))
            && *target != SP
            && after & high_word(*target) == 0
        {
            return after & !effects.kills | effects.reads & !high_word(*target);
        }
        after & !effects.kills | effects.reads
    }
}

/// Whether a jump stays within its routine.
pub fn is_local(jump: &Instruction) -> bool {
    jump.target().is_some_and(|target| target.starts_with(".L"))
}
