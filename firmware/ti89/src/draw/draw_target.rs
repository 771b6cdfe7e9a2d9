//! The frame as a target for embedded-graphics.

use core::convert::Infallible;

use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{self, OriginDimensions};
use embedded_graphics_core::pixelcolor::{Gray2, GrayColor};
use embedded_graphics_core::{Pixel, primitives::Rectangle};

use super::plane::{Pattern, bit};
use crate::{Frame, HEIGHT, Point, Rect, Shade, WIDTH};

/// embedded-graphics counts brightness, where a [`Shade`] counts darkness.
impl From<Gray2> for Shade {
    #[inline]
    fn from(color: Gray2) -> Self {
        Self::from_level(!color.luma())
    }
}

impl From<Shade> for Gray2 {
    #[inline]
    fn from(shade: Shade) -> Self {
        Self::new(3 - shade as u8)
    }
}

impl From<Point> for geometry::Point {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl OriginDimensions for Frame {
    fn size(&self) -> geometry::Size {
        geometry::Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

/// The first pixel and the length of the part of an interval that lies in `0..limit`.
#[inline(always)]
fn visible(start: i32, length: u32, limit: i16) -> Option<(i16, i16)> {
    let (first, length) = match u32::try_from(start) {
        Ok(start) => (start, length),
        Err(_) => (0, length.checked_sub(start.unsigned_abs())?),
    };
    let length = length.min((limit as u32).checked_sub(first)?);
    (length != 0).then_some((first as i16, length as i16))
}

#[inline(always)]
fn visible_part(area: &Rectangle) -> Option<Rect> {
    let (x, width) = visible(area.top_left.x, area.size.width, WIDTH)?;
    let (y, height) = visible(area.top_left.y, area.size.height, HEIGHT)?;
    Some(Rect::new(x, y, width, height))
}

impl DrawTarget for Frame {
    type Color = Gray2;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray2>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            if (at.x as u32) < WIDTH as u32 && (at.y as u32) < HEIGHT as u32 {
                self.set_pixel(Point::new(at.x as i16, at.y as i16), color.into());
            }
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Gray2>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let Some(part) = visible_part(area) else {
            return Ok(());
        };
        let mut colors = colors.into_iter();
        let width = area.size.width as usize;
        let rows_above = area.top_left.y.abs_diff(part.y.into()) as usize;
        let mut hidden = area.top_left.x.abs_diff(part.x.into()) as usize;
        if rows_above != 0 {
            hidden = rows_above.saturating_mul(width).saturating_add(hidden);
        }
        for y in part.y..part.y + part.height {
            if hidden != 0 {
                colors.nth(hidden - 1);
            }
            hidden = width - part.width as usize;
            let (mut x, end) = (part.x as u16, (part.x + part.width) as u16);
            while x < end {
                // Gathers the pixels of one word, so that it is painted once.
                let (word, first) = (self.word_at(x, y as u16), bit(x));
                let wanted = end.min((x | 15) + 1) - x;
                let (mut pattern, mut next, mut missing) =
                    (Pattern { light: 0, dark: 0 }, first, wanted);
                while missing != 0 {
                    let Some(color) = colors.next() else { break };
                    if color.luma() & 1 == 0 {
                        pattern.light |= next;
                    }
                    if color.luma() & 2 == 0 {
                        pattern.dark |= next;
                    }
                    (next, missing) = (next >> 1, missing - 1);
                }
                let mask = (first << 1).wrapping_sub(if next == 0 { 1 } else { next << 1 });
                // SAFETY: the word is in the visible part.
                unsafe { pattern.paint(word, mask) };
                if missing != 0 {
                    return Ok(());
                }
                x += wanted;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn fill_solid(&mut self, area: &Rectangle, color: Gray2) -> Result<(), Infallible> {
        if let Some(part) = visible_part(area) {
            self.fill_rect(part, color.into());
        }
        Ok(())
    }

    fn clear(&mut self, color: Gray2) -> Result<(), Infallible> {
        Frame::clear(self, color);
        Ok(())
    }
}
