//! Timing: the engine's clocks, and a marker that keeps its speed however slow the drawing is.

use ti89::{
    Calculator, Frame, Point, Rect, Shade, WIDTH,
    draw::LINE_HEIGHT,
    heap::OutOfMemory,
    math::{Random, div_rem, mul_unsigned},
    timing::{DEFAULT_PERIOD, TICKS_PER_SECOND},
};

use crate::{
    knobs::Knob,
    scene::{Counts, Scene, Tick, View},
};

/// The knobs: screenfuls of needless drawing in each picture, and HW1's tick rate less 360 Hz.
const LOAD: usize = 0;
pub const TRIM: usize = 1;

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

impl Scene for Timing {
    const NAME: &str = "Timing";
    const KNOBS: &[Knob] = &[
        Knob::new("Load", 0..=20, 0),
        Knob::new("HW1 trim, Hz", -60..=60, 0),
    ];

    type Art = ();

    fn load(_: &Calculator) -> Result<(), OutOfMemory> {
        Ok(())
    }

    fn start(&mut self, _: &mut Random) {
        self.elapsed = 0;
    }

    fn step(&mut self, tick: &mut Tick) {
        let now = tick.counts;
        self.steps += 1;
        if self.elapsed == 0 {
            (self.start, self.steps) = (now, 0);
        }
        self.elapsed += u32::from(DEFAULT_PERIOD);
        let ticks = now.ticks.wrapping_sub(self.start.ticks);
        if ticks >= TICKS_PER_SECOND {
            let raw_ticks = now.raw_ticks.wrapping_sub(self.start.raw_ticks);
            // A longer span was spent in a pause.
            if ticks < 2 * TICKS_PER_SECOND {
                self.rates = [raw_ticks, ticks, 10 * self.steps];
                for rate in &mut self.rates {
                    *rate = div_rem(mul_unsigned(*rate, TICKS_PER_SECOND), ticks).0;
                }
            }
            (self.start, self.steps) = (now, 0);
        }
    }

    #[inline(never)]
    fn draw(&self, (): &mut (), frame: &mut Frame, view: &View) {
        for _ in 0..=4 * view.knobs[LOAD] {
            frame.clear(Shade::White);
        }
        let mut at = Point::new(120, 12);
        frame.draw_ascii(NAMES, Point::new(12, at.y), Shade::Black);
        let [raw_ticks, ticks, step_tenths] = self.rates;
        let (steps, step_tenths) = div_rem(step_tenths.into(), 10);
        let (seconds, tenths) = self.stopwatch();
        let mut row = |value: i16, tenths: Option<u16>| {
            draw_figure(frame, at, value, tenths);
            at.y += LINE_HEIGHT;
        };
        row(view.calc.hardware() as i16, None);
        row(raw_ticks as i16, None);
        row(ticks as i16, None);
        row(steps as i16, Some(step_tenths));
        row(view.fps as i16, None);
        row(seconds as i16, Some(tenths));
        row(view.knobs[LOAD].into(), None);
        row(view.knobs[TRIM].into(), None);
        frame.fill_dithered(Rect::new(0, 86, WIDTH, 4), Shade::Light);
        frame.fill_dithered(Rect::new(self.marker(), 82, 8, 12), Shade::Black);
    }
}

impl Timing {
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

#[inline(never)]
fn draw_figure(frame: &mut Frame, at: Point, value: i16, tenths: Option<u16>) {
    let end = frame.draw_number(value, at, Shade::Black);
    if let Some(tenths) = tenths {
        let end = frame.draw_ascii(".", end, Shade::Black);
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
            timing.step(&mut Tick {
                knobs: [0; 3],
                counts,
                random: &mut Random::new(1),
            });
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
    fn time_before_the_scene_came_on_is_not_measured() {
        let mut timing = Timing::default();
        for ticks in (300..=560).step_by(10) {
            assert_eq!(timing.rates, [0; 3]);
            let counts = Counts {
                ticks,
                raw_ticks: ticks,
            };
            timing.step(&mut Tick {
                knobs: [0; 3],
                counts,
                random: &mut Random::new(1),
            });
        }
        assert_eq!(timing.rates, [256; 3]);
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
