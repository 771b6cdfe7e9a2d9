//! The picture that everything draws on.

/// The picture's width in pixels.
pub const WIDTH: i16 = 160;
/// The picture's height in pixels.
pub const HEIGHT: i16 = 100;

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
/// It takes 6,840 bytes, too many for the calculator's stack: the display lends one to the
/// drawing code, and a spare one belongs in the heap.
// The words between the rows show as the border on a 240x128 screen, so nothing draws there.
#[repr(C)]
pub struct Frame {
    pub(crate) words: [u16; FRAME_WORDS],
}

impl Frame {
    /// An all-white picture, for tests on a PC.
    pub const WHITE: Self = Self {
        words: [0; FRAME_WORDS],
    };
}
