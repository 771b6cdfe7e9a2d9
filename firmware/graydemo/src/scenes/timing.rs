//! Timing: the engine's clocks, and a marker that keeps its speed however slow the drawing is.

use ti89::{
    Frame, Hardware, Point, Rect, Shade, WIDTH,
    draw::LINE_HEIGHT,
    math::{div_rem, mul_unsigned},
    timing::{DEFAULT_PERIOD, TICKS_PER_SECOND},
};

use crate::knobs::{Knobs, LOAD, TRIM};

/// The engine's running counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Interrupts that counted.
    pub ticks: u16,
    /// All interrupts.
    pub raw_ticks: u16,
}

/// What has been measured. A second is 256 counted ticks, which only a watch can check.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// The counts when this measurement began, and the steps since.
    start: Counts,
    steps: u16,
    /// Raw ticks, counted ticks and tenths of steps, a second.
    rates: [u16; 3],
    /// The stopwatch, in ticks.
    elapsed: u32,
}

impl Timing {
    /// Measures one more step, the `clock`th since the scene came on.
    pub fn step(&mut self, clock: u16, now: Counts) {
        if clock == 1 {
            self.elapsed = 0;
        }
        self.elapsed += u32::from(DEFAULT_PERIOD);
        self.steps += 1;
        let ticks = now.ticks.wrapping_sub(self.start.ticks);
        if ticks >= TICKS_PER_SECOND {
            let raw_ticks = now.raw_ticks.wrapping_sub(self.start.raw_ticks);
            // A longer span was spent in a pause or another scene.
            if ticks < 2 * TICKS_PER_SECOND {
                self.rates = [raw_ticks, ticks, 10 * self.steps];
                for rate in &mut self.rates {
                    *rate = div_rem(mul_unsigned(*rate, TICKS_PER_SECOND), ticks).0;
                }
            }
            (self.start, self.steps) = (now, 0);
        }
    }

    /// The stopwatch's seconds and tenths.
    fn stopwatch(&self) -> (u16, u16) {
        let tenths = u16::from(self.elapsed as u8) * 10 / TICKS_PER_SECOND;
        ((self.elapsed / u32::from(TICKS_PER_SECOND)) as u16, tenths)
    }

    /// The marker crosses the screen in two seconds, and comes back in two.
    fn marker(&self) -> i16 {
        let from_middle = ((self.elapsed % 1024) as i16 - 512).abs();
        (512 - from_middle) * 19 / 64
    }
}

const NAMES: &str = "Hardware\nRaw ticks/s\nCounted ticks/s\nSteps/s\nFPS\nStopwatch\n\
                     Load: Up Down\nHW1 trim: Left Right";

/// Draws the figures and the marker.
#[inline(never)]
pub fn draw(timing: &Timing, knobs: &Knobs, frame: &mut Frame, hardware: Hardware, fps: u16) {
    for _ in 0..=4 * knobs[LOAD] {
        frame.clear(Shade::White);
    }
    let mut at = Point::new(120, 12);
    frame.draw_text(NAMES, Point::new(12, at.y), Shade::Black);
    let [raw_ticks, ticks, step_tenths] = timing.rates;
    let (steps, step_tenths) = div_rem(step_tenths.into(), 10);
    let (seconds, tenths) = timing.stopwatch();
    let mut row = |value: i16, tenths: Option<u16>| {
        draw_figure(frame, at, value, tenths);
        at.y += LINE_HEIGHT;
    };
    row(hardware as i16, None);
    row(raw_ticks as i16, None);
    row(ticks as i16, None);
    row(steps as i16, Some(step_tenths));
    row(fps as i16, None);
    row(seconds as i16, Some(tenths));
    row(knobs[LOAD].into(), None);
    row(knobs[TRIM].into(), None);
    frame.fill_dithered(Rect::new(0, 86, WIDTH, 4), Shade::Light);
    frame.fill_dithered(Rect::new(timing.marker(), 82, 8, 12), Shade::Black);
}

#[inline(never)]
fn draw_figure(frame: &mut Frame, at: Point, value: i16, tenths: Option<u16>) {
    let end = frame.draw_number(value, at, Shade::Black);
    if let Some(tenths) = tenths {
        let end = frame.draw_text(".", end, Shade::Black);
        frame.draw_number(tenths, end, Shade::Black);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs `steps` on a machine with `rate` interrupts a second, whose counts are about to wrap.
    fn run(steps: u32, rate: u32, mut watch: impl FnMut(&Timing)) -> Timing {
        let mut timing = Timing::default();
        for step in 1..=steps {
            let ticks = 65_000 + 10 * step;
            let counts = Counts {
                ticks: ticks as u16,
                raw_ticks: (ticks * rate / 256) as u16,
            };
            timing.step(step as u16, counts);
            watch(&timing);
        }
        timing
    }

    #[test]
    fn rates_are_those_of_the_machine() {
        for rate in [256, 332, 360, 400] {
            let [raw_ticks, ticks, step_tenths] = run(200, rate, |_| {}).rates;
            assert!(u32::from(raw_ticks).abs_diff(rate) <= 1, "{raw_ticks}");
            assert_eq!((ticks, step_tenths), (256, 256));
        }
    }

    #[test]
    fn the_stopwatch_keeps_time_and_the_marker_sweeps_the_screen() {
        let (mut last, mut furthest) = (0, 0);
        let timing = run(15_373, 256, |timing| {
            assert!(timing.marker() >= 0 && timing.marker().abs_diff(last) <= 3);
            last = timing.marker();
            furthest = last.max(furthest);
        });
        assert_eq!(timing.stopwatch(), (600, 5));
        assert_eq!(furthest, WIDTH - 8);
    }
}
