//! Collision pixel for pixel, between compact sprites.

use core::ptr::from_ref;

use super::Sprite;
use crate::Point;
use crate::kernels::sprite::collide;

impl Sprite {
    /// Whether it, drawn at `at`, and `other`, drawn at `other_at`, have an opaque pixel in common.
    ///
    /// The boxes are tested first. It needs no heap, so the scene callback can use it; a
    /// [`Hitmask`](super::Hitmask) is faster still.
    ///
    /// ```
    /// use ti89::{Point, sprite::Sprite};
    /// static GAP: &Sprite = Sprite::from_words(&[3, 1, 0, 0, 0, 0xa000]);
    /// assert!(!GAP.collides(Point::new(0, 0), GAP, Point::new(1, 0)));
    /// assert!(GAP.collides(Point::new(0, 0), GAP, Point::new(2, 0)));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn collides(&self, at: Point, other: &Sprite, other_at: Point) -> bool {
        let (this, other) = (from_ref(self).cast(), from_ref(other).cast());
        // SAFETY: a sprite is a header and the cells for its size.
        unsafe { collide::sprites((this, at), (other, other_at)) }
    }
}
