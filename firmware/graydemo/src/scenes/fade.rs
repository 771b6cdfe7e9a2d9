//! Fade: three gradient bars, then the logos, fade out and in.

use ti89::{Frame, Rect, Shade, Tone};

use super::logos::{self, Logos};

/// Steps for which each of the two pictures is on: five seconds.
const TURN: u8 = 128;

/// Sixteenths of the way to black, at a step of the cycle.
fn darkness(phase: u8) -> u8 {
    let within = phase % TURN;
    let from_change = within.min(TURN - 1 - within);
    Tone::STEPS.saturating_sub(from_change / 2)
}

/// Draws the scene, `clock` steps after it came on.
pub fn draw(clock: u16, logos: &Logos, art: &logos::Art, frame: &mut Frame) {
    // It starts with the bars in full view.
    let phase = (clock as u8).wrapping_add(2 * Tone::STEPS);
    if phase < TURN {
        draw_bars(frame);
    } else {
        logos::draw(logos, art, frame);
    }
    frame.fade(Shade::Black, darkness(phase));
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
            assert!(darkness(phase).abs_diff(darkness(phase.wrapping_add(1))) <= 1);
        }
        assert_eq!([0, 127, 128, 255].map(darkness), [Tone::STEPS; 4]);
        assert_eq!([64, 192].map(darkness), [0; 2]);
    }
}
