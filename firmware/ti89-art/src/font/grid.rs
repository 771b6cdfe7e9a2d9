//! A font drawn as an image, a character to a cell.

use super::FontRecipe;
use super::glyph::{Face, Glyph};
use crate::{Art, Picture, Recipe};

pub fn read(bytes: &[u8], recipe: &FontRecipe) -> Result<Face, String> {
    let art = Recipe {
        gaps: recipe.grid,
        colours: recipe.colours,
        ..Recipe::default()
    };
    let picture = (Art::read(bytes, &art))
        .map_err(|cause| cause.replace("not a PNG", "not a BDF, TrueType, OpenType, PNG"))?
        .pictures
        .swap_remove(0);
    let size = (recipe.grid.map(|grid| grid.frame))
        .ok_or("give the size of a cell, as `frame = (8, 11)`")?;
    let count = picture.pixels.len() / (size.0 * size.1);
    let cells = (recipe.cells.clone()).unwrap_or_else(|| (' '..=char::MAX).take(count).collect());
    if cells.len() > count {
        return Err(format!(
            "`cells` names {} characters, but it has {count} cells",
            cells.len()
        ));
    }

    let is_ink = ink(&picture);
    let mut face = Face {
        glyphs: Default::default(),
        ascent: size.1 as i32,
        descent: 0,
    };
    // A font without a space of its own gets a blank one.
    let cells = cells.into_iter().zip((0..).map(Some)).chain([(' ', None)]);
    for (character, index) in cells {
        let is_wanted = recipe
            .characters
            .as_ref()
            .is_none_or(|it| it.contains(&character));
        if !is_wanted || character.is_control() || face.glyphs.contains_key(&character) {
            continue;
        }
        let cell = index.map(|index| picture.part(size, index));
        let is_set = |x, y| {
            cell.as_ref()
                .is_some_and(|it| is_ink(it.pixels[y * size.0 + x]))
        };
        let mut glyph = Glyph::from_fn((0, -face.ascent), size, size.0 as i32, is_set)?;
        if recipe.proportional {
            let (left, right) = glyph
                .extent()
                .map_or((0, glyph.advance / 2 - 2), |it| it[0]);
            glyph.pixels.iter_mut().for_each(|pixel| pixel.0 -= left);
            glyph.advance = (right - left + 2).max(1);
        }
        face.glyphs.insert(character, glyph);
    }
    Ok(face)
}

/// Tells ink from paper. Paper is what is transparent, or else the commonest gray and those nearer
/// to it than to the farthest.
fn ink(picture: &Picture) -> impl Fn(Option<u8>) -> bool {
    let count = |level| picture.pixels.iter().filter(|&&it| it == level).count();
    let paper = (0..4)
        .max_by_key(|&level| (count(Some(level)), !level))
        .filter(|_| count(None) == 0);
    let distance = move |level: u8| paper.map_or(1, |paper| level.abs_diff(paper));
    let farthest = picture
        .pixels
        .iter()
        .flatten()
        .map(|&it| distance(it))
        .max();
    move |pixel| pixel.is_some_and(|level| Some(2 * distance(level)) > farthest)
}
