//! Fade: three gradient bars, then the logos, fade out and in.

use ti89::{
    Calculator, Frame, Rect, Shade, Tone, heap::OutOfMemory, math::Random, sprite::SheetBuf,
};

use super::logos::Logos;
use crate::scene::{Scene, Tick, View};

/// Steps for which each of the two pictures is on: five seconds.
const TURN: u8 = 128;

/// Steps that a fade takes. White moves by one tone in each.
const FADE_STEPS: u8 = Tone::BLACK.darkness();

#[derive(Clone, Copy, Default)]
pub struct Fade {
    /// The step of the cycle: a turn of the bars, then one of the logos.
    phase: u16,
    logos: Logos,
}

impl Scene for Fade {
    const NAME: &str = "Fade";

    type Art = SheetBuf;

    fn load(calc: &Calculator) -> Result<SheetBuf, OutOfMemory> {
        Logos::load(calc)
    }

    fn start(&mut self, random: &mut Random) {
        // With the bars in full view.
        self.phase = FADE_STEPS.into();
        self.logos.start(random);
    }

    fn step(&mut self, tick: &mut Tick) {
        self.phase = (self.phase + 1) % (2 * u16::from(TURN));
        self.logos.step(tick);
    }

    fn draw(&self, art: &mut SheetBuf, frame: &mut Frame, view: &View) {
        let phase = self.phase as u8;
        if phase < TURN {
            draw_bars(frame);
        } else {
            self.logos.draw(art, frame, view);
        }
        frame.map_tones(tones(phase));
    }
}

/// What the four grays have become, at a step of the cycle.
fn tones(phase: u8) -> [Tone; 4] {
    let within = phase % TURN;
    let light = within.min(TURN - 1 - within).min(FADE_STEPS);
    let (mut tones, mut thirds) = ([Tone::BLACK; 4], 3 * light);
    for tone in &mut tones[..3] {
        *tone = Tone::new(FADE_STEPS - thirds / 3);
        thirds -= light;
    }
    tones
}

fn draw_bars(frame: &mut Frame) {
    frame.clear(Shade::White);
    for band in 0..48u8 {
        let mut piece = |x, darkness| {
            let area = Rect::new(x, 2 + 2 * i16::from(band), 40, 2);
            frame.fill_dithered(area, Tone::new(darkness));
        };
        piece(10, band + 1);
        piece(60, 48 - 2 * band.abs_diff(24));
        piece(110, 48 - band);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fade_takes_every_level_in_turn_and_hides_the_change_of_picture() {
        for phase in 0..=u8::MAX {
            for (now, next) in tones(phase).into_iter().zip(tones(phase.wrapping_add(1))) {
                assert!(now.darkness().abs_diff(next.darkness()) <= 1);
            }
        }
        assert_eq!([0, 127, 128, 255].map(tones), [[Tone::BLACK; 4]; 4]);
        assert_eq!([64, 192].map(tones), [[0, 16, 32, 48].map(Tone::new); 2]);
    }
}
