//! Scaling to any size. Each new pixel is the old one under its centre.

use super::blit::{Scratch, step};
use super::{Cell, Flip, Mode, Sprite};
use crate::draw::plane::clip;
use crate::math::{div_rem, mul_unsigned};
use crate::{Frame, HEIGHT, Point, Rect, Size, WIDTH};

impl Sprite {
    /// Makes it anew as `source`, flipped and then scaled to `size`.
    ///
    /// Rows that its memory cannot hold are left out, as by [`reset`](Self::reset).
    #[inline(never)]
    pub fn scale_from(&mut self, source: &Sprite, size: Size, flip: Flip) {
        self.resize(size);
        let scaling = Scaling { source, size, flip };
        let mut cells = self.cells.as_mut_ptr();
        let mut x = 0;
        while x < self.width && self.height != 0 {
            // SAFETY: the strip is inside both sizes.
            unsafe { scaling.strip(cells, x as u16, 0, self.height as u16) };
            cells = step(cells, self.height).cast_mut();
            x += 16;
        }
    }
}

impl Frame {
    /// Draws a sprite flipped and then stretched to fill `area`, which may be of any size.
    ///
    /// For a sprite that is drawn many times at one size, [`Sprite::scale_from`] saves the work.
    #[inline]
    pub fn draw_scaled(&mut self, sprite: &Sprite, area: Rect, flip: Flip) {
        draw_scaled(self, sprite, area, flip, Frame::draw_sprite);
    }

    /// As [`draw_scaled`](Self::draw_scaled), in any mode.
    #[inline(always)]
    pub fn draw_scaled_with(&mut self, sprite: &Sprite, area: Rect, flip: Flip, mode: Mode) {
        draw_scaled(self, sprite, area, flip, |frame, strip, at| {
            frame.draw_sprite_with(strip, at, mode)
        });
    }
}

#[inline]
fn draw_scaled(
    frame: &mut Frame,
    source: &Sprite,
    area: Rect,
    flip: Flip,
    draw: impl Fn(&mut Frame, &Sprite, Point),
) {
    let (Some((mut x, width)), Some((y, rows))) = (
        clip(area.x, area.width, WIDTH),
        clip(area.y, area.height, HEIGHT),
    ) else {
        return;
    };
    let size = area.size();
    let scaling = Scaling { source, size, flip };
    let mut scratch = Scratch::new();
    let end = x + width;
    while x < end {
        let (left, top) = (x.wrapping_sub(area.x as u16), y.wrapping_sub(area.y as u16));
        // SAFETY: the strip is clipped to both the area and the screen.
        let strip = unsafe {
            scratch.sprite((end - x).min(16) as i16, rows, |cells| {
                scaling.strip(cells, left, top, rows)
            })
        };
        draw(frame, strip, Point::new(x as i16, y as i16));
        x += 16;
    }
}

struct Scaling<'a> {
    source: &'a Sprite,
    size: Size,
    flip: Flip,
}

/// Which old pixel lies under the centre of each new one along an axis.
#[derive(Clone, Copy)]
#[repr(C)]
struct Axis {
    old_length: u16,
    new_length: u16,
    /// The old pixel.
    place: i16,
    /// 1, or -1 when flipped.
    direction: i16,
    /// What is left of the old pixel, less 1, in units of which it has `new_length`.
    left: i16,
}

impl Axis {
    /// Starts at new pixel `first`.
    #[inline(never)]
    fn new(old_length: i16, new_length: i16, first: u16, is_flipped: bool) -> Self {
        let (old, new) = (old_length as u16, new_length as u16);
        let (place, past) = div_rem(mul_unsigned(first, old) + u32::from(old / 2), new);
        let (place, direction) = match is_flipped {
            true => (old - 1 - place, -1),
            false => (place, 1),
        };
        Self {
            old_length: old,
            new_length: new,
            place: place as i16,
            direction,
            left: (new - 1 - past) as i16,
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.left -= self.old_length as i16;
        while self.left < 0 {
            self.left += self.new_length as i16;
            self.place += self.direction;
        }
    }
}

impl Scaling<'_> {
    /// Writes `rows` cells of the scaled sprite, from its pixel (`left`, `top`) down.
    ///
    /// # Safety
    /// `cells` must have room for them. There must be at least one, and all inside the new size.
    #[inline(never)]
    unsafe fn strip(&self, cells: *mut Cell, left: u16, top: u16, rows: u16) {
        let Self { source, size, flip } = *self;
        // SAFETY: promised by the caller.
        unsafe { cells.write_bytes(0, rows.into()) };
        if source.size().is_empty() {
            return;
        }
        let down = Axis::new(source.height, size.height, top, flip.is_vertical());
        let mut across = Axis::new(source.width, size.width, left, flip.is_horizontal());
        let mut pixels = (size.width as u16 - left).min(16);
        let mut bit = 0x8000;
        while pixels != 0 {
            // Where each bit of one byte of the old row goes in the new.
            let mut spread = [0_u16; 8];
            let byte = across.place as u16 >> 3;
            while pixels != 0 && across.place as u16 >> 3 == byte {
                spread[usize::from(!across.place as u16 & 7)] |= bit;
                bit >>= 1;
                pixels -= 1;
                across.advance();
            }
            let first = source.cell(byte >> 1, down.place as u16).cast::<u8>();
            let half = usize::from(byte & 1) ^ usize::from(cfg!(target_endian = "little"));
            // SAFETY: every row that `down` gives for the strip is inside the source.
            unsafe { spread_bytes(first.add(half), &spread, down, cells, rows) };
        }
    }
}

/// Adds one byte of each of the old rows to the new cells, through a table for each nibble.
#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
unsafe fn spread_bytes(
    mut bytes: *const u8,
    spread: &[u16; 8],
    down: Axis,
    mut cells: *mut Cell,
    mut rows: u16,
) {
    let mut tables = [[0_u16; 16]; 2];
    for (table, bits) in tables.iter_mut().zip(spread.chunks(4)) {
        for (place, &bit) in bits.iter().enumerate() {
            for nibble in 0..1 << place {
                table[1 << place | nibble] = table[nibble] | bit;
            }
        }
    }
    let mut left = down.left;
    loop {
        // SAFETY: promised by the caller.
        unsafe {
            let [light, dark, mask] = [0, 2, 4].map(|plane| {
                let byte = usize::from(*bytes.add(plane));
                tables[0][byte & 15] | tables[1][byte >> 4]
            });
            while left >= 0 {
                (*cells).light |= light;
                (*cells).dark |= dark;
                (*cells).mask |= mask;
                cells = cells.add(1);
                rows -= 1;
                if rows == 0 {
                    return;
                }
                left -= down.old_length as i16;
            }
            while left < 0 {
                left += down.new_length as i16;
                bytes = step(bytes.cast(), down.direction).cast();
            }
        }
    }
}
