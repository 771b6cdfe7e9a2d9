//! The files that maps refer to, and the tiles in them.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use image::{Pixel, Rgba, RgbaImage};

use super::level::Flip;
use crate::read;
use crate::shades::Colour;

const MAX_FLAGS: usize = 16;
/// The most that is read of a file that is not an image.
const MAX_TEXT_BYTES: u64 = 64 << 20;

pub struct Library {
    pub tiles: Vec<Tile>,
    /// The tiles of each tile set, by any text that tells it from the others.
    pub sets: HashMap<String, Range<usize>>,
    /// The flags that there are if a recipe lists none.
    pub declared_flags: BTreeSet<String>,
    /// What else a recipe may list as flags, besides the tiles' marks.
    pub layer_names: BTreeSet<String>,
    key: Option<Colour>,
    files: BTreeSet<PathBuf>,
    images: HashMap<(PathBuf, Option<Colour>), Rc<RgbaImage>>,
}

#[derive(Clone)]
pub struct Tile {
    image: Rc<RgbaImage>,
    corner: (u32, u32),
    size: (u32, u32),
    /// The flags that it may have.
    pub marks: Vec<String>,
    /// What a recipe may call it.
    pub names: Vec<String>,
    /// If it is animated, each frame's place in the library and its milliseconds.
    pub frames: Vec<(usize, u32)>,
}

/// How a tile set's image is cut.
pub struct Cut {
    pub tile: (u32, u32),
    pub spacing: u32,
    pub margin: u32,
}

impl Library {
    pub fn new(key: Option<Colour>) -> Self {
        Self {
            tiles: Vec::new(),
            sets: HashMap::new(),
            declared_flags: BTreeSet::new(),
            layer_names: BTreeSet::new(),
            key,
            files: BTreeSet::new(),
            images: HashMap::new(),
        }
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.files.iter().cloned().collect()
    }

    pub fn text(&mut self, path: &Path) -> Result<String, String> {
        if path
            .metadata()
            .is_ok_and(|file| file.len() > MAX_TEXT_BYTES)
        {
            return Err(format!("it is too large: over {MAX_TEXT_BYTES} bytes"));
        }
        let text = String::from_utf8(self.bytes(path)?);
        let text = text.map_err(|_| "it is not a file of Tiled or LDtk, in UTF-8")?;
        Ok(text.trim_start_matches('\u{feff}').trim_start().into())
    }

    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self.files.insert(path.into());
        std::fs::read(path).map_err(|error| format!("cannot read it: {error}"))
    }

    /// The first frame of an image file, in which `clear` and the recipe's key are transparent.
    pub fn image(&mut self, path: &Path, clear: Option<Colour>) -> Result<Rc<RgbaImage>, String> {
        if let Some(known) = self.images.get(&(path.into(), clear)) {
            return Ok(known.clone());
        }
        let clip = (self.bytes(path).and_then(|bytes| read::read(&bytes, None)))
            .map_err(|cause| format!("{}: {cause}", path.display()))?;
        let mut image = clip.images.into_iter().next().unwrap_or_default();
        if clear.or(self.key).is_some() {
            for pixel in image.pixels_mut() {
                if [clear, self.key].contains(&Some(pixel.to_rgb().0)) {
                    pixel[3] = 0;
                }
            }
        }
        let image = Rc::new(image);
        self.images.insert((path.into(), clear), image.clone());
        Ok(image)
    }

    /// Adds the tiles of a set, and names each `name:number`.
    pub fn add_set(
        &mut self,
        id: &str,
        name: &str,
        tiles: impl IntoIterator<Item = (u32, Tile)>,
    ) -> Range<usize> {
        let first = self.tiles.len();
        for (number, mut tile) in tiles {
            tile.names.push(format!("{name}:{number}"));
            self.tiles.push(tile);
        }
        self.sets.insert(id.into(), first..self.tiles.len());
        first..self.tiles.len()
    }

    /// The names of the flags, from the lowest bit.
    pub fn flags(&self, listed: Option<&[String]>) -> Result<Vec<String>, String> {
        let flags = listed.map_or_else(
            || self.declared_flags.iter().cloned().collect(),
            <[_]>::to_vec,
        );
        if flags.len() > MAX_FLAGS {
            return Err(format!(
                "it has more than {MAX_FLAGS} flags: choose among {flags:?}, as `flags = [\"solid\"]`"
            ));
        }
        let marks = self.tiles.iter().flat_map(|tile| &tile.marks);
        let known: BTreeSet<_> = marks
            .chain(&self.declared_flags)
            .chain(&self.layer_names)
            .collect();
        match flags.iter().find(|flag| !known.contains(flag)) {
            Some(flag) => Err(format!(
                "nothing in it has the flag {flag:?}; there are {known:?}"
            )),
            None => Ok(flags),
        }
    }

    /// Every colour of the tile sets that have one of the `used` tiles.
    pub fn palette(&self, used: &BTreeSet<usize>) -> Vec<Rgba<u8>> {
        let sets = self
            .sets
            .values()
            .filter(|&set| used.range(set.clone()).next().is_some());
        let (mut colours, mut last) = (BTreeSet::new(), Rgba([0; 4]));
        for tile in sets.flat_map(|set| &self.tiles[set.clone()]) {
            let (width, height) = tile.size(Flip::default());
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let colour = tile.pixel(x, y, Flip::default()).unwrap_or(last);
                if colour != std::mem::replace(&mut last, colour) {
                    colours.insert(colour.0);
                }
            }
        }
        colours.into_iter().map(Rgba).collect()
    }
}

