//! Several sprites in one block.

use core::ptr;

use super::{CELL_WORDS, Cell, MAX_CELLS, Sprite};
use crate::math::mul_unsigned;

/// One or more sprites, such as the frames of an animation.
///
/// ```
/// use ti89::sprite::Sheet;
/// # fn draw(frame: &mut ti89::Frame, walk: &Sheet, step: u16) {
/// frame.draw_sprite(walk.frame(step % walk.len()), ti89::Point::new(72, 40));
/// # }
/// ```
#[derive(Debug)]
#[repr(C)]
pub struct Sheet {
    /// The highest index.
    last: u16,
    /// The cells that each frame has room for.
    room: u16,
    /// Words from one frame to the next.
    stride: u16,
    frames: [Cell],
}

impl Sheet {
    /// A sheet from its words, as the macros write them: the highest index, the number of
    /// three-word rows in a frame, the number of words in a frame, and then each frame as for
    /// [`Sprite::from_words`].
    ///
    /// # Panics
    /// If the numbers do not agree.
    pub const fn from_words(words: &[u16]) -> &Self {
        let [last, room, stride, frames @ ..] = words else {
            panic!("a sheet starts with three words");
        };
        let stride = *stride as usize;
        assert!(*room as usize <= MAX_CELLS, "too large");
        assert!(stride == (*room as usize + 1) * CELL_WORDS);
        assert!(frames.len() as u64 == (*last as u64 + 1) * stride as u64);
        let mut rest = frames;
        while let Some((frame, later)) = rest.split_at_checked(stride) {
            Sprite::from_words(frame);
            rest = later;
        }
        // SAFETY: a sheet is only words, and every frame has been checked.
        unsafe { &*Self::at(words.as_ptr(), words.len()) }
    }

    #[inline(always)]
    pub(super) const fn at(words: *const u16, length: usize) -> *mut Self {
        ptr::slice_from_raw_parts(words, length / CELL_WORDS - 1) as *mut Self
    }

    /// How many frames it has.
    #[inline]
    #[expect(clippy::len_without_is_empty, reason = "it never is")]
    pub const fn len(&self) -> u16 {
        self.last.saturating_add(1)
    }

    /// The frame of that index, or the last one if there is none.
    pub fn frame(&self, index: u16) -> &Sprite {
        // SAFETY: every frame is a sprite with that much room.
        unsafe {
            let words = self.frames.as_ptr().cast::<u16>().add(self.start(index));
            &*Sprite::at(words, self.room.into())
        }
    }

    /// As [`frame`](Self::frame), to change. Each frame can be made anew at a size of its own.
    pub fn frame_mut(&mut self, index: u16) -> &mut Sprite {
        let start = self.start(index);
        // SAFETY: every frame is a sprite with that much room, and the sheet is borrowed uniquely.
        unsafe {
            let words = self.frames.as_mut_ptr().cast::<u16>().add(start);
            &mut *Sprite::at(words, self.room.into())
        }
    }

    #[inline(always)]
    fn start(&self, index: u16) -> usize {
        mul_unsigned(index.min(self.last), self.stride) as usize
    }
}
