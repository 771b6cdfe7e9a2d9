//! Blending a sprite's levels with the picture's.

use super::Sprite;
use super::blit::{Strip, for_strips};
use crate::draw::plane::{DARK, Pair, ROW};
use crate::{Frame, Point};

/// The three bits of an ordered dither of eight steps, lowest first, on even and on odd rows:
///
/// ```text
/// 0 4 1 5
/// 6 2 7 3
/// ```
const DITHER: [[u32; 3]; 2] = [
    [0x3333_3333, 0x0000_0000, 0x5555_5555],
    [0x3333_3333, 0xffff_ffff, 0xaaaa_aaaa],
];

impl Frame {
    /// Draws a sprite that is so many eighths opaque: 0 draws nothing, and 8 or more all of it.
    ///
    /// Each level becomes the weighted mean of the sprite's and the picture's, dithered where that
    /// lies between two grays. Half is the quickest, and quarters are quicker than odd eighths.
    #[inline(never)]
    pub fn draw_translucent(&mut self, sprite: &Sprite, at: Point, eighths: u8) {
        match eighths {
            0 => {}
            8.. => self.draw_sprite(sprite, at),
            // SAFETY: the strip is clipped.
            _ => for_strips(self, sprite, at, |strip| unsafe {
                blend(strip, at.y.max(0) as u16, eighths)
            }),
        }
    }
}

/// Averaging with the sprite for each 1 in the weight and with the picture for each 0, from the
/// low bit up, gives the weighted mean. The dither's bits are the carries into those sums.
#[inline(never)]
unsafe fn blend(strip: Strip, top: u16, eighths: u8) {
    let Strip {
        mut cells,
        mut words,
        rows,
        visible,
        turn,
    } = strip;
    for y in top..top + rows {
        // SAFETY: the strip is clipped.
        unsafe {
            let mask = visible & (*cells).mask;
            if mask != 0 {
                let mask = u32::from(mask).rotate_left(turn.into());
                let dark = (*cells.cast::<Pair>()).get().rotate_left(turn.into());
                let over = (dark.rotate_left(16), dark);
                let (light, dark) = (words.cast::<Pair>(), words.add(DARK).cast::<Pair>());
                let under = ((*light).get(), (*dark).get());
                let (mut mean, mut weight, mut started) = (under, eighths, false);
                for &carry in &DITHER[usize::from(y & 1)] {
                    let is_over = weight & 1 != 0;
                    started |= is_over;
                    if started {
                        mean = average(mean, if is_over { over } else { under }, carry);
                    }
                    weight >>= 1;
                }
                *light = Pair::new(under.0 ^ (under.0 ^ mean.0) & mask);
                *dark = Pair::new(under.1 ^ (under.1 ^ mean.1) & mask);
            }
            cells = cells.add(1);
        }
        words = words.wrapping_add(ROW);
    }
}

/// `(a + b + carry) / 2` for 32 levels at once, each as its light and its dark plane.
#[inline(always)]
fn average(a: (u32, u32), b: (u32, u32), carry: u32) -> (u32, u32) {
    let carry = b.0 ^ (a.0 ^ b.0) & (carry ^ b.0);
    let differ = a.1 ^ b.1;
    (differ ^ carry, b.1 ^ differ & (carry ^ b.1))
}
