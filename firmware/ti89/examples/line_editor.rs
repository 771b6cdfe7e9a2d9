//! Typing a name, with the letters that each model's keys have on them.

#![no_std]
#![no_main]

use ti89::input::LineEditor;
use ti89::{Calculator, Frame, Point, Rect, Shade, Tone};

fn backdrop(frame: &mut Frame, name: &str) {
    frame.fill_dithered(Rect::SCREEN, Tone::new(8));
    frame.fill_rect(Rect::new(0, 86, 160, 14), Shade::Black);
    let end = frame.draw_text("Welcome, ", Point::new(4, 90), Shade::Light);
    frame.draw_text(name, end, Shade::White);
}

#[ti89::main]
fn main(calc: Calculator) {
    let mut display = calc.display();
    let mut editor = LineEditor::<12>::new()
        .with_title("Name your hero")
        .with_text("Wanderer");
    loop {
        let accepted = editor;
        let name = editor.run(&mut display, |frame| backdrop(frame, accepted.text()));
        if name.is_none() {
            return;
        }
    }
}
