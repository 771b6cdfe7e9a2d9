//! Blending a sprite's levels with the picture's.

use super::Sprite;
use super::strips::draw_strips;
use crate::kernels::sprite::blend;
use crate::{Frame, Point};

impl Frame {
    /// Draws a sprite that is so many eighths opaque: 0 draws nothing, and 8 or more all of it.
    ///
    /// Each level becomes the weighted mean of the sprite's and the picture's, dithered where that
    /// lies between two grays. Half is the quickest, and quarters are quicker than odd eighths.
    #[inline]
    pub fn draw_translucent(&mut self, sprite: &Sprite, at: Point, eighths: u8) {
        match eighths {
            0 => {}
            8.. => self.draw_sprite(sprite, at),
            _ => draw_strips(self, sprite, at, blend::translucent, eighths),
        }
    }
}
