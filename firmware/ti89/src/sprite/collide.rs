//! Collision pixel for pixel, between compact sprites.

use core::mem::swap;

use super::{Cell, Sprite, step};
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
        let top = at.y.max(other_at.y);
        let (Some((mut left, rows)), Some((mut right, other_rows))) = (
            Side::new(self, at.y, top),
            Side::new(other, other_at.y, top),
        ) else {
            return false;
        };
        let rows = rows.min(other_rows);
        // How far the right side's strip starts from the left side's.
        let mut gap = other_at.x.abs_diff(at.x);
        let mut is_crossed = other_at.x < at.x;
        loop {
            if is_crossed {
                swap(&mut left, &mut right);
            }
            if gap >= left.rest || right.rest == 0 {
                return false;
            }
            is_crossed = gap < 16;
            // SAFETY: both strips are inside, and have that many more rows.
            if is_crossed && unsafe { meet(left.cell, right.cell, gap, rows) } {
                return true;
            }
            left.cell = step(left.cell, left.height);
            left.rest = left.rest.saturating_sub(16);
            gap = gap.abs_diff(16);
        }
    }
}

/// One sprite's place in a walk from left to right.
struct Side {
    cell: *const Cell,
    height: i16,
    /// The pixels from the start of this strip to the sprite's right edge.
    rest: u16,
}

impl Side {
    /// Starts at row `top`, which is not above `y`, and tells how many rows there are from there.
    #[inline(always)]
    fn new(sprite: &Sprite, y: i16, top: i16) -> Option<(Self, u16)> {
        let (skipped, height) = (top.wrapping_sub(y) as u16, sprite.height);
        let side = Self {
            cell: step(sprite.cells.as_ptr(), skipped as i16),
            height,
            rest: sprite.width as u16,
        };
        (skipped < height as u16).then(|| (side, height as u16 - skipped))
    }
}

/// Whether two strips that are less than 16 pixels apart have an opaque pixel in common.
///
/// # Safety
/// Both must have `rows` cells.
#[inline(always)]
unsafe fn meet(mut left: *const Cell, mut right: *const Cell, gap: u16, mut rows: u16) -> bool {
    while rows != 0 {
        // SAFETY: promised by the caller.
        unsafe {
            if (*left).mask << gap & (*right).mask != 0 {
                return true;
            }
            (left, right) = (left.add(1), right.add(1));
        }
        rows -= 1;
    }
    false
}
