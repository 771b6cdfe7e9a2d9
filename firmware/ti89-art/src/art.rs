//! From a file's bytes to pictures.

use crate::clip::{Clip, Timing};
use crate::grid::Grid;
use crate::picture::Picture;
use crate::shades::{self, Colours};
use crate::{read, warnings};

/// How to read a file.
#[derive(Clone, Default, PartialEq)]
pub struct Recipe {
    /// Takes only the frames of that Aseprite tag.
    pub tag: Option<String>,
    /// Where the frames are, if there is spacing or a margin to leave out.
    pub gaps: Option<Grid>,
    /// How colours become grays.
    pub colours: Colours,
}

/// A file in the four grays.
pub struct Art {
    /// At least one, all of one size, which is not empty. They are in the file's order.
    pub pictures: Vec<Picture>,
    /// How they play.
    pub timing: Timing,
    /// What has probably not come out as its author meant.
    pub warnings: Vec<String>,
}

impl Art {
    /// Reads a PNG, BMP, GIF or Aseprite file.
    pub fn read(bytes: &[u8], recipe: &Recipe) -> Result<Self, String> {
        let Clip { mut images, timing } = read::read(bytes, recipe.tag.as_deref())?;
        let missed_key = warnings::missed_key(&images, &recipe.colours);
        // First, so that the colour of the lines between frames takes no gray.
        if let Some(grid) = recipe.gaps {
            for image in &mut images {
                *image = grid.close_up(image)?;
            }
        }
        let pictures = shades::to_pictures(&images, &recipe.colours);
        let lost_colour = warnings::lost_colour(&images, &pictures, &recipe.colours);
        Ok(Self {
            pictures,
            timing,
            warnings: missed_key.into_iter().chain(lost_colour).collect(),
        })
    }
}
