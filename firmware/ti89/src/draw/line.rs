//! Lines at any angle.

use super::plane::{bit, on_screen};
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
            return self.clipped_line::<LEVEL>(from, to);
        }
        let (mut left, mut across, mut down) = (from, to.x - from.x, to.y - from.y);
        if across < 0 {
            (left, across, down) = (to, -across, -down);
        }
        let mut row_step = ROW_BYTES as i16;
        if down < 0 {
            (down, row_step) = (-down, -row_step);
        }
        let (across, down) = (across as u16, down as u16);
        // SAFETY: both ends are on screen.
        unsafe {
            if across > down {
                let word = self.word_at(left.x as u16, left.y as u16);
                // A level line has only a last run, so its slope may be anything.
                let slope = slope(across, down.max(1));
                let runs = Runs {
                    first: slope / 2,
                    slope,
                    rows: down,
                    steps: across,
                };
                shallow::<LEVEL>(word, left.x as u16 & 15, runs, row_step);
            } else {
                let room = down
                    .wrapping_sub(1)
                    .wrapping_sub(first_error(down, row_step < 0));
                let walk = Walk {
                    start: left,
                    steps: down,
                    major: down,
                    minor: across,
                    room,
                    row_step,
                };
                self.walk::<LEVEL, true>(&walk);
            }
        }
    }

    #[inline(never)]
    fn clipped_line<const LEVEL: u8>(&mut self, from: Point, to: Point) {
        let is_steep = to.y.abs_diff(from.y) >= to.x.abs_diff(from.x);
        // SAFETY: this is the line's visible part.
        unsafe {
            match Walk::visible(from, to, is_steep) {
                Some(walk) if is_steep => self.walk::<LEVEL, true>(&walk),
                Some(walk) if let Some(runs) = walk.runs() => {
                    let (x, y) = (walk.start.x as u16, walk.start.y as u16);
                    shallow::<LEVEL>(self.word_at(x, y), x & 15, runs, walk.row_step);
                }
                Some(walk) => self.walk::<LEVEL, false>(&walk),
                None => {}
            }
        }
    }

    /// Draws each pixel, moves along, and when it is time moves aside. Rust takes 70% longer.
    ///
    /// # Safety
    /// The walk must stay on screen.
    #[inline(always)]
    unsafe fn walk<const LEVEL: u8, const STEEP: bool>(&mut self, walk: &Walk) {
        // SAFETY: promised by the caller.
        unsafe {
            m68k_asm!(
                ".macro advance down",
                ".if \\down\n adda.w {row_step},{word}\n .else",
                "ror.w #1,{inverse}",
                "ror.w #1,{mask}",
                "bcc.s 3f",
                "addq.l #2,{word}",
                "3:\n .endif",
                ".endm",
                "move.w {mask},{inverse}",
                "not.w {inverse}",
                "1: .if {level} & 2\n or.w {mask},{dark}({word})\n .else\n and.w {inverse},{dark}({word})\n .endif",
                ".if {level} & 1\n or.w {mask},({word})\n .else\n and.w {inverse},({word})\n .endif",
                "advance {steep}",
                "sub.w {minor},{room}",
                "dbcs {steps},1b",
                "bcc.s 2f",
                "add.w {major},{room}",
                "advance 1-{steep}",
                "dbra {steps},1b",
                "2: .purgem advance",
                level = const LEVEL,
                steep = const STEEP as u8,
                dark = const PLANE_BYTES,
                word = inout(reg_addr) self.word_at(walk.start.x as u16, walk.start.y as u16) => _,
                mask = inout(reg_data) bit(walk.start.x as u16) => _,
                room = inout(reg_data) walk.room => _,
                steps = inout(reg_data) walk.steps => _,
                inverse = out(reg_data) _,
                minor = in(reg_data) walk.minor,
                major = in(reg_data) walk.major,
                row_step = in(reg_addr) walk.row_step,
                options(nostack),
            );
        }
    }
}

/// Pixel i of a line lies `(i * minor + first_error) / major` aside. Halves go away from the left
/// end of a shallow line, and from the top of a steep one.
#[inline(always)]
fn first_error(major: u16, is_steep_upward: bool) -> u16 {
    (major - u16::from(is_steep_upward)) / 2
}

/// A line, or part of one, to be followed from its left end.
struct Walk {
    start: Point,
    /// The pixels after the first.
    steps: u16,
    /// The whole line's extent along its longer and its shorter axis.
    major: u16,
    minor: u16,
    /// Falls by `minor` at each pixel. When it runs out, the line moves aside.
    room: u16,
    /// Bytes to the next row that it crosses.
    row_step: i16,
}

