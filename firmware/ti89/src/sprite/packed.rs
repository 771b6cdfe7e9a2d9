//! Compressed images.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::{Cell, Sheet, SheetBuf, SpriteBuf};
use crate::heap::OutOfMemory;
use crate::kernels::sprite::format::HEADER_BYTES;
use crate::kernels::sprite::unpack::Decoder;
use crate::{Calculator, Size};

/// A compressed image, as the macros make it when told `compressed`. It unpacks to a `T`.
///
/// ```text
/// static TIGER: Packed<SheetBuf> = include_sheet!("art/tiger.png", frame = (64, 32), compressed);
/// let tiger = TIGER.unpack(&calc)?;
/// ```
#[derive(Debug)]
pub struct Packed<T> {
    /// A header and the coded pixels.
    bytes: &'static [u8],
    unpacked: PhantomData<fn() -> T>,
}

impl<T> Clone for Packed<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Packed<T> {}

/// What a [`Packed`] image can unpack to.
pub trait Unpack {
    #[doc(hidden)]
    fn from_frames(frames: SheetBuf) -> Self;
}

impl Unpack for SheetBuf {
    #[inline(always)]
    fn from_frames(frames: SheetBuf) -> Self {
        frames
    }
}

impl Unpack for SpriteBuf {
    #[inline(always)]
    fn from_frames(frames: SheetBuf) -> Self {
        Self(frames)
    }
}

impl<T> Packed<T> {
    /// For the macros. Wrong bytes give wrong pixels, and nothing worse.
    #[doc(hidden)]
    pub const fn new(bytes: &'static [u8]) -> Self {
        assert!(bytes.len() >= HEADER_BYTES + 2);
        Self {
            bytes,
            unpacked: PhantomData,
        }
    }

    /// The size of the image, or of one frame of a sheet.
    pub const fn size(&self) -> Size {
        Size::new(word(self.bytes, 0) as i16, word(self.bytes, 1) as i16)
    }
}

impl<T: Unpack> Packed<T> {
    /// Unpacks it into the heap.
    #[inline(always)]
    pub fn unpack(&self, calc: &Calculator) -> Result<T, OutOfMemory> {
        unpack(calc, self.bytes).map(T::from_frames)
    }
}

#[inline(always)]
const fn word(bytes: &[u8], index: usize) -> u16 {
    u16::from_be_bytes([bytes[2 * index], bytes[2 * index + 1]])
}

#[inline(never)]
fn unpack(calc: &Calculator, bytes: &[u8]) -> Result<SheetBuf, OutOfMemory> {
    let (start, rest) = bytes
        .split_first_chunk::<{ HEADER_BYTES + 2 }>()
        .ok_or(OutOfMemory)?;
    let size = Size::new(word(start, 0) as i16, word(start, 1) as i16);
    let mut sheet = SheetBuf::new(calc, size, word(start, 2))?;
    decode(&mut sheet, word(start, 3), rest);
    Ok(sheet)
}

/// Fills a new sheet, whose frames are transparent and have no room to spare.
#[inline(never)]
fn decode(sheet: &mut Sheet, first: u16, rest: &[u8]) {
    let mut model = MaybeUninit::uninit();
    let mut decoder = Decoder::new(&mut model, first, rest.as_chunks().0);
    for index in 0..sheet.len() {
        let sprite = sheet.frame_mut(index);
        let (height, cells) = (sprite.height, sprite.cells.as_mut_ptr_range());
        let stride = height as u16 * size_of::<Cell>() as u16;
        // The top row has itself above it, which is transparent.
        let (mut row, mut above) = (cells.start, cells.start);
        for _ in (0..height).take_while(|_| !cells.is_empty()) {
            // SAFETY: a frame's cells are whole strips, each of which has this row and the last.
            unsafe { decoder.row(row, above, cells.end, stride) };
            (row, above) = (row.wrapping_add(1), row);
        }
    }
}
