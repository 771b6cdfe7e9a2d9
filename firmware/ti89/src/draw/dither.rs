//! Shades between the four grays, and fades.

use super::plane::{COLUMNS, DARK, Pair, Pattern, ROW, clip};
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
        let (Some((left, width)), Some((top, rows))) =
            (clip(x, width, WIDTH), clip(y, height, HEIGHT))
        else {
            return;
        };
        let right = left + width - 1;
        let (first_mask, last_mask) = (0xffff >> (left & 15), !(0x7fff >> (right & 15)));
        let more_words = right / 16 - left / 16;
        let mut first = self.word_at(left, top);
        // Every fourth row has the same pattern.
        for phase in 0..rows.min(4) {
            let pattern = tone.pattern(top + phase);
            let mut row = first;
            for _ in 0..(rows - phase).div_ceil(4) {
                let (mut word, mut mask) = (row, first_mask);
                // SAFETY: these are the words of the clipped rectangle.
                unsafe {
                    if more_words != 0 {
                        pattern.paint(word, mask);
                        (word, mask) = (word.add(1), !0);
                        for _ in 1..more_words {
                            (*word.add(DARK), *word) = (pattern.dark, pattern.light);
                            word = word.add(1);
                        }
                    }
                    pattern.paint(word, mask & last_mask);
                }
                row = row.wrapping_add(4 * ROW);
            }
            first = first.wrapping_add(ROW);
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
    /// ```
    /// # use ti89::{Frame, Point, Shade, Tone};
    /// # let mut frame = Frame::WHITE;
    /// let negative = [48, 32, 16, 0].map(Tone::new);
    /// frame.map_tones(negative);
    /// assert_eq!(frame.pixel(Point::new(9, 9)), Some(Shade::Black));
    /// ```
    pub fn map_tones(&mut self, tones: [Tone; 4]) {
        for phase in 0..4 {
            let (mut light, mut dark) = ([0; 4], [0; 4]);
            for (level, tone) in tones.iter().enumerate() {
                let pattern = tone.pattern(phase);
                let twice = |word: u16| u32::from(word) << 16 | u32::from(word);
                (light[level], dark[level]) = (twice(pattern.light), twice(pattern.dark));
            }
            let (light, dark) = (Choice::new(light), Choice::new(dark));
            let mut pair = self.word_at(0, phase).cast::<Pair>();
            for _ in 0..HEIGHT / 4 {
                for _ in 0..COLUMNS / 2 {
                    // SAFETY: these are the visible words of every fourth row.
                    unsafe {
                        let dark_pair = pair.byte_add(2 * DARK);
                        let old = ((*pair).get(), (*dark_pair).get());
                        *dark_pair = Pair::new(dark.pick(old));
                        *pair = Pair::new(light.pick(old));
                        pair = pair.add(1);
                    }
                }
                pair = pair.wrapping_byte_add(2 * (4 * ROW - COLUMNS as usize));
            }
        }
    }
}

/// Picks each of 32 bits from one of four patterns, by the level of a pixel.
struct Choice([u32; 4]);

impl Choice {
    #[inline(always)]
    fn new([white, light, dark, black]: [u32; 4]) -> Self {
        Self([
            white,
            white ^ light,
            white ^ dark,
            white ^ light ^ dark ^ black,
        ])
    }

    #[inline(always)]
    fn pick(&self, (light, dark): (u32, u32)) -> u32 {
        let [always, if_light, if_dark, if_both] = self.0;
        always ^ light & if_light ^ dark & (if_dark ^ light & if_both)
    }
}
