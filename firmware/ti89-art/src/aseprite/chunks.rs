//! A first pass over a file's chunks, for what the library drops: it keeps one palette, but each
//! frame can have its own.

use std::rc::Rc;

use image::Rgba;

const HEADER_BYTES: usize = 128;
const DEFAULT_DURATION_AT: usize = 18;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;

const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const UNUSED: u16 = 0x2017;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILE_SET: u16 = 0x2023;

/// The library reserves memory for each tile before it reads any.
const MAX_TILES: usize = 1 << 20;
const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);

pub struct Outline {
    /// The file, with the chunks that change no pixel and no timing marked as unused. Then no
    /// property that a later Aseprite or an extension adds can get it refused.
    pub essentials: Vec<u8>,
    /// One for each frame.
    pub palettes: Vec<Rc<Vec<Rgba<u8>>>>,
    /// In milliseconds, for frames that give none.
    pub default_duration: u16,
}

impl Outline {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut outline = Self {
            essentials: bytes.to_vec(),
            palettes: Vec::new(),
            default_duration: Fields(bytes.get(DEFAULT_DURATION_AT..)?).word()?,
        };
        let mut palette = Rc::new(Vec::new());
        let mut has_new_palette = false;
        let mut start = HEADER_BYTES;
        for _ in 0..Fields(bytes.get(6..)?).word()? {
            let end = start + Fields(bytes.get(start..)?).long()?;
            start += FRAME_HEADER_BYTES;
            while start < end {
                let length = Fields(bytes.get(start..)?).long()?;
                let mut chunk = Fields(bytes.get(start + 4..start + length)?);
                let kind = chunk.word()?;
                match kind {
                    PALETTE => {
                        chunk.palette(Rc::make_mut(&mut palette))?;
                        has_new_palette = true;
                    }
                    OLD_PALETTE | SIX_BIT_PALETTE if !has_new_palette => {
                        chunk.old_palette(Rc::make_mut(&mut palette), kind == SIX_BIT_PALETTE)?;
                    }
                    TILE_SET if chunk.skip(8)?.long()? > MAX_TILES => return None,
                    _ => {}
                }
                if !matches!(kind, LAYER | CEL | TAGS | TILE_SET) {
                    outline.essentials[start + 4..start + CHUNK_HEADER_BYTES]
                        .copy_from_slice(&UNUSED.to_le_bytes());
                }
                start += length;
            }
            outline.palettes.push(palette.clone());
        }
        Some(outline)
    }
}

/// What is left to read of a chunk.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn long(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.bytes()?) as usize)
    }

    fn skip(&mut self, count: usize) -> Option<&mut Self> {
        self.0.split_off(..count)?;
        Some(self)
    }

    fn palette(&mut self, colours: &mut Vec<Rgba<u8>>) -> Option<()> {
        const HAS_NAME: u16 = 1;
        let (count, first, last) = (self.long()?, self.long()?, self.long()?);
        self.skip(8)?;
        if count > 0 {
            // A pixel is one byte, so it cannot name a later colour.
            colours.resize(count.min(256), BLACK);
        }
        for index in first..=last {
            let (flags, colour) = (self.word()?, self.bytes()?);
            if flags & HAS_NAME != 0 {
                let length = self.word()?;
                self.skip(length.into())?;
            }
            if let Some(entry) = colours.get_mut(index) {
                *entry = Rgba(colour);
            }
        }
        Some(())
    }

    fn old_palette(&mut self, colours: &mut Vec<Rgba<u8>>, has_six_bits: bool) -> Option<()> {
        let widen = |level: u8| match has_six_bits {
            true => level << 2 | level >> 4,
            false => level,
        };
        let mut next = 0;
        for _ in 0..self.word()? {
            let [skipped, count] = self.bytes()?.map(usize::from);
            let first = next + skipped;
            next = first + if count == 0 { 256 } else { count };
            colours.resize(colours.len().max(next), BLACK);
            for entry in &mut colours[first..next] {
                let [red, green, blue] = self.bytes()?.map(widen);
                *entry = Rgba([red, green, blue, 255]);
            }
        }
        Some(())
    }
}
