//! A map as any editor sees it: layers of pictures, stamped at any pixel.

use super::objects::{Object, Properties};
use crate::shades::Colour;

/// What a `Point` reaches.
const MAX_PIXELS: i64 = i16::MAX as i64;
/// A layer takes a byte a cell, and the calculator holds no more in one piece.
pub const MAX_CELLS: i64 = 65_500;

#[derive(Default)]
pub struct Level {
    pub name: String,
    /// Whether its file can hold others, so that an error has to name it.
    pub is_one_of_many: bool,
    /// In pixels.
    pub size: (i64, i64),
    /// The greatest side that divides each of the editor's grids.
    pub grid: i64,
    pub background: Option<Colour>,
    /// From the back.
    pub layers: Vec<Layer>,
    /// Of every kind, skipped ones too.
    pub layer_names: Vec<String>,
    pub objects: Vec<Object>,
    pub properties: Properties,
}

#[derive(Clone)]
pub struct Layer {
    pub name: String,
    /// Those that it is in.
    pub groups: Vec<String>,
    pub is_visible: bool,
    pub has_parallax: bool,
    /// What red, green, blue and alpha are multiplied by.
    pub tint: [f32; 4],
    /// The flags of every cell that it covers.
    pub marks: Vec<String>,
    pub stamps: Vec<Stamp>,
}

#[derive(Clone, Copy)]
pub struct Stamp {
    /// Its place in the library.
    pub tile: usize,
    /// The top left pixel.
    pub at: (i64, i64),
    pub flip: Flip,
    pub opacity: f32,
}

/// The diagonal flip comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

impl Level {
    pub fn tile_size(&self) -> usize {
        if self.grid % 16 == 0 { 16 } else { 8 }
    }

    /// Refuses a level that is too large, or whose grid is not whole tiles.
    pub fn check(&self, tile_size: usize) -> Result<(), String> {
        let ((width, height), side) = (self.size, tile_size as i64);
        if self.grid % side != 0 {
            return Err(format!(
                "its grid does not divide into tiles of {side}x{side}"
            ));
        }
        if width.min(height) <= 0 {
            return Err("it has no cells".into());
        }
        let cells = |pixels: i64| (pixels + side - 1) / side;
        if cells(width.max(height)) * side > MAX_PIXELS || cells(width) * cells(height) > MAX_CELLS
        {
            return Err(format!(
                "{width}x{height} pixels is too large: a map has at most {MAX_CELLS} cells, \
                 and {MAX_PIXELS} pixels on a side"
            ));
        }
        Ok(())
    }

    pub fn about(&self, cause: &str) -> String {
        match self.is_one_of_many {
            true => format!("level {:?}: {cause}", self.name),
            false => cause.into(),
        }
    }
}

impl Layer {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            groups: Vec::new(),
            is_visible: true,
            has_parallax: false,
            tint: [1.0; 4],
            marks: vec![name.into()],
            stamps: Vec::new(),
        }
    }

    /// What a recipe may call it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().chain([&self.name]).map(String::as_str)
    }
}

impl Stamp {
    pub fn new(tile: usize, at: (i64, i64)) -> Self {
        Self {
            tile,
            at,
            flip: Flip::default(),
            opacity: 1.0,
        }
    }
}

pub fn about_layer(name: &str, cause: impl std::fmt::Display) -> String {
    format!("layer {name:?}: {cause}")
}
