//! Figures about a run.

use super::{Context, Machine, StepKind};

/// Figures about a run, from its latest launch until now or its exit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stats {
    /// The cycles that have passed, asleep or not.
    pub cycles: u64,
    /// The same in seconds.
    pub seconds: f64,
    /// How often interrupt 1 fell due.
    pub ticks: u64,
    /// The frames that the LCD scanned.
    pub lcd_frames: u64,
    /// The frames that showed only a part of a copy, because it crossed the scan.
    pub torn_frames: u64,
    /// The cycles spent asleep.
    pub sleep_cycles: u64,
    /// The cycles spent in [`Context::Handler`].
    pub handler_cycles: u64,
    /// The cycles spent in [`Context::Callback`].
    pub callback_cycles: u64,
    /// The most bytes used of the OS's user stack.
    pub peak_user_stack: u32,
    /// The most bytes used of the supervisor stack.
    pub peak_supervisor_stack: u32,
    /// The most bytes used of a stack in the program's own memory.
    pub peak_private_stack: u32,
    /// The most bytes that the program held in heap blocks.
    pub peak_heap: u32,
    /// The shares of frames in which steady pixels were dark, in rising order. Four grays give
    /// 0, 1/3, 2/3 and 1. It takes 24 frames to measure them.
    pub gray_duty: Vec<f64>,
}

impl Stats {
    /// The rate of interrupt 1, in Hz.
    pub fn tick_rate(&self) -> f64 {
        self.ticks as f64 / self.seconds.max(f64::EPSILON)
    }

    /// The share of the time spent asleep.
    pub fn sleep_share(&self) -> f64 {
        self.sleep_cycles as f64 / self.cycles.max(1) as f64
    }

    /// The share of the time spent in interrupt handlers.
    pub fn handler_share(&self) -> f64 {
        self.handler_cycles as f64 / self.cycles.max(1) as f64
    }

    pub(super) fn account(&mut self, cycles: u64, kind: StepKind, context: Context) {
        self.cycles += cycles;
        match (kind, context) {
            (StepKind::Sleep, _) => self.sleep_cycles += cycles,
            (_, Context::Handler) => self.handler_cycles += cycles,
            (_, Context::Callback) => self.callback_cycles += cycles,
            (_, Context::Main) => {}
        }
    }
}

impl Machine {
    /// Figures about the run.
    pub fn stats(&self) -> Stats {
        if self.returned {
            return self.counts.clone();
        }
        let board = &self.calculator.board;
        Stats {
            seconds: self.counts.cycles as f64 / f64::from(self.config.hardware.clock_hz()),
            ticks: board.timers.ticks - self.baseline.ticks,
            lcd_frames: board.lcd.history.count,
            torn_frames: board.lcd.torn_frames,
            peak_user_stack: self.stacks.peak_user,
            peak_supervisor_stack: self.stacks.peak_supervisor,
            peak_private_stack: self.stacks.peak_private,
            peak_heap: self.os.peak_heap(),
            gray_duty: board.lcd.history.duties(),
            ..self.counts
        }
    }
}