impl Walk {
    #[inline(never)]
    fn visible(from: Point, to: Point, is_steep: bool) -> Option<Self> {
        let (left, right) = if from.x <= to.x {
            (from, to)
        } else {
            (to, from)
        };
        let is_upward = right.y < left.y;
        // From here on both coordinates grow, and x is the longer axis. `!y` cannot overflow.
        let mirror = |p: Point| if is_upward { Point::new(p.x, !p.y) } else { p };
        let turn = |p: Point| if is_steep { Point::new(p.y, p.x) } else { p };
        let (from, to) = (turn(mirror(left)), turn(mirror(right)));
        let top = if is_upward { -HEIGHT } else { 0 };
        let (low, high) = (
            turn(Point::new(0, top)),
            turn(Point::new(WIDTH - 1, top + HEIGHT - 1)),
        );
        if to.x < low.x || from.x > high.x || to.y < low.y || from.y > high.y {
            return None;
        }

        let distance = |from: i16, to: i16| to.wrapping_sub(from) as u16;
        let (major, minor) = (distance(from.x, to.x), distance(from.y, to.y));
        let error = first_error(major, is_steep && is_upward);
        // The last pixel that lies `aside` or less.
        let last_within = |aside| {
            div_rem(
                mul_unsigned(aside, major) + u32::from(major - error - 1),
                minor,
            )
            .0
        };
        let mut first = distance(from.x, from.x.max(low.x));
        let mut last = distance(from.x, to.x.min(high.x));
        if from.y < low.y {
            first = first.max(last_within(distance(from.y, low.y) - 1) + 1);
        }
        if to.y > high.y {
            last = last.min(last_within(distance(from.y, high.y)));
        }
        let steps = last.checked_sub(first)?;
        let (aside, used) = match first {
            0 => (0, error),
            _ => div_rem(mul_unsigned(first, minor) + u32::from(error), major),
        };
        Some(Self {
            steps,
            start: mirror(turn(from + Point::new(first as i16, aside as i16))),
            room: (major - used).wrapping_sub(1),
            major,
            minor,
            row_step: if is_upward {
                -(ROW_BYTES as i16)
            } else {
                ROW_BYTES as i16
            },
        })
    }

    /// A shallow walk as runs, if that is faster, and if 16 bits of fraction are exact for it.
    #[inline(never)]
    fn runs(&self) -> Option<Runs> {
        if self.steps < 24 || self.major > 640 {
            return None;
        }
        let used = self.major - 1 - self.room;
        let asides = mul_unsigned(self.steps, self.minor) + u32::from(used);
        let minor = self.minor.max(1);
        // SAFETY: `minor` is not 0, and there are no more rows than steps.
        unsafe {
            Some(Runs {
                first: slope(self.room + 1, minor),
                slope: slope(self.major, minor),
                rows: divu(asides, self.major) as u16,
                steps: self.steps,
            })
        }
    }
}

/// A shallow line, row by row. Row k starts `first + (k - 1) * slope` pixels along, rounded up.
struct Runs {
    /// Both are in 16.16 fixed point.
    first: u32,
    slope: u32,
    /// The rows and the pixels after the first.
    rows: u16,
    steps: u16,
}

/// `across / down` in 16.16 fixed point, rounded down.
///
/// # Safety
/// `down` must not be 0.
#[inline(always)]
pub(super) unsafe fn slope(across: u16, down: u16) -> u32 {
    // SAFETY: the high halves are 0 and a remainder.
    unsafe {
        if across < down {
            return divu(u32::from(across) << 16, down) & 0xffff;
        }
        let whole = divu(across.into(), down);
        whole << 16 | divu(whole & !0xffff, down) & 0xffff
    }
}

/// Draws a line from its left end, all of a row's pixels at once. Rust takes 80% longer.
///
/// # Safety
/// The line must be on screen, starting at column `x` of `word`.
#[inline(always)]
unsafe fn shallow<const LEVEL: u8>(word: *mut u16, x: u16, runs: Runs, row_step: i16) {
    let second_row = runs.first + 0xffff;
    // Places are counted in the pixels that follow them in the word, so 2^a - 2^b masks a run.
    let start = 16 - x;
    // SAFETY: draws `rows` runs and then a last one, which stops at the line's end.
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
            last = inout(reg_addr) start.wrapping_sub(runs.steps + 1) => _,
            next = inout(reg_data) start => _,
            end = inout(reg_data) start.wrapping_sub((second_row >> 16) as u16) => _,
            fraction = inout(reg_data) second_row as u16 => _,
            rows = inout(reg_data) runs.rows => _,
            run = out(reg_data) _,
            whole_step = in(reg_data) (runs.slope >> 16) as u16,
            fraction_step = in(reg_data) runs.slope as u16,
            row_step = in(reg_addr) row_step,
            options(nostack),
        );
    }
}
