//! Fades and tones as the eye sees them, against reference pictures.

#![no_std]
#![no_main]

use ti89::test::assert_picture;
use ti89::{Calculator, Frame, Point, Rect, Shade, Tone};

/// The four grays above all 49 tones.
fn chart(frame: &mut Frame) {
    for level in 0..4 {
        let bar = Rect::new(40 * i16::from(level), 0, 40, 60);
        frame.fill_dithered(bar, Shade::from_level(level));
    }
    for darkness in 0..54 {
        let bar = Rect::new(3 * i16::from(darkness), 60, 3, 40);
        frame.fill_dithered(bar, Tone::new(darkness));
    }
    frame.draw_text("White", Point::new(128, 26), Shade::White);
    frame.draw_text("Black", Point::new(8, 26), Shade::Black);
}

fn assert_fade(calc: &Calculator, path: &str, toward: Shade, amount: u8) {
    assert_picture(calc, path, |frame| {
        chart(frame);
        frame.fade(toward, amount);
    });
}

#[ti89::test]
fn not_faded(calc: Calculator) {
    assert_fade(&calc, "tests/pictures/fade-0.png", Shade::White, 0);
}

#[ti89::test]
fn a_third_of_the_way_to_white(calc: Calculator) {
    assert_fade(&calc, "tests/pictures/fade-white-5.png", Shade::White, 5);
}

#[ti89::test]
fn nearly_white(calc: Calculator) {
    assert_fade(&calc, "tests/pictures/fade-white-13.png", Shade::White, 13);
}

#[ti89::test]
fn halfway_to_black(calc: Calculator) {
    assert_fade(&calc, "tests/pictures/fade-black-8.png", Shade::Black, 8);
}
