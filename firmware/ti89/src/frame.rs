//! The picture that everything draws on.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Rect;
pub(crate) use crate::geometry::{HEIGHT, WIDTH};

/// Bytes from one row to the next. Only the first 20 belong to the picture.
pub(crate) const ROW_BYTES: usize = 30;
/// Bytes from a pixel of the light plane to the same pixel of the dark plane.
pub(crate) const PLANE_BYTES: usize = 128 * ROW_BYTES;

const FRAME_WORDS: usize = (PLANE_BYTES + HEIGHT as usize * ROW_BYTES) / 2;

/// One of the four grays. Bit 0 is the light plane and bit 1 the dark plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, defmt::Format)]
#[repr(u8)]
pub enum Shade {
    /// Never lit.
    #[default]
    White,
    /// Lit for one LCD frame in three.
    Light,
    /// Lit for two LCD frames in three.
    Dark,
    /// Always lit.
    Black,
}

impl Shade {
    /// The shade of the two low bits of `level`: 0 is white and 3 is black.
    ///
    /// ```
    /// assert_eq!(ti89::Shade::from_level(2), ti89::Shade::Dark);
    /// ```
    pub const fn from_level(level: u8) -> Self {
        match level & 3 {
            0 => Self::White,
            1 => Self::Light,
            2 => Self::Dark,
            _ => Self::Black,
        }
    }
}

/// A 160x100 picture in four grays.
///
/// It takes 6,848 bytes, too many for the calculator's stack: the display lends one to the
/// drawing code, and a spare one belongs in the heap.
// The words between the rows show as the border on a 240x128 screen, so nothing draws there.
#[repr(C)]
pub struct Frame {
    pub(crate) words: [u16; FRAME_WORDS],
    /// The clip rectangle, as what it takes off the screen's, so that zeros mean none.
    clip_margins: Rect,
}

/// Nothing writes this in a program that never clips, so there the compiler drops what clips.
static HAS_CLIPPED: AtomicBool = AtomicBool::new(false);

impl Frame {
    /// An all-white picture, for tests on a PC.
    pub const WHITE: Self = Self {
        words: [0; FRAME_WORDS],
        clip_margins: Rect::new(0, 0, 0, 0),
    };

    /// The rectangle that drawing is confined to: [`Rect::SCREEN`], unless within
    /// [`clipped`](Self::clipped).
    #[inline(always)]
    #[must_use]
    pub fn clip_rect(&self) -> Rect {
        if !HAS_CLIPPED.load(Relaxed) {
            return Rect::SCREEN;
        }
        let Rect {
            x,
            y,
            width,
            height,
        } = self.clip_margins;
        Rect::new(x, y, WIDTH - width, HEIGHT - height)
    }

    /// `rect` must be on screen, or all zeros.
    #[inline(always)]
    pub(crate) fn set_clip_rect(&mut self, rect: Rect) {
        HAS_CLIPPED.store(true, Relaxed);
        self.clip_margins = Rect::new(rect.x, rect.y, WIDTH - rect.width, HEIGHT - rect.height);
    }

    #[inline(always)]
    pub(crate) fn is_clipped(&self) -> bool {
        HAS_CLIPPED.load(Relaxed) && self.clip_margins.width | self.clip_margins.height != 0
    }

    /// The part of the picture that drawing may touch: the clip rectangle, widened to whole words.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Rect {
        let clip = self.clip_rect();
        let (left, right) = (clip.x & !15, (clip.x + clip.width + 15) & !15);
        Rect::new(left, clip.y, right - left, clip.height)
    }

    /// The words of row `y` in the light plane and in the dark plane, or `None` off the screen.
    ///
    /// The high bit of a word is its left pixel, and a pixel's [`Shade`] is its light bit plus twice
    /// its dark bit.
    #[inline]
    #[must_use]
    pub fn row(&self, y: i16) -> Option<[&[u16; 10]; 2]> {
        let (light, dark) = self.words[row_start(y)?..].split_at(PLANE_BYTES / 2);
        Some([light.first_chunk()?, dark.first_chunk()?])
    }

    /// [`row`](Self::row), for effects of your own that draw sixteen pixels at a time. It lends
    /// the whole row, so under a clip keep to [`clip_rect`](Self::clip_rect).
    ///
    /// ```
    /// use ti89::{Frame, Point, Shade};
    /// let mut frame = Frame::WHITE;
    /// let [light, dark] = frame.row_mut(99).unwrap();
    /// (light[9], dark[9]) = (0b10, 0b11);
    /// assert_eq!(frame.pixel(Point::new(158, 99)), Some(Shade::Black));
    /// assert_eq!(frame.pixel(Point::new(159, 99)), Some(Shade::Dark));
    /// assert_eq!(frame.row(99).unwrap()[1][9], 0b11);
    /// assert!(frame.row(100).is_none() && frame.row_mut(-1).is_none());
    /// ```
    #[inline]
    #[must_use]
    pub fn row_mut(&mut self, y: i16) -> Option<[&mut [u16; 10]; 2]> {
        let (light, dark) = self.words[row_start(y)?..].split_at_mut(PLANE_BYTES / 2);
        Some([light.first_chunk_mut()?, dark.first_chunk_mut()?])
    }
}

#[inline(always)]
fn row_start(y: i16) -> Option<usize> {
    ((y as u16) < HEIGHT as u16).then(|| usize::from(y as u16 * (ROW_BYTES as u16 / 2)))
}
