//! The ROM calls for interrupts, power and contrast.

use super::guest::{Guest, Outcome, Reply};
use super::{CONTRAST_BYTE, StandIn};
use crate::hardware::flash::PARAMETER_BLOCK;
use crate::hardware::{Calculator, Hardware, ports};

const INTERRUPT_MASK: u16 = 0x0700;
/// `idle` sleeps through interrupt 1, which is how it disturbs gray.
const IDLE_WAKE_LEVELS: u8 = 0x1E;

/// What switching off has changed.
pub(super) struct Awake {
    sr: u16,
    ports: [(u32, u8); 3],
    on_presses: u64,
}

impl StandIn {
    pub(super) fn system_call(&mut self, guest: &mut Guest) -> Outcome {
        Ok(match guest.name {
            "OSSetSR" => {
                let mask = guest.word();
                Reply::Word(set_interrupt_mask(guest.calculator, mask))
            }
            "idle" => {
                guest.calculator.write_port(ports::SLEEP, IDLE_WAKE_LEVELS);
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
            _ => Reply::Unknown,
        })
    }

    fn step_contrast(&self, calculator: &mut Calculator, darker: bool) {
        let step = ports::darker_step(self.model) * if darker { 1 } else { -1 };
        let old = calculator.memory.byte(CONTRAST_BYTE);
        let new = old
            .saturating_add_signed(step)
            .min(calculator.board.max_contrast());
        calculator.memory.store(CONTRAST_BYTE, &[new]);
        calculator.write_port(ports::CONTRAST, 0x80 | new);
    }

    /// Switches off at the first call. Returns true once ON has switched the calculator on again.
    pub(super) fn switch_off_until_on(&mut self, calculator: &mut Calculator) -> bool {
        let on_presses = calculator.board.keyboard.on_presses;
        if let Some(awake) = (self.switched_off).take_if(|awake| awake.on_presses != on_presses) {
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
            self.reopen_window(calculator);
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
        // If it is off already, a bounce of ON has woken it.
        self.switched_off.get_or_insert(Awake {
            sr,
            ports,
            on_presses,
        });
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
