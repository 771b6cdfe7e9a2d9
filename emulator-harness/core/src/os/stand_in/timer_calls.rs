//! The ROM calls for the countdown timers, which run on interrupt 5.

use super::guest::{Guest, Outcome, Reply};

/// As many as AMS 2.09 has. Their numbers start at 1.
const TIMERS: usize = 8;
const POWER_DOWN_TIMER: usize = 2;
/// Five minutes.
const POWER_DOWN_TICKS: u32 = 6000;

#[derive(Clone, Copy)]
struct Timer {
    period: u32,
    left: u32,
    expired: bool,
}

impl Timer {
    fn new(period: u32) -> Self {
        Self {
            period,
            left: period,
            expired: false,
        }
    }
}

pub(super) struct Timers {
    timers: [Option<Timer>; TIMERS],
    /// How often the OS has served interrupt 5.
    pub ticks: u64,
}

impl Default for Timers {
    fn default() -> Self {
        let mut timers = [None; TIMERS];
        timers[POWER_DOWN_TIMER - 1] = Some(Timer::new(POWER_DOWN_TICKS));
        Self { timers, ticks: 0 }
    }
}

impl Timers {
    pub fn tick(&mut self) {
        self.ticks += 1;
        for timer in self.timers.iter_mut().flatten() {
            timer.left = timer.left.saturating_sub(1);
            if timer.left == 0 {
                (timer.left, timer.expired) = (timer.period, true);
            }
        }
    }

    pub fn call(&mut self, guest: &mut Guest) -> Outcome {
        if !(guest.name.starts_with("OS") && guest.name.contains("Timer")) {
            return Ok(Reply::Unknown);
        }
        let number = guest.word();
        let Some(slot) = self.timers.get_mut(usize::from(number.wrapping_sub(1))) else {
            return Ok(Reply::Long(0));
        };
        Ok(match (guest.name, &mut *slot) {
            ("OSRegisterTimer", None) => {
                *slot = Some(Timer::new(guest.long()));
                Reply::Word(number)
            }
            ("OSFreeTimer", _) => {
                *slot = None;
                true.into()
            }
            ("OSTimerCurVal", Some(timer)) => Reply::Long(timer.left),
            ("OSTimerExpired", Some(timer)) => std::mem::take(&mut timer.expired).into(),
            ("OSTimerRestart", Some(timer)) => {
                Reply::Long(std::mem::replace(timer, Timer::new(timer.period)).left)
            }
            _ => Reply::Long(0),
        })
    }
}
