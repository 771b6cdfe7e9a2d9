//! Receiving the channel's messages.

use super::Machine;
use crate::channel::{Event, EventKind, message_kind};
use crate::checks::{Check, Violation};

impl Machine {
    /// Acts on the last instruction, if it was a message.
    pub(super) fn receive_message(&mut self) {
        let calculator = &self.calculator;
        if let Some(kind) = message_kind(calculator.memory.tail(calculator.cpu.last_pc()))
            && let Err(violation) = self.receive(kind)
        {
            self.stop_at(violation, self.calculator.cpu.registers_before());
        }
    }

    fn receive(&mut self, kind: u8) -> Result<(), Violation> {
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
            1 => EventKind::Text(bytes()?.to_vec()),
            2 => EventKind::Defmt(bytes()?.to_vec()),
            3 => {
                self.channel.add_panic_text(bytes()?);
                return Ok(());
            }
            4 => self.channel.panic(address, self.snapshot_with(registers)),
            5 => EventKind::Result(bytes()?.to_vec()),
            6 => return self.channel.start(name()?, self.interrupts.depth()),
            7 => self.channel.stop()?,
            8 => {
                *self.calculator.cpu.d(0) = self.config.argument.unwrap_or(registers.d[0]);
                return Ok(());
            }
            9 => EventKind::Picture {
                name: name()?,
                picture: self.picture(),
            },
            _ => return Err(Check::BadMessage.failed(format!("no message has the kind {kind}"))),
        };
        self.send(event)
    }

    pub(super) fn send(&mut self, kind: EventKind) -> Result<(), Violation> {
        let cycle = self.cycles();
        (self.channel).push(Event { cycle, kind }, self.seconds() as u64)
    }
}
