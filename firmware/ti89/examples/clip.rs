//! A clip rectangle as a window: the sky, a sprite, a disc and text all stop at its edges.

#![no_std]
#![no_main]

use ti89::draw::Background;
use ti89::math::sin;
use ti89::sprite::Sprite;
use ti89::{Calculator, Frame, Key, Point, Rect, Shade, Step, Tone};

static SKY: Background = ti89::include_background!("examples/art/sky.png");
static SHIP: &Sprite = ti89::include_sprite!("examples/art/ship.png");

fn step(time: &mut i16, step: &mut Step<i16>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

fn draw(frame: &mut Frame, time: i16) {
    let window = Rect::new(35 + sin(time as u8).scale(20), 18, 75, 62);
    frame.fill_dithered(Rect::SCREEN, Tone::new(40));
    frame.clipped(window, |frame| {
        frame.draw_background(&SKY, 0, 100, Point::new(time, 0));
        frame.fill_circle(Point::new(118, 22), 16, Shade::White);
        frame.draw_sprite(SHIP, Point::new(42, 42));
        frame.draw_text(
            "Only what is inside the window shows",
            Point::new(2, 70),
            Shade::Black,
        );
    });
    frame.outline_rect(window, Shade::Black);
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display()
        .run(&mut 0, step, |&time, frame, _| draw(frame, time));
}
