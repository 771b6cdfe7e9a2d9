//! Turning by any angle. Each new pixel is the old one under its centre.

use super::scratch::draw_made;
use super::{Cell, Sprite};
use crate::kernels::plane::bit;
use crate::math::{cos, mul, sin};
use crate::{Frame, Point, Rect, Size};

impl Sprite {
    /// The size of the box that holds it when it is turned by `angle`, where 256 is a whole turn.
    pub fn rotated_size(&self, angle: u8) -> Size {
        let (sin, cos) = (sin(angle).to_bits().abs(), cos(angle).to_bits().abs());
        let side = |along: i16, across| {
            let least = ((mul(along, cos) + mul(across, sin) + 255) >> 8) as i16;
            // Growing by the same on both sides keeps its middle from wobbling by half a pixel.
            least + if cos == 0 { 0 } else { (least ^ along) & 1 }
        };
        Size::new(side(self.width, self.height), side(self.height, self.width))
    }

    /// Makes it anew as `source`, turned clockwise by `angle`, at the
    /// [`rotated_size`](Self::rotated_size). A square whose side is over the source's width plus
    /// its height holds any angle.
    ///
    /// Rows that its memory cannot hold are left out, as by [`reset`](Self::reset).
    #[inline(never)]
    pub fn rotate_from(&mut self, source: &Sprite, angle: u8) {
        let size = source.rotated_size(angle);
        self.resize(size);
        let mut rotation = Rotation::new(source, angle, size, Point::ZERO, self.width);
        let rows = self.height.max(1) as usize;
        for strip in self.used_cells().chunks_mut(rows) {
            strip
                .iter_mut()
                .zip(rotation.strip())
                .for_each(|(cell, new)| *cell = new);
        }
    }
}

impl Frame {
    /// Draws a sprite turned clockwise by `angle`, where 256 is a whole turn, about its middle,
    /// which comes at `center`.
    ///
    /// It works pixel by pixel. For a sprite that turns in every picture, importing it with `turns`
    /// is far faster, as is [`Sprite::rotate_from`] for one that seldom does.
    ///
    /// ```
    /// # fn draw(frame: &mut ti89::Frame, ship: &ti89::sprite::Sprite) {
    /// frame.draw_rotated(ship, ti89::Point::new(80, 50), 32);
    /// # }
    /// ```
    #[inline(never)]
    pub fn draw_rotated(&mut self, sprite: &Sprite, center: Point, angle: u8) {
        let size = sprite.rotated_size(angle);
        let at = center - Point::new(size.width >> 1, size.height >> 1);
        let Some(shown) = Rect::at(at, size).intersection(self.bounds()) else {
            return;
        };
        let (first, rows) = (shown.top_left(), shown.height as u16);
        let mut rotation = Rotation::new(sprite, angle, size, first - at, shown.width);
        // SAFETY: what shows has 1 to 100 rows, and each call writes that many cells.
        unsafe {
            draw_made(
                self,
                first,
                (shown.width, rows),
                Self::draw_sprite,
                |cells| {
                    (0..rows.into())
                        .zip(rotation.strip())
                        .for_each(|(row, new)| cells.add(row).write(new))
                },
            )
        };
    }
}

/// Makes a turned sprite strip by strip. Places in the source count in 65,536ths of a pixel.
struct Rotation<'a> {
    source: &'a Sprite,
    /// The place under the next strip's top left pixel.
    corner: (i32, i32),
    /// What a new pixel to the right adds to a place's x, and takes from its y.
    cos: i32,
    sin: i32,
    /// The new columns that are still to make.
    rest: i16,
}

impl<'a> Rotation<'a> {
    /// Prepares for `width` columns, from the pixel `first` of a box of `size`.
    #[inline(never)]
    fn new(source: &'a Sprite, angle: u8, size: Size, first: Point, width: i16) -> Self {
        let (sin, cos) = (sin(angle).to_bits(), cos(angle).to_bits());
        // In half pixels from the middle of the box.
        let (x, y) = (2 * first.x + 1 - size.width, 2 * first.y + 1 - size.height);
        let old_x = mul(x, cos) + mul(y, sin) + mul(source.width, 256);
        let old_y = mul(y, cos) - mul(x, sin) + mul(source.height, 256);
        Self {
            source,
            corner: (old_x << 7, old_y << 7),
            cos: i32::from(cos) << 8,
            sin: i32::from(sin) << 8,
            rest: width,
        }
    }

    /// The cells of the next strip, from the top and without end.
    #[inline(always)]
    fn strip(&mut self) -> impl Iterator<Item = Cell> {
        let ((mut x, mut y), columns) = (self.corner, self.rest.min(16));
        (self.corner, self.rest) = ((x + (self.cos << 4), y - (self.sin << 4)), self.rest - 16);
        core::iter::repeat_with(move || {
            let cell = self.cell(x, y, columns);
            (x, y) = (x + self.sin, y + self.cos);
            cell
        })
    }

    /// The cell of so many columns whose left pixel lies over a place.
    #[inline(never)]
    fn cell(&self, mut x: i32, mut y: i32, columns: i16) -> Cell {
        let (mut new, mut new_bit) = (Cell::default(), 0x8000_u16);
        for _ in 0..columns {
            let at = Point::new((x >> 16) as i16, (y >> 16) as i16);
            if let Some(old) = self.source.cell_at(at) {
                let old_bit = bit(at.x as u16);
                let take = |new: &mut u16, old: u16| {
                    if old & old_bit != 0 {
                        *new |= new_bit;
                    }
                };
                take(&mut new.light, old.light);
                take(&mut new.dark, old.dark);
                take(&mut new.mask, old.mask);
            }
            (x, y, new_bit) = (x + self.cos, y - self.sin, new_bit >> 1);
        }
        new
    }
}
