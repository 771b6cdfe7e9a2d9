//! Which frame of a sheet shows when.

use core::ops::Range;

/// Counts steps and tells which frame to show. It belongs in the scene's state.
///
/// ```
/// let mut walk = ti89::sprite::Animation::new(4..7, 2);
/// let mut shown = [0; 7];
/// for frame in &mut shown {
///     *frame = walk.frame();
///     walk.step();
/// }
/// assert_eq!(shown, [4, 4, 5, 5, 6, 6, 4]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub struct Animation {
    first: u16,
    last: u16,
    frame: u16,
    delay: u8,
    waited: u8,
    repeats: bool,
    is_finished: bool,
}

impl Animation {
    /// Goes round and round `frames`, showing each for `delay` steps (0 counts as 1).
    pub const fn new(frames: Range<u16>, delay: u8) -> Self {
        Self {
            first: frames.start,
            last: frames.end.saturating_sub(1),
            frame: frames.start,
            delay,
            waited: 0,
            repeats: true,
            is_finished: false,
        }
    }

    /// The same frames, played once. The last then stays.
    ///
    /// ```
    /// let mut pop = ti89::sprite::Animation::new(0..2, 1).once();
    /// pop.step();
    /// assert!(!pop.is_finished());
    /// pop.step();
    /// assert!(pop.is_finished() && pop.frame() == 1);
    /// ```
    #[must_use]
    pub const fn once(mut self) -> Self {
        self.repeats = false;
        self
    }

    /// Lets one step pass.
    pub const fn step(&mut self) {
        self.waited += 1;
        if self.waited < self.delay {
            return;
        }
        self.waited = 0;
        if self.frame < self.last {
            self.frame += 1;
        } else if self.repeats {
            self.frame = self.first;
        } else {
            self.is_finished = true;
        }
    }

    /// Changes how many steps each frame shows for, without starting again.
    pub const fn set_delay(&mut self, delay: u8) {
        self.delay = delay;
    }

    /// The index to give to [`Sheet::frame`](super::Sheet::frame).
    pub const fn frame(&self) -> u16 {
        self.frame
    }

    /// Whether it plays once and has shown its last frame in full.
    pub const fn is_finished(&self) -> bool {
        self.is_finished
    }
}
