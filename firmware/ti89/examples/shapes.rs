//! Rectangles, circles, triangles and lines, filled and outlined. What crosses an edge is clipped.

#![no_std]
#![no_main]

use ti89::{Calculator, Frame, Key, Point, Rect, Shade, Step};

fn step(_: &mut (), step: &mut Step<()>) {
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

fn draw(frame: &mut Frame) {
    frame.clear(Shade::White);
    for (x, shade) in [(6, Shade::Light), (58, Shade::Dark), (110, Shade::Black)] {
        frame.fill_rect(Rect::new(x, 5, 19, 19), shade);
        frame.outline_rect(Rect::new(x + 23, 5, 19, 19), shade);
        frame.fill_circle(Point::new(x + 9, 37), 9, shade);
        frame.outline_circle(Point::new(x + 32, 37), 9, shade);
        let corners = |x| {
            [
                Point::new(x + 6, 51),
                Point::new(x + 18, 64),
                Point::new(x, 69),
            ]
        };
        frame.fill_triangle(corners(x), shade);
        frame.outline_triangle(corners(x + 23), shade);
    }
    frame.hline(Point::new(0, 74), 160, Shade::Black);
    for n in -6..=6 {
        frame.line(
            Point::new(80 + 12 * n, 74),
            Point::new(80 + 60 * n, 130),
            Shade::Dark,
        );
    }
    frame.fill_circle(Point::new(80, 108), 22, Shade::Black);
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display().run(&mut (), step, |_, frame, _| draw(frame));
}
