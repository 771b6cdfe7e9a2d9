//! One-colour 8x8 pictures: icons, and fonts of your own.

use super::plane::{COLUMNS, ROW, paint, paint_pair};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

/// An 8x8 picture that is drawn in any one shade. It takes 16 bytes.
///
/// ```
/// const HEART: ti89::draw::Glyph = ti89::draw::Glyph::new([
///     0b0110_1100, 0b1111_1110, 0b1111_1110, 0b1111_1110,
///     0b0111_1100, 0b0011_1000, 0b0001_0000, 0b0000_0000,
/// ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub struct Glyph {
    /// Two rows in each, a word apart, so that one shift moves both.
    pairs: [u32; 4],
}

impl Glyph {
    /// A glyph from its rows, top first. The high bit is the left pixel, and 0 is transparent.
    pub const fn new(rows: [u8; 8]) -> Self {
        let mut pairs = [0; 4];
        let mut n = 0;
        while n < 4 {
            pairs[n] = (rows[2 * n + 1] as u32) << 16 | rows[2 * n] as u32;
            n += 1;
        }
        Self { pairs }
    }
}

/// Runs the body for each pair of rows, unrolled so that every address is a constant offset.
macro_rules! for_each_pair {
    ($n:ident => $body:block) => {
        for_each_pair!($n => $body, 0 1 2 3)
    };
    ($n:ident => $body:block, $($value:literal)*) => {{
        $({
            let $n = $value;
            $body
        })*
    }};
}

impl Frame {
    /// Draws a glyph with its top left corner at `at`.
    #[inline]
    pub fn draw_glyph(&mut self, glyph: &Glyph, at: Point, shade: Shade) {
        for_shade!(shade, LEVEL => self.glyph::<LEVEL>(glyph, at));
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn glyph<const LEVEL: u8>(&mut self, glyph: &Glyph, at: Point) {
        if at.x as u16 > WIDTH as u16 - 8 || at.y as u16 > HEIGHT as u16 - 8 {
            return self.clipped_glyph::<LEVEL>(glyph, at);
        }
        let word = self.word_at(at.x as u16, at.y as u16);
        let column = at.x as u32 & 15;
        // SAFETY: the glyph is on screen, and a second word is touched only if it reaches there.
        unsafe {
            if column <= 8 {
                for_each_pair!(n => {
                    let rows = glyph.pairs[n] << (8 - column);
                    paint::<LEVEL>(word.add(2 * n * ROW), rows as u16);
                    paint::<LEVEL>(word.add((2 * n + 1) * ROW), rows.rotate_left(16) as u16);
                });
            } else {
                for_each_pair!(n => {
                    let rows = glyph.pairs[n].rotate_right(column - 8);
                    let second = rows & 0x00ff_ff00;
                    paint_pair::<LEVEL>(word.add((2 * n + 1) * ROW), second);
                    paint_pair::<LEVEL>(word.add(2 * n * ROW), (rows ^ second).rotate_left(16));
                });
            }
        }
    }

    #[inline(never)]
    fn clipped_glyph<const LEVEL: u8>(&mut self, glyph: &Glyph, at: Point) {
        for (column, turn) in [(at.x >> 4, 16), ((at.x >> 4) + 1, 0)] {
            if column as u16 >= COLUMNS {
                continue;
            }
            for row in 0..8 {
                let y = (at.y as u16).wrapping_add(row);
                if y < HEIGHT as u16 {
                    let bits = glyph.pairs[usize::from(row / 2)] >> (row % 2 * 16) << 24;
                    let mask = (bits >> (at.x & 15) >> turn) as u16;
                    // SAFETY: that word is on screen.
                    unsafe { paint::<LEVEL>(self.word_at(column as u16 * 16, y), mask) };
                }
            }
        }
    }
}
