//! A plain loop, and a pause screen that is an ordinary function.

#![no_std]
#![no_main]

use ti89::{Calculator, Display, Key, Point, Rect, Shade, WIDTH};

/// Whether to carry on.
fn pause(display: &mut Display) -> bool {
    display.show(|frame| {
        frame.clear(Shade::Dark);
        frame.draw_text("ENTER goes on, ESC quits", Point::new(26, 46), Shade::White);
    });
    loop {
        for keys in display.steps() {
            if keys.pressed(Key::Enter) || keys.pressed(Key::Escape) {
                return keys.pressed(Key::Enter);
            }
        }
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    let (mut display, mut x) = (calc.display(), 0);
    loop {
        for keys in display.steps() {
            x = (x + 2) % WIDTH;
            if keys.pressed(Key::Escape) && !pause(&mut display) {
                return;
            }
        }
        let fps = display.fps();
        display.show(|frame| {
            frame.clear(Shade::White);
            frame.fill_rect(Rect::new(0, 60, WIDTH, 40), Shade::Light);
            frame.fill_rect(Rect::new(x, 48, 12, 12), Shade::Black);
            let end = frame.draw_number(fps, Point::new(2, 2), Shade::Black);
            frame.draw_text(" pictures a second. ESC pauses", end, Shade::Dark);
        });
    }
}
