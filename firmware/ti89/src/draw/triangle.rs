//! Triangles.

use core::mem::swap;

use super::line::slope;
use crate::kernels::draw::triangle::{Filler, Half, column, place};
use crate::kernels::ink::with_ink;
use crate::math::{div_rem, mul_unsigned};
use crate::{Frame, HEIGHT, Point, Shade};

impl Frame {
    /// Fills a triangle, corners included. Each row runs from the pixel nearest its left edge to
    /// the pixel nearest its right edge, so even the thinnest triangle has no missing rows.
    #[inline(always)]
    pub fn fill_triangle(&mut self, corners: [Point; 3], shade: impl Into<Shade>) {
        self.triangle(&corners, with_ink!(shade, ink => Filler::new(ink)));
    }

    /// Draws the three [lines](Self::line) between the corners.
    #[inline(always)]
    pub fn outline_triangle(&mut self, corners: [Point; 3], shade: impl Into<Shade>) {
        let (shade, mut from) = (shade.into(), corners[2]);
        for to in corners {
            self.line(from, to, shade);
            from = to;
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn triangle(&mut self, corners: &[Point; 3], filler: Filler) {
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
        let clip = self.clip_rect();
        if !self.shows(*top)
            || !self.shows(*bottom)
            || middle.x.wrapping_sub(clip.x) as u16 >= clip.width as u16
            || top.y == bottom.y
        {
            core::hint::cold_path();
            return self.clipped_triangle(top, middle, bottom, filler);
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
        let row = self.word_at(0, top.y as u16);
        // SAFETY: the corners are on screen, so every row between two edges is.
        unsafe { filler.fill(row, place(left), place(right), &both) };
    }

    /// Follows the edges over the rows in the clip, for any corners from the top down.
    #[inline(never)]
    fn clipped_triangle(&mut self, top: &Point, middle: &Point, bottom: &Point, filler: Filler) {
        let clip = self.clip_rect();
        let sides = (clip.x, clip.x + clip.width - 1);
        let left = top.x.min(middle.x).min(bottom.x);
        let right = top.x.max(middle.x).max(bottom.x);
        if right < sides.0 || left > sides.1 {
            return;
        }
        let height = bottom.y.abs_diff(top.y);
        // After this many rows the edges start afresh, before rounding can move a pixel.
        let exact_rows = match height {
            ..=128 => HEIGHT,
            _ => (0x3fff / height).max(1) as i16,
        };
        let long_is_right = passes_right(top, middle, bottom);
        let (mut y, last) = (top.y.max(clip.y), bottom.y.min(clip.y + clip.height - 1));
        while y <= last {
            let (from, to) = match y < middle.y || middle.y == bottom.y {
                true => (top, middle),
                false => (middle, bottom),
            };
            let end = y + (to.y.min(last) - y + 1).min(exact_rows);
            let (mut a, mut b) = (Edge::upright(left), Edge::upright(right));
            if height != 0 {
                (a, b) = (Edge::at(top, bottom, y), Edge::at(from, to, y));
            }
            if long_is_right {
                (a, b) = (b, a);
            }
            while y != end {
                let (mut rows, mut shown) = ((end - y) as u16, [a, b]);
                let shows = column(a.place) <= sides.1 && column(b.place) >= sides.0;
                if left < sides.0 || right > sides.1 {
                    rows = until_a_crossing(&mut shown, [&mut a, &mut b], sides, rows);
                }
                if shows {
                    let half = |rows| Half {
                        rows,
                        left: shown[0].step,
                        right: shown[1].step,
                    };
                    let (row, both) = (self.word_at(0, y as u16), [half(rows), half(0)]);
                    // SAFETY: the rows and the edges are in the clip, and the edges in order.
                    unsafe { filler.fill(row, shown[0].place, shown[1].place, &both) };
                }
                y += rows as i16;
            }
        }
    }
}

/// Follows two edges until one crosses a side of the clip, and says how many of `rows` that took.
/// Where one is beyond a side, that side is `shown` in its place.
#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
fn until_a_crossing(
    shown: &mut [Edge; 2],
    [a, b]: [&mut Edge; 2],
    sides: (i16, i16),
    rows: u16,
) -> u16 {
    let (mut a_ahead, a_room) = shown[0].confine(sides);
    let (mut b_ahead, b_room) = shown[1].confine(sides);
    let (a_origin, b_origin) = (
        a.place.wrapping_sub(a_ahead as i32),
        b.place.wrapping_sub(b_ahead as i32),
    );
    let mut rest = rows;
    loop {
        a_ahead = a_ahead.wrapping_add_signed(a.step);
        b_ahead = b_ahead.wrapping_add_signed(b.step);
        rest -= 1;
        if rest == 0 || a_ahead > a_room || b_ahead > b_room {
            break;
        }
    }
    a.place = a_origin.wrapping_add_unsigned(a_ahead);
    b.place = b_origin.wrapping_add_unsigned(b_ahead);
    rows - rest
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

/// How the [`place`] of an edge moves from row to row. It errs upward by at most 1/65,536, and
/// the kernel adds as much again: too little to change a pixel of an edge of 128 rows.
#[inline(always)]
fn step(from: &Point, to: &Point) -> i32 {
    let rows = to.y.wrapping_sub(from.y) as u16;
    let size = |left: i16, right: i16| slope(right.wrapping_sub(left) as u16, rows) as i32;
    match from.x < to.x {
        true => size(from.x, to.x).wrapping_neg(),
        false => size(to.x, from.x).wrapping_add(1),
    }
}

/// The [`place`] of an edge in some row, and its [`step`].
#[derive(Clone, Copy)]
struct Edge {
    place: i32,
    step: i32,
}

impl Edge {
    #[inline(always)]
    fn upright(x: i16) -> Self {
        let place = place(x);
        Self { place, step: 0 }
    }

    /// An edge that goes down, in a row that it crosses.
    #[inline(never)]
    fn at(from: &Point, to: &Point, y: i16) -> Self {
        let step = step(from, to);
        if y == from.y {
            let place = place(from.x);
            return Self { place, step };
        }
        let rows = to.y.wrapping_sub(from.y) as u16;
        let right_end = if from.x < to.x { to } else { from };
        let swept = mul_unsigned(y.abs_diff(right_end.y), to.x.abs_diff(from.x));
        let (whole, rest) = div_rem(swept + u32::from(rows / 2), rows);
        let (whole, fraction) = (whole as i16, div_rem(u32::from(rest) << 16, rows).0 + 1);
        let place = i32::from((!right_end.x).wrapping_add(whole)) << 16 | i32::from(fraction);
        Self { place, step }
    }

    /// Makes this the side of the clip that it is beyond, if any. The sides cut the places into
    /// three ranges: this gives how far it was into its own, and the farthest that it could be.
    #[inline(always)]
    fn confine(&mut self, (left, right): (i16, i16)) -> (u32, u32) {
        let place = self.place;
        let (first, last);
        (*self, first, last) = match column(place) {
            x if x < left => (Self::upright(left), i16::MIN, left - 1),
            x if x > right => (Self::upright(right), right + 1, i16::MAX),
            _ => (*self, left, right),
        };
        let room = u32::from(last.wrapping_sub(first) as u16) << 16 | 0xffff;
        (place.wrapping_sub(i32::from(!last) << 16) as u32, room)
    }
}
