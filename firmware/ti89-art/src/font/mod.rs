//! Fonts at one bit a pixel, from BDF files, outline fonts and grids of pictures.

mod bdf;
mod glyph;
mod grid;
#[cfg(any(test, feature = "truetype"))]
mod outline;
mod pack;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use pack::Font;

use crate::{Colours, Grid};

/// No side of a glyph or a line may be longer.
pub const LONGEST_SIDE: u8 = 127;
/// No font's file may be larger.
pub const MOST_FILE_BYTES: u64 = 64 << 20;
/// More than these could not fit in one variable.
const MOST_CHARACTERS: usize = 8192;

/// How to read a font.
#[derive(Clone, Default)]
pub struct FontRecipe {
    /// The characters to keep. Otherwise: all of a grid, and the printable ASCII of other fonts.
    pub characters: Option<BTreeSet<char>>,
    /// An outline font's size, in pixels to the em.
    pub size: Option<u8>,
    /// Where the cells of an image are.
    pub grid: Option<Grid>,
    /// The character of each cell. Otherwise they count up from the space.
    pub cells: Option<Vec<char>>,
    /// Makes each cell's character as wide as its pixels, and one more.
    pub proportional: bool,
    /// How an image's colours become grays.
    pub colours: Colours,
    /// Rows from one line to the next, in place of the font's own.
    pub line_height: Option<u8>,
}

impl Font {
    /// Reads a font. The contents tell the format.
    pub fn read(bytes: &[u8], recipe: &FontRecipe) -> Result<Self, String> {
        let ascii = (' '..='~').collect();
        let wanted = recipe.characters.as_ref().unwrap_or(&ascii);
        if wanted.len() > MOST_CHARACTERS {
            return Err(format!("a font has at most {MOST_CHARACTERS} characters"));
        }
        let is_outline = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"]
            .iter()
            .any(|it| bytes.starts_with(*it));
        let is_image = !is_outline && !bdf::is_bdf(bytes);
        if !is_image && (recipe.grid.is_some() || recipe.cells.is_some() || recipe.proportional) {
            return Err("`frame`, `cells` and `proportional` are for images".into());
        }
        let face = match recipe.size {
            Some(size) if is_outline => read_outlines(bytes, size, wanted)?,
            None if is_outline => return Err("give its size in pixels, as `size = 11`".into()),
            Some(_) => return Err("`size` is for TrueType and OpenType fonts".into()),
            None if is_image => grid::read(bytes, recipe)?,
            None => bdf::read(bytes, wanted)?,
        };
        let missing = recipe
            .characters
            .iter()
            .flatten()
            .filter(|it| !face.glyphs.contains_key(it));
        let missing: String = missing.take(20).collect();
        match (&*missing, face.glyphs.is_empty()) {
            ("", false) => pack::pack(&face, recipe.line_height),
            ("", true) => {
                Err("it has no printable ASCII; list its own, as `characters = \"αβ\"`".into())
            }
            _ if is_image => Err(format!(
                "no cell is any of {missing:?}; say what they are, as `cells = \"0123456789\"`"
            )),
            _ => Err(format!("it lacks the characters {missing:?}")),
        }
    }
}

#[cfg(any(test, feature = "truetype"))]
use outline::read as read_outlines;

#[cfg(not(any(test, feature = "truetype")))]
fn read_outlines(_: &[u8], _: u8, _: &BTreeSet<char>) -> Result<glyph::Face, String> {
    Err("an outline font needs the engine's feature `truetype`: \
         in Cargo.toml, add `features = [\"truetype\"]` to `ti89`"
        .into())
}
