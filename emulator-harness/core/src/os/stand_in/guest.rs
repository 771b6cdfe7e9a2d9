//! One ROM call's view of its caller: the arguments, the memory and the reply.

use crate::checks::{Check, Violation};
use crate::hardware::{Calculator, guard};

/// What an ordinary call costs, before its own work.
const CALL_CYCLES: u32 = 120;

/// How a ROM call ends.
pub(super) enum Reply {
    Nothing,
    Byte(u8),
    Word(u16),
    Long(u32),
    Pointer(u32),
    /// The division routines answer in d1.
    Quotient(u32),
    /// It sleeps until an interrupt, and is then made again.
    Wait,
    /// It throws this OS error.
    Throw(u16),
    /// It has set the registers itself.
    Jumped,
    /// The group of calls that was asked does not have this one.
    Unknown,
}

pub(super) type Outcome = Result<Reply, Violation>;

impl From<bool> for Reply {
    fn from(yes: bool) -> Self {
        Self::Word(yes.into())
    }
}

pub(super) struct Guest<'a> {
    pub calculator: &'a mut Calculator,
    pub name: &'static str,
    /// What the call has cost so far. These are plausible figures, not TI's.
    pub cycles: u32,
    next_argument: u32,
}

impl<'a> Guest<'a> {
    pub fn new(calculator: &'a mut Calculator, name: &'static str) -> Self {
        Self {
            next_argument: calculator.cpu.sp().wrapping_add(4) & 0xFF_FFFF,
            calculator,
            name,
            cycles: CALL_CYCLES,
        }
    }

    /// Takes further arguments from a `va_list`.
    pub fn read_arguments_at(&mut self, list: u32) {
        self.next_argument = list;
    }

    pub fn word(&mut self) -> u16 {
        self.next_argument += 2;
        self.calculator.memory.word(self.next_argument - 2)
    }

    pub fn long(&mut self) -> u32 {
        u32::from(self.word()) << 16 | u32::from(self.word())
    }

    pub fn pointer(&mut self) -> u32 {
        self.long() & 0xFF_FFFF
    }

    pub fn refuse(&self, what: impl std::fmt::Display) -> Violation {
        Check::BadRomCall.failed(format!("{} was given {what}", self.name))
    }

    fn warn(&mut self, violation: Violation) {
        (self.calculator.board.warning).get_or_insert(violation.harmless_if(true));
    }

    pub fn read(&mut self, address: u32, length: u32) -> Result<Vec<u8>, Violation> {
        let bytes = self.calculator.memory.tail(address).get(..length as usize);
        let bytes = bytes.map(<[u8]>::to_vec).ok_or_else(|| {
            self.refuse(format_args!(
                "{length} bytes at {address:#x}, which are not memory"
            ))
        })?;
        self.cycles += 6 * length;
        Ok(bytes)
    }

    /// The string at `address`, without its zero.
    pub fn string(&mut self, address: u32) -> Result<Vec<u8>, Violation> {
        let memory = self.calculator.memory.tail(address);
        match memory.iter().position(|&byte| byte == 0) {
            Some(length) => {
                if address == 0 {
                    self.warn(self.refuse("a null pointer for a string"));
                }
                self.read(address, length as u32)
            }
            None => Err(self.refuse(format_args!("{address:#x}, which is not a string"))),
        }
    }

    /// The string that the next argument points to.
    pub fn text(&mut self) -> Result<Vec<u8>, Violation> {
        let address = self.pointer();
        self.string(address)
    }

    /// Writes on the program's behalf, under the same checks as its own writes.
    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        let Calculator { cpu, memory, board } = self.calculator;
        let guards = std::mem::replace(&mut board.guards, guard::HARDWARE | guard::FOREIGN);
        for (address, byte) in (address..).zip(bytes) {
            board.write_bytes(memory, cpu.now, address, &[*byte]);
        }
        board.guards = guards;
        self.cycles += 6 * bytes.len() as u32;
    }
}
