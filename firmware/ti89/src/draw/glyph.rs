//! One-colour 8x8 pictures: icons, and fonts of your own.

use super::plane::{Pair, clip, paint};
use crate::frame::ROW_BYTES;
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
#[repr(C)]
pub struct Glyph {
    /// A word each, so that one shift moves two rows.
    rows: [u16; 8],
}

impl Glyph {
    /// A glyph from its rows, top first. The high bit is the left pixel, and 0 is transparent.
    pub const fn new(rows: [u8; 8]) -> Self {
        let mut words = [0; 8];
        let mut n = 0;
        while n < 8 {
            words[n] = rows[n] as u16;
            n += 1;
        }
        Self { rows: words }
    }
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
            core::hint::cold_path();
            return self.clipped_glyph::<LEVEL>(glyph, at);
        }
        // As `word_at`, but in one register: sixteen words a row, less one.
        let above = self
            .words
            .as_mut_ptr()
            .wrapping_byte_offset(-isize::from(2 * at.y));
        let word = above.wrapping_byte_offset((2 * (((at.y << 8) + at.x) >> 4)).into());
        let row = |n: usize| word.wrapping_byte_add(n * ROW_BYTES);
        let pair = |n: usize| {
            // SAFETY: rows `n` and `n + 1` are in the glyph.
            unsafe { (*glyph.rows.as_ptr().add(n).cast::<Pair>()).get() }
        };
        let past_word = (at.x & 15) - 8;
        // SAFETY: the glyph is on screen, and a second word is touched only if it reaches there.
        unsafe {
            if past_word <= 0 {
                unrolled!(n in [0 2 4 6] {
                    let both = pair(n) << (-past_word & 15);
                    paint::<LEVEL, u16>(row(n + 1), both as u16);
                    paint::<LEVEL, u16>(row(n), (both >> 16) as u16);
                });
            } else {
                unrolled!(n in [0 2 4 6] {
                    let (both, shift) = (pair(n), past_word & 15);
                    let [upper, lower] = [both & 0xFFFF_0000, both << 16];
                    paint::<LEVEL, Pair>(row(n).cast(), Pair::new(upper >> shift));
                    paint::<LEVEL, Pair>(row(n + 1).cast(), Pair::new(lower >> shift));
                });
            }
        }
    }

    /// Draws the one or two columns of bytes that show.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn clipped_glyph<const LEVEL: u8>(&mut self, glyph: &Glyph, at: Point) {
        let Some((top, count)) = clip(at.y, 8, HEIGHT) else {
            return;
        };
        // SAFETY: these are the rows that were not clipped off.
        let rows = unsafe {
            let first = usize::from(top.wrapping_sub(at.y as u16));
            glyph.rows.get_unchecked(first..first + usize::from(count))
        };
        let (column, shift) = (at.x >> 3, at.x & 7);
        let mut draw = |column: i16, part: &dyn Fn(u8) -> u8| {
            if (column as u16) < WIDTH as u16 / 8 {
                let mut byte = self.byte_at(column, top as i16);
                for &row in rows {
                    // SAFETY: the column and the rows are on screen.
                    unsafe { paint::<LEVEL, u8>(byte, part(row as u8)) };
                    byte = byte.wrapping_add(ROW_BYTES);
                }
            }
        };
        draw(column, &|row| row >> shift);
        if shift != 0 {
            draw(column + 1, &|row| row << (8 - shift));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glyph_draws_on_a_pc_too() {
        let diagonal = Glyph::new([0x80, 0x40, 0x20, 0x10, 8, 4, 2, 1]);
        for x in 0..16 {
            let (mut frame, mut model) = (Frame::WHITE, Frame::WHITE);
            frame.draw_glyph(&diagonal, Point::new(x, 5), Shade::Dark);
            (0..8).for_each(|n| model.set_pixel(Point::new(x + n, 5 + n), Shade::Dark));
            assert!(frame.words == model.words, "at {x}");
        }
    }
}
