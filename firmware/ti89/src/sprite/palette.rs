//! Exchanging one set of grays for another.

use super::blit::{Scratch, step};
use super::{Cell, Sprite};
use crate::draw::plane::clip;
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

/// The shade that each of the four shades becomes.
///
/// ```
/// use ti89::{Shade, sprite::Palette};
/// let blink = Palette::IDENTITY.with(Shade::Light, Shade::Black);
/// assert_eq!(blink.get(Shade::Light), Shade::Black);
/// assert_eq!(Palette::brightened(1).get(Shade::Dark), Shade::Light);
/// assert_eq!(Palette::cycled(1).get(Shade::Black), Shade::White);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub struct Palette(u8);

impl Palette {
    /// Changes nothing.
    pub const IDENTITY: Self = Self(0b11_10_01_00);
    /// Gives the negative.
    pub const INVERTED: Self = Self(!Self::IDENTITY.0);

    /// What white, light, dark and black become.
    #[inline]
    pub const fn new([white, light, dark, black]: [Shade; 4]) -> Self {
        Self(white as u8 | (light as u8) << 2 | (dark as u8) << 4 | (black as u8) << 6)
    }

    /// Makes every shade so many levels lighter, or darker if negative, as far as it can go.
    pub const fn brightened(levels: i8) -> Self {
        Self(match levels {
            ..=-3 => 0b11_11_11_11,
            -2 => 0b11_11_11_10,
            -1 => 0b11_11_10_01,
            0 => 0b11_10_01_00,
            1 => 0b10_01_00_00,
            2 => 0b01_00_00_00,
            3.. => 0b00_00_00_00,
        })
    }

    /// Makes every shade so many levels darker, with white following black.
    #[inline]
    pub const fn cycled(steps: u8) -> Self {
        Self(Self::IDENTITY.0.rotate_right((steps as u32 & 3) * 2))
    }

    /// The same, except that `from` becomes `to`.
    #[inline]
    pub const fn with(self, from: Shade, to: Shade) -> Self {
        let place = from as u8 * 2;
        Self(self.0 & !(3 << place) | (to as u8) << place)
    }

    /// What `shade` becomes.
    #[inline]
    pub const fn get(self, shade: Shade) -> Shade {
        Shade::from_level(self.0 >> (shade as u8 * 2))
    }

    /// # Safety
    /// Both must have `count` cells. They may be the same.
    #[inline(never)]
    unsafe fn apply(self, mut from: *const Cell, mut to: *mut Cell, count: u16) {
        let mut bits = self.0;
        let mut planes = [0_u16; 8];
        for plane in &mut planes {
            *plane = u16::from(bits & 1).wrapping_neg();
            bits >>= 1;
        }
        for _ in 0..count {
            // SAFETY: promised by the caller.
            unsafe {
                let Cell { light, dark, mask } = *from;
                let plane = |white: u16, gray: u16, dim: u16, black: u16| {
                    let pale = white ^ (white ^ gray) & light;
                    let deep = dim ^ (dim ^ black) & light;
                    (pale ^ (pale ^ deep) & dark) & mask
                };
                *to = Cell {
                    light: plane(planes[0], planes[2], planes[4], planes[6]),
                    dark: plane(planes[1], planes[3], planes[5], planes[7]),
                    mask,
                };
                (from, to) = (from.add(1), to.add(1));
            }
        }
    }
}

impl Sprite {
    /// Changes the shade of every opaque pixel for good.
    #[inline]
    pub fn remap(&mut self, palette: Palette) {
        let cells = self.used_cells();
        let first = cells.as_mut_ptr();
        // SAFETY: it has that many.
        unsafe { palette.apply(first, first, cells.len() as u16) };
    }
}

impl Frame {
    /// Draws a sprite in other shades, and leaves it as it is.
    #[inline(never)]
    pub fn draw_remapped(&mut self, sprite: &Sprite, at: Point, palette: Palette) {
        let Some((y, rows)) = clip(at.y, sprite.height, HEIGHT) else {
            return;
        };
        let mut scratch = Scratch::new();
        let mut cells = step(sprite.cells.as_ptr(), y as i16 - at.y);
        let (mut x, mut rest) = (at.x, sprite.width);
        while rest > 0 && x < WIDTH {
            if x > -16 {
                // SAFETY: the rows are clipped to both the sprite and the screen.
                let strip =
                    unsafe { scratch.sprite(16, rows, |to| palette.apply(cells, to, rows)) };
                self.draw_sprite(strip, Point::new(x, y as i16));
            }
            (x, rest) = (x + 16, rest - 16);
            cells = step(cells, sprite.height);
        }
    }
}
