//! Discs and circles.

use super::plane::{DARK, ROW, bit, column_offset, paint};
use super::span::Spans;
use crate::math::{mul_unsigned, sqrt};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

impl Frame {
    /// Fills a disc that is `2 * radius + 1` pixels across: the pixels whose centres are less than
    /// `radius + 1/2` from `center`. A negative radius draws nothing.
    #[inline]
    pub fn fill_circle(&mut self, center: Point, radius: i16, shade: Shade) {
        for_shade!(shade, LEVEL => self.round::<LEVEL, true>(center, radius));
    }

    /// Draws the outermost pixels of the disc that [`fill_circle`](Self::fill_circle) fills.
    #[inline]
    pub fn outline_circle(&mut self, center: Point, radius: i16, shade: Shade) {
        for_shade!(shade, LEVEL => self.round::<LEVEL, false>(center, radius));
    }

    /// Draws two rows at a time, since those above and below the middle share their masks.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn round<const LEVEL: u8, const FILLED: bool>(&mut self, center: Point, radius: i16) {
        let fits = |at: i16, limit: i16| at >= radius && at < limit - radius;
        if radius < 0 {
            return;
        }
        if !fits(center.x, WIDTH) || !fits(center.y, HEIGHT) {
            return self.clipped_round(
                center,
                radius as u16,
                FILLED,
                Spans::new(Shade::from_level(LEVEL)),
            );
        }
        let (left, right) = ((center.x - radius) as u16, (center.x + radius) as u16);
        let word = self.word_at(left, center.y as u16);
        let mut ends = Ends {
            upper: word,
            lower: word,
            between: column_offset(right) - column_offset(left),
            left: bit(left),
            right: bit(right),
        };
        // As in `Rim`, but in 16 bits, and with the differences of the squares kept ready.
        let (mut slack, mut rise_step, mut half_step) = (radius, 1, 2 * radius - 1);
        loop {
            // SAFETY: the disc is on screen, and the ends follow its edge.
            unsafe {
                if FILLED {
                    ends.fill::<LEVEL>()
                } else {
                    ends.mark::<LEVEL>()
                }
            };
            slack -= rise_step;
            rise_step += 2;
            while slack < 0 {
                if half_step < 0 {
                    return;
                }
                slack += half_step;
                half_step -= 2;
                ends.narrow();
                if !FILLED && slack < 0 {
                    // SAFETY: as above.
                    unsafe { ends.mark::<LEVEL>() };
                }
            }
            (ends.upper, ends.lower) = (ends.upper.wrapping_sub(ROW), ends.lower.wrapping_add(ROW));
        }
    }

    /// Visits only the rows on screen, however large the circle.
    #[inline(never)]
    fn clipped_round(&mut self, center: Point, radius: u16, is_filled: bool, spans: Spans) {
        let nearest = center.y.abs_diff(center.y.clamp(0, HEIGHT - 1));
        let farthest = center.y.unsigned_abs().max(center.y.abs_diff(HEIGHT - 1));
        if nearest > radius || center.x.abs_diff(center.x.clamp(0, WIDTH - 1)) > radius {
            return;
        }
        // The screen's first and last columns, counted from the centre.
        let (least, most) = (-center.x, (WIDTH - 1).saturating_sub(center.x));
        let mut rim = Rim::at(radius, nearest);
        loop {
            let (rise, half) = (rim.rise as i16, rim.half as i16);
            let is_last = rim.rise == radius;
            if !is_last {
                rim.advance();
            }
            // An outline's row is two runs, with what the next row covers between them.
            let hole = if is_filled || is_last {
                0
            } else {
                half.min((rim.half + 1).min(i16::MAX as u16) as i16)
            };
            let (mut from, mut to) = (-half, if hole == 0 { half } else { -hole });
            loop {
                let (left, right) = (from.max(least), to.min(most));
                if left <= right {
                    let (x, length) = (center.x + left, right - left + 1);
                    // A sum that wraps is off the screen, but a difference that wraps need not be.
                    spans.draw(self, x, center.y.wrapping_add(rise), length);
                    spans.draw(self, x, center.y.max(-1) - rise, length);
                }
                if to == half {
                    break;
                }
                (from, to) = (hole, half);
            }
            if is_last || rise as u16 == farthest {
                return;
            }
        }
    }
}

/// The ends of two rows that mirror each other.
struct Ends {
    /// The words of the left ends.
    upper: *mut u16,
    lower: *mut u16,
    /// Bytes from those to the words of the right ends.
    between: i16,
    /// The bits of the end pixels.
    left: u16,
    right: u16,
}

impl Ends {
    #[inline(always)]
    fn narrow(&mut self) {
        self.left >>= 1;
        if self.left == 0 {
            (self.upper, self.lower) = (self.upper.wrapping_add(1), self.lower.wrapping_add(1));
            (self.left, self.between) = (0x8000, self.between - 2);
        }
        self.right <<= 1;
        if self.right == 0 {
            (self.right, self.between) = (1, self.between - 2);
        }
    }

    /// # Safety
    /// The four ends must be on screen.
    #[inline(always)]
    unsafe fn mark<const LEVEL: u8>(&self) {
        // SAFETY: promised by the caller.
        unsafe {
            paint::<LEVEL>(self.upper, self.left);
            paint::<LEVEL>(self.lower, self.left);
            paint::<LEVEL>(self.upper.byte_offset(self.between.into()), self.right);
            paint::<LEVEL>(self.lower.byte_offset(self.between.into()), self.right);
        }
    }

    /// # Safety
    /// The four ends must be on screen.
    #[inline(always)]
    unsafe fn fill<const LEVEL: u8>(&self) {
        // SAFETY: paints from the left ends to the right ones. In Rust, the disc took half as long
        // again.
        unsafe {
            m68k_asm!(
                "add.w {mask},{mask}",
                "subq.w #1,{mask}",
                "neg.w {right}",
                "subq.w #2,{bytes}",
                "bpl.s 1f",
                "and.w {mask},{right}",
                "bra.s 4f",
                "1: move.w {mask},{spare}",
                paint_asm!("{mask}", "{dark}({upper})", "({upper})+", "{dark}-2({upper})"),
                paint_asm!("{spare}", "{dark}({lower})", "({lower})+", "{dark}-2({lower})"),
                "moveq #-({level} & 1),{mask}",
                "moveq #-({level} / 2),{spare}",
                "bra.s 3f",
                "2: move.w {spare},{dark}({upper})",
                "move.w {mask},({upper})+",
                "move.w {spare},{dark}({lower})",
                "move.w {mask},({lower})+",
                "3: subq.w #2,{bytes}",
                "bpl.s 2b",
                "4: move.w {right},{spare}",
                paint_asm!("{right}", "{dark}({upper})", "({upper})"),
                paint_asm!("{spare}", "{dark}({lower})", "({lower})"),
                level = const LEVEL,
                dark = const 2 * DARK,
                upper = inout(reg_addr) self.upper => _,
                lower = inout(reg_addr) self.lower => _,
                bytes = inout(reg_data) self.between => _,
                mask = inout(reg_data) self.left => _,
                right = inout(reg_data) self.right => _,
                spare = out(reg_data) _,
                options(nostack),
            );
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
