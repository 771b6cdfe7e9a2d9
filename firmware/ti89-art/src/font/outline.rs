//! TrueType and OpenType fonts, hinted for one bit a pixel.

use std::collections::{BTreeMap, BTreeSet};

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::outline::{DrawSettings, HintingInstance, HintingOptions, Target};
use skrifa::{FontRef, MetadataProvider};
use zeno::{Command, Mask};

use super::LONGEST_SIDE;
use super::glyph::{Face, Glyph};

pub fn read(bytes: &[u8], size: u8, wanted: &BTreeSet<char>) -> Result<Face, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("it is damaged: {error}");
    let font = FontRef::from_index(bytes, 0).map_err(|error| damaged(&error))?;
    let (size, location) = (Size::new(size.into()), LocationRef::default());
    let (outlines, advances) = (font.outline_glyphs(), font.glyph_metrics(size, location));
    let options = HintingOptions {
        target: Target::Mono,
        ..Default::default()
    };
    let hinter = HintingInstance::new(&outlines, size, location, options)
        .map_err(|error| damaged(&error))?;

    let (charmap, mut glyphs) = (font.charmap(), BTreeMap::new());
    for (&character, id) in wanted.iter().filter_map(|it| Some((it, charmap.map(*it)?))) {
        let outline = (outlines.get(id)).ok_or_else(|| format!("{character:?} has no outline"))?;
        let mut path = Vec::<PathElement>::new();
        let hinted = outline.draw(DrawSettings::hinted(&hinter, false), &mut path);
        let advance = hinted.map_err(|error| damaged(&error))?.advance_width;
        let advance = advance.or(advances.advance_width(id)).unwrap_or(0.0);
        glyphs.insert(character, fill(&path, advance.round() as i32)?);
    }
    // Most outline fonts leave more room round a line than this screen can spare.
    let rows = glyphs
        .values()
        .filter_map(Glyph::extent)
        .map(|[_, rows]| rows);
    Ok(Face {
        ascent: -rows.clone().map(|rows| rows.0).min().unwrap_or(-1),
        descent: rows.map(|rows| rows.1).max().unwrap_or(-1) + 2,
        glyphs,
    })
}

/// The pixels that are at least half covered, and the darkest across each stroke that has none.
fn fill(path: &[PathElement], advance: i32) -> Result<Glyph, String> {
    let reach = 2.0 * f32::from(LONGEST_SIDE);
    let point = |x: f32, y: f32| [x.clamp(-reach, reach), -y.clamp(-reach, reach)].into();
    let commands = Vec::from_iter(path.iter().map(|&element| match element {
        PathElement::MoveTo { x, y } => Command::MoveTo(point(x, y)),
        PathElement::LineTo { x, y } => Command::LineTo(point(x, y)),
        PathElement::QuadTo { cx0, cy0, x, y } => Command::QuadTo(point(cx0, cy0), point(x, y)),
        PathElement::CurveTo {
            cx0,
            cy0,
            cx1,
            cy1,
            x,
            y,
        } => Command::CurveTo(point(cx0, cy0), point(cx1, cy1), point(x, y)),
        PathElement::Close => Command::Close,
    }));
    let (coverage, place) = Mask::new(&commands[..]).render();
    let size = (place.width as usize, place.height as usize);
    let at = |x: usize, y: usize| match x < size.0 && y < size.1 {
        true => u16::from(coverage[y * size.0 + x]),
        false => 0,
    };
    Glyph::from_fn((place.left, place.top), size, advance, |x, y| {
        let here = at(x, y);
        let is_ridge = |before: u16, after: u16| {
            here > before && here >= after && here + before.max(after) >= 128
        };
        let (left, up) = (at(x.wrapping_sub(1), y), at(x, y.wrapping_sub(1)));
        here >= 128 || is_ridge(left, at(x + 1, y)) || is_ridge(up, at(x, y + 1))
    })
}
