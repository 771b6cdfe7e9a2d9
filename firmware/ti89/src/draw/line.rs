//! Lines at any angle.

use super::plane::{ROW, bit, on_screen, paint};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::math::{div_rem, mul_unsigned};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

impl Frame {
    /// Draws a line that includes both ends.
    ///
    /// It has one pixel for each step along its longer axis: the nearest to the true line. Neither
    /// the order of the ends nor clipping changes which pixels those are.
    #[inline]
    pub fn line(&mut self, from: Point, to: Point, shade: Shade) {
        for_shade!(shade, LEVEL => self.any_line::<LEVEL>(from, to));
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn any_line<const LEVEL: u8>(&mut self, from: Point, to: Point) {
        let (left, right) = if from.x <= to.x {
            (from, to)
        } else {
            (to, from)
        };
        let across = right.x.wrapping_sub(left.x) as u16;
        let down = right.y.abs_diff(left.y);
        if across > down && on_screen(left) && on_screen(right) {
            let word = self.word_at(left.x as u16, left.y as u16);
            let row_step = if left.y < right.y {
                ROW_BYTES as i16
            } else {
                -(ROW_BYTES as i16)
            };
            // SAFETY: both ends are on screen.
            unsafe { runs::<LEVEL>(word, left.x as u16 & 15, across, down, row_step) };
        } else if let Some(walk) = Walk::new(left, right) {
            self.walk::<LEVEL>(&walk);
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn walk<const LEVEL: u8>(&mut self, walk: &Walk) {
        let &Walk {
            start,
            major,
            minor,
            mut room,
            is_steep,
            is_backward,
            pixels,
        } = walk;
        let mut word = self.word_at(start.x as u16, start.y as u16);
        let mut mask = bit(start.x as u16);
        // Draws each pixel, moves along, and when it is time moves aside.
        let mut follow = |along: Heading, aside: Heading| {
            for _ in 0..pixels {
                // SAFETY: a walk stays on screen.
                unsafe { paint::<LEVEL>(word, mask) };
                along.step(&mut word, &mut mask);
                let is_time;
                (room, is_time) = room.overflowing_sub(minor);
                if is_time {
                    room = room.wrapping_add(major);
                    aside.step(&mut word, &mut mask);
                }
            }
        };
        match (is_steep, is_backward) {
            (true, true) => follow(Heading::Rows(1), Heading::Left),
            (true, false) => follow(Heading::Rows(1), Heading::Right),
            (false, _) => follow(
                Heading::Right,
                Heading::Rows(if is_backward { -1 } else { 1 }),
            ),
        }
    }
}

#[derive(Clone, Copy)]
enum Heading {
    Left,
    Right,
    Rows(isize),
}

impl Heading {
    #[inline(always)]
    fn step(self, word: &mut *mut u16, mask: &mut u16) {
        match self {
            Self::Rows(rows) => *word = word.wrapping_offset(rows * ROW as isize),
            Self::Left => {
                *mask <<= 1;
                if *mask == 0 {
                    (*word, *mask) = (word.wrapping_sub(1), 1);
                }
            }
            Self::Right => {
                *mask >>= 1;
                if *mask == 0 {
                    (*word, *mask) = (word.wrapping_add(1), 0x8000);
                }
            }
        }
    }
}

/// The visible part of a line, ready to be followed pixel by pixel, downward if it is steep and
/// otherwise to the right.
struct Walk {
    start: Point,
    pixels: u16,
    /// The whole line's extent along its longer and its shorter axis.
    major: u16,
    minor: u16,
    /// Falls by `minor` at each pixel. When it runs out, the line moves aside.
    room: u16,
    is_steep: bool,
    /// Whether aside is to the left or up.
    is_backward: bool,
}

impl Walk {
    #[inline(never)]
    fn new(left: Point, right: Point) -> Option<Self> {
        let is_steep = right.y.abs_diff(left.y) >= right.x.abs_diff(left.x);
        // From here on, x is the longer axis.
        let turn = |p: Point| if is_steep { Point::new(p.y, p.x) } else { p };
        let (mut from, mut to) = (turn(left), turn(right));
        if from.x > to.x {
            (from, to) = (to, from);
        }
        let screen = turn(Point::new(WIDTH - 1, HEIGHT - 1));
        let is_backward = to.y < from.y;
        let (major, minor) = (to.x.abs_diff(from.x), to.y.abs_diff(from.y));
        // Mirrored so that y grows. `!y` cannot overflow.
        let (from_y, to_y, low, high) = match is_backward {
            true => (!from.y, !to.y, !screen.y, !0),
            false => (from.y, to.y, 0, screen.y),
        };
        if to.x < 0 || from.x > screen.x || to_y < low || from_y > high {
            return None;
        }

        // Pixel i lies (i * minor + half) / major aside. This is the last that lies `aside` or less.
        let half = major / 2;
        let last_within = |aside: u16| {
            div_rem(
                mul_unsigned(aside, major) + u32::from(major - half - 1),
                minor,
            )
            .0
        };
        let mut first = from.x.min(0).unsigned_abs();
        let mut last = to.x.min(screen.x).abs_diff(from.x);
        if from_y < low {
            first = first.max(last_within(low.abs_diff(from_y) - 1) + 1);
        }
        if to_y > high {
            last = last.min(last_within(high.abs_diff(from_y)));
        }
        let (aside, rest) = match first {
            0 => (0, half),
            _ => div_rem(mul_unsigned(first, minor) + u32::from(half), major),
        };
        let y = from_y.wrapping_add_unsigned(aside);
        Some(Self {
            pixels: last.checked_sub(first)? + 1,
            start: turn(Point::new(
                from.x.wrapping_add_unsigned(first),
                if is_backward { !y } else { y },
            )),
            room: (major - rest).wrapping_sub(1),
            major,
            minor,
            is_steep,
            is_backward,
        })
    }
}

/// `numerator / denominator` in 16.16 fixed point, rounded down.
#[inline(always)]
pub(super) fn slope(numerator: u16, denominator: u16) -> u32 {
    let (whole, rest) = match numerator < denominator {
        true => (0, numerator),
        false => div_rem(numerator.into(), denominator),
    };
    u32::from(whole) << 16 | u32::from(div_rem(u32::from(rest) << 16, denominator).0)
}

/// Draws a shallow line from its left end, all of a row's pixels at once.
///
/// Row k starts (k - 1/2) * across / down pixels along, rounded up. Sixteen bits of fraction give
/// that exactly for a line that fits the screen.
///
/// # Safety
/// The line must be on screen, starting at column `x` of `word`, and `across` above `down`.
#[inline(always)]
#[allow(clippy::never_loop, reason = "on a PC the assembly is a panic")]
unsafe fn runs<const LEVEL: u8>(mut word: *mut u16, x: u16, across: u16, down: u16, row_step: i16) {
    let step = if down == 0 { 0 } else { slope(across, down) };
    let second_row = step / 2 + 0xffff;
    let mut fraction = second_row as u16;
    // Places are counted in the pixels that follow them in the word, so 2^a - 2^b masks a run.
    let mut run_start = bit(x) << 1;
    let mut run_end = 16 - x as i16 - (second_row >> 16) as i16;
    let mut line_end = 15 - (x + across) as i16;
    let mut rows = down as i16;
    loop {
        if rows == 0 {
            run_end = line_end;
        }
        while run_end < 0 {
            // SAFETY: the run goes on into the next word.
            unsafe {
                paint::<LEVEL>(word, run_start.wrapping_sub(1));
                word = word.add(1);
            }
            (run_start, run_end, line_end) = (0, run_end + 16, line_end + 16);
        }
        if rows == 0 {
            // SAFETY: this word holds the line's right end.
            return unsafe { paint::<LEVEL>(word, run_start.wrapping_sub(1 << run_end)) };
        }
        // SAFETY: draws at most `rows` runs, stopping at the first that leaves this column of words.
        unsafe {
            m68k_asm!(
                "subq.w #1,{rows}",
                "1: moveq #0,{next}",
                "bset {end},{next}",
                "sub.w {next},{start}",
                paint_asm!("{start}", "{dark}({word})", "({word})"),
                "move.w {next},{start}",
                "adda.w {row_step},{word}",
                "add.w {fraction_step},{fraction}",
                "subx.w {whole_step},{end}",
                "dbmi {rows},1b",
                "bmi.s 2f",
                "moveq #0,{rows}",
                "2:",
                level = const LEVEL,
                dark = const PLANE_BYTES,
                word = inout(reg_addr) word,
                start = inout(reg_data) run_start,
                end = inout(reg_data) run_end,
                fraction = inout(reg_data) fraction,
                rows = inout(reg_data) rows,
                next = out(reg_data) _,
                whole_step = in(reg_data) (step >> 16) as u16,
                fraction_step = in(reg) step as u16,
                row_step = in(reg) row_step,
                options(nostack),
            );
        }
    }
}
