//! Finds the return addresses on a stack.

use gimli::{BaseAddresses, CfaRule, DebugFrame, Register, RegisterRule, UnwindSection};

use super::{Symbols, image_offset};
use crate::{Machine, Registers};

/// Deep recursion shows its innermost calls.
const DEEPEST: usize = 64;
/// How far to search above an assembly routine: room for all the registers, twice.
const ROUTINE_SEARCH: u32 = 128;
/// How far to search above a function whose frame is of unknown size.
const WIDE_SEARCH: u32 = 4096;
/// DWARF numbers d0-d7 and a0-a7 from 0 to 15.
const SP: usize = 15;
/// Code at the bottom of a stack declares this undefined.
const RETURN_ADDRESS: Register = Register(24);
/// Only start-up code lies above these.
const OUTERMOST: [&str; 2] = ["__ti89_main", "__ti89_entry"];

/// One function's state: where it is, and its registers there.
#[derive(Clone)]
pub(super) struct Activation {
    pub pc: u32,
    /// `pc` is a return address, so the place of interest is the call before it.
    pub returns: bool,
    /// Found by searching the stack, so it may be left over from an earlier call.
    pub guessed: bool,
    registers: [u32; 16],
}

impl Activation {
    pub fn new(registers: &Registers) -> Self {
        let mut all = [0; 16];
        all[..8].copy_from_slice(&registers.d);
        all[8..].copy_from_slice(&registers.a);
        Self {
            pc: registers.pc,
            returns: false,
            guessed: false,
            registers: all,
        }
    }

    /// An address inside the instruction that this function is executing.
    pub fn site(&self) -> u32 {
        self.pc.wrapping_sub(self.returns.into())
    }

    /// The caller's state, if the return address `pc` is stored at `slot`.
    fn returning(&self, pc: u32, slot: u32) -> Self {
        let mut caller = self.clone();
        caller.registers[SP] = slot.wrapping_add(4);
        Self {
            pc,
            returns: true,
            guessed: false,
            ..caller
        }
    }
}

pub(super) struct Unwinder<'a> {
    pub machine: &'a Machine,
    pub symbols: Option<&'a Symbols>,
    pub ram: &'a [u8],
}

impl Unwinder<'_> {
    /// `innermost` and its callers.
    pub fn unwind(&self, innermost: Activation) -> Vec<Activation> {
        std::iter::successors(Some(innermost), |callee| self.caller(callee))
            .take(DEEPEST)
            .collect()
    }

    /// The function whose call returns to `address`, and its callers. This leaves out the code
    /// that reports a panic, which may have changed stacks since.
    pub fn unwind_from_call(&self, registers: &Registers, address: u32) -> Vec<Activation> {
        let now = Activation::new(registers);
        let mut all = self.unwind(now.clone());
        if let Some(index) = all.iter().position(|f| f.pc == address && !f.guessed) {
            return all.split_off(index);
        }
        // The address may also be on the stack as an argument: the true slot unwinds furthest.
        let slots = (0..self.ram.len() as u32).step_by(2);
        slots
            .filter(|&slot| self.long(slot) == Some(address))
            .take(16)
            .map(|slot| self.unwind(now.returning(address, slot)))
            .max_by_key(|frames| frames.iter().take_while(|f| !f.guessed).count())
            .unwrap_or_else(|| vec![now.returning(address, 0)])
    }

    fn caller(&self, callee: &Activation) -> Option<Activation> {
        let offset = image_offset(self.machine, callee.site());
        let (Some(symbols), Some(offset)) = (self.symbols, offset) else {
            return self.search(callee, WIDE_SEARCH);
        };
        if symbols
            .function(offset)
            .is_some_and(|name| OUTERMOST.contains(&name))
        {
            return None;
        }
        let mut context = gimli::UnwindContext::new();
        let row = symbols.call_frames.unwind_info_for_address(
            &BaseAddresses::default(),
            &mut context,
            offset.into(),
            DebugFrame::cie_from_offset,
        );
        if row.is_ok_and(|row| row.register(RETURN_ADDRESS) == RegisterRule::Undefined) {
            return None;
        }
        // Inline assembly that moves the stack pointer makes the tables wrong.
        (row.ok())
            .and_then(|row| self.caller_from_table(row, callee))
            .filter(|caller| self.follows_a_call(caller.pc))
            .or_else(|| self.search(callee, ROUTINE_SEARCH))
    }

    fn caller_from_table(
        &self,
        row: &gimli::UnwindTableRow<usize>,
        callee: &Activation,
    ) -> Option<Activation> {
        let CfaRule::RegisterAndOffset { register, offset } = *row.cfa() else {
            return None;
        };
        let base = callee.registers.get(usize::from(register.0))?;
        let frame = base.wrapping_add(offset as u32);
        let slot = frame.wrapping_sub(4);
        let mut caller = callee.returning(self.long(slot)?, slot);
        for number in 0..SP {
            if let RegisterRule::Offset(offset) = row.register(Register(number as u16)) {
                caller.registers[number] = self.long(frame.wrapping_add(offset as u32))?;
            }
        }
        Some(caller)
    }

    /// Takes the first thing above the stack pointer that looks like a return address.
    fn search(&self, callee: &Activation, bytes: u32) -> Option<Activation> {
        let sp = callee.registers[SP] & !1;
        (sp..sp.saturating_add(bytes)).step_by(2).find_map(|slot| {
            let pc = self.long(slot).filter(|&pc| self.follows_a_call(pc))?;
            Some(Activation {
                guessed: slot != sp || callee.returns,
                ..callee.returning(pc, slot)
            })
        })
    }

    /// Whether the program has a `bsr` or `jsr` that ends at `address`.
    fn follows_a_call(&self, address: u32) -> bool {
        let in_image = image_offset(self.machine, address.wrapping_sub(2)).is_some();
        let opcode = |length: u32| {
            self.long(address.wrapping_sub(length))
                .map(|long| long >> 16)
        };
        in_image
            && address.is_multiple_of(2)
            && address <= 0xFF_FFFF
            && (matches!(opcode(2), Some(0x6101..=0x61FF | 0x4E90..=0x4E97))
                || matches!(opcode(4), Some(0x6100 | 0x4EA8..=0x4EB8 | 0x4EBA | 0x4EBB))
                || opcode(6) == Some(0x4EB9))
    }

    fn long(&self, address: u32) -> Option<u32> {
        let bytes = self.ram.get(address as usize..)?.first_chunk()?;
        Some(u32::from_be_bytes(*bytes))
    }
}
