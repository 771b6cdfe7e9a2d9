//! The ROM calls for keys, timers, power and errors.

use super::guest::{Guest, Outcome, Reply};
use super::key_queue::Queue;
use super::{CONTRAST_BYTE, KEY_QUEUE, StandIn};
use crate::checks::Violation;
use crate::hardware::flash::PARAMETER_BLOCK;
use crate::hardware::{Calculator, ports};
use crate::{Check, Hardware};

pub(super) const TIMERS: usize = 6;
const INTERRUPT_MASK: u16 = 0x0700;
/// An error frame holds d3-d7, a2-a7, the return address and the next frame.
const FRAME_LONGS: u32 = 13;
const FRAME_BYTES: usize = 60;

#[derive(Clone, Copy, Default)]
pub(super) struct Timer {
    pub period: u32,
    pub left: u32,
    pub expired: bool,
}

impl Timer {
    pub fn new(period: u32) -> Self {
        Self {
            period,
            left: period,
            expired: false,
        }
    }

    pub fn tick(&mut self) {
        self.left = self.left.saturating_sub(1);
        if self.left == 0 {
            (self.left, self.expired) = (self.period, true);
        }
    }
}

/// What switching off has changed.
pub(super) struct Awake {
    sr: u16,
    ports: [(u32, u8); 3],
}

impl StandIn {
    pub(super) fn key_call(&mut self, guest: &mut Guest) -> Outcome {
        let queue = Queue(KEY_QUEUE);
        if matches!(guest.name, "OSdequeue" | "OSqclear") {
            let to = (guest.name == "OSdequeue").then(|| guest.pointer());
            if guest.pointer() != KEY_QUEUE {
                let message = format!("the stand-in's {} serves only the key queue", guest.name);
                return Err(Check::MissingRomCall.failed(message));
            }
            let Some(to) = to else {
                queue.clear(&mut guest.calculator.memory);
                return Ok(Some(Reply::Nothing));
            };
            let code = queue.pop(&mut guest.calculator.memory);
            code.inspect(|code| guest.write(to, &code.to_be_bytes()));
            return Ok(Some(code.is_none().into()));
        }
        let memory = &mut guest.calculator.memory;
        match guest.name {
            "ngetchx" | "GKeyIn" => {
                return Ok(Some(queue.pop(memory).map_or(Reply::Wait, Reply::Word)));
            }
            "kbhit" | "GKeyDown" => return Ok(Some(Reply::Word(queue.peek(memory).unwrap_or(0)))),
            "OSCheckBreak" => return Ok(Some(self.break_pressed.into())),
            "OSInitKeyInitDelay" | "OSInitBetweenKeyDelay" => {
                let delay = match guest.name {
                    "OSInitKeyInitDelay" => &mut self.scanner.first_delay,
                    _ => &mut self.scanner.later_delay,
                };
                return Ok(Some(Reply::Word(std::mem::replace(delay, guest.word()))));
            }
            "GKeyFlush" => queue.clear(memory),
            "pushkey" => {
                let code = guest.word();
                queue.push(&mut guest.calculator.memory, code);
            }
            "OSClearBreak" => self.break_pressed = false,
            "OSEnableBreak" => self.break_enabled = true,
            "OSDisableBreak" => self.break_enabled = false,
            _ => return Ok(None),
        }
        Ok(Some(Reply::Nothing))
    }

    pub(super) fn timer_call(&mut self, guest: &mut Guest) -> Outcome {
        if !matches!(
            guest.name,
            "OSRegisterTimer"
                | "OSFreeTimer"
                | "OSTimerCurVal"
                | "OSTimerExpired"
                | "OSTimerRestart"
        ) {
            return Ok(None);
        }
        let mut no_such_timer = None;
        let slot = self
            .timers
            .get_mut(usize::from(guest.word().wrapping_sub(1)));
        let exists = slot.is_some();
        let slot = slot.unwrap_or(&mut no_such_timer);
        Ok(Some(match (guest.name, &mut *slot) {
            ("OSRegisterTimer", None) => {
                *slot = Some(Timer::new(guest.long()));
                exists.into()
            }
            ("OSFreeTimer", _) => {
                *slot = None;
                exists.into()
            }
            ("OSTimerCurVal", Some(timer)) => Reply::Long(timer.left),
            ("OSTimerExpired", Some(timer)) => std::mem::take(&mut timer.expired).into(),
            ("OSTimerRestart", Some(timer)) => {
                Reply::Long(std::mem::replace(timer, Timer::new(timer.period)).left)
            }
            _ => Reply::Long(0),
        }))
    }

