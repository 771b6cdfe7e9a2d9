//! Text and numbers in the built-in font, and a glyph of your own.

#![no_std]
#![no_main]

use ti89::draw::{Glyph, text_width};
use ti89::{Calculator, Digits, Key, Point, Rect, Shade, Step};

const TITLE: &str = "The quick brown fox";
const SAMPLE: &str = "jumps over the lazy dog.
THE FIVE BOXING WIZARDS JUMP
QUICKLY! 0123456789
\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
const HEART: Glyph = Glyph::new([0x6c, 0xfe, 0xfe, 0xfe, 0x7c, 0x38, 0x10, 0x00]);

fn step(time: &mut i16, step: &mut Step<i16>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display().run(&mut 0, step, |&time, frame, info| {
        frame.clear(Shade::White);
        frame.fill_dithered(Rect::new(0, 0, 160, 13), Shade::Black);
        frame.draw_text(
            TITLE,
            Point::new(80 - text_width(TITLE) / 2, 3),
            Shade::White,
        );
        frame.draw_text(SAMPLE, Point::new(4, 19), Shade::Black);

        let end = frame.draw_text("Score ", Point::new(4, 66), Shade::Dark);
        frame.draw_text(&Digits::padded(time, 6), end, Shade::Black);
        let end = frame.draw_number(info.fps(), Point::new(4, 78), Shade::Black);
        frame.draw_text(" pictures a second", end, Shade::Dark);
        for (x, shade) in [(124, Shade::Black), (134, Shade::Dark), (144, Shade::Light)] {
            frame.draw_glyph(&HEART, Point::new(x, 66), shade);
        }
    });
}
