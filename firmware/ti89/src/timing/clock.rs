//! The timing math, free of hardware so that a PC can test it.

/// Counted ticks in a second, on every model.
pub const TICKS_PER_SECOND: u16 = 256;

/// Ticks from one step to the next unless told otherwise: 25.6 steps a second.
pub const DEFAULT_PERIOD: u16 = 10;

/// Steps that fall due while the callback is running or deferred are made up, to this many.
pub const MAX_BACKLOG: u16 = 32;

/// How fast HW1's interrupt 1 is taken to run. Units differ: from 332 to 376 Hz are reported.
///
/// ```
/// use ti89::timing::Hw1Rate;
///
/// assert_eq!(Hw1Rate::default(), Hw1Rate::hz(360));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub struct Hw1Rate {
    /// Each tick adds `gain`. It counts if the sum then exceeds `limit`, which is taken off.
    gain: u16,
    limit: u16,
    sum: u16,
}

impl Hw1Rate {
    /// 360 Hz, the middle of the reported range.
    pub const DEFAULT: Self = Self::hz(360);

    /// The 20,970 ticks in 32,768 of LionelA's article, which imply 400 Hz.
    pub const ARTICLE: Self = Self {
        gain: 20_970,
        limit: 32_768,
        sum: 0,
    };

    pub(crate) const EVERY_TICK: Self = Self::hz(TICKS_PER_SECOND);

    /// Exactly 256 of every `rate` ticks count. The rate is kept between 256 and 1,024.
    pub const fn hz(rate: u16) -> Self {
        let limit = match rate {
            ..TICKS_PER_SECOND => TICKS_PER_SECOND,
            1024.. => 1024,
            _ => rate,
        };
        Self {
            gain: TICKS_PER_SECOND,
            limit,
            // Starting at 1 turns "exceeds" into "reaches".
            sum: 1,
        }
    }

    fn counts(&mut self) -> bool {
        self.sum = self.sum.wrapping_add(self.gain);
        let counts = self.sum > self.limit;
        if counts {
            self.sum -= self.limit;
        }
        counts
    }
}

impl Default for Hw1Rate {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Turns raw ticks into counted ticks, steps and a frame rate.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    pub rate: Hw1Rate,
    pub raw_ticks: u16,
    pub ticks: u32,
    pub period: u16,
    since_step: u16,
    due: u16,
    /// Only the display loop writes this, so it never races with the interrupt.
    pub pictures: u16,
    pictures_before: u16,
    pub fps: u16,
}

impl Clock {
    pub const NEW: Self = Self {
        rate: Hw1Rate::EVERY_TICK,
        raw_ticks: 0,
        ticks: 0,
        period: DEFAULT_PERIOD,
        since_step: 0,
        due: 0,
        pictures: 0,
        pictures_before: 0,
        fps: 0,
    };

    /// Takes one raw tick, and says whether it counted.
    pub fn tick(&mut self) -> bool {
        self.raw_ticks = self.raw_ticks.wrapping_add(1);
        if !self.rate.counts() {
            return false;
        }
        self.ticks = self.ticks.wrapping_add(1);
        if self.is_at_multiple_of(TICKS_PER_SECOND) {
            self.fps = self.pictures.wrapping_sub(self.pictures_before);
            self.pictures_before = self.pictures;
        }
        self.since_step += 1;
        if self.since_step >= self.period {
            self.since_step = 0;
            self.due += u16::from(self.due < MAX_BACKLOG);
        }
        true
    }

    /// `ticks` is a power of two.
    pub fn is_at_multiple_of(&self, ticks: u16) -> bool {
        self.ticks as u16 & (ticks - 1) == 0
    }

    pub fn has_steps(&self) -> bool {
        self.due != 0
    }

    /// How many steps to run now: none while the callback is busy, which keeps them for later.
    pub fn take_steps(&mut self, is_busy: bool) -> u16 {
        if is_busy {
            0
        } else {
            core::mem::take(&mut self.due)
        }
    }

