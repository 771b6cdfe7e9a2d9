//! Triangles.

use super::line::slope;
use super::plane::on_screen;
use super::span::Spans;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::math::{div_rem, mul_unsigned};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

impl Frame {
    /// Fills a triangle, corners included. Each row runs from the pixel nearest its left edge to
    /// the pixel nearest its right edge, so even the thinnest triangle has no missing rows.
    #[inline]
    pub fn fill_triangle(&mut self, corners: [Point; 3], shade: Shade) {
        let fill = for_shade!(shade, LEVEL => halves::<LEVEL> as Fill);
        self.triangle(&corners, fill, Spans::new(shade));
    }

    /// Draws the three [lines](Self::line) between the corners.
    #[inline]
    pub fn outline_triangle(&mut self, corners: [Point; 3], shade: Shade) {
        let mut from = corners[2];
        for to in corners {
            self.line(from, to, shade);
            from = to;
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn triangle(&mut self, corners: &[Point; 3], fill: Fill, spans: Spans) {
        let by_row = |a: Point, b: Point| if a.y <= b.y { (a, b) } else { (b, a) };
        let (top, middle) = by_row(corners[0], corners[1]);
        let (middle, bottom) = by_row(middle, corners[2]);
        let (top, middle) = by_row(top, middle);
        if !on_screen(top)
            || !on_screen(bottom)
            || middle.x as u16 >= WIDTH as u16
            || top.y == bottom.y
        {
            core::hint::cold_path();
            return self.clipped_triangle(&[top, middle, bottom], spans);
        }

        let (mut upper_rows, mut lower_rows) =
            ((middle.y - top.y) as u16, (bottom.y - middle.y) as u16);
        let (mut left_x, mut right_x) = (top.x, top.x);
        let (long, mut upper, mut lower) = (step(top, bottom), 0, 0);
        let short_is_left = if upper_rows == 0 {
            (left_x, right_x) = (top.x.min(middle.x), top.x.max(middle.x));
            middle.x < top.x
        } else {
            upper = step(top, middle);
            upper > long
        };
        if lower_rows == 0 {
            upper_rows += 1;
        } else {
            lower = step(middle, bottom);
            lower_rows += 1;
        }
        let half = |rows, short| match short_is_left {
            true => Half {
                rows,
                left: short,
                right: long,
            },
            false => Half {
                rows,
                left: long,
                right: short,
            },
        };
        let both = [half(upper_rows, upper), half(lower_rows, lower)];
        // SAFETY: the corners are on screen, so every row between two edges is.
        unsafe { fill(self.word_at(0, top.y as u16), left_x, right_x, &both) };
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn clipped_triangle(&mut self, &[top, middle, bottom]: &[Point; 3], spans: Spans) {
        if top.y == bottom.y {
            let (left, right) = (top.x.min(middle.x), top.x.max(middle.x));
            return spans.fill(self, left.min(bottom.x), right.max(bottom.x), top.y);
        }
        for (from, to) in [(top, middle), (middle, bottom)] {
            let (first, last) = (from.y.max(0), to.y.min(HEIGHT - 1));
            if from.y == to.y || first > last {
                continue;
            }
            let mut long = ExactEdge::new(top, bottom, first);
            let mut short = ExactEdge::new(from, to, first);
            for y in first..last + 1 {
                spans.fill(self, long.x.min(short.x), long.x.max(short.x), y);
                long.advance();
                short.advance();
            }
        }
    }
}

/// An edge of any length, followed row by row without rounding error.
struct ExactEdge {
    x: i16,
    /// Whole pixels a row, and one more pixel, with the edge's sign.
    step: i16,
    extra: i16,
    /// The fraction of a pixel a row is `rest / rows`, and `room` what is left before it carries.
    rest: u16,
    rows: u16,
    room: u16,
}

impl ExactEdge {
    /// The edge at row `y`, which it must cross.
    #[inline(never)]
    fn new(from: Point, to: Point, y: i16) -> Self {
        let (across, rows) = (to.x.abs_diff(from.x), to.y.abs_diff(from.y));
        // Halves go to the left, whichever way the edge leans.
        let (extra, half) = if to.x < from.x {
            (-1, rows / 2)
        } else {
            (1, (rows - 1) / 2)
        };
        let (step, rest) = div_rem(across.into(), rows);
        let (moved, used) = div_rem(
            mul_unsigned(y.abs_diff(from.y), across) + u32::from(half),
            rows,
        );
        Self {
            x: from.x.wrapping_add((moved as i16).wrapping_mul(extra)),
            step: (step as i16).wrapping_mul(extra),
            extra,
            rest,
            rows,
            room: rows - 1 - used,
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        let (room, carries) = self.room.overflowing_sub(self.rest);
        self.room = room;
        self.x = self.x.wrapping_add(self.step);
        if carries {
            self.room = room.wrapping_add(self.rows);
            self.x = self.x.wrapping_add(self.extra);
        }
    }
}

/// How an edge on screen moves from row to row, in 16.16 fixed point.
///
/// An edge's place is 15.5 - x, so that the whole part names the pixel's bit. The error is upward
/// and under 2/65,536 a row, too little to change a pixel in 100 rows.
#[inline(always)]
fn step(from: Point, to: Point) -> i32 {
    let leftward = from.x - to.x;
    // SAFETY: this is asked only of edges that go down.
    let (whole, fraction) = unsafe { slope(leftward.unsigned_abs(), (to.y - from.y) as u16) };
    let size = i32::from(whole) << 16 | i32::from(fraction);
    if leftward < 0 { -size } else { size + 1 }
}

/// The part of a triangle above or below its middle corner, with the [`step`] of each side.
#[repr(C)]
struct Half {
    rows: u16,
    right: i32,
    left: i32,
}

type Fill = unsafe fn(*mut u16, i16, i16, &[Half; 2]);

/// Fills the rows between two edges. Addresses and widths are worked out only when an edge moves
/// into another word. Drawing each row as a span takes over twice as long.
///
/// # Safety
/// `row` must start a row, and the edges must stay on screen and in order.
#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
unsafe fn halves<const LEVEL: u8>(row: *mut u16, left: i16, right: i16, both: &[Half; 2]) {
    // SAFETY: paints from the left edge's word to the right edge's, in the halves' rows. a4, which
    // cannot be named as an operand, is put back.
    unsafe {
        m68k_asm!(
            // The right edge's fraction shares d3 with the left edge's whole part, so that three
            // additions move both edges.
            ".macro next_row",
            "add.w %d5,%d2",
            "addx.l %d6,%d3",
            "addx.w %d7,%d4",
            "move.w %d3,%d0",
            "or.w %d4,%d0",
            "andi.w #-16,%d0",
            ".endm",
            ".macro left_mask",
            "bset %d3,%d0",
            "add.w %d0,%d0",
            ".endm",
            // a2 is the way from the last word of a row to the first of the next.
            "movea.w #{row},%a2",
            "movea.w #-1,%a3",
            "move.w #0x8000,%d2",
            "move.l %a4,-(%sp)",
            "movea.l %a1,%a4",
            "bsr.s 0f",
            "bsr.s 0f",
            "move.l (%sp)+,%a4",
            "bra 9f",
            "8: rts",
            "0: move.w (%a4)+,%d1",
            "move.w (%a4)+,%d7",
            "move.l (%a4)+,%d6",
            "move.w (%a4)+,%d5",
            // An edge may have left its word.
            "1: subq.w #1,%d1",
            "bmi.s 8b",
            "moveq #-16,%d0",
            "and.w %d3,%d0",
            "beq.s 3f",
            "sub.w %d0,%d3",
            "asr.w #3,%d0",
            "suba.w %d0,%a0",
            "suba.w %d0,%a2",
            "3: moveq #-16,%d0",
            "and.w %d4,%d0",
            "sub.w %d0,%d4",
            "asr.w #3,%d0",
            "adda.w %d0,%a2",
            "moveq #-{row},%d0",
            "add.w %a2,%d0",
            "bne.s 5f",
            // Both edges are in one word.
            "4: left_mask",
            "movea.w %d0,%a1",
            "moveq #0,%d0",
            "bset %d4,%d0",
            "neg.w %d0",
            "add.w %a1,%d0",
            paint_asm!("%d0", "{dark}(%a0)", "(%a0)"),
            "adda.w %a2,%a0",
            "next_row",
            "dbne %d1,4b",
            "bra.s 1b",
            // a1 enters the run of stores at as many as there are whole words.
            "5: lea 7f+6(%pc,%d0.w),%a1",
            "add.w %d0,%d0",
            "adda.w %d0,%a1",
            "moveq #0,%d0",
            "6: left_mask",
            "subq.w #1,%d0",
            paint_asm!("%d0", "{dark}(%a0)", "(%a0)+", "{dark}-2(%a0)"),
            "moveq #0,%d0",
            "jmp (%a1)",
            ".rept 8",
            ".if {level} & 2\n move.w %a3,{dark}(%a0)\n .else\n move.w %d0,{dark}(%a0)\n .endif",
            ".if {level} & 1\n move.w %a3,(%a0)+\n .else\n move.w %d0,(%a0)+\n .endif",
            ".endr",
            "7: bset %d4,%d0",
            "neg.w %d0",
            paint_asm!("%d0", "{dark}(%a0)", "(%a0)"),
            "adda.w %a2,%a0",
            "next_row",
            "dbne %d1,6b",
            "bra 1b",
            "9: .purgem next_row\n .purgem left_mask",
            level = const LEVEL,
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            inout("a0") row => _,
            inout("a1") both => _,
            inout("d3") 0x8000_0000 | u32::from((15 - left) as u16) => _,
            inout("d4") 15 - right => _,
            out("d0") _, out("d1") _, out("d2") _, out("d5") _, out("d6") _, out("d7") _,
            out("a2") _, out("a3") _,
        );
    }
}
