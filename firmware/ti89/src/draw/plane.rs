//! What all the drawing routines share: clipping, addresses, and painting through a mask.

use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point, WIDTH};

/// Words from one row to the next.
pub(crate) const ROW: usize = ROW_BYTES / 2;
/// Words from the light plane to the dark one.
pub(crate) const DARK: usize = PLANE_BYTES / 2;
/// Words of a row that belong to the picture.
pub(crate) const COLUMNS: u16 = WIDTH as u16 / 16;

/// Evaluates `$job` with the shade's level as the constant `$level`.
///
/// A routine that knows its shade sets or clears each word in one instruction. Where the shade is
/// a constant, the other three copies are not linked.
macro_rules! for_shade {
    ($shade:expr, $level:ident => $job:expr) => {
        for_shade!($shade, $level => $job, White Light Dark Black)
    };
    ($shade:expr, $level:ident => $job:expr, $($name:ident)*) => {
        match $shade {
            $($crate::Shade::$name => {
                const $level: u8 = $crate::Shade::$name as u8;
                $job
            })*
        }
    };
}

/// Assembly that paints the pixels of `$mask`, which it destroys, in the shade `{level}`.
///
/// If `$light` steps the address that `$dark` uses, `$dark_after` is the same word after that step.
macro_rules! paint_asm {
    ($mask:literal, $dark:literal, $light:literal) => {
        paint_asm!($mask, $dark, $light, $dark)
    };
    ($mask:literal, $dark:literal, $light:literal, $dark_after:literal) => {
        paint_asm!(level "{level}", $mask, $dark, $light, $dark_after)
    };
    (level $level:literal, $mask:literal, $dark:literal, $light:literal, $dark_after:literal) => {
        concat! {
            ".if ", $level, " & 2\n or.w ", $mask, ",", $dark, "\n .endif\n",
            ".if ", $level, " & 1\n or.w ", $mask, ",", $light, "\n .endif\n",
            ".if ", $level, " != 3\n not.w ", $mask, "\n .endif\n",
            ".if !(", $level, " & 1)\n and.w ", $mask, ",", $light, "\n .endif\n",
            ".if !(", $level, " & 2)\n and.w ", $mask, ",", $dark_after, "\n .endif",
        }
    };
}

/// Assembly that adds row d1 to the address a0. It destroys d1 and a1.
macro_rules! row_address_asm {
    () => {
        "movea.w %d1,%a1\n lsl.w #4,%d1\n sub.w %a1,%d1\n add.w %d1,%d1\n adda.w %d1,%a0"
    };
}

/// Assembly that moves a0 to the word of column d0, and makes d0 the mask from that column on.
/// `$column` comes to count from that word, and `$spare` is destroyed.
macro_rules! first_word_asm {
    ($column:literal, $spare:literal) => {
        concat! {
            "moveq #15,", $spare, "\n and.w %d0,", $spare, "\n sub.w ", $spare, ",%d0\n",
            "sub.w %d0,", $column, "\n lsr.w #3,%d0\n adda.w %d0,%a0\n",
            "add.w ", $spare, ",", $spare, "\n move.w 6f(%pc,", $spare, ".w),%d0",
        }
    };
}

/// For each column of a word, the pixels from there on (at `6`) and those up to there (at `7`).
macro_rules! mask_tables_asm {
    () => {
        "6: .irp x,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n .word 0xffff >> \\x\n .endr
         7: .irp x,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n .word 0xffff - (0x7fff >> \\x)\n .endr"
    };
}

/// Repeats the body for each value, so that its addresses are constant offsets.
macro_rules! unrolled {
    ($n:ident in [$($value:literal)*] $body:block) => {
        $({
            let $n: usize = $value;
            $body
        })*
    };
}

/// The first pixel and the length of the part of an interval that lies in `0..limit`.
#[inline(always)]
pub(crate) fn clip(mut start: i16, mut length: i16, limit: i16) -> Option<(u16, u16)> {
    if length <= 0 {
        return None;
    }
    if start < 0 {
        core::hint::cold_path();
        length += start;
        start = 0;
    }
    length = length.min(limit - start);
    (length > 0).then_some((start as u16, length as u16))
}

