//! Discs and circles.

use super::plane::{DARK, ROW, bit, column_offset, paint};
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
            return self.clipped_round::<LEVEL, FILLED>(center, radius as u16);
        }
        let (x, y) = (center.x as u16, center.y as u16);
        let mut ends = Ends::new(self, x - radius as u16, x + radius as u16, y, y);
        // At `rise` rows from the middle the disc reaches `half` columns each way. The slack is
        // radius^2 + radius - rise^2 - half^2, and the steps are the squares' next differences.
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

    /// The same walk in 32 bits, over only the rows on screen, however large the circle.
    #[inline(never)]
    fn clipped_round<const LEVEL: u8, const FILLED: bool>(&mut self, center: Point, radius: u16) {
        let gap = |at: i16, limit: i16| at.abs_diff(at.clamp(0, limit - 1));
        let (least_half, mut rise) = (gap(center.x, WIDTH), gap(center.y, HEIGHT));
        let farthest = center.y.unsigned_abs().max(center.y.abs_diff(HEIGHT - 1));
        if rise > radius || least_half > radius {
            return;
        }
        let room = mul_unsigned(radius, radius + 1) - mul_unsigned(rise, rise);
        let mut half = if rise == 0 { radius } else { sqrt(room) };
        let mut slack = (room - mul_unsigned(half, half)) as i32;
        if half < least_half {
            return;
        }
        // The screen's first and last columns, counted from the centre.
        let (first, last) = (-center.x, (WIDTH - 1).saturating_sub(center.x));
        let mut is_new_row = true;
        loop {
            if is_new_row || !FILLED {
                // A sum that wraps is off the screen, but a difference that wraps need not be.
                let below = (center.y as u16).wrapping_add(rise);
                let above = (center.y.max(-1) as u16).wrapping_sub(rise);
                // If only one of the two rows shows, it is drawn twice.
                let upper = if above < HEIGHT as u16 { above } else { below };
                let lower = if below < HEIGHT as u16 { below } else { above };
                let (left, right) = (-(half as i16), half as i16);
                let column = |offset: i16| (center.x + offset) as u16;
                let mut ends = Ends::new(
                    self,
                    column(left.max(first)),
                    column(right.min(last)),
                    upper,
                    lower,
                );
                // SAFETY: `rise` and `half` are such that part of a row shows, and that is clipped.
                unsafe {
                    if FILLED {
                        ends.fill::<LEVEL>();
                    } else {
                        ends.left &= if left < first { 0 } else { !0 };
                        ends.right &= if right > last { 0 } else { !0 };
                        ends.mark::<LEVEL>();
                    }
                }
            }
            if is_new_row {
                slack -= i32::from(2 * rise + 1);
            }
            if slack < 0 {
                if half == least_half {
                    return;
                }
                half -= 1;
                slack += i32::from(2 * half + 1);
            }
            is_new_row = slack >= 0;
            if is_new_row {
                if rise == farthest {
                    return;
                }
                rise += 1;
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
    fn new(frame: &mut Frame, left: u16, right: u16, upper: u16, lower: u16) -> Self {
        let word = frame.word_at(left, 0);
        let row = |y: u16| word.wrapping_add(usize::from(y * ROW as u16));
        Self {
            upper: row(upper),
            lower: row(lower),
            between: column_offset(right) - column_offset(left),
            left: bit(left),
            right: bit(right),
        }
    }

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
