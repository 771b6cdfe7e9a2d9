//! Backgrounds, layers and tile sets in the heap, unpacked or made from sprites.

use core::slice;

use super::{CELL_WORDS, SheetBuf, Sprite, SpriteBuf, Unpack};
use crate::draw::{Background, Layer, TileSet};

/// Holds a [`Background`] in the heap.
#[derive(Debug)]
pub struct BackgroundBuf(SpriteBuf);

/// Holds a [`Layer`] in the heap.
#[derive(Debug)]
pub struct LayerBuf(SpriteBuf);

/// Holds a [`TileSet`] in the heap.
#[derive(Debug)]
pub struct TileSetBuf(SpriteBuf);

impl BackgroundBuf {
    /// Turns a sprite into a background, in its own memory. Transparent pixels become white.
    pub fn new(mut sprite: SpriteBuf) -> Self {
        sprite.compact(|light, dark| [light, dark]);
        Self(sprite)
    }

    /// The background, to draw.
    ///
    /// # Panics
    /// If the sprite was empty, or its width not a multiple of 16.
    #[inline]
    pub fn get(&self) -> Background<'_> {
        Background::new(self.0.width, self.0.height, self.0.words::<2>())
    }
}

impl LayerBuf {
    /// The layer, to draw.
    #[inline]
    pub fn get(&self) -> Layer<'_> {
        self.0.as_layer()
    }
}

impl TileSetBuf {
    /// Turns a sprite of tiles, one below the other, into a tile set, in its own memory.
    /// Transparent pixels become white.
    pub fn new(mut sprite: SpriteBuf) -> Self {
        match sprite.width {
            8 => sprite.compact(|light, dark| [light | dark >> 8]),
            _ => sprite.compact(|light, dark| [light, dark]),
        }
        Self(sprite)
    }

    /// The tile set, to draw.
    ///
    /// # Panics
    /// Unless the sprite was 8 or 16 wide, and 1 to 256 times as tall.
    pub fn get(&self) -> TileSet<'_> {
        match self.0.width {
            8 => TileSet::new(8, self.0.words::<1>()),
            size => TileSet::new(size, self.0.words::<2>()),
        }
    }
}

impl Unpack for BackgroundBuf {
    fn from_frames(frames: SheetBuf) -> Self {
        Self::new(SpriteBuf(frames))
    }
}

impl Unpack for LayerBuf {
    fn from_frames(frames: SheetBuf) -> Self {
        Self(SpriteBuf(frames))
    }
}

impl Unpack for TileSetBuf {
    fn from_frames(frames: SheetBuf) -> Self {
        Self::new(SpriteBuf(frames))
    }
}

impl Sprite {
    /// The same pixels as a layer that repeats without end.
    ///
    /// # Panics
    /// If it is empty, or its width is not a multiple of 16.
    #[inline]
    pub fn as_layer(&self) -> Layer<'_> {
        Layer::new(self.width, self.height, self.words::<CELL_WORDS>())
    }

    /// The first `EACH` words for every cell, which is at most all of them.
    #[inline(always)]
    fn words<const EACH: usize>(&self) -> &[u16] {
        let length = super::cells_for(self.size()) as usize * EACH;
        // SAFETY: cells are only words.
        unsafe { slice::from_raw_parts(self.cells.as_ptr().cast(), length) }
    }

    /// Rewrites every cell as fewer words, and closes the gaps.
    #[inline(always)]
    fn compact<const EACH: usize>(&mut self, row: impl Fn(u16, u16) -> [u16; EACH]) {
        let cells = self.used_cells().as_mut_ptr_range();
        let (mut from, mut to) = (cells.start, cells.start.cast::<[u16; EACH]>());
        while from != cells.end {
            // SAFETY: the writing never gets ahead of the reading.
            unsafe {
                *to = row((*from).light, (*from).dark);
                (from, to) = (from.add(1), to.add(1));
            }
        }
    }
}