    /// Makes the next step fall a whole period from now.
    pub fn restart_steps(&mut self) {
        self.since_step = 0;
        self.due = 0;
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    fn clock(rate: Hw1Rate, period: u16) -> Clock {
        Clock {
            rate,
            period,
            ..Clock::NEW
        }
    }

    fn steps_in(clock: &mut Clock, raw_ticks: u32) -> u32 {
        let steps = (0..raw_ticks).map(|_| {
            clock.tick();
            u32::from(clock.take_steps(false))
        });
        steps.sum()
    }

    #[test]
    fn the_article_preset_follows_the_article_tick_for_tick() {
        let mut clock = clock(Hw1Rate::ARTICLE, 1);
        let first: Vec<bool> = (0..8).map(|_| clock.tick()).collect();
        assert_eq!(first, [false, true, false, true, true, false, true, true]);

        // Two whole cycles, so the sum lands on exactly 32,768, which must not count.
        let (mut clock, mut sum, mut on_the_limit) = (self::clock(Hw1Rate::ARTICLE, 1), 0u32, 0);
        for tick in 0..40_000 {
            sum += 20_970;
            on_the_limit += u32::from(sum == 32_768 || sum == 2 * 32_768);
            let counts = sum > 32_768;
            sum -= if counts { 32_768 } else { 0 };
            assert_eq!(clock.tick(), counts, "tick {tick}");
        }
        assert!(on_the_limit > 0);
    }

    #[test]
    fn every_rate_repeats_each_second_so_it_can_never_drift_or_overflow() {
        for hz in 256..=420 {
            let mut clock = clock(Hw1Rate::hz(hz), 1);
            for raw in 1..=u32::from(hz) {
                clock.tick();
                assert_eq!(clock.ticks, raw * 256 / u32::from(hz), "{hz} Hz");
            }
            assert_eq!(clock.rate, Hw1Rate::hz(hz));
        }
    }

    #[test]
    fn a_day_of_ticks_makes_exactly_a_day_of_steps() {
        const DAY: u32 = 24 * 60 * 60;
        for hz in [256, 359, 420] {
            let mut clock = clock(Hw1Rate::hz(hz), DEFAULT_PERIOD);
            assert_eq!(steps_in(&mut clock, DAY * u32::from(hz)), DAY * 256 / 10);
            assert_eq!(clock.ticks, DAY * 256);
        }
    }

    #[test]
    fn rates_out_of_range_are_clamped() {
        assert_eq!(Hw1Rate::hz(0), Hw1Rate::hz(256));
        assert_eq!(Hw1Rate::hz(u16::MAX), Hw1Rate::hz(1024));
    }

    #[test]
    fn the_period_spaces_the_steps_and_0_means_1() {
        for (period, steps) in [(0, 131_070), (1, 131_070), (10, 13_107), (u16::MAX, 2)] {
            assert_eq!(
                steps_in(&mut clock(Hw1Rate::EVERY_TICK, period), 131_070),
                steps
            );
        }
    }

    #[test]
    fn a_shorter_period_takes_effect_at_once() {
        let mut clock = clock(Hw1Rate::EVERY_TICK, 1000);
        assert_eq!(steps_in(&mut clock, 500), 0);
        clock.period = 10;
        assert_eq!(steps_in(&mut clock, 11), 2);
    }

    #[test]
    fn fps_is_the_pictures_of_the_last_256_counted_ticks() {
        let mut clock = clock(Hw1Rate::hz(360), 10);
        clock.pictures = u16::MAX - 20;
        clock.pictures_before = clock.pictures;
        let mut before = 0;
        for (raw_ticks_a_picture, fps) in [(12, 30), (90, 4), (1000, 0)] {
            for raw in 1..=360 {
                assert_eq!(clock.fps, before);
                if raw % raw_ticks_a_picture == 0 {
                    clock.pictures = clock.pictures.wrapping_add(1);
                }
                clock.tick();
            }
            assert_eq!(clock.fps, fps);
            before = fps;
        }
    }

    #[test]
    fn a_busy_callback_is_not_entered_and_its_steps_are_made_up_to_the_bound() {
        for (busy_ticks, made_up) in [(9, 0), (35, 3), (320, 32), (5000, MAX_BACKLOG)] {
            let mut clock = clock(Hw1Rate::EVERY_TICK, 10);
            for _ in 0..busy_ticks {
                clock.tick();
                assert_eq!(clock.take_steps(true), 0);
            }
            assert_eq!(clock.take_steps(false), made_up);
            assert_eq!(clock.take_steps(false), 0);
        }
    }

    #[test]
    fn random_delays_within_the_bound_lose_no_step() {
        let mut seed = 1u32;
        let mut below = |limit: u32| {
            seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
            (seed >> 16) % limit
        };
        for _ in 0..200 {
            let (hz, period) = (256 + below(165), 1 + below(20));
            let mut clock = clock(Hw1Rate::hz(hz as u16), period as u16);
            let mut steps = 0;
            for _ in 0..20 {
                for _ in 0..below(31 * period) {
                    clock.tick();
                }
                steps += u32::from(clock.take_steps(false));
            }
            assert_eq!(steps, clock.ticks / period);
        }
    }
}
