//! C's formatting, with 16-bit `int` and no floating point.

use super::StandIn;
use super::guest::Guest;
use super::rom::Routine;
use crate::checks::{Check, Violation};
use crate::hardware::{Calculator, RAM_END};

const MAX_WIDTH: usize = 4096;

pub(super) fn format_arguments(guest: &mut Guest, format: &[u8]) -> Result<Vec<u8>, Violation> {
    let mut text = Vec::new();
    let mut format = format.iter().copied().peekable();
    while let Some(byte) = format.next() {
        if text.len() > RAM_END as usize {
            return Err(guest.refuse("a format whose result is larger than RAM"));
        }
        if byte != b'%' {
            text.push(byte);
            continue;
        }
        let flags: Vec<u8> =
            std::iter::from_fn(|| format.next_if(|c| b"-+ #0".contains(c))).collect();
        let mut number = |format: &mut std::iter::Peekable<_>| {
            let given = format.next_if_eq(&b'*').map(|_| usize::from(guest.word()));
            let digits = std::iter::from_fn(|| format.next_if(u8::is_ascii_digit));
            let written = digits.fold(0, |n, digit| {
                MAX_WIDTH.min(n * 10 + usize::from(digit - b'0'))
            });
            given.unwrap_or(written).min(MAX_WIDTH)
        };
        let width = number(&mut format);
        let precision = format.next_if_eq(&b'.').map(|_| number(&mut format));
        let long = format.next_if(|c| b"lh".contains(c)) == Some(b'l');
        let conversion = format.next().unwrap_or(b'%');
        let (sign, mut body) = convert(guest, conversion, long, &flags)?;
        let digits = match (conversion, precision) {
            (b's', Some(most)) => {
                body.truncate(most);
                0
            }
            (_, Some(digits)) => digits,
            _ if flags.contains(&b'0') && !flags.contains(&b'-') => {
                width.saturating_sub(sign.len())
            }
            _ => 0,
        };
        let zeros = vec![b'0'; digits.saturating_sub(body.len())];
        let field = [sign.as_bytes(), &zeros, &body].concat();
        let spaces = vec![b' '; width.saturating_sub(field.len())];
        let parts = if flags.contains(&b'-') {
            [field, spaces]
        } else {
            [spaces, field]
        };
        text.extend(parts.concat());
    }
    Ok(text)
}

/// The sign or prefix of the next argument, and the rest of its text.
fn convert(
    guest: &mut Guest,
    conversion: u8,
    long: bool,
    flags: &[u8],
) -> Result<(&'static str, Vec<u8>), Violation> {
    let mut unsigned = || {
        if long {
            guest.long()
        } else {
            guest.word().into()
        }
    };
    let hex_prefix = if flags.contains(&b'#') { "0x" } else { "" };
    Ok(match conversion {
        b'd' | b'i' => {
            let value = if long {
                unsigned() as i32
            } else {
                (unsigned() as i16).into()
            };
            let sign = match value {
                ..0 => "-",
                _ if flags.contains(&b'+') => "+",
                _ if flags.contains(&b' ') => " ",
                _ => "",
            };
            (sign, value.unsigned_abs().to_string().into())
        }
        b'u' => ("", unsigned().to_string().into()),
        b'o' => ("", format!("{:o}", unsigned()).into()),
        b'x' | b'p' => (hex_prefix, format!("{:x}", unsigned()).into()),
        b'X' => (hex_prefix, format!("{:X}", unsigned()).into()),
        b'c' => ("", vec![guest.word() as u8]),
        b's' => ("", guest.text()?),
        b'%' => ("", vec![b'%']),
        other => {
            let message = format!("the stand-in's sprintf lacks %{}", other.escape_ascii());
            return Err(Check::MissingRomCall.failed(message));
        }
    })
}

/// A callback's arguments: a character and a pointer of the caller's.
const CALLBACK_ARGUMENT_BYTES: u32 = 6;

impl StandIn {
    /// Serves `vcbprintf(callback, pointer, format, arguments)`, under TIGCC's `printf`.
    pub(super) fn start_printing(&mut self, calculator: &mut Calculator) -> Result<(), Violation> {
        let mut guest = Guest::new(calculator, "printf");
        let (_callback, _pointer) = (guest.long(), guest.long());
        let (format, arguments) = (guest.text()?, guest.pointer());
        guest.read_arguments_at(arguments);
        self.unprinted = format_arguments(&mut guest, &format)?;
        self.unprinted.reverse();
        self.print_next(calculator);
        Ok(())
    }

    pub(super) fn go_on_printing(&mut self, calculator: &mut Calculator) {
        let cpu = &mut calculator.cpu;
        cpu.set_sp(cpu.sp().wrapping_add(CALLBACK_ARGUMENT_BYTES));
        self.print_next(calculator);
    }

    fn print_next(&mut self, calculator: &mut Calculator) {
        let mut guest = Guest::new(calculator, "printf");
        let (callback, pointer, cycles) = (guest.long(), guest.long(), guest.cycles);
        self.spoil_scratch_registers(calculator);
        let Calculator { cpu, memory, .. } = calculator;
        cpu.now += u64::from(cycles);
        let Some(character) = self.unprinted.pop() else {
            cpu.jump(memory.long(cpu.sp()));
            return cpu.set_sp(cpu.sp().wrapping_add(4));
        };
        let resume = Routine::Printed.address(memory.flash_base).to_be_bytes();
        let frame = [&resume[..], &[0, character], &pointer.to_be_bytes()].concat();
        cpu.set_sp(cpu.sp().wrapping_sub(frame.len() as u32));
        memory.store(cpu.sp(), &frame);
        cpu.jump(callback);
    }
}
