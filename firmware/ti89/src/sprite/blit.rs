//! Drawing compact sprites.
//!
//! Strips are drawn two at a time where they can be, by whichever loop touches the fewest words of
//! the screen and rotates the shorter way.

use core::hint::cold_path;

use super::{Cell, Mode, Sprite, first_pixels, step};
use crate::kernels::sprite::blit::{self, Rows};
use crate::{Frame, Point, Rect};

impl Frame {
    /// Draws a sprite with its top left pixel at `at`, which may be anywhere.
    #[inline(always)]
    pub fn draw_sprite(&mut self, sprite: &Sprite, at: Point) {
        self.draw_sprite_with(sprite, at, Mode::Masked);
    }

    /// As [`draw_sprite`](Self::draw_sprite), in any mode. Where the mode is a constant, only its
    /// code is linked.
    #[inline(always)]
    pub fn draw_sprite_with(&mut self, sprite: &Sprite, at: Point, mode: Mode) {
        match mode {
            Mode::Masked => draw::<{ Mode::Masked as u8 }>(self, sprite, at),
            Mode::Opaque => draw::<{ Mode::Opaque as u8 }>(self, sprite, at),
            Mode::Or => draw::<{ Mode::Or as u8 }>(self, sprite, at),
            Mode::Xor => draw::<{ Mode::Xor as u8 }>(self, sprite, at),
        }
    }
}

/// The rows of something `height` tall at `y` that lie in `bounds`: the first on the screen, and how
/// many follow it. `skip` is told of any that are hidden above.
#[inline(always)]
pub(super) fn visible_rows(
    bounds: Rect,
    y: i16,
    height: i16,
    skip: impl FnOnce(i16),
) -> Option<(u16, u16)> {
    let (mut top, mut more) = (y, height - 1);
    let mut room = (bounds.y + bounds.height - 1).wrapping_sub(y);
    if room as u16 >= bounds.height as u16 {
        cold_path();
        let hidden = bounds.y.wrapping_sub(y);
        if y >= bounds.y || hidden as u16 >= height as u16 || bounds.height == 0 {
            return None;
        }
        skip(hidden);
        (top, more, room) = (bounds.y, more - hidden, bounds.height - 1);
    }
    if more as u16 > room as u16 {
        cold_path();
        if more < 0 {
            return None;
        }
        more = room;
    }
    Some((top as u16, more as u16))
}

/// Strips whose rows are clipped.
#[derive(Clone, Copy)]
struct Strips {
    /// Its `to` is the word at the left of the bounds.
    rows: Rows,
    /// Pixels from the left of the bounds.
    x: i16,
    width: i16,
}

#[inline(never)]
pub(super) fn draw<const MODE: u8>(frame: &mut Frame, sprite: &Sprite, at: Point) {
    let (bounds, mut cells) = (frame.bounds(), sprite.cells.as_ptr());
    let (x, width) = (at.x.saturating_sub(bounds.x), sprite.width);
    if x as u16 >= bounds.width as u16 && x.wrapping_neg() as u16 >= width as u16 {
        return;
    }
    let skip = |hidden| cells = step(cells, hidden);
    let Some((top, more)) = visible_rows(bounds, at.y, sprite.height, skip) else {
        return;
    };
    let to = frame.word_at(bounds.x as u16, top);
    let rows = Rows { cells, to, more };
    let mut strips = Strips { rows, x, width };
    // SAFETY: the rows are within the sprite and the bounds, and some of its columns too.
    unsafe {
        if (width - 1) as u16 >= 16 {
            cold_path();
            // Only a copy goes to memory, so that one strip can stay in registers.
            let mut rest = strips;
            if !rest.draw_all_but_last::<MODE>(sprite.height, frame) {
                return;
            }
            strips = rest;
        }
        strips.draw_one::<MODE>(bounds.width);
    }
}

impl Strips {
    /// Leaves out hidden strips of `height` cells, and draws the rest two by two. Returns whether
    /// one is left that shows.
    ///
    /// # Safety
    /// As for [`draw_one`](Self::draw_one), with any number of strips.
    #[inline(never)]
    unsafe fn draw_all_but_last<const MODE: u8>(
        &mut self,
        height: i16,
        frame: *const Frame,
    ) -> bool {
        // SAFETY: the reference ends before anything is drawn.
        let limit = unsafe { &*frame }.bounds().width;
        while self.width > 16 && self.x < limit - 16 {
            let both = *self;
            let right = self.advance(height);
            if both.x > -16 {
                self.advance(height);
                // SAFETY: there are two strips, and both show.
                unsafe { both.draw_two::<MODE>(right, limit) };
            }
        }
        self.width > 0 && self.x < limit
    }

    /// Draws one strip, between 0 and `limit`.
    ///
    /// # Safety
    /// Some of the strip must show. It and the frame must have the rows, and the frame `limit`
    /// columns.
    #[inline(always)]
    unsafe fn draw_one<const MODE: u8>(self, limit: i16) {
        let Self { mut rows, x, width } = self;
        let (in_box, shift) = (first_pixels(width), x as u16 % 16);
        // SAFETY: a second word is drawn only left of the last column. At either side, the shift
        // drops what is outside.
        unsafe {
            if x < 0 {
                return blit::strip::<MODE, 1, true>(rows, -x as u16, in_box);
            }
            rows.to = rows.to.byte_offset((x >> 3 & !1).into());
            if shift + width as u16 <= 16 || x >= limit - 16 {
                blit::strip::<MODE, 1, false>(rows, shift, in_box);
            } else if shift < 8 {
                blit::strip::<MODE, 2, false>(rows, shift, in_box);
            } else {
                blit::strip::<MODE, 2, true>(rows, 16 - shift, in_box);
            }
        }
    }

    /// Moves on by a strip of `height` cells, and gives the next one's.
    #[inline(always)]
    fn advance(&mut self, height: i16) -> *const Cell {
        (self.rows.cells, self.x, self.width) =
            (step(self.rows.cells, height), self.x + 16, self.width - 16);
        self.rows.cells
    }

    /// Draws two strips, of which the second has the cells `right`.
    ///
    /// # Safety
    /// As for [`draw_one`](Self::draw_one), of both.
    #[inline(always)]
    unsafe fn draw_two<const MODE: u8>(self, right: *const Cell, limit: i16) {
        let Self { mut rows, x, width } = self;
        let (in_box, shift) = ((i32::MIN >> (width.min(32) - 1)) as u32, x as u16 % 16);
        // SAFETY: a third word is drawn only left of the last two columns, and a second only if
        // there are two.
        unsafe {
            if x < 0 && limit == 16 {
                return blit::any(Mode::from_number(MODE), rows, Some(right), (x, 1), in_box);
            } else if x < 0 {
                return blit::pair::<MODE, 2, true>(rows, right, -x as u16, in_box);
            }
            rows.to = rows.to.byte_offset((x >> 3 & !1).into());
            if shift == 0 || shift + width as u16 <= 32 || x >= limit - 32 {
                blit::pair::<MODE, 2, false>(rows, right, shift, in_box);
            } else if shift < 8 {
                blit::pair::<MODE, 3, false>(rows, right, shift, in_box);
            } else {
                blit::pair::<MODE, 3, true>(rows, right, 16 - shift, in_box);
            }
        }
    }
}
