//! The labels and the help that lie over a scene.

use ti89::{Frame, HEIGHT, Point, Rect, Shade, WIDTH, draw::LINE_HEIGHT};

use crate::knobs::{self, Knobs, Panel};

/// White text on a black box.
#[inline(never)]
pub fn label(frame: &mut Frame, at: Point, width: i16, text: &str) {
    frame.fill_dithered(Rect::new(at.x, at.y, width, LINE_HEIGHT + 1), Shade::Black);
    frame.draw_ascii(text, at + Point::new(2, 1), Shade::White);
}

/// The panel rises only as far as the scene has knobs, which leaves other lines below the screen.
#[inline(never)]
pub fn draw_help(panel: &Panel, values: &Knobs, frame: &mut Frame) {
    let mut y = HEIGHT - i16::from(panel.count) * LINE_HEIGHT;
    let top = y - 2 * LINE_HEIGHT - 1;
    frame.fill_dithered(Rect::new(0, top, WIDTH, HEIGHT), Shade::Black);
    label(
        frame,
        Point::new(0, top),
        0,
        "F1 Keys   F2 FPS   F3 Pause\n1 2 3... Scenes   ESC Menu",
    );
    frame.draw_ascii(knobs::KEY_NAMES, Point::new(2, y), Shade::Light);
    frame.draw_ascii(panel.names, Point::new(60, y), Shade::White);
    for &value in values {
        frame.draw_number(value, Point::new(136, y), Shade::White);
        y += LINE_HEIGHT;
    }
}

/// It covers the FPS figure.
pub fn draw_paused(frame: &mut Frame) {
    label(frame, Point::new(WIDTH - 33, 0), 33, "Paused");
}

#[inline(never)]
pub fn draw_fps(fps: u16, frame: &mut Frame) {
    label(frame, Point::new(WIDTH - 32, 0), 32, "FPS");
    frame.draw_number(fps, Point::new(WIDTH - 11, 1), Shade::White);
}
