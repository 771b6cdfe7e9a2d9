//! Metaballs: soft balls that swarm, and melt together where they meet.

mod swarm;

pub use swarm::{MAX_BALLS, RADIUS, Swarm};
use ti89::{
    Calculator, Frame, Point, Size,
    field::{Blob, Field},
    heap::OutOfMemory,
    math::{div_rem, mul_unsigned},
};

/// The ball, and a field for each of the two frames.
pub struct Art {
    ball: Blob,
    fields: [Field; 2],
}

impl Art {
    /// Takes 11 KB of the heap.
    pub fn load(calc: &Calculator) -> Result<Self, OutOfMemory> {
        Ok(Self {
            ball: Blob::new(calc, Size::new(2 * RADIUS, 2 * RADIUS), intensity)?,
            fields: [Field::new(calc)?, Field::new(calc)?],
        })
    }

    /// Makes the next picture in frame `buffer` start from a clear screen.
    pub fn forget(&mut self, buffer: usize) {
        self.fields[buffer % 2].forget();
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

/// Draws the swarm in `frame`, which is the display's frame number `buffer`.
pub fn draw(swarm: &Swarm, art: &mut Art, frame: &mut Frame, buffer: usize) {
    let mut corners = [Point::new(0, 0); MAX_BALLS];
    art.fields[buffer % 2].draw(frame, &art.ball, swarm.corners(&mut corners));
}
