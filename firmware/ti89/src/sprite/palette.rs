//! Exchanging one set of grays for another.

use super::Sprite;
use super::strips::draw_strips;
use crate::kernels::sprite::blend::{self, Recolouring};
use crate::{Frame, Point, Shade};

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
#[must_use]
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
}

impl Sprite {
    /// Changes the shade of every opaque pixel for good.
    pub fn remap(&mut self, palette: Palette) {
        let recolouring = Recolouring::new(palette.0);
        for cell in self.long_cells() {
            recolouring.apply(cell);
        }
    }
}

impl Frame {
    /// Draws a sprite in other shades, and leaves it as it is.
    #[inline]
    pub fn draw_remapped(&mut self, sprite: &Sprite, at: Point, palette: Palette) {
        draw_strips(self, sprite, at, blend::recoloured, palette.0);
    }
}
