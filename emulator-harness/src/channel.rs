//! The channel from program to harness.

use crate::{Fault, Machine, Picture, Snapshot};

/// `cmpi.w #imm,abs.w`.
pub(crate) const OPCODE: u16 = 0x0C78;
const SIGNAL_CYCLES: u64 = 16;

/// Something that the program sent.
#[derive(Clone, Debug)]
pub struct Event {
    /// When.
    pub cycle: u64,
    /// What.
    pub kind: EventKind,
}

/// The kinds of docs/channel.md, and delivered exceptions.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum EventKind {
    Text(Vec<u8>),
    Defmt(Vec<u8>),
    Result(Vec<u8>),
    Panic {
        address: u32,
        message: String,
        snapshot: Snapshot,
    },
    Measurement {
        name: String,
        cycles: u64,
        interrupt_cycles: u64,
    },
    Picture {
        name: String,
        picture: Picture,
    },
    Exception(Fault),
}

#[derive(Default)]
pub(crate) struct Channel {
    pub events: Vec<Event>,
    pub panicked: bool,
    panic_text: Vec<u8>,
    /// Each open mark's name, and the clock and the time in interrupts at its start.
    marks: Vec<(String, u64, u64)>,
}

impl Machine {
    /// After an instruction at `pc` that may have been a signal.
    pub(crate) fn signal(&mut self, pc: u32) {
        let [0x89, kind, 0, 0xFE] = self.bus.long(pc + 2).to_be_bytes() else {
            return;
        };
        let bytes = || self.read_memory(self.cpu.a(0), self.cpu.d(0) as u16 as usize);
        let name = || String::from_utf8_lossy(&bytes()).into_owned();
        let away = self.cycles_above(self.interrupt_depth());
        let kind = match kind {
            1 => EventKind::Text(bytes()),
            2 => EventKind::Defmt(bytes()),
            3 => return self.channel.panic_text.extend(bytes()),
            4 => {
                self.channel.panicked = true;
                let message =
                    String::from_utf8_lossy(&std::mem::take(&mut self.channel.panic_text))
                        .into_owned();
                EventKind::Panic {
                    address: self.cpu.a(0),
                    message,
                    snapshot: self.snapshot(),
                }
            }
            5 => EventKind::Result(bytes()),
            6 => return self.channel.marks.push((name(), self.now, away)),
            7 => {
                let Some((name, start, away_before)) = self.channel.marks.pop() else {
                    return;
                };
                let interrupt_cycles = away.saturating_sub(away_before);
                let cycles = (self.now - start).saturating_sub(SIGNAL_CYCLES + interrupt_cycles);
                EventKind::Measurement {
                    name,
                    cycles,
                    interrupt_cycles,
                }
            }
            8 => {
                return self
                    .cpu
                    .set_d(0, self.config.argument.unwrap_or(self.cpu.d(0)));
            }
            9 => EventKind::Picture {
                name: name(),
                picture: self.picture(),
            },
            _ => return,
        };
        self.emit(kind);
    }

    pub(crate) fn emit(&mut self, kind: EventKind) {
        let cycle = self.cycles();
        self.channel.events.push(Event { cycle, kind });
    }
}
