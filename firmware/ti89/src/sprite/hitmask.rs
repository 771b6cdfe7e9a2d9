//! Collision pixel for pixel, between masks that are shifted beforehand.

use super::{Cell, Sprite, step, strips_for};
use crate::heap::{Buffer, OutOfMemory};
use crate::kernels::sprite::collide::{self, BATCH, Masks};
use crate::math::mul_unsigned;
use crate::{Calculator, Point, Size};

/// A sprite's opaque pixels at all 16 alignments, so that a collision test shifts nothing.
///
/// The scene's state may hold a reference to one.
///
/// ```no_run
/// # fn demo(calc: ti89::Calculator, ship: &ti89::sprite::Sprite) -> Result<(), ti89::heap::OutOfMemory> {
/// use ti89::{Point, sprite::Hitmask};
/// let hull = Hitmask::new(&calc, ship)?;
/// let crashed = hull.collides(Point::new(40, 40), &hull, Point::new(52, 45));
/// # Ok(()) }
/// ```
#[derive(Debug)]
#[repr(C)]
pub struct Hitmask {
    masks: Masks,
    size: Size,
    _words: Buffer<[u16]>,
}

// SAFETY: a shared reference only reads plain words, and never reaches the heap's bookkeeping.
unsafe impl Sync for Hitmask {}

impl Hitmask {
    /// Prepares the mask of `sprite` in the heap.
    pub fn new(calc: &Calculator, sprite: &Sprite) -> Result<Self, OutOfMemory> {
        let (strips, height) = (strips_for(sprite.width), sprite.height as u16);
        let rows = height.max(1) + BATCH - 1;
        let each = mul_unsigned(strips + 1, rows) as usize;
        let mut words = Buffer::<[u16]>::zeroed_slice(calc, each * 16)?;
        let (mut column, mut cell) = (words.as_mut_ptr(), sprite.cells.as_ptr());
        for _ in 0..strips {
            // SAFETY: the cells come strip by strip, and each shift has a column more than that.
            unsafe { write_shifts(cell, height, column, rows.into(), each) };
            (column, cell) = (column.wrapping_add(rows.into()), step(cell, sprite.height));
        }
        let mut shifts = [words.as_ptr(); 16];
        for shift in 1..16 {
            shifts[shift] = shifts[shift - 1].wrapping_add(each);
        }
        Ok(Self {
            masks: Masks {
                rows: height.max(1),
                width: sprite.width as u16,
                first_width: sprite.width.min(16) as u16,
                last: strips.saturating_sub(1),
                last_shifted: strips,
                stride: rows * 2,
                shifts,
            },
            size: sprite.size(),
            _words: words,
        })
    }

    /// The size of the sprite that it was made from.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// As [`Sprite::collides`].
    #[inline(always)]
    #[must_use]
    pub fn collides(&self, at: Point, other: &Self, other_at: Point) -> bool {
        // SAFETY: `new` wrote the words that the masks describe, and each value owns them.
        unsafe { collide::masks((&self.masks, at), (&other.masks, other_at)) }
    }
}

/// Adds a strip's masks to its column at each shift, and writes what they spill into the next,
/// `onward` words later. The shifts are `each` words apart.
///
/// # Safety
/// The strip and both columns of every shift must have that many rows.
#[inline(never)]
unsafe fn write_shifts(cells: *const Cell, rows: u16, first: *mut u16, onward: usize, each: usize) {
    for row in 0..usize::from(rows) {
        // SAFETY: `row` stays below the count of rows, and there are sixteen shifts.
        unsafe {
            let (mut masks, mut word) = (u32::from((*cells.add(row)).mask) << 16, first.add(row));
            if masks == 0 {
                continue;
            }
            for _ in 0..16_u16 {
                *word |= (masks >> 16) as u16;
                *word.add(onward) = masks as u16;
                (masks, word) = (masks >> 1, word.wrapping_add(each));
            }
        }
    }
}
