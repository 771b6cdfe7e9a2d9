//! Triangles.

use core::mem::swap;

use super::line::slope;
use super::plane::on_screen;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::math::{divu, mul_unsigned};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

impl Frame {
    /// Fills a triangle, corners included. Each row runs from the pixel nearest its left edge to
    /// the pixel nearest its right edge, so even the thinnest triangle has no missing rows.
    #[inline]
    pub fn fill_triangle(&mut self, corners: [Point; 3], shade: Shade) {
        let (inside, clipped) = for_shade!(shade, LEVEL => {
            (halves::<LEVEL, false> as Halves, halves::<LEVEL, true> as Halves)
        });
        self.triangle(&corners, inside, clipped);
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
    fn triangle(&mut self, corners: &[Point; 3], inside: Halves, clipped: Halves) {
        // References sort faster than the points, and leave the data registers free.
        let [mut top, mut middle, mut bottom] = corners.each_ref();
        if top.y > middle.y {
            swap(&mut top, &mut middle);
        }
        if middle.y > bottom.y {
            swap(&mut middle, &mut bottom);
            if top.y > middle.y {
                swap(&mut top, &mut middle);
            }
        }
        if !on_screen(*top)
            || !on_screen(*bottom)
            || middle.x as u16 >= WIDTH as u16
            || top.y == bottom.y
        {
            core::hint::cold_path();
            return self.clipped_triangle(top, middle, bottom, clipped);
        }

        let (upper_rows, lower_rows) = ((middle.y - top.y) as u16, (bottom.y - middle.y) as u16);
        let (long, mut upper, mut lower) = (step(top, bottom), 0, 0);
        let (mut left, mut right) = (top.x, top.x);
        if lower_rows != 0 {
            lower = step(middle, bottom);
        }
        let short_is_left = if upper_rows == 0 {
            (left, right) = (top.x.min(middle.x), top.x.max(middle.x));
            middle.x < top.x
        } else {
            upper = step(top, middle);
            upper > long
        };
        let half = |rows, left, right| Half { rows, left, right };
        let both = match short_is_left {
            true => [
                half(upper_rows, upper, long),
                half(lower_rows + 1, lower, long),
            ],
            false => [
                half(upper_rows, long, upper),
                half(lower_rows + 1, long, lower),
            ],
        };
        // SAFETY: the corners are on screen, so every row between two edges is.
        unsafe {
            fill(
                inside,
                self.word_at(0, top.y as u16),
                place(left),
                place(right),
                &both,
            )
        };
    }

    /// Follows the edges over the rows on screen, for any corners from the top down.
    #[inline(never)]
    fn clipped_triangle(&mut self, top: &Point, middle: &Point, bottom: &Point, clipped: Halves) {
        let left = top.x.min(middle.x).min(bottom.x);
        let right = top.x.max(middle.x).max(bottom.x);
        if right < 0 || left >= WIDTH {
            return;
        }
        let height = bottom.y.abs_diff(top.y);
        // After this many rows the edges start afresh, before rounding can move a pixel.
        let exact_rows = match height {
            ..=128 => HEIGHT,
            _ => (0x3fff / height).max(1) as i16,
        };
        let long_is_right = passes_right(top, middle, bottom);
        let (mut y, last) = (top.y.max(0), bottom.y.min(HEIGHT - 1));
        while y <= last {
            let (from, to) = match y < middle.y || middle.y == bottom.y {
                true => (top, middle),
                false => (middle, bottom),
            };
            let rows = (to.y.min(last) - y + 1).min(exact_rows);
            let (mut a, mut b) = ((place(left), 0), (place(right), 0));
            if height != 0 {
                (a, b) = (edge_at(top, bottom, y), edge_at(from, to, y));
            }
            if long_is_right {
                (a, b) = (b, a);
            }
            let half = |rows| Half {
                rows,
                left: a.1,
                right: b.1,
            };
            let (row, both) = (self.word_at(0, y as u16), [half(rows as u16), half(0)]);
            // SAFETY: the rows are on screen, and the edges in order.
            unsafe { fill(clipped, row, a.0, b.0, &both) };
            y += rows;
        }
    }
}

/// Whether the edge from `top` to `bottom` passes to the right of `middle`.
#[inline(always)]
fn passes_right(top: &Point, middle: &Point, bottom: &Point) -> bool {
    let lean = |to: &Point, other: &Point| {
        let size = i64::from(mul_unsigned(
            to.x.abs_diff(top.x),
            other.y.wrapping_sub(top.y) as u16,
        ));
        if to.x < top.x { -size } else { size }
    };
    lean(middle, bottom) < lean(bottom, middle)
}

/// The middle of column `x` as an edge's place: -x - 1/2 in 16.16 fixed point, so that the whole
/// part names the pixel's bit.
const fn place(x: i16) -> i32 {
    (!x as i32) << 16 | 0x8000
}

/// How the [`place`] of an edge moves from row to row. It errs upward by at most 1/65,536, and
/// [`halves`] adds as much again: too little to change a pixel of an edge of 128 rows.
#[inline(always)]
fn step(from: &Point, to: &Point) -> i32 {
    let rows = to.y.wrapping_sub(from.y) as u16;
    // SAFETY: this is asked only of edges that go down.
    let size =
        |left: i16, right: i16| unsafe { slope(right.wrapping_sub(left) as u16, rows) as i32 };
    match from.x < to.x {
        true => size(from.x, to.x).wrapping_neg(),
        false => size(to.x, from.x).wrapping_add(1),
    }
}

/// The [`place`] and the [`step`] of an edge that goes down, in a row that it crosses.
#[inline(never)]
fn edge_at(from: &Point, to: &Point, y: i16) -> (i32, i32) {
    let step = step(from, to);
    if y == from.y {
        return (place(from.x), step);
    }
    let rows = to.y.wrapping_sub(from.y) as u16;
    let right_end = if from.x < to.x { to } else { from };
    let swept = mul_unsigned(y.abs_diff(right_end.y), to.x.abs_diff(from.x));
    // SAFETY: the quotients are at most the edge's width, and below 1.
    let (whole, fraction) = unsafe {
        let both = divu(swept + u32::from(rows / 2), rows);
        (both as i16, divu(both & !0xffff, rows) as u16 + 1)
    };
    (
        i32::from((!right_end.x).wrapping_add(whole)) << 16 | i32::from(fraction),
        step,
    )
}

/// The part of a triangle above or below its middle corner, with the [`step`] of each side.
#[repr(C)]
struct Half {
    rows: u16,
    right: i32,
    left: i32,
}

/// One of [`halves`]. The shades share the rest of the code.
type Halves = unsafe extern "C" fn() -> !;

/// Fills the rows between two edges that start at the places `left` and `right`.
///
/// # Safety
/// `row` must start the first of the halves' rows, which must be on screen. The edges must stay in
/// order, and on screen unless `halves` clips.
#[inline(always)]
unsafe fn fill(halves: Halves, row: *mut u16, left: i32, right: i32, both: &[Half; 2]) {
    // SAFETY: paints from the left edge's word to the right edge's, in the halves' rows.
    unsafe {
        m68k_asm!(
            "jsr (%a2)",
            inout("a0") row => _,
            inout("a1") both => _,
            inout("a2") halves => _,
            inout("d3") left => _,
            inout("d4") right => _,
            out("d0") _, out("d1") _, out("d2") _, out("d5") _, out("d6") _, out("d7") _,
            out("a3") _,
        );
    }
}

/// The loop of [`fill`]. Addresses and widths are worked out only when an edge moves into another
/// word, and the edges move through the carry flag. A Rust loop takes twice as long a row.
#[inline(never)]
unsafe extern "C" fn halves<const LEVEL: u8, const CLIPS: bool>() -> ! {
    // SAFETY: see `fill`. a4 to a6, which cannot be named as operands, are put back.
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
            // Where an edge is off screen, the words at 4(%sp) and 6(%sp) fill out its mask.
            ".macro left_mask",
            "bset %d3,%d0",
            "add.w %d0,%d0",
            ".if {clips}\n and.w 4(%sp),%d0\n .endif",
            ".endm",
            ".macro right_mask",
            "bset %d4,%d0",
            "neg.w %d0",
            ".if {clips}\n or.w 6(%sp),%d0\n .endif",
            ".endm",
            // Takes whole words out of an edge's place, and gives their columns.
            ".macro words_moved whole",
            "moveq #-16,%d0",
            "and.w \\whole,%d0",
            "sub.w %d0,\\whole",
            ".endm",
            "movea.w #-1,%a3",
            "move.w %d3,%d2",
            "move.w %d4,%d3",
            "swap %d3",
            "swap %d4",
            ".if {clips}",
            // a5 and a6 are the first columns of the edges' words.
            "movem.l %a4-%a6,-(%sp)",
            "clr.l -(%sp)",
            "clr.w -(%sp)",
            "movea.w #-16,%a5",
            "movea.l %a5,%a6",
            ".else",
            // a2 is the way from the last word of a row to the first of the next.
            "move.l %a4,-(%sp)",
            "movea.w #{row},%a2",
            "subq.l #2,%a0",
            ".endif",
            "movea.l %a1,%a4",
            "bsr.s 0f",
            "bsr.s 0f",
            ".if {clips}\n addq.l #6,%sp\n movem.l (%sp)+,%a4-%a6\n .else\n move.l (%sp)+,%a4\n .endif",
            "8: rts",
            "0: move.w (%a4)+,%d1",
            "move.w (%a4)+,%d7",
            "move.l (%a4)+,%d6",
            "move.w (%a4)+,%d5",
            // An edge may have left its word.
            "1: subq.w #1,%d1",
            "bmi.s 8b",
            "10:",
            ".if {clips}",
            "words_moved %d3",
            "suba.w %d0,%a5",
            "words_moved %d4",
            "suba.w %d0,%a6",
            // 8(%sp) is how far a0 is into its row.
            "suba.w 8(%sp),%a0",
            "clr.w 8(%sp)",
            "move.w %a5,%d0",
            "cmpi.w #{last_word},%d0",
            "bgt.s 20f",
            "move.w %a6,%d0",
            "bpl.s 21f",
            // The rows are beside the screen.
            "20: lea {row}(%a0),%a0",
            "next_row",
            "dbne %d1,20b",
            "bra.s 1b",
            "21: move.l #0xffff0000,4(%sp)",
            "cmpi.w #{last_word},%d0",
            "ble.s 22f",
            "move.w %a3,6(%sp)",
            "move.w #{last_word},%d0",
            "22: lsr.w #3,%d0",
            "movea.w #{row},%a2",
            "suba.w %d0,%a2",
            "move.w %a5,%d0",
            "bpl.s 23f",
            "moveq #0,%d0",
            "move.w %d0,4(%sp)",
            "23: lsr.w #3,%d0",
            "move.w %d0,8(%sp)",
            "adda.w %d0,%a0",
            "adda.w %d0,%a2",
            ".else",
            "words_moved %d3",
            "asr.w #3,%d0",
            "suba.w %d0,%a0",
            "suba.w %d0,%a2",
            "words_moved %d4",
            "asr.w #3,%d0",
            "adda.w %d0,%a2",
            ".endif",
            "moveq #-{row},%d0",
            "add.w %a2,%d0",
            "bne.s 5f",
            // Both edges are in one word.
            "4: left_mask",
            "movea.w %d0,%a1",
            "moveq #0,%d0",
            "right_mask",
            "add.w %a1,%d0",
            paint_asm!("%d0", "{dark}(%a0)", "(%a0)"),
            "adda.w %a2,%a0",
            "next_row",
            "dbne %d1,4b",
            "subq.w #1,%d1",
            "jbpl 10b",
            "rts",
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
            "7: right_mask",
            paint_asm!("%d0", "{dark}(%a0)", "(%a0)"),
            "adda.w %a2,%a0",
            "next_row",
            "dbne %d1,6b",
            "subq.w #1,%d1",
            "bpl 10b",
            "rts",
            ".purgem next_row\n .purgem left_mask\n .purgem right_mask\n .purgem words_moved",
            level = const LEVEL,
            clips = const CLIPS as u8,
            last_word = const WIDTH - 16,
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            options(noreturn),
        );
    }
}
