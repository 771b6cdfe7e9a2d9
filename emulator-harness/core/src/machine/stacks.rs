//! The stacks: how deep they go, and whether they overflow.

use std::ops::Range;

use ti89_cpu::Registers;

use crate::checks::{Check, Violation};
use crate::hardware::{SUPERVISOR_STACK, USER_STACK_FLOOR};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    User,
    Supervisor,
    /// In the program's image or one of its blocks.
    Private,
}

#[derive(Clone, Copy)]
struct Stack {
    kind: Kind,
    floor: u32,
    /// Where it starts. For a private stack, the highest address seen.
    top: u32,
    ceiling: u32,
}

#[derive(Default)]
pub(super) struct Stacks {
    user_top: u32,
    supervisor_top: u32,
    /// The stack of user mode and that of supervisor mode. Fast copies use a7 as a data register,
    /// and then there is none.
    current: [Option<Stack>; 2],
    /// The range within which the stack pointer can move without telling anything new.
    pub quiet: Range<u32>,
    pub peak_user: u32,
    pub peak_supervisor: u32,
    pub peak_private: u32,
}

impl Stacks {
    pub fn new(entry: &Registers) -> Self {
        let mut stacks = Self {
            user_top: entry.usp,
            supervisor_top: entry.ssp,
            ..Self::default()
        };
        stacks.current = [entry.usp, entry.ssp].map(|sp| stacks.identify(sp, |_| None));
        stacks
    }

    fn identify(&self, sp: u32, own_memory: impl Fn(u32) -> Option<Range<u32>>) -> Option<Stack> {
        let (kind, floor, top, ceiling) = if (USER_STACK_FLOOR..=self.user_top).contains(&sp) {
            (Kind::User, USER_STACK_FLOOR, self.user_top, self.user_top)
        } else if (SUPERVISOR_STACK.start..=self.supervisor_top).contains(&sp) {
            let top = self.supervisor_top;
            (Kind::Supervisor, SUPERVISOR_STACK.start, top, top)
        } else {
            let block = own_memory(sp.wrapping_sub(1))?;
            (Kind::Private, block.start, sp, block.end)
        };
        Some(Stack {
            kind,
            floor,
            top,
            ceiling,
        })
    }

    /// Follows the stack pointer, which has been `loaded` afresh or else moved by some amount.
    pub fn review(
        &mut self,
        sp: u32,
        supervisor: bool,
        loaded: bool,
        own_memory: impl Fn(u32) -> Option<Range<u32>>,
    ) -> Result<(), Violation> {
        let mode = usize::from(supervisor);
        let mut verdict = Ok(());
        match self.current[mode] {
            Some(stack) if (stack.floor..=stack.ceiling).contains(&sp) => {}
            known => {
                if let Some(stack) =
                    known.filter(|stack| !loaded && (sp as i32) < stack.floor as i32)
                {
                    verdict = Err(stack.overflow(sp));
                }
                self.current[mode] = self.identify(sp, own_memory);
            }
        }
        let Some(stack) = &mut self.current[mode] else {
            self.quiet = sp..sp.saturating_add(1);
            return verdict;
        };
        stack.top = stack.top.max(sp);
        let peak = match stack.kind {
            Kind::User => &mut self.peak_user,
            Kind::Supervisor => &mut self.peak_supervisor,
            Kind::Private => &mut self.peak_private,
        };
        if loaded && stack.kind == Kind::Private && stack.top - sp > *peak {
            stack.top = sp;
        }
        *peak = (*peak).max(stack.top - sp);
        let lowest = stack.top.saturating_sub(*peak).max(stack.floor);
        self.quiet = lowest..stack.top + 1;
        verdict
    }
}

impl Stack {
    fn overflow(self, sp: u32) -> Violation {
        let (check, name) = match self.kind {
            Kind::User => (Check::UserStackOverflow, "the user stack"),
            Kind::Supervisor => (Check::SupervisorStackOverflow, "the supervisor stack"),
            Kind::Private => (Check::UserStackOverflow, "the program's own stack"),
        };
        let (used, room) = (self.top.wrapping_sub(sp), self.top - self.floor);
        check.failed(format!(
            "{name} grew to {used} bytes, and has room for {room}"
        ))
    }
}

/// Whether an instruction gives the stack pointer a new value, rather than moving it.
pub(super) fn loads_stack_pointer(opcode: u16) -> bool {
    const LEA_FROM_SP: u16 = 0x4FEF;
    let is = |mask: u16, pattern: u16| opcode & mask == pattern;
    is(0xEFC0, 0x2E40) // MOVEA
        || is(0xFFC0, 0x4FC0) && opcode != LEA_FROM_SP
        || is(0xFFF8, 0x4E58) // UNLK
        || is(0xF130, 0xC100) // EXG
        || is(0xFF80, 0x4C80) // MOVEM to registers
        || is(0xFFC0, 0x46C0) // MOVE to SR
        || matches!(opcode, 0x027C | 0x0A7C | 0x4E73) // ANDI and EORI to SR, RTE
}
