//! The calculator as GDB sees it: registers, memory, breakpoints and stepping.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::ops::ControlFlow;

use gdbstub::arch::Arch;
use gdbstub::common::Signal;
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::singlethread::{
    SingleThreadBase, SingleThreadResume, SingleThreadResumeOps, SingleThreadSingleStep,
    SingleThreadSingleStepOps,
};
use gdbstub::target::ext::breakpoints::{
    Breakpoints, BreakpointsOps, HwWatchpoint, HwWatchpointOps, SwBreakpoint, SwBreakpointOps,
    WatchKind,
};
use gdbstub::target::ext::section_offsets::{Offsets, SectionOffsets, SectionOffsetsOps};
use gdbstub::target::{Target, TargetResult};

use super::Stop;
use crate::{Machine, Session, State, Step, StepKind};

/// Watched bytes are compared after every instruction.
const LONGEST_WATCH: u32 = 4096;

/// A session, and where GDB has asked for it to stop.
pub(crate) struct Debuggee {
    pub session: Session,
    pub traps: Traps,
}

#[derive(Default)]
pub(crate) struct Traps {
    breakpoints: BTreeSet<u32>,
    /// Each watched address, and what was last there.
    watches: Vec<(u32, Vec<u8>)>,
    stepping: Option<Stepping>,
    hit: Option<Stop>,
    told_of_panic: bool,
    told_of_fault: bool,
}

/// A step runs any interrupt to its end, or the tick would lead every step astray.
struct Stepping {
    depth: usize,
    /// The instruction that was to be stepped over has run.
    moved: bool,
    last_depth: usize,
}

impl Traps {
    /// Decides after each step whether the program stops.
    pub(crate) fn check(&mut self, machine: &Machine, step: Step) -> ControlFlow<()> {
        self.hit = self.reason(machine, step);
        match self.hit {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    pub(crate) fn is_hit(&self) -> bool {
        self.hit.is_some()
    }

    fn reason(&mut self, machine: &Machine, step: Step) -> Option<Stop> {
        if machine.panicked() && !std::mem::replace(&mut self.told_of_panic, true) {
            return Some(Stop::Signal(Signal::SIGABRT));
        }
        for (address, before) in &mut self.watches {
            let now = machine.read_memory(*address, before.len());
            if std::mem::replace(before, now) != *before {
                let (tid, kind, addr) = ((), WatchKind::Write, *address);
                return Some(Stop::Watch { tid, kind, addr });
            }
        }
        if let Some(stepping) = &mut self.stepping {
            let executed = matches!(step.kind, StepKind::Instruction { .. } | StepKind::Os);
            stepping.moved |= executed && stepping.last_depth <= stepping.depth;
            stepping.last_depth = machine.interrupt_depth();
            if stepping.moved && stepping.last_depth <= stepping.depth {
                return Some(Stop::DoneStep);
            }
        }
        (self.breakpoints.contains(&machine.pc())).then_some(Stop::SwBreak(()))
    }
}

impl Debuggee {
    pub(crate) fn new(session: Session) -> Self {
        let traps = Traps::default();
        Self { session, traps }
    }

    /// Why the program is not running on, if it is not.
    pub(super) fn take_stop(&mut self) -> Option<Stop> {
        let machine = &mut self.session.machine;
        let hit = self.traps.hit.take();
        match machine.state() {
            State::Running => hit,
            State::Exited => Some(Stop::Exited(machine.panicked().into())),
            State::Faulted if std::mem::replace(&mut self.traps.told_of_fault, true) => {
                Some(Stop::Terminated(Signal::SIGSEGV))
            }
            State::Faulted => {
                // Show the moment before the faulting instruction, not the one after.
                let registers = machine.faults().last()?.snapshot.registers;
                machine.set_registers(&registers);
                Some(Stop::Signal(Signal::SIGSEGV))
            }
        }
    }
}

pub(crate) enum M68000 {}

impl Arch for M68000 {
    type Usize = u32;
    type Registers = CoreRegisters;
    type BreakpointKind = usize;
    type RegId = ();

    fn target_description_xml() -> Option<&'static str> {
        Some(include_str!("m68000.xml"))
    }
}

/// d0-d7, a0-a7, sr and pc, in GDB's order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CoreRegisters([u32; 18]);

const SR: usize = 16;
const PC: usize = 17;

impl gdbstub::arch::Registers for CoreRegisters {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.0[PC]
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        let bytes = self.0.into_iter().flat_map(u32::to_be_bytes);
        bytes.map(Some).for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        let longs: [[u8; 4]; 18] = bytes.as_chunks().0.try_into().map_err(drop)?;
        self.0 = longs.map(u32::from_be_bytes);
        Ok(())
    }
}

impl Target for Debuggee {
    type Arch = M68000;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, M68000, Infallible> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }

    fn support_section_offsets(&mut self) -> Option<SectionOffsetsOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadBase for Debuggee {
    fn read_registers(&mut self, out: &mut CoreRegisters) -> TargetResult<(), Self> {
        let registers = self.session.machine.registers();
        out.0[..8].copy_from_slice(&registers.d);
        out.0[8..SR].copy_from_slice(&registers.a);
        out.0[SR] = registers.sr.into();
        out.0[PC] = registers.pc;
        Ok(())
    }

    fn write_registers(&mut self, new: &CoreRegisters) -> TargetResult<(), Self> {
        let mut registers = self.session.machine.registers();
        registers.d.copy_from_slice(&new.0[..8]);
        registers.a.copy_from_slice(&new.0[8..SR]);
        registers.sr = new.0[SR] as u16;
        registers.pc = new.0[PC];
        self.session.machine.set_registers(&registers);
        Ok(())
    }

    fn read_addrs(&mut self, address: u32, out: &mut [u8]) -> TargetResult<usize, Self> {
        out.copy_from_slice(&self.session.machine.read_memory(address, out.len()));
        Ok(out.len())
    }

    fn write_addrs(&mut self, address: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        self.session.machine.write_memory(address, bytes);
        Ok(())
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadResume for Debuggee {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.traps.stepping = None;
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Debuggee {
    fn step(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        let depth = self.session.machine.interrupt_depth();
        self.traps.stepping = Some(Stepping {
            depth,
            moved: false,
            last_depth: depth,
        });
        Ok(())
    }
}

impl Breakpoints for Debuggee {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Debuggee {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.traps.breakpoints.insert(address);
        Ok(true)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        Ok(self.traps.breakpoints.remove(&address))
    }
}

impl HwWatchpoint for Debuggee {
    fn add_hw_watchpoint(
        &mut self,
        address: u32,
        length: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        let possible = kind == WatchKind::Write && length <= LONGEST_WATCH;
        if possible {
            let bytes = self.session.machine.read_memory(address, length as usize);
            self.traps.watches.push((address, bytes));
        }
        Ok(possible)
    }

    fn remove_hw_watchpoint(
        &mut self,
        address: u32,
        _: u32,
        _: WatchKind,
    ) -> TargetResult<bool, Self> {
        let watches = &mut self.traps.watches;
        let index = watches.iter().position(|(watched, _)| *watched == address);
        Ok(index.map(|index| watches.remove(index)).is_some())
    }
}

impl SectionOffsets for Debuggee {
    /// The ELF file is linked at 0, and the OS loads the program anywhere.
    fn get_section_offsets(&mut self) -> Result<Offsets<u32>, Infallible> {
        let base = self.session.machine.load_address();
        Ok(Offsets::Sections {
            text: base,
            data: base,
            bss: Some(base),
        })
    }
}
