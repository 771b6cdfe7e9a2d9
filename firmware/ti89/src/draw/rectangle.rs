//! Rectangles, and lines along a row or a column.

use crate::kernels::draw::{blocks, rows, span};
use crate::kernels::ink::with_ink;
use crate::{Frame, Point, Rect, Shade};

impl Frame {
    /// Fills a rectangle, fast. [`fill_dithered`](Self::fill_dithered) takes fewer bytes.
    #[inline]
    pub fn fill_rect(&mut self, rect: Rect, shade: impl Into<Shade>) {
        self.rectangle(rect.x, rect.y, rect.width, rect.height, shade.into());
    }

    /// Draws the outermost pixels of a rectangle.
    #[inline]
    pub fn outline_rect(&mut self, rect: Rect, shade: impl Into<Shade>) {
        self.outline(rect.x, rect.y, rect.width, rect.height, shade.into());
    }

    /// Draws `length` pixels from `start` downward.
    #[inline]
    pub fn vline(&mut self, start: Point, length: i16, shade: impl Into<Shade>) {
        self.rectangle(start.x, start.y, 1, length, shade.into());
    }

    /// Draws `length` pixels from `start` to the right.
    #[inline(always)]
    pub fn hline(&mut self, start: Point, length: i16, shade: impl Into<Shade>) {
        let shade = shade.into();
        match self.is_clipped() {
            false => with_ink!(shade, ink => span::paint(self, start, length, ink)),
            true => self.rectangle(start.x, start.y, length, 1, shade),
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn rectangle(&mut self, x: i16, y: i16, width: i16, height: i16, shade: Shade) {
        if let Some((columns, rows)) = self.visible()
            && let Some(columns) = columns.part_inline(x, width)
            && let Some(rows) = rows.part_inline(y, height)
        {
            match columns.is_all() {
                true => rows::fill(self, rows, shade),
                false => blocks::rectangle(self, columns, rows, shade),
            }
        }
    }

    fn outline(&mut self, x: i16, y: i16, width: i16, height: i16, shade: Shade) {
        if width <= 0 || height <= 0 {
            return;
        }
        self.rectangle(x, y, width, 1, shade);
        self.rectangle(x, y, 1, height, shade);
        // An edge that wraps round is far off the screen either way.
        self.rectangle(x, y.wrapping_add(height - 1), width, 1, shade);
        self.rectangle(x.wrapping_add(width - 1), y, 1, height, shade);
    }
}
