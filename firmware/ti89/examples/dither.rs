//! The 49 tones that dithering makes from four grays.

#![no_std]
#![no_main]

use ti89::{Calculator, Frame, Key, Point, Rect, Shade, Step, Tone};

fn step(_: &mut (), step: &mut Step<()>) {
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

fn draw(frame: &mut Frame) {
    frame.clear(Shade::White);
    for darkness in 0..=48 {
        let x = 6 + 3 * i16::from(darkness);
        frame.fill_dithered(Rect::new(x, 6, 3, 36), Tone::new(darkness));
    }
    for n in 0..7 {
        let (x, tone) = (7 + 21 * i16::from(n), Tone::new(8 * n));
        frame.fill_dithered(Rect::new(x, 52, 19, 30), tone);
        frame.draw_number(tone.darkness(), Point::new(x + 5, 86), Shade::Black);
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display().run(&mut (), step, |_, frame, _| draw(frame));
}
