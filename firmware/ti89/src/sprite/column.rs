//! Reading a column of words of a sprite that is shifted to the right.

use super::{Cell, Sprite, first_pixels, step};

/// The two strips that the column lies across.
#[derive(Clone, Copy)]
pub(super) struct Column {
    left: *const Cell,
    right: *const Cell,
    /// The pixels that it takes from each, all of which are in the sprite's box.
    pub from_left: u16,
    pub from_right: u16,
}

impl Column {
    /// Starts at row `top` of the column whose right strip is that one, and takes all of both.
    /// One of them may be outside.
    #[inline(always)]
    pub fn new(sprite: &Sprite, strip: u16, top: u16) -> Self {
        let rest = sprite.width - strip as i16 * 16;
        // Where there is no strip, the other is read and masked away.
        let left = sprite.cell(strip.saturating_sub(1), top);
        let (right, from_left) = match strip {
            0 => (left, 0),
            _ => (step(left, sprite.height), first_pixels(rest + 16)),
        };
        let (right, from_right) = match rest {
            ..=0 => (left, 0),
            _ => (right, first_pixels(rest)),
        };
        Self {
            left,
            right,
            from_left,
            from_right,
        }
    }

    /// As `new`, with just the pixels that make one word at that shift. They do not overlap.
    #[inline(never)]
    pub fn shifted(sprite: &Sprite, strip: u16, top: u16, shift: u16) -> Self {
        let mut column = Self::new(sprite, strip, top);
        column.from_left &= !(u16::MAX << shift);
        column.from_right &= u16::MAX << shift;
        column
    }

    /// The pixels taken from a word of each cell.
    ///
    /// # Safety
    /// The sprite must have that row, and one of the strips.
    #[inline(always)]
    pub unsafe fn read(&self, word: impl Fn(&Cell) -> u16) -> [u16; 2] {
        // SAFETY: promised by the caller.
        let (left, right) = unsafe { (word(&*self.left), word(&*self.right)) };
        [left & self.from_left, right & self.from_right]
    }

    /// A shifted column's word, before it is rotated right by the shift.
    ///
    /// # Safety
    /// As for `read`.
    #[inline(always)]
    pub unsafe fn word(&self, word: impl Fn(&Cell) -> u16) -> u16 {
        // SAFETY: promised by the caller.
        let [left, right] = unsafe { self.read(word) };
        left | right
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        (self.left, self.right) = (self.left.wrapping_add(1), self.right.wrapping_add(1));
    }
}
