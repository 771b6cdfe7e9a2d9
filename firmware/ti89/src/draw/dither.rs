//! Shades between the four grays.

use super::plane::{clip_small, column_offset};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point, Rect, Shade, WIDTH};

/// The order in which the pixels of each 4x4 square darken: Bayer's.
const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// For each step, the pixels of the square that have darkened: a byte a row, each twice over.
static DARKENED: [u32; 16] = {
    let mut table = [0; 16];
    let mut n = 0;
    while n < 16 * 16 {
        let (step, y, x) = (n / 16, n / 4 % 4, n % 4);
        if (ORDER[y][x] as usize) < step {
            table[step] |= 0x88 >> x << (8 * y);
        }
        n += 1;
    }
    table
};

/// One of 49 shades from white (0) to black (48), made by mixing the two nearest grays.
///
/// The pattern is fixed to the screen, so neighbouring areas join without a seam.
///
/// ```
/// use ti89::{Point, Shade, Tone};
/// assert_eq!(Tone::from(Shade::Dark), Tone::new(32));
/// let between = Tone::new(24);
/// assert_eq!(between.shade_at(Point::new(0, 0)), Shade::Dark);
/// assert_eq!(between.shade_at(Point::new(1, 0)), Shade::Light);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, defmt::Format)]
pub struct Tone(u8);

impl Tone {
    /// The steps from one gray to the next, and in a whole [fade](Frame::fade).
    pub const STEPS: u8 = 16;
    /// The darkest tone.
    pub const BLACK: Self = Self(3 * Self::STEPS);

    /// The tone of that darkness. Anything above 48 is black.
    #[inline]
    pub const fn new(darkness: u8) -> Self {
        Self(if darkness < Self::BLACK.0 {
            darkness
        } else {
            Self::BLACK.0
        })
    }

    /// From 0 for white to 48 for black.
    #[inline]
    pub const fn darkness(self) -> u8 {
        self.0
    }

    /// The gray that this tone has at a pixel.
    pub fn shade_at(self, at: Point) -> Shade {
        let (light, dark) = self.square(at.y as u16);
        let is_set = |rows: u32| u8::from(rows as u8 & 8 >> (at.x & 3) != 0);
        Shade::from_level(is_set(light) + 2 * is_set(dark))
    }

    /// Four rows from row `y` on, a byte each from the low end, in the light plane and in the dark one.
    #[inline(never)]
    pub(super) fn square(self, y: u16) -> (u32, u32) {
        let darker = DARKENED[usize::from(self.0 % Self::STEPS)].rotate_right((y % 4 * 8).into());
        match self.0 / Self::STEPS {
            0 => (darker, 0),
            1 => (!darker, darker),
            2 => (darker, !0),
            _ => (!0, !0),
        }
    }
}

impl From<Shade> for Tone {
    #[inline]
    fn from(shade: Shade) -> Self {
        Self(shade as u8 * Self::STEPS)
    }
}

impl Frame {
    /// Fills a rectangle with a [`Tone`] or a plain [`Shade`].
    #[inline]
    pub fn fill_dithered(&mut self, rect: Rect, tone: impl Into<Tone>) {
        self.dither(rect.x, rect.y, rect.width, rect.height, tone.into());
    }

    #[inline(never)]
    fn dither(&mut self, x: i16, y: i16, width: i16, height: i16, tone: Tone) {
        let (left, width) = clip_small(x, width, WIDTH);
        let (top, rows) = clip_small(y, height, HEIGHT);
        if width == 0 || rows == 0 {
            return;
        }
        if width == WIDTH as u16 && tone.0.is_multiple_of(Tone::STEPS) {
            return self.fill_rows(top, rows, Shade::from_level(tone.0 / Tone::STEPS));
        }
        let (light, dark) = tone.square(top);
        let right = left % 16 + width - 1;
        // SAFETY: paints the words of the clipped rectangle. Rust took twice as long.
        unsafe {
            m68k_asm!(
                // Makes words of a square's rows: 0 and 2 in `now`, and 1 and 3 in `next`.
                ".macro spread now, next",
                "move.l \\now,\\next", "andi.l #0x00ff00ff,\\now", "eor.l \\now,\\next",
                "move.l \\now,%d5", "lsl.l #8,%d5", "or.l %d5,\\now",
                "move.l \\next,%d5", "lsr.l #8,%d5", "or.l %d5,\\next",
                ".endm",
                ".macro edge mask",
                "move.w (%a0),%d5", "eor.w %d0,%d5", "and.w \\mask,%d5", "eor.w %d5,(%a0)+",
                "move.w (%a1),%d5", "eor.w %d1,%d5", "and.w \\mask,%d5", "eor.w %d5,(%a1)+",
                ".endm",
                "spread %d0,%d6",
                "spread %d1,%d7",
                "lea {dark}(%a0),%a1",
                // a2 skips the whole words that a row lacks, or its last edge too.
                "lea {row}-2.w,%a3",
                "suba.w %a2,%a3",
                "move.w %a2,%d5",
                "lea 2f+16(%pc),%a2",
                "bne.s 0f",
                "and.w %d3,%d2",
                "bra.s 1f",
                "0: add.w %d5,%d5",
                "lea -12(%a2),%a2",
                "suba.w %d5,%a2",
                "1: edge %d2",
                "jmp (%a2)",
                ".rept 8\n move.w %d0,(%a0)+\n move.w %d1,(%a1)+\n .endr",
                "2: edge %d3",
                "adda.w %a3,%a0",
                "adda.w %a3,%a1",
                "swap %d0", "exg %d0,%d6",
                "swap %d1", "exg %d1,%d7",
                "dbra %d4,1b",
                ".purgem spread\n .purgem edge",
                dark = const PLANE_BYTES,
                row = const ROW_BYTES,
                inout("a0") self.word_at(left, top) => _,
                inout("a2") column_offset(right) => _,
                inout("d0") light => _,
                inout("d1") dark => _,
                inout("d2") 0xffff_u16 >> (left % 16) => _,
                in("d3") !(0x7fff_u16 >> (right % 16)),
                inout("d4") rows - 1 => _,
                out("d5") _, out("d6") _, out("d7") _, out("a1") _, out("a3") _,
            );
        }
    }
}
