//! The ROM calls for the key queue and the ON key's break flag.

use std::mem::replace;

use super::guest::{Guest, Outcome, Reply};
use super::key_queue::{Queue, REPEATED};
use super::system_calls::set_interrupt_mask;
use super::{KEY_QUEUE, StandIn};
use crate::checks::{Check, Violation};

const QUEUE: Queue = Queue(KEY_QUEUE);

impl StandIn {
    pub(super) fn key_call(&mut self, guest: &mut Guest) -> Outcome {
        let plain = |code: u16| Reply::Word(code & !REPEATED);
        if matches!(guest.name, "ngetchx" | "kbhit" | "GKeyIn" | "GKeyDown") {
            self.link.swallow();
        }
        Ok(match guest.name {
            "ngetchx" | "GKeyIn" => {
                set_interrupt_mask(guest.calculator, 0);
                (QUEUE.pop(&mut guest.calculator.memory)).map_or(Reply::Wait, plain)
            }
            "kbhit" | "GKeyDown" => plain(QUEUE.peek(&guest.calculator.memory).unwrap_or(0)),
            "GKeyFlush" => {
                QUEUE.clear(&mut guest.calculator.memory);
                Reply::Nothing
            }
            "pushkey" => {
                let code = guest.word();
                QUEUE.push(&mut guest.calculator.memory, code);
                Reply::Nothing
            }
            "OSdequeue" => {
                let to = guest.pointer();
                let code = queue(guest)?.pop(&mut guest.calculator.memory);
                code.inspect(|code| guest.write(to, &code.to_be_bytes()));
                code.is_none().into()
            }
            "OSqclear" => {
                queue(guest)?.clear(&mut guest.calculator.memory);
                Reply::Nothing
            }
            "OSInitKeyInitDelay" => {
                Reply::Word(replace(&mut self.scanner.first_delay, guest.word()))
            }
            "OSInitBetweenKeyDelay" => {
                Reply::Word(replace(&mut self.scanner.later_delay, guest.word()))
            }
            "OSCheckBreak" => self.break_pressed.into(),
            "OSClearBreak" => {
                self.break_pressed = false;
                Reply::Nothing
            }
            "OSEnableBreak" | "OSDisableBreak" => {
                self.break_enabled = guest.name == "OSEnableBreak";
                Reply::Nothing
            }
            _ => Reply::Unknown,
        })
    }
}

fn queue(guest: &mut Guest) -> Result<Queue, Violation> {
    if guest.pointer() != KEY_QUEUE {
        let message = format!("the stand-in's {} serves only the key queue", guest.name);
        return Err(Check::MissingRomCall.failed(message));
    }
    Ok(QUEUE)
}
