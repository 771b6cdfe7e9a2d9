//! Shades between the four grays, and fades.

use core::mem::MaybeUninit;

use super::plane::{Pattern, clip_small};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point, Rect, Shade, WIDTH};

/// The order in which the pixels of each 4x4 square darken: Bayer's.
const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// For each row of the square and each step, the pixels that have darkened, twice over.
static DARKENED: [[u8; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut n = 0;
    while n < 16 * 16 {
        let (step, y, x) = (n / 16, n / 4 % 4, n % 4);
        if (ORDER[y][x] as usize) < step {
            table[step][y] |= 0x88 >> x;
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
        let is_darker = self.darkened(at.y as u16) << (at.x & 3) >> 7;
        Shade::from_level(self.0 / Self::STEPS + is_darker)
    }

    #[inline(always)]
    fn darkened(self, y: u16) -> u8 {
        DARKENED[usize::from(self.0 % Self::STEPS)][usize::from(y & 3)]
    }

    #[inline(never)]
    fn pattern(self, y: u16) -> Pattern {
        let darker = u16::from_ne_bytes([self.darkened(y); 2]);
        let Pattern { light, dark } = Pattern::solid(Shade::from_level(self.0 / Self::STEPS));
        Pattern {
            light: light ^ darker,
            dark: dark | light & darker,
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
        let ((left, width), (top, rows)) =
            (clip_small(x, width, WIDTH), clip_small(y, height, HEIGHT));
        if width == 0 {
            return;
        }
        let right = left % 16 + width - 1;
        let (first_mask, mut last_mask) =
            (0xffff_u16 >> (left % 16), !(0x7fff_u16 >> (right % 16)));
        if right < 16 {
            last_mask &= first_mask;
        }
        // Every fourth row has the same pattern.
        for phase in 0..rows.min(4) {
            let pattern = tone.pattern(top + phase);
            // SAFETY: paints the words of the clipped rectangle. Rust took twice as long.
            unsafe {
                m68k_asm!(
                    "1: movea.l %a0,%a1",
                    "move.w %a2,%d6",
                    "beq.s 4f",
                    paint_pattern_asm!("%d2", "%d0", "%d1", "%d7", "%a1", "+"),
                    "subq.w #1,%d6",
                    "bra.s 3f",
                    "2: move.w %d1,{dark_plane}(%a1)",
                    "move.w %d0,(%a1)+",
                    "3: dbra %d6,2b",
                    "4:",
                    paint_pattern_asm!("%d3", "%d0", "%d1", "%d7", "%a1", ""),
                    "lea 4*{row}(%a0),%a0",
                    "subq.w #4,%d4",
                    "bhi.s 1b",
                    dark_plane = const PLANE_BYTES,
                    row = const ROW_BYTES,
                    inout("a0") self.word_at(left, top + phase) => _,
                    in("a2") right / 16,
                    in("d0") pattern.light,
                    in("d1") pattern.dark,
                    in("d2") first_mask,
                    in("d3") last_mask,
                    inout("d4") rows - phase => _,
                    out("a1") _, out("d6") _, out("d7") _,
                );
            }
        }
    }

    /// Moves the whole picture `amount` sixteenths of the way to one shade. 0 changes nothing, and
    /// [`Tone::STEPS`] or more leaves only that shade.
    ///
    /// Draw each picture in full, then fade it.
    #[inline(never)]
    pub fn fade(&mut self, toward: Shade, amount: u8) {
        if amount != 0 {
            let amount = amount.min(Tone::STEPS);
            let mut tones = [Tone(0); 4];
            let mut darkness = toward as u8 * amount;
            for tone in &mut tones {
                *tone = Tone(darkness);
                darkness += Tone::STEPS - amount;
            }
            self.map_tones(tones);
        }
    }

    /// Replaces each of the four grays, from white to black, with a tone, all over the picture.
    ///
    /// ```no_run
    /// # use ti89::{Frame, Tone};
    /// # let mut frame = Frame::WHITE;
    /// let negative = [48, 32, 16, 0].map(Tone::new);
    /// frame.map_tones(negative);
    /// ```
    pub fn map_tones(&mut self, tones: [Tone; 4]) {
        for phase in 0..4 {
            let mut patterns = [MaybeUninit::<[u16; 4]>::uninit(); 4];
            for (words, tone) in patterns.iter_mut().zip(&tones) {
                let Pattern { light, dark } = tone.pattern(phase);
                words.write([light, light, dark, dark]);
            }
            // SAFETY: reads the patterns, and rewrites the visible words of every fourth row. a4 to
            // a6, which cannot be named as operands, are put back. Rust runs out of registers here,
            // and took half as long again.
            unsafe {
                m68k_asm!(
                    // With l and d the old planes, a new one is w ^ l & x ^ d & (y ^ l & z).
                    ".macro prepare w, x, y, z",
                    "eor.l \\y,\\z", "eor.l \\w,\\x", "eor.l \\x,\\z", "eor.l \\w,\\y",
                    ".endm",
                    ".macro pick w, x, y, z, place",
                    "move.l \\z,%d6", "and.l %d2,%d6", "eor.l \\y,%d6", "and.l %d3,%d6",
                    "move.l \\x,%d7", "and.l %d2,%d7", "eor.l %d7,%d6", "eor.l \\w,%d6",
                    "move.l %d6,\\place",
                    ".endm",
                    "movem.l %a4-%a6,-(%sp)",
                    "movem.l (%a1),%d0-%d7",
                    "prepare %d0,%d2,%d4,%d6",
                    "prepare %d1,%d3,%d5,%d7",
                    "movea.l %d2,%a2", "movea.l %d3,%a3", "movea.l %d6,%a4", "movea.l %d7,%a5",
                    "lea {height}*{row}(%a0),%a6",
                    "1: lea 20(%a0),%a1",
                    "2: move.l (%a0),%d2",
                    "move.l {dark}(%a0),%d3",
                    "pick %d1,%a3,%d5,%a5,{dark}(%a0)",
                    "pick %d0,%a2,%d4,%a4,(%a0)+",
                    "cmpa.l %a0,%a1",
                    "bne.s 2b",
                    "lea 4*{row}-20(%a0),%a0",
                    "cmpa.l %a0,%a6",
                    "bne.s 1b",
                    "movem.l (%sp)+,%a4-%a6",
                    ".purgem prepare\n .purgem pick",
                    dark = const PLANE_BYTES,
                    row = const ROW_BYTES,
                    height = const HEIGHT,
                    inout("a0") self.word_at(0, phase) => _,
                    inout("a1") &patterns => _,
                    out("d0") _, out("d1") _, out("d2") _, out("d3") _,
                    out("d4") _, out("d5") _, out("d6") _, out("d7") _, out("a2") _, out("a3") _,
                );
            }
        }
    }
}
