//! Drawing compact sprites.
//!
//! Strips are drawn two at a time where they can be, by whichever loop touches the fewest words of
//! the screen and rotates the shorter way.

use core::hint::cold_path;
use core::mem::MaybeUninit;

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
    let bounds = frame.bounds();
    let (x, width) = (at.x.saturating_sub(bounds.x), sprite.width);
    if x as u16 >= bounds.width as u16 {
        cold_path();
        if x >= 0 || x <= -width {
            return;
        }
    }
    let (above, more) = (
        at.y.wrapping_sub(bounds.y) as u16,
        (sprite.height - 1) as u16,
    );
    let is_whole = above < bounds.height as u16 && more < bounds.height as u16 - above;
    let last = if is_whole && (width - 1) as u16 <= 15 {
        let (cells, to) = (
            sprite.cells.as_ptr(),
            frame.word_at(bounds.x as u16, at.y as u16),
        );
        let rows = Rows { cells, to, more };
        Strips { rows, x, width }
    } else {
        cold_path();
        let mut room = MaybeUninit::uninit();
        let Some(last) = draw_all_but_last::<MODE>(frame, sprite, x, at.y, &mut room) else {
            return;
        };
        *last
    };
    // SAFETY: both ways leave one strip of the sprite that shows, with rows within the bounds.
    unsafe { last.draw_one::<MODE>(bounds.width) };
}

/// Clips the rows, leaves out hidden strips, and draws the rest two by two. Gives any that is left.
///
/// This is apart so that a narrow sprite saves no more registers than it needs.
#[inline(never)]
fn draw_all_but_last<'a, const MODE: u8>(
    frame: &mut Frame,
    sprite: &Sprite,
    x: i16,
    y: i16,
    room: &'a mut MaybeUninit<Strips>,
) -> Option<&'a Strips> {
    let (bounds, mut cells, width) = (frame.bounds(), sprite.cells.as_ptr(), sprite.width);
    let (top, more) = visible_rows(bounds, y, sprite.height, |hidden| {
        cells = step(cells, hidden)
    })?;
    let to = frame.word_at(bounds.x as u16, top);
    let rows = Rows { cells, to, more };
    let rest = room.write(Strips { rows, x, width });
    while rest.width > 16 && rest.x < bounds.width - 16 {
        let both = *rest;
        let right = rest.advance(sprite.height);
        if both.x > -16 {
            rest.advance(sprite.height);
            // SAFETY: the rows are clipped, and there are two strips that both show.
            unsafe { both.draw_two::<MODE>(right, bounds.width) };
        }
    }
    (rest.width > 0 && rest.x < bounds.width).then_some(rest)
}

impl Strips {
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
