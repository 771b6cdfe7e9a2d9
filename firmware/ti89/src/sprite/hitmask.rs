//! Collision pixel for pixel, between masks that are shifted beforehand.

use super::{Sprite, strips_for};
use crate::draw::plane::Pair;
use crate::heap::{Buffer, OutOfMemory};
use crate::math::mul_unsigned;
use crate::{Calculator, Point, Size};

/// Rows compared in one turn of the inner loop.
const BATCH: u16 = 4;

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
pub struct Hitmask {
    width: u16,
    height: u16,
    /// Bytes from one strip to the next. Each ends in empty rows, so a batch may overrun it.
    stride: u16,
    /// The first strip at each shift. They all have one more strip than the sprite.
    shifts: [*const u16; 16],
    _words: Buffer<[u16]>,
}

// SAFETY: a shared reference only reads plain words, and never reaches the heap's bookkeeping.
unsafe impl Sync for Hitmask {}

impl Hitmask {
    /// Prepares the mask of `sprite` in the heap.
    pub fn new(calc: &Calculator, sprite: &Sprite) -> Result<Self, OutOfMemory> {
        let (strips, height) = (strips_for(sprite.width), sprite.height as u16);
        let rows = height + BATCH - 1;
        let each = mul_unsigned(strips + 1, rows) as usize;
        let mut words = Buffer::<[u16]>::zeroed_slice(calc, each * 16)?;
        for strip in 0..strips {
            for row in 0..height {
                // SAFETY: the cell is inside.
                let mut mask = u32::from(unsafe { (*sprite.cell(strip, row)).mask }) << 16;
                let mut index = mul_unsigned(strip, rows) as usize + usize::from(row);
                for _ in 0..16 {
                    words[index] |= (mask >> 16) as u16;
                    words[index + usize::from(rows)] = mask as u16;
                    mask >>= 1;
                    index += each;
                }
            }
        }
        let mut shifts = [words.as_ptr(); 16];
        for shift in 1..16 {
            shifts[shift] = shifts[shift - 1].wrapping_add(each);
        }
        Ok(Self {
            width: sprite.width as u16,
            height,
            stride: rows * 2,
            shifts,
            _words: words,
        })
    }

    /// The size of the sprite that it was made from.
    pub const fn size(&self) -> Size {
        Size::new(self.width as i16, self.height as i16)
    }

    /// As [`Sprite::collides`].
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    pub fn collides(&self, at: Point, other: &Self, other_at: Point) -> bool {
        let ((left, left_at), (right, right_at)) = match at.x <= other_at.x {
            true => ((self, at), (other, other_at)),
            false => ((other, other_at), (self, at)),
        };
        let gap = right_at.x.wrapping_sub(left_at.x) as u16;
        if gap >= left.width {
            return false;
        }
        let (mut near, mut far) = (left.shifts[0], right.shifts[usize::from(gap & 15)]);
        let drop = right_at.y.abs_diff(left_at.y);
        let rows = if left_at.y <= right_at.y {
            near = near.wrapping_add(drop.into());
            left.height.saturating_sub(drop).min(right.height)
        } else {
            far = far.wrapping_add(drop.into());
            right.height.saturating_sub(drop).min(left.height)
        };
        if rows == 0 {
            return false;
        }
        near = near.wrapping_byte_add(mul_unsigned(gap >> 4, left.stride) as usize);
        let mut rest = ((left.width - gap).min(right.width) + (gap & 15)) as i16;
        while rest > 0 {
            let (mut a, mut b) = (near.cast::<Pair>(), far.cast::<Pair>());
            for _ in 0..rows.div_ceil(BATCH) * 2 {
                // SAFETY: the rows are in both strips or their empty ends.
                unsafe {
                    if (*a).get() & (*b).get() != 0 {
                        return true;
                    }
                    (a, b) = (a.add(1), b.add(1));
                }
            }
            near = near.wrapping_byte_add(left.stride.into());
            far = far.wrapping_byte_add(right.stride.into());
            rest -= 16;
        }
        false
    }
}
