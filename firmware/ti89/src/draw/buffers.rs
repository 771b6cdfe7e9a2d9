//! Backgrounds, layers and tile sets in the heap, unpacked or made from sprites.

use super::{Background, Layer, TileSet};
use crate::Size;
use crate::sprite::{SheetBuf, Sprite, SpriteBuf, Unpack};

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
        Background::new(
            self.0.size().width,
            self.0.size().height,
            self.0.words::<2>(),
        )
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
        match sprite.size().width {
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
        match self.0.size().width {
            8 => TileSet::new(8, self.0.words::<1>()),
            size => TileSet::new(size, self.0.words::<2>()),
        }
    }
}

impl Unpack for BackgroundBuf {
    fn suits(size: Size, frames: u16) -> bool {
        LayerBuf::suits(size, frames)
    }

    fn from_frames(frames: SheetBuf) -> Self {
        Self::new(SpriteBuf::from_frames(frames))
    }
}

impl Unpack for LayerBuf {
    fn suits(size: Size, frames: u16) -> bool {
        frames == 1 && size.width % 16 == 0
    }

    fn from_frames(frames: SheetBuf) -> Self {
        Self(SpriteBuf::from_frames(frames))
    }
}

impl Unpack for TileSetBuf {
    fn suits(Size { width, height }: Size, frames: u16) -> bool {
        frames == 1 && matches!(width, 8 | 16) && height & (width - 1) == 0 && height <= width << 8
    }

    fn from_frames(frames: SheetBuf) -> Self {
        Self::new(SpriteBuf::from_frames(frames))
    }
}

impl Sprite {
    /// The same pixels as a layer that repeats without end.
    ///
    /// # Panics
    /// If it is empty, or its width is not a multiple of 16.
    #[inline]
    pub fn as_layer(&self) -> Layer<'_> {
        Layer::new(self.size().width, self.size().height, self.words::<3>())
    }
}
