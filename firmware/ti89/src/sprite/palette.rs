//! Exchanging one set of grays for another.

use core::mem::MaybeUninit;

use super::blit::{for_strips, replace_asm};
use super::{Cell, Sprite};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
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

    /// Both new planes are `a ^ b & light ^ dark & (c ^ d & light)`. These are `a` to `d`, each as
    /// the light plane's word above the dark plane's.
    #[inline(always)]
    fn terms(self) -> [u32; 4] {
        let mut bits = self.0 ^ self.0 << 2 & 0b11_00_11_00;
        bits ^= bits << 4;
        let mut terms = [0; 4];
        for term in &mut terms {
            *term = [0, 0xffff_0000, 0x0000_ffff, !0][usize::from(bits & 3)];
            bits >>= 2;
        }
        terms
    }
}

impl Sprite {
    /// Changes the shade of every opaque pixel for good.
    pub fn remap(&mut self, palette: Palette) {
        let terms = palette.terms();
        let (high, low) = (terms.map(|it| (it >> 16) as u16), terms.map(|it| it as u16));
        for cell in self.used_cells() {
            let Cell { light, dark, mask } = *cell;
            let plane = |[a, b, c, d]: [u16; 4]| (a ^ b & light ^ dark & (c ^ d & light)) & mask;
            (cell.light, cell.dark) = (plane(high), plane(low));
        }
    }
}

impl Frame {
    /// Draws a sprite in other shades, and leaves it as it is.
    #[inline(never)]
    pub fn draw_remapped(&mut self, sprite: &Sprite, at: Point, palette: Palette) {
        let terms = palette.terms();
        let argument = MaybeUninit::new(terms.as_ptr().cast());
        // SAFETY: that is what the kernel takes.
        unsafe { for_strips(self, sprite.header(), at, argument, kernel) };
    }
}

/// Takes a palette's terms. Remapping in Rust and then drawing measured 1.35 times as slow.
#[inline(never)]
unsafe extern "C" fn kernel() {
    // SAFETY: only `for_strips` comes here.
    unsafe {
        m68k_asm!(
            // d1 is the light word twice over, and d2 the dark one.
            "1: move.l (%a0),%d1; move.w (%a0)+,%d1; move.l (%a0),%d2; move.w (%a0)+,%d2",
            "move.l 12(%a2),%d0; and.l %d2,%d0; and.l 8(%a2),%d2",
            "and.l %d1,%d0; eor.l %d0,%d2; and.l 4(%a2),%d1; eor.l %d2,%d1",
            "move.l (%a2),%d0; eor.l %d0,%d1",
            "move.l %d5,%d0; and.w (%a0)+,%d0; rol.l %d4,%d0; rol.l %d4,%d1",
            replace_asm!(".l", "{dark}"),
            "swap %d1",
            replace_asm!(".l", "0"),
            "lea {row}(%a1),%a1; dbra %d3,1b",
            "rts",
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            options(noreturn),
        )
    }
}
