//! Discs and circles.

use super::block::Brush;
use super::plane::{
    DARK, Pattern, ROW, bit, clip, column_offset, from_column, paint, up_to_column,
};
use crate::math::{mul_unsigned, sqrt};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

impl Frame {
    /// Fills a disc that is `2 * radius + 1` pixels across: the pixels whose centres are less than
    /// `radius + 1/2` from `center`. A negative radius draws nothing.
    #[inline]
    pub fn fill_circle(&mut self, center: Point, radius: i16, shade: Shade) {
        let fits = |at: i16, limit: i16| at >= radius && at < limit - radius;
        if radius < 0 {
            return;
        }
        if fits(center.x, WIDTH) && fits(center.y, HEIGHT) {
            let row = self.word_at(0, center.y as u16);
            // SAFETY: the disc is on screen.
            unsafe {
                for_shade!(shade, LEVEL => disc::<LEVEL>(row, center.x as u16, radius as u16))
            }
        } else {
            self.clipped_disc(center, radius, Brush::new(shade));
        }
    }

    /// Draws the outermost pixels of the disc that [`fill_circle`](Self::fill_circle) fills.
    #[inline]
    pub fn outline_circle(&mut self, center: Point, radius: i16, shade: Shade) {
        for_shade!(shade, LEVEL => self.circle::<LEVEL>(center, radius));
    }

    #[inline(never)]
    fn clipped_disc(&mut self, center: Point, radius: i16, brush: Brush) {
        // Only the rows on screen are visited, however large the disc.
        let nearest = center.y.abs_diff(center.y.clamp(0, HEIGHT - 1));
        let farthest = center.y.abs_diff(0).max(center.y.abs_diff(HEIGHT - 1));
        if nearest > radius as u16 {
            return;
        }
        let mut rim = Rim::at(radius as u16, nearest);
        loop {
            let (half, rise) = (rim.half as i16, rim.rise as i16);
            let (left, right) = (center.x.saturating_sub(half), center.x.saturating_add(half));
            for y in [center.y.saturating_sub(rise), center.y.saturating_add(rise)] {
                if clip(y, 1, HEIGHT).is_some() {
                    self.brush_between(left, right, y, brush);
                }
            }
            if rim.rise == farthest.min(radius as u16) {
                return;
            }
            rim.advance();
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn circle<const LEVEL: u8>(&mut self, center: Point, radius: i16) {
        if radius < 0 {
            return;
        }
        let mut rim = Rim::at(radius as u16, 0);
        while rim.rise <= rim.half {
            self.four_pixels::<LEVEL>(center, rim.half, rim.rise);
            self.four_pixels::<LEVEL>(center, rim.rise, rim.half);
            if rim.rise == rim.half {
                return;
            }
            rim.advance();
        }
    }

    /// Draws the pixels that lie `across` and `down` from `center`, both ways.
    #[inline(always)]
    fn four_pixels<const LEVEL: u8>(&mut self, center: Point, across: u16, down: u16) {
        // A sum that wraps is off the screen, but a difference that wraps need not be.
        let both = |at: i16, by: u16| {
            [
                if at < 0 {
                    u16::MAX
                } else {
                    (at as u16).wrapping_sub(by)
                },
                (at as u16).wrapping_add(by),
            ]
        };
        for y in both(center.y, down) {
            if y < HEIGHT as u16 {
                let row = self.word_at(0, y);
                for x in both(center.x, across) {
                    if x < WIDTH as u16 {
                        // SAFETY: the pixel is on screen.
                        unsafe { paint::<LEVEL>(row.byte_offset(column_offset(x).into()), bit(x)) };
                    }
                }
            }
        }
    }
}

/// Follows a disc's edge away from its middle row.
struct Rim {
    /// Rows from the middle.
    rise: u16,
    /// Pixels on each side of the middle column in that row.
    half: u16,
    /// radius^2 + radius - rise^2 - half^2.
    slack: i32,
}

impl Rim {
    #[inline(always)]
    fn at(radius: u16, rise: u16) -> Self {
        if rise == 0 {
            return Self {
                rise,
                half: radius,
                slack: radius.into(),
            };
        }
        let room = mul_unsigned(radius, radius + 1) - mul_unsigned(rise, rise);
        let half = sqrt(room);
        Self {
            rise,
            half,
            slack: (room - mul_unsigned(half, half)) as i32,
        }
    }

    /// Moves on by a row. The disc must have one more.
    #[inline(always)]
    fn advance(&mut self) {
        self.slack -= i32::from(2 * self.rise + 1);
        self.rise += 1;
        while self.slack < 0 {
            self.half -= 1;
            self.slack += i32::from(2 * self.half + 1);
        }
    }
}

/// Fills two rows at a time, since those above and below the middle share their masks.
///
/// # Safety
/// `middle` must start the disc's middle row, and the disc be on screen.
#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
unsafe fn disc<const LEVEL: u8>(middle: *mut u16, x: u16, radius: u16) {
    let Pattern { light, dark } = Pattern::solid(Shade::from_level(LEVEL));
    let (mut above, mut below) = (middle, middle);
    let mut rim = Rim::at(radius, 0);
    loop {
        let (left, right) = (x - rim.half, x + rim.half);
        let (mut offset, last) = (column_offset(left), column_offset(right));
        let mut mask = from_column(left);
        // SAFETY: these are the words from `left` to `right` in two of the disc's rows.
        unsafe {
            let (mut upper, mut lower) = (
                above.byte_offset(offset.into()),
                below.byte_offset(offset.into()),
            );
            if offset != last {
                paint::<LEVEL>(upper, mask);
                paint::<LEVEL>(lower, mask);
                mask = !0;
                loop {
                    (upper, lower, offset) = (upper.add(1), lower.add(1), offset + 2);
                    if offset == last {
                        break;
                    }
                    (*upper, *upper.add(DARK)) = (light, dark);
                    (*lower, *lower.add(DARK)) = (light, dark);
                }
            }
            mask &= up_to_column(right);
            paint::<LEVEL>(upper, mask);
            paint::<LEVEL>(lower, mask);
            if rim.rise == radius {
                return;
            }
            (above, below) = (above.sub(ROW), below.add(ROW));
        }
        rim.advance();
    }
}
