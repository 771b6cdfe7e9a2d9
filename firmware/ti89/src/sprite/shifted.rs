//! The threads of a sprite that is shifted beforehand.

use super::Sprite;
use crate::frame::ROW_BYTES;
use crate::kernels::sprite::thread::{Kernel, Link};
use crate::{HEIGHT, Point, Rect, WIDTH};

/// A sprite's threads.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(super) struct Threads {
    /// One for each shift, or null.
    pub starts: [*const u16; 16],
    /// How many columns and rows leave it wholly on the screen.
    places_across: u16,
    places_down: u16,
}

impl Threads {
    #[inline(always)]
    pub fn none(sprite: &Sprite) -> Self {
        let places = |side: i16, limit: i16| (limit - side.max(1) + 1).max(0) as u16;
        Self {
            starts: [core::ptr::null(); 16],
            places_across: places(sprite.width, WIDTH),
            places_down: places(sprite.height, HEIGHT),
        }
    }

    /// Whether all of the sprite is in `bounds` when it is at `at`. Only then may a thread run.
    #[inline(always)]
    pub fn fit(&self, bounds: Rect, at: Point) -> bool {
        let fits = |place: i16, start: i16, places: u16, lost: i16| {
            (place.wrapping_sub(start) as u16) < places.saturating_sub(lost as u16)
        };
        fits(at.x, bounds.x, self.places_across, WIDTH - bounds.width)
            && fits(at.y, bounds.y, self.places_down, HEIGHT - bounds.height)
    }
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
    #[inline(always)]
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
