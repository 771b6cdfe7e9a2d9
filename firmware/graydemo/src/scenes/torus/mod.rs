//! Torus: a shaded ring turns through 60 frames, stretched to any size.
//!
//! Stored, the frames would fill the whole program, so each is rendered when it is due.

mod render;

use render::{Renderer, SIZE, rotate};
use ti89::{Calculator, Frame, HEIGHT, Point, Rect, Shade, WIDTH, heap::OutOfMemory, sprite::Flip};

use crate::{
    knobs::Knob,
    overlays,
    scene::{Scene, Tick, View},
};

const FRAMES: u16 = 60;
/// Steps for which each frame is shown.
const FRAME_DELAY: u16 = 2;

#[derive(Clone, Copy, Default)]
pub struct Torus {
    /// Steps into the turn.
    phase: u16,
    /// How far round its path it has floated.
    drift: u16,
}

impl Scene for Torus {
    const NAME: &str = "Torus";
    /// The size is in eights of pixels.
    const KNOBS: &[Knob] = &[
        Knob::new("Height", 1..=12, SIZE as i8 / 8),
        Knob::new("Width", 1..=20, SIZE as i8 / 8),
        Knob::new("Home screen", 0..=1, 0),
    ];

    type Art = Renderer;

    fn load(calc: &Calculator) -> Result<Renderer, OutOfMemory> {
        Renderer::new(calc)
    }

    fn step(&mut self, _: &mut Tick) {
        self.phase = (self.phase + 1) % (FRAMES * FRAME_DELAY);
        self.drift = self.drift.wrapping_add(1);
    }

    #[inline(never)]
    fn draw(&self, renderer: &mut Renderer, frame: &mut Frame, view: &View) {
        let [height, width, is_over_home] = view.knobs;
        let (width, height) = (i16::from(width), i16::from(height));
        let mut area = Rect::new(
            WIDTH / 2 - 4 * width,
            HEIGHT / 2 - 4 * height,
            8 * width,
            8 * height,
        );
        if is_over_home == 0 {
            frame.clear(Shade::White);
        } else {
            frame.copy_launch_screen(view.calc);
            let drift = rotate(Point::new(32, 0), self.drift as u8);
            area.x += drift.y;
            area.y += drift.x >> 1;
        }
        let sprite = renderer.sprite(turn(self.phase / FRAME_DELAY));
        frame.draw_scaled(sprite, area, Flip::None);
        overlays::draw_fps(view.fps, frame);
    }
}

/// In 256ths of a turn.
fn turn(frame: u16) -> u8 {
    (frame * (64 * 256 / FRAMES + 1) / 64) as u8
}
