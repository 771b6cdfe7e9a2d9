//! Collision pixel for pixel, between compact sprites.

use super::Sprite;
use super::blit::step;
use crate::Point;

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
    #[inline(never)]
    pub fn collides(&self, at: Point, other: &Sprite, other_at: Point) -> bool {
        let ((left, left_at), (right, right_at)) = match at.x <= other_at.x {
            true => ((self, at), (other, other_at)),
            false => ((other, other_at), (self, at)),
        };
        let Some(shared) = left.bounds(left_at).intersection(right.bounds(right_at)) else {
            return false;
        };
        let gap = (right_at.x - left_at.x) as u16;
        let shift = gap & 15;
        let mut near = left.cell(gap >> 4, (shared.y - left_at.y) as u16);
        let mut far = step(right.cells.as_ptr(), shared.y - right_at.y);
        let mut rest = shared.width;
        loop {
            // A strip of the right sprite lies over the end of one strip of the left sprite and,
            // if the shared box goes on that far, the start of the next.
            let next = step(near, left.height);
            let (second, kept) = match rest > 16 - shift as i16 {
                true => (next, !0),
                false => (near, 0),
            };
            for row in 0..shared.height {
                // SAFETY: the rows and strips are in the box that both sprites share.
                let mask = |strip| unsafe { (*step(strip, row)).mask };
                let both = u32::from(mask(near)) << 16 | u32::from(mask(second) & kept);
                if (both << shift >> 16) as u16 & mask(far) != 0 {
                    return true;
                }
            }
            rest -= 16;
            if rest <= 0 {
                return false;
            }
            (near, far) = (next, step(far, right.height));
        }
    }
}
