//! One image of a font, imported twice: in cells of one width, and in proportion.

#![no_std]
#![no_main]

use ti89::draw::{Font, Typeface};
use ti89::{Calculator, Digits, Frame, Key, Point, Rect, Shade, Step, WIDTH, include_font};

static BOLD: Font = include_font!("examples/art/bold.png", frame = (8, 11), proportional);
static SCORE: Font = include_font!(
    "examples/art/bold.png",
    frame = (8, 11),
    characters = '0'..='9'
);

fn step(score: &mut u16, step: &mut Step<u16>) {
    *score = score.wrapping_add(7);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

fn draw(frame: &mut Frame, score: u16) {
    frame.clear(Shade::White);
    frame.fill_rect(Rect::new(0, 0, WIDTH, 17), Shade::Black);
    let title = "High Scores";
    let at = Point::new((WIDTH - BOLD.width(title)) / 2, 3);
    frame.draw_text_in(&BOLD, title, at, Shade::White);
    let pangram = "Jackdaws love my big\nsphinx of quartz!\nWHAT A LUCKY BOX?";
    frame.draw_text_in(&BOLD, pangram, Point::new(4, 24), Shade::Dark);
    frame.draw_text_in(
        &SCORE,
        &Digits::padded(score, 6),
        Point::new(56, 66),
        Shade::Black,
    );
    frame.draw_text(
        "Built in: déjà vu, ¡señor!, Größe",
        Point::new(4, 88),
        Shade::Black,
    );
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display()
        .run(&mut 0, step, |&score, frame, _| draw(frame, score));
}
