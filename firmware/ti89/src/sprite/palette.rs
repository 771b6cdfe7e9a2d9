//! Exchanging one set of grays for another.

use super::Sprite;
use super::strips::for_strips;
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

    /// A new plane is `a ^ b & own ^ other & (c ^ d & own)`, of its old self and the other plane.
    /// These are `a` to `d` for both planes.
    #[inline(always)]
    fn write_terms(self, terms: &mut [u32; 4]) {
        static PLANES: [u32; 4] = {
            let light = u32::from_ne_bytes([!0, !0, 0, 0]);
            [0, light, !light, !0]
        };
        let mut bits = self.0 ^ self.0 << 2 & 0b11_00_11_00;
        bits ^= bits << 4;
        // For the dark plane, `b` and `c` change places.
        let differ = (bits ^ bits >> 2) & 0b00_00_10_00;
        bits ^= differ | differ << 2;
        for term in terms {
            *term = PLANES[usize::from(bits & 3)];
            bits >>= 2;
        }
    }
}

impl Sprite {
    /// Changes the shade of every opaque pixel for good.
    pub fn remap(&mut self, palette: Palette) {
        let mut terms = [0; 4];
        palette.write_terms(&mut terms);
        let [a, b, c, d] = terms;
        for cell in self.long_cells() {
            let own = cell.planes;
            let mut planes = b & own ^ own.rotate_left(16) & (c ^ d & own);
            if a != 0 {
                planes ^= a & (u32::from(cell.mask) << 16 | u32::from(cell.mask));
            }
            cell.planes = planes;
        }
    }
}

impl Frame {
    /// Draws a sprite in other shades, and leaves it as it is.
    #[inline(never)]
    pub fn draw_remapped(&mut self, sprite: &Sprite, at: Point, palette: Palette) {
        let mut terms = [0; 4];
        palette.write_terms(&mut terms);
        // SAFETY: that is what the kernel takes.
        unsafe { for_strips(self, sprite, at, terms.as_ptr().cast(), kernel) };
    }
}

/// Takes a palette's terms. Remapping in Rust and then drawing measured 1.25 times as slow.
#[inline(never)]
unsafe extern "C" fn kernel() {
    // SAFETY: only `for_strips` comes here.
    unsafe {
        m68k_asm!(
            "movea.l %d5,%a3; movem.l (%a2)+,%d5-%d7; movea.l (%a2),%a2",
            "1: move.l (%a0)+,%d1; tst.w (%a0)+; beq.s 2f",
            "move.l %a2,%d0; and.l %d1,%d0; eor.l %d7,%d0; move.l %d1,%d2; swap %d2; and.l %d2,%d0",
            "and.l %d6,%d1; eor.l %d0,%d1; eor.l %d5,%d1",
            "move.l %a3,%d0; and.w -2(%a0),%d0; rol.l %d4,%d0; rol.l %d4,%d1",
            "move.l {dark}(%a1),%d2; eor.l %d1,%d2; and.l %d0,%d2; eor.l %d2,{dark}(%a1); swap %d1",
            "move.l (%a1),%d2; eor.l %d1,%d2; and.l %d0,%d2; eor.l %d2,(%a1)",
            "2: lea {row}(%a1),%a1; dbra %d3,1b",
            "rts",
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            options(noreturn),
        )
    }
}
