//! Drawing a preshifted sprite that is partly off the screen, a column of words at a time.

use super::build::row_words;
use super::{LINK_WORDS, Preshifted};
use crate::draw::plane::{COLUMNS, DARK, ROW, clip};
use crate::sprite::Mode;
use crate::{Frame, HEIGHT, Point};

#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
pub(super) fn draw(frame: &mut Frame, sprite: &Preshifted, at: Point) {
    if at.y >= HEIGHT {
        return;
    }
    let shift = usize::from(at.x as u16 & 15);
    let (mut thread, mut next) = (sprite.threads[shift], sprite.bands[shift]);
    loop {
        // SAFETY: the list goes on until a band of no rows, and matches the thread.
        let band = unsafe { *next };
        if band.rows == 0 {
            return;
        }
        let (shape, stride) = (band.shape, row_words(band.shape));
        let words = thread.wrapping_add(LINK_WORDS);
        thread = words.wrapping_add(usize::from(u16::from(band.rows) * stride));
        next = next.wrapping_sub(1);
        let top = at.y + band.top;
        let Some((y, rows)) = clip(top, band.rows.into(), HEIGHT) else {
            continue;
        };
        let words = words.wrapping_add(usize::from((y as i16 - top) as u16 * stride));
        let width = shape.width();
        for word in 0..width {
            let column = ((at.x >> 4) + band.column + word as i16) as u16;
            if column >= COLUMNS {
                continue;
            }
            let mut to = frame.word_at(column * 16, y);
            let mut light = words.wrapping_add(usize::from(stride - 2 * width + word));
            let mut mask = words.wrapping_add(usize::from(word.min(1)));
            for _ in 0..rows {
                // SAFETY: the rows and the column are on the screen and in the band.
                unsafe {
                    for (plane, bits) in [(0, *light), (DARK, *light.add(width.into()))] {
                        let old = *to.add(plane);
                        *to.add(plane) = match sprite.mode {
                            _ if shape.is_edge(word) => old & *mask | bits,
                            Mode::Or => old | bits,
                            Mode::Xor => old ^ bits,
                            _ => bits,
                        };
                    }
                }
                to = to.wrapping_add(ROW);
                light = light.wrapping_add(stride.into());
                mask = mask.wrapping_add(stride.into());
            }
        }
    }
}