/// [`clip`] as a call, where bytes matter more than cycles. Nothing visible is `(0, 0)`.
#[inline(never)]
pub(crate) fn clip_small(start: i16, length: i16, limit: i16) -> (u16, u16) {
    clip(start, length, limit).unwrap_or((0, 0))
}

#[inline(always)]
pub(crate) fn on_screen(point: Point) -> bool {
    (point.x as u16) < WIDTH as u16 && (point.y as u16) < HEIGHT as u16
}

/// The bit of column `x` in its word.
#[inline(always)]
pub(crate) fn bit(x: u16) -> u16 {
    0x8000 >> (x & 15)
}

/// Bytes from the start of a row to the word of column `x`.
#[inline(always)]
pub(crate) fn column_offset(x: u16) -> i16 {
    (x >> 4 << 1) as i16
}

impl Frame {
    /// The light plane's word that holds a pixel. It is in the frame if the pixel is on screen.
    #[inline(always)]
    pub(crate) fn word_at(&mut self, x: u16, y: u16) -> *mut u16 {
        let offset = (y as i16).wrapping_mul(ROW_BYTES as i16);
        (self.words.as_mut_ptr()).wrapping_byte_offset(offset.wrapping_add(column_offset(x)).into())
    }

    /// As [`word_at`](Self::word_at), for the byte of columns `8 * column` on.
    #[inline(always)]
    pub(crate) fn byte_at(&mut self, column: i16, y: i16) -> *mut u8 {
        // A PC keeps the bytes of a word in the other order.
        let column = column ^ i16::from(cfg!(target_endian = "little"));
        let offset = y.wrapping_mul(ROW_BYTES as i16).wrapping_add(column);
        (self.words.as_mut_ptr().cast::<u8>()).wrapping_offset(offset.into())
    }
}

/// Two neighbouring words, which the 68000 moves in one instruction.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(crate) struct Pair(u32);

impl Pair {
    /// What puts the first word in the high half.
    const TURN: u32 = if cfg!(target_endian = "big") { 0 } else { 16 };

    #[inline(always)]
    pub(crate) const fn new(words: u32) -> Self {
        Self(words.rotate_left(Self::TURN))
    }

    /// The same word in both halves.
    #[inline(always)]
    pub(crate) const fn twice(word: u16) -> u32 {
        (word as u32) << 16 | word as u32
    }

    #[inline(always)]
    pub(crate) const fn get(self) -> u32 {
        self.0.rotate_left(Self::TURN)
    }
}

/// A byte, a word or a [`Pair`] of one plane.
pub(crate) trait Pixels: Copy {
    /// These, with the pixels of `mask` set or cleared.
    fn with(self, mask: Self, is_set: bool) -> Self;
}

macro_rules! pixels {
    ($($integer:ty)*) => {$(
        impl Pixels for $integer {
            #[inline(always)]
            fn with(self, mask: Self, is_set: bool) -> Self {
                if is_set { self | mask } else { self & !mask }
            }
        }
    )*};
}

pixels!(u8 u16 u32);

impl Pixels for Pair {
    #[inline(always)]
    fn with(self, mask: Self, is_set: bool) -> Self {
        Self(self.0.with(mask.0, is_set))
    }
}

/// Paints the pixels of `mask` in the shade `LEVEL`.
///
/// # Safety
/// `light` must be in a row of a frame's light plane.
#[inline(always)]
pub(crate) unsafe fn paint<const LEVEL: u8, T: Pixels>(light: *mut T, mask: T) {
    // SAFETY: both planes have that place.
    unsafe {
        let dark = light.byte_add(PLANE_BYTES);
        *dark = (*dark).with(mask, LEVEL & 2 != 0);
        *light = (*light).with(mask, LEVEL & 1 != 0);
    }
}
