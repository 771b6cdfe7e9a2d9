//! The ROM calls of the C library, and 32-bit division.

use std::cmp::Ordering;

use super::guest::{Guest, Outcome, Reply};
use super::printf::format_arguments;
use crate::checks::Check;
use crate::hardware::RAM_END;

const DIVISION_CYCLES: u32 = 400;

impl From<Ordering> for Reply {
    fn from(order: Ordering) -> Self {
        Self::Word(order as i16 as u16)
    }
}

pub(super) fn library_call(guest: &mut Guest) -> Outcome {
    Ok(match guest.name {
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
        "memchr" => {
            let (start, wanted, length) = (guest.pointer(), guest.word() as u8, guest.long());
            let found = guest.read(start, length)?.iter().position(|&b| b == wanted);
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
        _ => Reply::Unknown,
    })
}
