//! A frame's memory, pixel by pixel, and the comparison of a call with its model.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::cases;
use ti89::math::Random;
use ti89::{Frame, Rect};

const ROW: i64 = 15;
const DARK: usize = 1920;

pub type Span = RangeInclusive<i64>;
pub const ALL: Span = i64::MIN..=i64::MAX;

pub fn span(start: impl Into<i64>, length: impl Into<i64>) -> Span {
    let start = start.into();
    start..=start + length.into() - 1
}

/// All of a frame's memory: the words between the rows must never change.
pub fn words(frame: &Frame) -> &[u16; size_of::<Frame>() / 2] {
    // SAFETY: a frame is made of words.
    unsafe { &*core::ptr::from_ref(frame).cast() }
}

pub fn noise(seed: u16) -> Frame {
    let (mut frame, mut random) = (Frame::WHITE, Random::new(seed));
    for y in 0..100 {
        for row in frame.row_mut(y).unwrap() {
            row.fill_with(|| random.next_u16());
        }
    }
    frame
}

#[derive(Clone)]
pub struct Screen {
    words: Vec<u16>,
    across: Span,
    down: Span,
}

impl Screen {
    /// The pixel's word and bit, if it is in the clip.
    fn place(&self, x: i64, y: i64) -> Option<(usize, u16)> {
        (self.across.contains(&x) && self.down.contains(&y))
            .then(|| ((y * ROW + x / 16) as usize, 0x8000 >> (x % 16)))
    }

    pub fn get(&self, x: i64, y: i64) -> Option<i64> {
        let (word, bit) = self.place(x, y)?;
        let is_set = |word: usize| i64::from(self.words[word] & bit != 0);
        Some(is_set(word) + 2 * is_set(word + DARK))
    }

    pub fn set(&mut self, x: i64, y: i64, level: i64) {
        if let Some((word, bit)) = self.place(x, y) {
            let with = |word: u16, is_set| if is_set { word | bit } else { word & !bit };
            self.words[word] = with(self.words[word], level & 1 != 0);
            self.words[word + DARK] = with(self.words[word + DARK], level & 2 != 0);
        }
    }

    /// Gives each visible pixel of a box the level that `rule` says, if it says one.
    pub fn paint(&mut self, across: Span, down: Span, rule: impl Fn(i64, i64) -> Option<i64>) {
        let shared = |a: &Span, b: &Span| *a.start().max(b.start())..*a.end().min(b.end()) + 1;
        for y in shared(&down, &self.down) {
            for x in shared(&across, &self.across) {
                if let Some(level) = rule(x, y) {
                    self.set(x, y, level);
                }
            }
        }
    }
}

pub struct Rig {
    noise: Frame,
    random: Random,
}

impl Rig {
    pub fn new() -> Self {
        Self {
            noise: noise(1),
            random: Random::new(89),
        }
    }

    /// Makes a call on noise, and again under a random clip, and compares each with `model`.
    #[track_caller]
    pub fn check(
        &mut self,
        name: &dyn Display,
        draw: impl Fn(&mut Frame),
        model: impl Fn(&mut Screen),
    ) {
        for clip in [None, Some(cases::clip(&mut self.random))] {
            let mut frame = Frame::WHITE;
            frame.copy_from(&self.noise);
            match clip {
                None => draw(&mut frame),
                Some(clip) => frame.clipped(clip, &draw),
            }
            let visible = Rect::SCREEN
                .intersection(clip.unwrap_or(Rect::SCREEN))
                .unwrap_or_default();
            let mut screen = Screen {
                words: words(&self.noise).to_vec(),
                across: span(visible.x, visible.width),
                down: span(visible.y, visible.height),
            };
            model(&mut screen);
            let found = words(&frame);
            if screen.words != found {
                let at = (0..found.len())
                    .find(|&at| screen.words[at] != found[at])
                    .unwrap();
                let (x, y) = (at % DARK % ROW as usize * 16, at % DARK / ROW as usize);
                panic!(
                    "{name} under {clip:?}: from ({x}, {y}) plane {} has {:016b}, not {:016b}",
                    at / DARK,
                    found[at],
                    screen.words[at]
                );
            }
        }
    }
}
