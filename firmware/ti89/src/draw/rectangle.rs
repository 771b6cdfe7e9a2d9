//! Rectangles, and lines along the axes.

use super::block::Brush;
use super::plane::clip;
use crate::{Frame, HEIGHT, Point, Rect, Shade, WIDTH};

impl Frame {
    /// Fills a rectangle, fast. [`fill_dithered`](Self::fill_dithered) takes fewer bytes.
    #[inline]
    pub fn fill_rect(&mut self, rect: Rect, shade: Shade) {
        if rect.x == 0 && rect.width == WIDTH {
            if let Some((top, rows)) = clip(rect.y, rect.height, HEIGHT) {
                self.fill_rows(top, rows, shade);
            }
        } else {
            self.brush_rect(rect.x, rect.y, rect.width, rect.height, Brush::new(shade));
        }
    }

    /// Draws the outermost pixels of a rectangle.
    #[inline]
    pub fn outline_rect(&mut self, rect: Rect, shade: Shade) {
        self.brush_outline(rect, Brush::new(shade));
    }

    /// Draws `length` pixels from `start` to the right.
    #[inline]
    pub fn hline(&mut self, start: Point, length: i16, shade: Shade) {
        self.brush_row(start.x, start.y, length, Brush::new(shade));
    }

    /// Draws `length` pixels from `start` downward.
    #[inline]
    pub fn vline(&mut self, start: Point, length: i16, shade: Shade) {
        self.brush_rect(start.x, start.y, 1, length, Brush::new(shade));
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn brush_rect(&mut self, x: i16, y: i16, width: i16, height: i16, brush: Brush) {
        let Some((left, width)) = clip(x, width, WIDTH) else {
            return;
        };
        let Some((top, rows)) = clip(y, height, HEIGHT) else {
            return;
        };
        // SAFETY: clipped, and not empty.
        unsafe { brush.fill(self.word_at(left, top), left, left + width - 1, rows) };
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn brush_row(&mut self, x: i16, y: i16, length: i16, brush: Brush) {
        if let (true, Some((left, width))) = ((y as u16) < HEIGHT as u16, clip(x, length, WIDTH)) {
            // SAFETY: clipped, and not empty.
            unsafe { brush.fill(self.word_at(left, y as u16), left, left + width - 1, 1) };
        }
    }

    /// Fills the columns `left..=right` of a row, for shapes that reach off the screen.
    pub(super) fn brush_between(&mut self, left: i16, right: i16, y: i16, brush: Brush) {
        let (left, right) = (left.clamp(0, WIDTH), right.clamp(-1, WIDTH));
        self.brush_row(left, y, right - left + 1, brush);
    }

    fn brush_outline(&mut self, rect: Rect, brush: Brush) {
        if rect.is_empty() {
            return;
        }
        for y in [rect.y, rect.y.saturating_add(rect.height - 1)] {
            self.brush_rect(rect.x, y, rect.width, 1, brush);
        }
        for x in [rect.x, rect.x.saturating_add(rect.width - 1)] {
            self.brush_rect(x, rect.y, 1, rect.height, brush);
        }
    }
}
