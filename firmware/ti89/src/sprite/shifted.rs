//! The threads of a sprite that is shifted beforehand.

use super::Sprite;
use crate::frame::ROW_BYTES;
use crate::kernels::sprite::thread::{Kernel, Link};
use crate::{HEIGHT, Point, Rect, WIDTH};

/// How many columns and rows leave a sprite wholly on the screen.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Places {
    across: u16,
    down: u16,
}

impl Places {
    #[inline(always)]
    pub fn of(sprite: &Sprite) -> Self {
        Self {
            across: (WIDTH as u16 + 1).saturating_sub(sprite.width as u16),
            down: (HEIGHT as u16 + 1).saturating_sub(sprite.height as u16),
        }
    }

    /// Whether all of the sprite is in `bounds` when it is at `at`.
    #[inline(always)]
    pub fn fit(&self, bounds: Rect, at: Point) -> bool {
        let fits = |place: i16, start: i16, places: u16, lost: i16| {
            (place.wrapping_sub(start) as u16) < places.saturating_sub(lost as u16)
        };
        fits(at.x, bounds.x, self.across, WIDTH - bounds.width)
            && fits(at.y, bounds.y, self.down, HEIGHT - bounds.height)
    }
}

/// A thread's start, or null. It may lie at any word of a block.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(super) struct Thread(pub *const u16);

impl Thread {
    pub const NONE: Self = Self(core::ptr::null());

    #[inline(always)]
    pub fn is_missing(self) -> bool {
        self.0.is_null()
    }
}

/// The shift of a sprite at `at`.
#[inline(always)]
pub(super) fn shift(at: Point) -> usize {
    usize::from(at.x as u16 % 16)
}

/// Words that are free to be written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub next: *mut u16,
    pub words: u16,
}

impl Room {
    /// Words from the front, if there are that many.
    #[inline(always)]
    pub fn take(&mut self, words: u16) -> Option<*mut u16> {
        self.words = self.words.checked_sub(words)?;
        let first = self.next;
        self.next = first.wrapping_add(words.into());
        Some(first)
    }
}

pub(super) const LINK_WORDS: u16 = size_of::<Link>() as u16 / 2;

/// Writes the links of threads, and leaves each band's rows to its caller.
pub(super) struct Writer {
    pub room: Room,
    /// Bytes from the top left word to where the last band ended.
    place: i16,
}

impl Writer {
    /// # Safety
    /// The room must be writable for as long as the writer is used.
    #[inline(always)]
    pub unsafe fn new(room: Room) -> Self {
        Self { room, place: 0 }
    }

    /// Adds a band of 1 to `kernel.rows` rows, whose top left word is in `column` and row `top`.
    /// Gives the room for its rows.
    #[inline]
    pub fn band(&mut self, kernel: &Kernel, column: u16, top: u16, rows: u16) -> Option<*mut u16> {
        // It only wraps in a sprite too tall for the screen, whose threads never run.
        let start = top.wrapping_mul(ROW_BYTES as u16).wrapping_add(column * 2) as i16;
        let link = Link::new(kernel, rows, start.wrapping_sub(self.place));
        self.place = start.wrapping_add((rows * ROW_BYTES as u16) as i16);
        self.link(link, rows * kernel.words)
    }

    /// Ends a thread.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<()> {
        self.place = 0;
        self.link(Link::end(), 0).map(drop)
    }

    #[inline(always)]
    fn link(&mut self, link: Link, words: u16) -> Option<*mut u16> {
        let place = self.room.take(LINK_WORDS + words)?;
        // SAFETY: these words of the writable room have just been taken for it.
        unsafe { place.cast::<Link>().write(link) };
        Some(place.wrapping_add(LINK_WORDS.into()))
    }
}
