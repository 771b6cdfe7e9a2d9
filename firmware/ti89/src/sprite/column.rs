//! Reading the words of a sprite that is shifted to the right.

use super::{Cell, Sprite, first_pixels, strips_for};

/// The two strips that a column of words lies across. Each word is read as a long, of the left
/// strip's above the right one's, to be shifted down.
#[derive(Clone, Copy)]
pub(super) struct Column {
    left: *const Cell,
    right: *const Cell,
    /// The pixels that are in the sprite's box.
    pub inside: u32,
}

impl Column {
    /// Starts at row `top` of the column whose right strip is that one. Either may be outside.
    #[inline(never)]
    pub fn new(sprite: &Sprite, column: u16, top: u16) -> Self {
        // Where there is no strip, the first is read and masked away.
        let strip = |strip: u16| match strip < strips_for(sprite.width) {
            true => (
                sprite.cell(strip, top),
                first_pixels(sprite.width - strip as i16 * 16),
            ),
            false => (sprite.cell(0, top), 0),
        };
        let ((left, high), (right, low)) = (strip(column.wrapping_sub(1)), strip(column));
        let inside = u32::from(high) << 16 | u32::from(low);
        Self {
            left,
            right,
            inside,
        }
    }

    /// # Safety
    /// The sprite must have that row, and a width.
    #[inline(always)]
    pub unsafe fn read(&self, word: impl Fn(&Cell) -> u16) -> u32 {
        // SAFETY: promised by the caller.
        let (left, right) = unsafe { (word(&*self.left), word(&*self.right)) };
        (u32::from(left) << 16 | u32::from(right)) & self.inside
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        (self.left, self.right) = (self.left.wrapping_add(1), self.right.wrapping_add(1));
    }
}