impl Tile {
    pub fn new(image: Rc<RgbaImage>, corner: (u32, u32), size: (u32, u32)) -> Self {
        Self {
            image,
            corner,
            size,
            marks: Vec::new(),
            names: Vec::new(),
            frames: Vec::new(),
        }
    }

    pub fn whole(image: Rc<RgbaImage>) -> Self {
        let size = image.dimensions();
        Self::new(image, (0, 0), size)
    }

    pub fn size(&self, flip: Flip) -> (i64, i64) {
        let (width, height) = (self.size.0.into(), self.size.1.into());
        if flip.diagonal {
            (height, width)
        } else {
            (width, height)
        }
    }

    pub fn pixel(&self, x: i64, y: i64, flip: Flip) -> Option<Rgba<u8>> {
        let (width, height) = self.size(flip);
        if x < 0 || y < 0 || x >= width || y >= height {
            return None;
        }
        let x = if flip.horizontal { width - 1 - x } else { x };
        let y = if flip.vertical { height - 1 - y } else { y };
        let (x, y) = if flip.diagonal { (y, x) } else { (x, y) };
        let (x, y) = (
            self.corner.0.checked_add(x as u32)?,
            self.corner.1.checked_add(y as u32)?,
        );
        self.image.get_pixel_checked(x, y).copied()
    }
}

impl Cut {
    /// The tiles in reading order. LDtk counts those that the image's edge cuts, and Tiled does not.
    pub fn tiles(
        &self,
        image: &Rc<RgbaImage>,
        counts_cut_tiles: bool,
    ) -> Result<Vec<Tile>, String> {
        if self.tile.0.min(self.tile.1) < 4 {
            return Err("its tiles are under 4 pixels on a side".into());
        }
        let starts = |length: u32, side: u32| {
            let end = match counts_cut_tiles {
                true => length.saturating_sub(self.margin),
                false => (length + 1).saturating_sub(side),
            };
            (self.margin..end).step_by(side as usize + self.spacing as usize)
        };
        let corners = starts(image.height(), self.tile.1)
            .flat_map(|y| starts(image.width(), self.tile.0).map(move |x| (x, y)));
        Ok(corners
            .map(|corner| Tile::new(image.clone(), corner, self.tile))
            .collect())
    }
}
