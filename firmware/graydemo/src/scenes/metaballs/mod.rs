//! Metaballs: soft balls that swarm, and melt together where they meet.

mod swarm;

pub use swarm::Swarm;
use swarm::{MAX_BALLS, RADIUS};
use ti89::{
    Calculator, Frame, Point, Size,
    field::{Blob, Field},
    heap::OutOfMemory,
    math::{div_rem, mul_unsigned},
};

use crate::{
    knobs::Knob,
    scene::{Scene, Tick, View},
};

#[derive(Clone, Copy, Default)]
pub(crate) struct Metaballs(Swarm);

pub(crate) struct Art {
    ball: Blob,
    field: Field,
}

impl Scene for Metaballs {
    const NAME: &str = "Metaballs";
    const KNOBS: &[Knob] = &[Knob::new("Balls", 1..=MAX_BALLS as i8, 40)];

    type Art = Art;

    fn load(calc: &Calculator) -> Result<Art, OutOfMemory> {
        Ok(Art {
            ball: Blob::new(calc, Size::new(2 * RADIUS, 2 * RADIUS), intensity)?,
            field: Field::new(calc)?,
        })
    }

    fn step(&mut self, tick: &mut Tick) {
        let [balls, ..] = tick.knobs;
        if self.0.count() != balls as u16 {
            self.0.scatter(balls as u16, tick.random);
        }
        self.0.step();
    }

    fn draw(&self, Art { ball, field }: &mut Art, frame: &mut Frame, view: &View) {
        if view.is_spoiled {
            field.forget();
        }
        let mut corners = [Point::ZERO; MAX_BALLS];
        field.draw(frame, ball, self.0.corners(&mut corners));
    }
}

/// `255 * (1 - (distance / RADIUS)^2)^2` for a pixel of the ball, rounded down.
pub fn intensity(pixel: Point) -> u8 {
    // In half pixels, since the centre lies between four.
    let (x, y) = (2 * pixel.x + 1 - 2 * RADIUS, 2 * pixel.y + 1 - 2 * RADIUS);
    let depth = (4 * RADIUS * RADIUS - x * x - y * y).max(0) as u16;
    // 255 / 576^2 is 85 / 4096 / 27.
    div_rem(mul_unsigned(depth, 85 * depth) >> 12, 27).0 as u8
}
