//! Lines at any angle.

use super::plane::{ROW, bit, on_screen, paint};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::math::{div_rem, divu, mul_unsigned};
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
        if !on_screen(from) || !on_screen(to) {
            core::hint::cold_path();
            if let Some(walk) = Walk::new(from, to) {
                self.walk::<LEVEL>(&walk);
            }
            return;
        }
        let (mut left, mut across, mut down) = (from, to.x - from.x, to.y - from.y);
        if across < 0 {
            (left, across, down) = (to, -across, -down);
        }
        let mut row_step = ROW_BYTES as i16;
        if down < 0 {
            (down, row_step) = (-down, -row_step);
        }
        let word = self.word_at(left.x as u16, left.y as u16);
        let (x, across, down) = (left.x as u16 & 15, across as u16, down as u16);
        // SAFETY: both ends are on screen.
        unsafe {
            if across > down {
                shallow::<LEVEL>(word, x, across, down, row_step);
            } else {
                steep::<LEVEL>(word, x, across, down, row_step);
            }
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
    fn new(from: Point, to: Point) -> Option<Self> {
        let is_steep = to.y.abs_diff(from.y) >= to.x.abs_diff(from.x);
        // From here on, x is the longer axis.
        let turn = |p: Point| if is_steep { Point::new(p.y, p.x) } else { p };
        let (mut from, mut to) = (turn(from), turn(to));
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

/// `across / down` as a whole number and 16 bits of fraction, rounded down.
///
/// # Safety
/// `down` must not be 0.
#[inline(always)]
pub(super) unsafe fn slope(across: u16, down: u16) -> (u16, u16) {
    // SAFETY: the high halves are 0 and a remainder.
    unsafe {
        let whole = if across < down {
            u32::from(across) << 16
        } else {
            divu(across.into(), down)
        };
        (whole as u16, divu(whole & !0xffff, down) as u16)
    }
}

/// Draws a line from its left end, all of a row's pixels at once. With the words' ends handled in
/// Rust, it took a fifth longer.
///
/// Row k starts (k - 1/2) * across / down pixels along, rounded up. Sixteen bits of fraction give
/// that exactly for a line that fits the screen.
///
/// # Safety
/// The line must be on screen, starting at column `x` of `word`, and `across` above `down`.
#[inline(always)]
unsafe fn shallow<const LEVEL: u8>(word: *mut u16, x: u16, across: u16, down: u16, row_step: i16) {
    // SAFETY: a level line has only a last run, so its slope may be anything.
    let (whole, fraction) = unsafe { slope(across, down.max(1)) };
    let second_row = (u32::from(whole) << 16 | u32::from(fraction)) / 2 + 0xffff;
    // Places are counted in the pixels that follow them in the word, so 2^a - 2^b masks a run.
    let start = 16 - x;
    // SAFETY: draws `down` runs and then a last one, which stops at the line's end.
    unsafe {
        m68k_asm!(
            "moveq #0,{run}",
            "bset {next},{run}",
            "tst.w {end}",
            "bra.s 3f",
            // The run goes on into the next word.
            "1: subq.w #1,{run}",
            paint_asm!("{run}", "{dark}({word})", "({word})+", "{dark}-2({word})"),
            "moveq #0,{run}",
            "lea 16({last}),{last}",
            "addi.w #16,{end}",
            "bra.s 3f",
            "2: moveq #0,{next}",
            "bset {end},{next}",
            "sub.w {next},{run}",
            paint_asm!("{run}", "{dark}({word})", "({word})"),
            "move.w {next},{run}",
            "adda.w {row_step},{word}",
            "add.w {fraction_step},{fraction}",
            "subx.w {whole_step},{end}",
            "3: dbmi {rows},2b",
            "tst.w {rows}",
            "bgt.s 1b",
            "moveq #0,{rows}",
            "move.w {last},{end}",
            "bmi.s 1b",
            "bset {end},{rows}",
            "sub.w {rows},{run}",
            paint_asm!("{run}", "{dark}({word})", "({word})"),
            level = const LEVEL,
            dark = const PLANE_BYTES,
            word = inout(reg_addr) word => _,
            last = inout(reg_addr) start.wrapping_sub(across + 1) => _,
            next = inout(reg_data) start => _,
            end = inout(reg_data) start.wrapping_sub((second_row >> 16) as u16) => _,
            fraction = inout(reg_data) second_row as u16 => _,
            rows = inout(reg_data) down => _,
            run = out(reg_data) _,
            whole_step = in(reg_data) whole,
            fraction_step = in(reg_data) fraction,
            row_step = in(reg_addr) row_step,
            options(nostack),
        );
    }
}

/// Draws a line from its left end, a pixel in each row. As a [`Walk`] it took half as long again.
///
/// # Safety
/// The line must be on screen, starting at column `x` of `word`, and `across` not above `down`.
#[inline(always)]
unsafe fn steep<const LEVEL: u8>(word: *mut u16, x: u16, across: u16, down: u16, row_step: i16) {
    // Halves go away from the top, whichever end that is.
    let room = if row_step < 0 {
        down / 2
    } else {
        down.wrapping_sub(1) / 2
    };
    // SAFETY: paints `down + 1` pixels of the line.
    unsafe {
        m68k_asm!(
            "1: move.w {mask},{inverse}",
            "not.w {inverse}",
            "2: .if {level} & 2\n or.w {mask},{dark}({word})\n .else\n and.w {inverse},{dark}({word})\n .endif",
            ".if {level} & 1\n or.w {mask},({word})\n .else\n and.w {inverse},({word})\n .endif",
            "adda.w {row_step},{word}",
            "sub.w {across},{room}",
            "dbcs {rows},2b",
            "bcc.s 4f",
            "add.w {down},{room}",
            "ror.w #1,{mask}",
            "bcc.s 3f",
            "addq.l #2,{word}",
            "3: dbra {rows},1b",
            "4:",
            level = const LEVEL,
            dark = const PLANE_BYTES,
            word = inout(reg_addr) word => _,
            mask = inout(reg_data) bit(x) => _,
            room = inout(reg_data) room => _,
            rows = inout(reg_data) down => _,
            inverse = out(reg_data) _,
            across = in(reg_data) across,
            down = in(reg_data) down,
            row_step = in(reg_addr) row_step,
            options(nostack),
        );
    }
}
