//! The ROM calls of the C library, and 32-bit division.

use std::cmp::Ordering;

use super::guest::{Guest, Outcome, Reply};
use crate::Check;
use crate::checks::Violation;
use crate::hardware::RAM_END;

const DIVISION_CYCLES: u32 = 400;
const MAX_WIDTH: usize = 4096;

impl From<Ordering> for Reply {
    fn from(order: Ordering) -> Self {
        Self::Word(order as i16 as u16)
    }
}

pub(super) fn library_call(guest: &mut Guest) -> Outcome {
    Ok(Some(match guest.name {
        "memcpy" | "memmove" => {
            let (to, from, length) = (guest.pointer(), guest.pointer(), guest.long());
            let bytes = guest.read(from, length)?;
            guest.write(to, &bytes);
            Reply::Pointer(to)
        }
        "memset" => {
            let (to, value, length) = (guest.pointer(), guest.word(), guest.long());
            if length > RAM_END {
                return Err(guest.refuse(format_args!("a length of {length} bytes")));
            }
            guest.write(to, &vec![value as u8; length as usize]);
            Reply::Pointer(to)
        }
        "memcmp" => {
            let (left, right, length) = (guest.pointer(), guest.pointer(), guest.long());
            (guest.read(left, length)?.cmp(&guest.read(right, length)?)).into()
        }
        "strlen" => Reply::Long(guest.text()?.len() as u32),
        "strcmp" => guest.text()?.cmp(&guest.text()?).into(),
        "strncmp" => {
            let (left, right, length) = (guest.text()?, guest.text()?, guest.long() as usize);
            (left.iter().take(length).cmp(right.iter().take(length))).into()
        }
        "strcpy" | "strcat" => {
            let (to, mut text) = (guest.pointer(), guest.text()?);
            let kept = match guest.name {
                "strcat" => guest.string(to)?.len() as u32,
                _ => 0,
            };
            text.push(0);
            guest.write(to + kept, &text);
            Reply::Pointer(to)
        }
        "strncpy" => {
            let (to, mut text, length) = (guest.pointer(), guest.text()?, guest.long());
            text.resize(length.min(RAM_END) as usize, 0);
            guest.write(to, &text);
            Reply::Pointer(to)
        }
        "strchr" => {
            let (start, wanted) = (guest.pointer(), guest.word() as u8);
            let text = guest.string(start)?;
            let found = text.iter().chain(&[0]).position(|&byte| byte == wanted);
            Reply::Pointer(found.map_or(0, |offset| start + offset as u32))
        }
        "sprintf" => {
            let (to, format) = (guest.pointer(), guest.text()?);
            let mut text = format_arguments(guest, &format)?;
            text.push(0);
            guest.write(to, &text);
            guest.cycles += 100 * text.len() as u32;
            Reply::Word((text.len() - 1) as u16)
        }
        "_ds32s32" | "_ms32s32" | "_du32u32" | "_mu32u32" => {
            let cpu = &mut guest.calculator.cpu;
            let (dividend, divisor) = (*cpu.d(1), *cpu.d(0));
            if divisor == 0 {
                let message = format!("division by zero in {}", guest.name);
                return Err(Check::CpuException.failed(message));
            }
            guest.cycles += DIVISION_CYCLES;
            Reply::Quotient(match guest.name {
                "_ds32s32" => (dividend as i32).wrapping_div(divisor as i32) as u32,
                "_ms32s32" => (dividend as i32).wrapping_rem(divisor as i32) as u32,
                "_du32u32" => dividend / divisor,
                _ => dividend % divisor,
            })
        }
        "EX_patch" => {
            let (base, mut at) = (guest.pointer(), guest.pointer());
            loop {
                at = at.wrapping_sub(4);
                let [target, location] =
                    [0, 2].map(|n| guest.calculator.memory.word(at.wrapping_add(n)));
                if location == 0 {
                    break Reply::Nothing;
                }
                let address = base + u32::from(target);
                guest.write(base + u32::from(location), &address.to_be_bytes());
            }
        }
        _ => return Ok(None),
    }))
}

/// C's formatting, with 16-bit `int` and no floating point.
fn format_arguments(guest: &mut Guest, format: &[u8]) -> Result<Vec<u8>, Violation> {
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
