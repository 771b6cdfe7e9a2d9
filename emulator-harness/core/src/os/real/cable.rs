//! The computer's end of the link cable.

use ti89_file::Variable;

use super::driver::run_until;
use crate::hardware::Calculator;
use crate::hardware::link::Computer;

const FROM_COMPUTER: u8 = 0x08;
const GO_ON: u8 = 0x09;
const DATA: u8 = 0x15;
const REFUSED: u8 = 0x36;
const ACKNOWLEDGE: u8 = 0x56;
const PRESS_KEY: u8 = 0x87;
const END: u8 = 0x92;
const REQUEST_TO_SEND: u8 = 0xC9;
/// Long enough for the largest variable.
const REPLY_SECONDS: f64 = 30.0;

/// `folder\name`, in the calculator's characters.
pub(super) fn path(variable: &Variable) -> Vec<u8> {
    [variable.folder.as_bytes(), variable.name.as_bytes()].join(&b'\\')
}

pub(super) fn send_variable(
    calculator: &mut Calculator,
    variable: &Variable,
) -> Result<(), String> {
    let (stored, path) = (variable.stored(), path(variable));
    let size = (stored.len() as u32).to_le_bytes();
    let header = [&size[..], &[variable.kind.0, path.len() as u8], &path, &[0]].concat();
    send_data(calculator, REQUEST_TO_SEND, &header);
    expect(calculator, ACKNOWLEDGE)?;
    expect(calculator, GO_ON)?;
    send(calculator, ACKNOWLEDGE, 0);
    send_data(calculator, DATA, &[&[0; 4], &stored[..]].concat());
    expect(calculator, ACKNOWLEDGE)?;
    send(calculator, END, 0);
    expect(calculator, ACKNOWLEDGE)
}

pub(super) fn press_key(calculator: &mut Calculator, code: u16) -> Result<(), String> {
    send(calculator, PRESS_KEY, code);
    expect(calculator, ACKNOWLEDGE)
}

fn computer(calculator: &mut Calculator) -> &mut Computer {
    calculator.board.link.computer.get_or_insert_default()
}

fn send(calculator: &mut Calculator, command: u8, length: u16) {
    let unsent = &mut computer(calculator).unsent;
    unsent.extend([FROM_COMPUTER, command]);
    unsent.extend(length.to_le_bytes());
}

fn send_data(calculator: &mut Calculator, command: u8, data: &[u8]) {
    send(calculator, command, data.len() as u16);
    let sum = (data.iter()).fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    computer(calculator)
        .unsent
        .extend(data.iter().chain(&sum.to_le_bytes()));
}

fn expect(calculator: &mut Calculator, command: u8) -> Result<(), String> {
    let has_packet = |c: &Calculator| {
        c.board
            .link
            .computer
            .iter()
            .any(|it| it.received.len() >= 4)
    };
    if !run_until(calculator, REPLY_SECONDS, has_packet) {
        return Err("it does not answer on the link port".into());
    }
    match computer(calculator).received.drain(..4).nth(1) {
        Some(reply) if reply == command => Ok(()),
        Some(REFUSED) => Err("it refuses, perhaps for lack of memory".into()),
        reply => Err(format!(
            "it answers {:#04x} on the link port",
            reply.unwrap_or(0)
        )),
    }
}