    pub(super) fn system_call(&mut self, guest: &mut Guest) -> Outcome {
        Ok(Some(match guest.name {
            "OSSetSR" => {
                let mask = guest.word();
                Reply::Word(set_interrupt_mask(guest.calculator, mask))
            }
            "idle" => {
                guest.calculator.write_port(ports::SLEEP, 0x1F);
                Reply::Nothing
            }
            "off" if self.switch_off_until_on(guest.calculator) => Reply::Nothing,
            "off" => Reply::Jumped,
            "OSContrastUp" | "OSContrastDn" => {
                self.step_contrast(guest.calculator, guest.name == "OSContrastUp");
                for n in [3, 4] {
                    *guest.calculator.cpu.d(n) = self.heap.junk.register();
                }
                Reply::Nothing
            }
            "FL_getHardwareParmBlock" => {
                Reply::Pointer(guest.calculator.memory.flash_base + PARAMETER_BLOCK)
            }
            "ER_catch" => {
                let (frame, cpu) = (guest.pointer(), guest.calculator.cpu.registers());
                let resume = guest.calculator.memory.long(cpu.a[7]);
                let longs = [&cpu.d[3..], &cpu.a[2..], &[resume, self.error_frame]].concat();
                let mut bytes: Vec<u8> = longs.into_iter().flat_map(u32::to_be_bytes).collect();
                bytes.resize(FRAME_BYTES, 0);
                guest.write(frame, &bytes);
                self.error_frame = frame;
                Reply::Word(0)
            }
            "ER_success" if self.error_frame == 0 => return Err(guest.refuse("no frame to pop")),
            "ER_success" => {
                self.pop_error_frame(guest.calculator);
                Reply::Nothing
            }
            "ER_throwVar" => {
                let code = guest.word();
                self.throw(guest.calculator, code)?;
                Reply::Jumped
            }
            _ => return Ok(None),
        }))
    }

    fn pop_error_frame(&mut self, calculator: &Calculator) -> Vec<u32> {
        let long = |n| calculator.memory.long(self.error_frame.wrapping_add(4 * n));
        let frame: Vec<u32> = (0..FRAME_LONGS).map(long).collect();
        self.error_frame = frame[12];
        frame
    }

    /// Returns from the latest `ER_catch` again, with `code`.
    pub(super) fn throw(
        &mut self,
        calculator: &mut Calculator,
        code: u16,
    ) -> Result<(), Violation> {
        if self.error_frame == 0 {
            let message = format!("OS error {code} was thrown, and the program did not catch it");
            return Err(Check::UncaughtError.failed(message));
        }
        let frame = self.pop_error_frame(calculator);
        self.spoil_scratch_registers(calculator);
        let mut registers = calculator.cpu.registers();
        registers.d[0] = registers.d[0] & !0xFFFF | u32::from(code);
        registers.d[3..].copy_from_slice(&frame[..5]);
        registers.a[2..].copy_from_slice(&frame[5..11]);
        (registers.a[7], registers.pc) = (frame[10].wrapping_add(4), frame[11]);
        calculator.cpu.set_registers(&registers);
        Ok(())
    }

    fn step_contrast(&self, calculator: &mut Calculator, darker: bool) {
        // A larger value is lighter on the TI-89, and darker on the other models.
        let step = if darker == (self.model == ti89_file::Model::Ti89) {
            -1
        } else {
            1
        };
        let old = calculator.memory.byte(CONTRAST_BYTE);
        let new = old
            .saturating_add_signed(step)
            .min(calculator.board.max_contrast());
        calculator.memory.store(CONTRAST_BYTE, &[new]);
        calculator.write_port(ports::CONTRAST, 0x80 | new);
    }

    /// Switches off at the first call. Returns true once ON has switched the calculator on again.
    pub(super) fn switch_off_until_on(&mut self, calculator: &mut Calculator) -> bool {
        if let Some(awake) = self.switched_off.take() {
            for (port, value) in awake.ports {
                calculator.board.borrow_port(
                    &mut calculator.memory,
                    calculator.cpu.now,
                    port,
                    value,
                );
            }
            calculator.board.pending = 0;
            calculator.cpu.set_sr(awake.sr);
            return true;
        }
        let (sr, board) = (calculator.cpu.sr(), &mut calculator.board);
        let power = match board.hardware {
            Hardware::Hw1 => (ports::CONTRAST, board.port(ports::CONTRAST) | 0x10),
            _ => (ports::LCD_CONTROL, 0x04),
        };
        let off = [
            power,
            (ports::LCD_ROW_PERIOD, 0x3C),
            (ports::TIMER_CONTROL, 0x80),
        ];
        let ports = off.map(|(port, _)| (port, board.port(port)));
        self.switched_off = Some(Awake { sr, ports });
        board.acknowledge(6);
        for (port, value) in off.into_iter().chain([(ports::SLEEP, 0)]) {
            board.borrow_port(&mut calculator.memory, calculator.cpu.now, port, value);
        }
        calculator.cpu.set_sr(sr | INTERRUPT_MASK);
        false
    }
}

/// Returns the old status register.
pub(super) fn set_interrupt_mask(calculator: &mut Calculator, mask: u16) -> u16 {
    let old = calculator.cpu.sr();
    (calculator.cpu).set_sr(old & !INTERRUPT_MASK | mask & INTERRUPT_MASK);
    old
}
