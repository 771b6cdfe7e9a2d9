//! Receiving the channel's messages.

use super::Machine;
use crate::channel::{Event, EventKind, Kind, message_kind};
use crate::checks::{Check, Violation};
use crate::hardware::RAM_END;

impl Machine {
    /// Acts on the last instruction, if it was a message.
    pub(super) fn receive_message(&mut self) {
        let calculator = &self.calculator;
        if let Some(kind) = message_kind(calculator.memory.tail(calculator.cpu.last_pc()))
            && let Err(violation) = kind.and_then(|kind| self.receive(kind))
        {
            self.stop_at(violation, self.calculator.cpu.registers_before());
        }
    }

    fn receive(&mut self, kind: Kind) -> Result<(), Violation> {
        let registers = self.calculator.cpu.registers_before();
        let (address, length) = (registers.a[0] & 0xFF_FFFF, registers.d[0] as u16);
        let bytes = || {
            (self.calculator.memory.tail(address).get(..length.into())).ok_or_else(|| {
                let message = format!("a message's {length} bytes at {address:#x} are not memory");
                Check::BadMessage.failed(message)
            })
        };
        let name = || Ok(String::from_utf8_lossy(bytes()?).into_owned());
        let event = match kind {
            Kind::Text => EventKind::Text(bytes()?.to_vec()),
            Kind::Defmt => EventKind::Defmt(bytes()?.to_vec()),
            Kind::PanicText => {
                self.channel.add_panic_text(bytes()?);
                return Ok(());
            }
            Kind::Panic => self.channel.panic(address, self.snapshot_with(registers)),
            Kind::Result => EventKind::Result(bytes()?.to_vec()),
            Kind::Start => return self.channel.start(name()?, self.interrupts.depth()),
            Kind::Stop => self.channel.stop()?,
            Kind::Argument => {
                *self.calculator.cpu.d(0) = self.config.argument.unwrap_or(registers.d[0]);
                return Ok(());
            }
            Kind::Picture => EventKind::Picture {
                name: name()?,
                picture: self.picture(),
            },
            Kind::Launch => {
                self.launched = Some(address..address.saturating_add(registers.d[0].min(RAM_END)));
                return Ok(());
            }
            Kind::StackOverflow => {
                self.channel.panicked = true;
                let snapshot = self.snapshot_with(registers);
                EventKind::StackOverflow { address, snapshot }
            }
        };
        self.send(event)
    }

    pub(super) fn send(&mut self, kind: EventKind) -> Result<(), Violation> {
        let cycle = self.cycles();
        (self.channel).push(Event { cycle, kind }, self.seconds() as u64)
    }
}
