//! Switching off, and what AMS does when the batteries come out.

use super::StandIn;
use super::system_calls::INTERRUPT_MASK;
use super::window::{ALWAYS_OPEN_PAGE, is_called_by_os};
use crate::checks::{Check, Violation};
use crate::hardware::{Calculator, Hardware, ports};
use crate::os::Power;

/// What AMS sets for weak batteries, and leaves to its interrupt 5 to clear.
const SLOW_BUS: u8 = 0xCD;
const FAST_BUS: u8 = 0xFF;

/// What switching off has changed.
pub(super) struct Awake {
    sr: u16,
    ports: [(u32, u8); 3],
    on_presses: u64,
    /// The batteries have been out, so the processor starts afresh.
    restarts: bool,
}

fn set_port(calculator: &mut Calculator, port: u32, value: u8) {
    let now = calculator.cpu.now;
    (calculator.board).borrow_port(&mut calculator.memory, now, port, value);
}

/// The part of interrupt 5 that finds the batteries good again.
pub(super) fn check_batteries(calculator: &mut Calculator) {
    if calculator.board.port(ports::WAIT_STATES) == SLOW_BUS {
        set_port(calculator, ports::WAIT_STATES, FAST_BUS);
    }
}

impl StandIn {
    /// Switches off at the first call. Returns true once ON has switched the calculator on again.
    pub(super) fn switch_off_until_on(&mut self, calculator: &mut Calculator) -> bool {
        let on_presses = calculator.board.keyboard.on_presses;
        if let Some(awake) = (self.switched_off).take_if(|awake| awake.on_presses != on_presses) {
            self.wake(calculator, awake);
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
            restarts: false,
        });
        board.acknowledge(6);
        for (port, value) in off.into_iter().chain([(ports::SLEEP, 0)]) {
            set_port(calculator, port, value);
        }
        calculator.cpu.set_sr(sr | INTERRUPT_MASK);
        false
    }

    fn wake(&mut self, calculator: &mut Calculator, awake: Awake) {
        for (port, value) in awake.ports {
            set_port(calculator, port, value);
        }
        calculator.board.pending = 0;
        calculator.cpu.set_sr(awake.sr);
        if awake.restarts {
            set_port(calculator, ports::WAIT_STATES, SLOW_BUS);
        }
        // A restart closes every page, and trap #4 asks for the window as any program would.
        if awake.restarts && !is_called_by_os(calculator) {
            calculator.open_pages(|page| page == ALWAYS_OPEN_PAGE);
        } else {
            self.reopen_window(calculator);
        }
    }

    pub(super) fn on_power(
        &mut self,
        calculator: &mut Calculator,
        power: Power,
    ) -> Result<(), Violation> {
        match (power, &mut self.switched_off) {
            (_, Some(awake)) => {
                awake.restarts = true;
                self.power_is_failing = false;
            }
            (Power::Failing, None) => {
                self.power_is_failing = true;
                calculator.board.raise(1 << 6);
            }
            (Power::Gone, None) if self.power_is_failing => {
                let message = "the batteries came out, and interrupt 6 did not reach the OS";
                return Err(Check::PowerLoss.failed(message));
            }
            (Power::Gone, None) => {}
        }
        Ok(())
    }

    /// The part of interrupt 6 that keeps the RAM until there are batteries again.
    pub(super) fn ride_out_power_loss(&mut self, calculator: &mut Calculator) {
        if std::mem::take(&mut self.power_is_failing) {
            set_port(calculator, ports::WAIT_STATES, SLOW_BUS);
            self.reopen_window(calculator);
        }
    }
}
