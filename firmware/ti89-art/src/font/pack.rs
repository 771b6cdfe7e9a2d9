//! From pixels to the tables of the engine's `Font`, which describes them.

use super::LONGEST_SIDE;
use super::glyph::{Face, Glyph};

const MOST_BYTES: usize = 65_000;
const WIDE: u8 = 0x80;

/// What the engine's `Font::from_parts` takes.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Font {
    pub runs: Vec<(char, u16)>,
    pub glyphs: Vec<(u16, u8, u8)>,
    pub bytes: Vec<u8>,
    pub line_height: u8,
}

impl Font {
    /// The bytes that it takes in a program.
    pub fn size(&self) -> usize {
        26 + 8 * self.runs.len() + 4 * self.glyphs.len() + self.bytes.len()
    }
}

pub fn pack(face: &Face, line_height: Option<u8>) -> Result<Font, String> {
    // A line starts at its highest pixel, even where the font says that it is lower.
    let tops = face
        .glyphs
        .values()
        .filter_map(Glyph::extent)
        .map(|[_, rows]| -rows.0);
    let ascent = tops.fold(face.ascent, i32::max);
    let side = |length: i32| {
        let side = u8::try_from(length)
            .ok()
            .filter(|side| *side <= LONGEST_SIDE);
        side.ok_or_else(|| format!("its lines are over {LONGEST_SIDE} pixels tall"))
    };
    let mut font = Font {
        runs: Vec::new(),
        glyphs: Vec::new(),
        bytes: Vec::new(),
        line_height: line_height.map_or_else(|| side((ascent + face.descent).max(1)), Ok)?,
    };
    let glyphs = face
        .glyphs
        .iter()
        .map(|(&character, glyph)| (Some(character), glyph));
    let (missing, mut next) = (empty_box(face.ascent), None);
    for (character, glyph) in [(None, &missing)].into_iter().chain(glyphs) {
        if let Some(first) = character.filter(|&it| Some(u32::from(it)) != next) {
            font.runs.push((first, font.glyphs.len() as u16));
        }
        next = character.map(|it| u32::from(it) + 1);
        let (top, flag, bytes) = strips(glyph);
        let top = top.map_or(Ok(0), |top| side(top + ascent))?;
        font.glyphs
            .push((font.bytes.len() as u16, glyph.advance as u8, top | flag));
        font.bytes.extend(bytes);
        if font.size() > MOST_BYTES {
            return Err(format!(
                "it would take over {MOST_BYTES} bytes: keep fewer `characters`"
            ));
        }
    }
    font.runs.push((char::MAX, font.glyphs.len() as u16));
    font.glyphs.push((font.bytes.len() as u16, 0, 0));
    Ok(font)
}

/// What stands for the characters that a font lacks.
fn empty_box(ascent: i32) -> Glyph {
    let height = ascent.clamp(1, LONGEST_SIDE.into());
    let (width, height) = ((height / 2 + 1).clamp(3, 7), height);
    let places = (-height..0).flat_map(|y| (0..width).map(move |x| (x, y)));
    let is_edge = |&(x, y): &(i32, i32)| x == 0 || x == width - 1 || y == -height || y == -1;
    Glyph {
        pixels: places
            .filter(is_edge)
            .filter(|&(_, y)| y >= -ascent)
            .collect(),
        advance: width + 1,
    }
}

/// A glyph's top row, whether it is [`WIDE`], and its bytes.
fn strips(glyph: &Glyph) -> (Option<i32>, u8, Vec<u8>) {
    let Some([(left, right), (top, bottom)]) = glyph.extent() else {
        return (None, 0, Vec::new());
    };
    let rows = (bottom - top + 1) as usize;
    let (flag, left, mut bytes) = match left >= 0 && right < 8 {
        true => (0, 0, Vec::new()),
        false => (WIDE, left.min(i8::MAX.into()), vec![0, rows as u8]),
    };
    let start = bytes.len();
    bytes.resize(start + ((right - left) as usize / 8 + 1) * rows, 0);
    bytes[0] = left as u8;
    for &(x, y) in &glyph.pixels {
        let x = (x - left) as usize;
        bytes[start + x / 8 * rows + (y - top) as usize] |= 0x80 >> (x % 8);
    }
    (Some(top), flag, bytes)
}
