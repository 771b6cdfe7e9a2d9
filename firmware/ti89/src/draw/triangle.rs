//! Triangles.

use super::block::Brush;
use super::line::slope;
use super::plane::{ROW, on_screen};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::math::{div_rem, mul_unsigned};
use crate::{Frame, HEIGHT, Point, Shade};

impl Frame {
    /// Fills a triangle, corners included. Each row runs from the pixel nearest its left edge to
    /// the pixel nearest its right edge, so even the thinnest triangle has no missing rows.
    #[inline]
    pub fn fill_triangle(&mut self, corners: [Point; 3], shade: Shade) {
        let rows = for_shade!(shade, LEVEL => trapezoid::<LEVEL> as Trapezoid);
        self.triangle(&corners, rows, Brush::new(shade));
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
    fn triangle(&mut self, corners: &[Point; 3], fill: Trapezoid, brush: Brush) {
        let by_row = |a: Point, b: Point| if a.y <= b.y { (a, b) } else { (b, a) };
        let (top, middle) = by_row(corners[0], corners[1]);
        let (middle, bottom) = by_row(middle, corners[2]);
        let (top, middle) = by_row(top, middle);
        if !(on_screen(top) && on_screen(middle) && on_screen(bottom)) || top.y == bottom.y {
            return self.clipped_triangle(&[top, middle, bottom], brush);
        }

        let mut long = Edge::new(top, bottom);
        let mut row = self.word_at(0, top.y as u16);
        let upper_rows = (middle.y - top.y) as u16;
        let lower_rows = (bottom.y - middle.y) as u16;
        // SAFETY: the corners are on screen, so every row between two edges is.
        unsafe {
            if upper_rows != 0 {
                let short = Edge::new(top, middle);
                let (left, right) = if short.step > long.step {
                    (&short, &long)
                } else {
                    (&long, &short)
                };
                fill(row, left, right, upper_rows + u16::from(lower_rows == 0));
                long.place += long.step.wrapping_mul(upper_rows.into());
                row = row.add(usize::from(upper_rows * ROW as u16));
            }
            if lower_rows != 0 {
                let short = Edge::new(middle, bottom);
                let (left, right) = if short.step < long.step {
                    (&short, &long)
                } else {
                    (&long, &short)
                };
                fill(row, left, right, lower_rows + 1);
            }
        }
    }

    #[inline(never)]
    fn clipped_triangle(&mut self, &[top, middle, bottom]: &[Point; 3], brush: Brush) {
        if top.y == bottom.y {
            let (left, right) = (top.x.min(middle.x), top.x.max(middle.x));
            return self.brush_between(left.min(bottom.x), right.max(bottom.x), top.y, brush);
        }
        for (from, to) in [(top, middle), (middle, bottom)] {
            let (first, last) = (from.y.max(0), to.y.min(HEIGHT - 1));
            if from.y == to.y || first > last {
                continue;
            }
            let mut long = ExactEdge::new(top, bottom, first);
            let mut short = ExactEdge::new(from, to, first);
            for y in first..last + 1 {
                self.brush_between(long.x.min(short.x), long.x.max(short.x), y, brush);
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

/// An edge on screen, in 16.16 fixed point.
///
/// Its place is 15.5 - x, so that the whole part names the pixel's bit. The error is upward and
/// under 2/65,536 a row, too little to change a pixel in 100 rows.
struct Edge {
    place: i32,
    step: i32,
}

impl Edge {
    #[inline(always)]
    fn new(from: Point, to: Point) -> Self {
        let size = slope(to.x.abs_diff(from.x), (to.y - from.y) as u16) as i32;
        Self {
            place: i32::from(15 - from.x) << 16 | 0x8000,
            step: if to.x > from.x { -size } else { size + 1 },
        }
    }
}

type Trapezoid = unsafe fn(*mut u16, &Edge, &Edge, u16);

/// Fills rows between two edges. Addresses and widths are worked out only when an edge moves into
/// another word.
///
/// # Safety
/// `row` must start a row, `rows` must not be 0, and the edges must stay on screen and in order.
#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
unsafe fn trapezoid<const LEVEL: u8>(row: *mut u16, left: &Edge, right: &Edge, rows: u16) {
    // The right edge's fraction shares a register with the left edge's whole part, so that three
    // additions move both edges.
    let shared = |left: i32, right: i32| (right as u32) << 16 | left as u32 >> 16;
    // SAFETY: paints from the left edge's word to the right edge's, in `rows` rows.
    unsafe {
        m68k_asm!(
            ".macro next_row",
            "add.w %d5,%d2",
            "addx.l %d6,%d3",
            "addx.w %d7,%d4",
            "move.w %d3,%d0",
            "or.w %d4,%d0",
            "cmpi.w #16,%d0",
            ".endm",
            ".macro left_mask",
            "moveq #0,%d0",
            "bset %d3,%d0",
            "add.w %d0,%d0",
            ".endm",
            // a2 is the way from the last word of a row to the first of the next.
            "movea.w #{row},%a2",
            "movea.w #-1,%a3",
            "bra.s 2f",
            // An edge has left its word.
            "1: subq.w #1,%d1",
            "bmi 9f",
            "2: moveq #-16,%d0",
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
            "dbcc %d1,4b",
            "bra.s 1b",
            // a1 enters the run of stores at as many as there are whole words.
            "5: lea 7f+6(%pc,%d0.w),%a1",
            "add.w %d0,%d0",
            "adda.w %d0,%a1",
            "6: left_mask",
            "subq.w #1,%d0",
            paint_asm!("%d0", "{dark}(%a0)", "(%a0)+"),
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
            "dbcc %d1,6b",
            "bra 1b",
            "9: .purgem next_row\n .purgem left_mask",
            level = const LEVEL,
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            inout("a0") row => _,
            inout("d1") rows - 1 => _,
            inout("d2") left.place as u16 => _,
            inout("d3") shared(left.place, right.place) => _,
            inout("d4") (right.place >> 16) as u16 => _,
            in("d5") left.step as u16,
            in("d6") shared(left.step, right.step),
            in("d7") (right.step >> 16) as u16,
            out("d0") _, out("a1") _, out("a2") _, out("a3") _,
            options(nostack),
        );
    }
}
