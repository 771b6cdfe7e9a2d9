//! The menu, with a small live picture of the chosen scene.

use ti89::{
    Calculator, Frame, Point, Rect, Shade, Size, WIDTH,
    draw::LINE_HEIGHT,
    sprite::{Flip, SpriteBuf},
};

use crate::{scenes::Scene, screen::label};

const LIST: &str =
    "1 Metaballs\n2 Logos\n3 Fade\n4 Torus\n5 Aquarium\n6 Billiards\n7 Runner\n8 Timing";
const LIST_TOP: i16 = 18;
const PREVIEW: Rect = Rect::new(72, 20, 80, 50);

/// Room for a copy of the scene. Without it the preview stays dark.
pub struct Menu(Option<SpriteBuf>);

impl Menu {
    pub fn new(calc: &Calculator) -> Self {
        Self(SpriteBuf::new(calc, Size::SCREEN).ok())
    }

    /// Shrinks what is in `frame` to a preview, and draws the menu round it.
    #[inline(never)]
    pub fn draw(&mut self, chosen: Scene, frame: &mut Frame) {
        if let Some(copy) = &mut self.0 {
            copy.grab(frame, Point::ZERO);
        }
        frame.clear(Shade::White);
        label(frame, Point::ZERO, WIDTH, "Gray demo, in Rust");
        label(
            frame,
            Point::new(0, 91),
            WIDTH,
            "ENTER Play    F1 Keys    ESC Quit",
        );
        let bar = Rect::new(
            2,
            LIST_TOP - 1 + chosen as i16 * LINE_HEIGHT,
            62,
            LINE_HEIGHT,
        );
        frame.fill_dithered(bar, Shade::Light);
        frame.draw_text(LIST, Point::new(5, LIST_TOP), Shade::Black);
        for &(part, shade) in &MONITOR {
            frame.fill_dithered(part, shade);
        }
        if let Some(copy) = &self.0 {
            frame.draw_scaled(copy, PREVIEW, Flip::None);
        }
    }
}

static MONITOR: [(Rect, Shade); 3] = [
    (Rect::new(104, 74, 16, 6), Shade::Dark),
    (Rect::new(94, 80, 36, 2), Shade::Black),
    (Rect::new(69, 17, 86, 57), Shade::Black),
];
