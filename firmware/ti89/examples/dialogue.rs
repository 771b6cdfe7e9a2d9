//! Text that wraps, appears letter by letter, and turns its page at ENTER.

#![no_std]
#![no_main]

use ti89::draw::{Align, TextBox, VerticalAlign};
use ti89::{Calculator, Frame, Key, Rect, Shade, Step};

const SIGN: TextBox = TextBox::new(Rect::new(44, 10, 72, 36))
    .with_align(Align::Center)
    .with_vertical_align(VerticalAlign::Middle);
const SPEECH: TextBox = TextBox::new(Rect::new(7, 67, 146, 24));
const WORDS: &str = "Welcome, traveller. The bridge is out, so you must take the long way round. \
    Keep to the path, and be through the half-drowned wood before it gets dark.";

#[derive(Clone, Copy)]
struct Talk {
    text: &'static str,
    letters: u16,
}

fn step(talk: &mut Talk, step: &mut Step<Talk>) {
    talk.letters = talk.letters.saturating_add(1);
    if step.keys.pressed(Key::Enter) {
        let (page, rest) = SPEECH.split(talk.text);
        match usize::from(talk.letters) < page.chars().count() {
            true => talk.letters = u16::MAX,
            false => (talk.text, talk.letters) = (rest, 0),
        }
    }
    if talk.text.is_empty() || step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

fn draw(frame: &mut Frame, talk: &Talk) {
    frame.clear(Shade::Light);
    frame.fill_rect(Rect::new(40, 8, 80, 40), Shade::Dark);
    frame.draw_text_box(&SIGN, "The Crooked Lantern\nBeds and soup", Shade::White);
    frame.fill_rect(Rect::new(3, 62, 154, 34), Shade::White);
    frame.outline_rect(Rect::new(3, 62, 154, 34), Shade::Black);
    frame.draw_text_box(&SPEECH.with_letters(talk.letters), talk.text, Shade::Black);
}

#[ti89::main]
fn main(calc: Calculator) {
    let mut talk = Talk {
        text: WORDS,
        letters: 0,
    };
    calc.display()
        .run(&mut talk, step, |talk, frame, _| draw(frame, talk));
}
