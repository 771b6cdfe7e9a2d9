//! What the sprite benchmarks share.

#![allow(dead_code, reason = "each program uses a part")]

use ti89::heap::OutOfMemory;
use ti89::math::mul;
use ti89::sprite::SpriteBuf;
use ti89::{Calculator, Shade, Size};

/// A job's name from its parts.
pub struct Name([u8; 40], usize);

impl Name {
    pub fn new(parts: &[&str]) -> Self {
        let mut name = Self([0; 40], 0);
        for &byte in parts.iter().flat_map(|part| part.as_bytes()) {
            name.0[name.1] = byte;
            name.1 += 1;
        }
        name
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.0[..self.1]).unwrap()
    }
}

#[derive(Clone, Copy)]
pub enum Outline {
    Square,
    Disc,
    /// White pixels are transparent.
    Keyed,
}

/// The peer's sprite: levels from its generator, in reading order.
pub fn sample(calc: &Calculator, size: Size, outline: Outline) -> Result<SpriteBuf, OutOfMemory> {
    let Size { width, height } = size;
    let mut sprite = SpriteBuf::new(calc, size)?;
    let mut seed = 1_u32;
    sprite.paint(&mut |at| {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        let shade = Shade::from_level((seed >> 16) as u8);
        let (x, y) = (
            (2 * at.x + 1 - width) * height,
            (2 * at.y + 1 - height) * width,
        );
        Some(shade).filter(|_| match outline {
            Outline::Square => true,
            Outline::Disc => mul(x, x) + mul(y, y) <= mul(width * height, width * height),
            Outline::Keyed => shade != Shade::White,
        })
    });
    Ok(sprite)
}
