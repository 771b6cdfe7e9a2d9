//! Fonts, built in or imported.

use super::text::{LINE_HEIGHT, character_width};
use crate::kernels::draw::glyph;
use crate::{Frame, Point, Shade};

/// What text can be drawn in: the [`BuiltInFont`], or a [`Font`].
pub trait Typeface {
    /// Rows from one line of text to the next.
    fn line_height(&self) -> i16;

    /// Pixels from a character's left edge to the next one's.
    fn advance(&self, character: char) -> i16;

    /// Draws as [`Frame::draw_text`] does.
    fn draw(&self, frame: &mut Frame, text: &str, at: Point, shade: Shade) -> Point;

    /// How far the widest line of `text` moves the pen.
    #[must_use]
    fn width(&self, text: &str) -> i16 {
        let (mut widest, mut width) = (0, 0_i16);
        for character in text.chars() {
            width = match character {
                '\n' => 0,
                _ => width.saturating_add(self.advance(character)),
            };
            widest = width.max(widest);
        }
        widest
    }
}

/// The font of [`Frame::draw_text`].
#[derive(Clone, Copy, Debug, defmt::Format)]
pub struct BuiltInFont;

impl Typeface for BuiltInFont {
    #[inline]
    fn line_height(&self) -> i16 {
        LINE_HEIGHT
    }

    #[inline]
    fn advance(&self, character: char) -> i16 {
        character_width(character)
    }

    #[inline]
    fn draw(&self, frame: &mut Frame, text: &str, at: Point, shade: Shade) -> Point {
        frame.draw_text(text, at, shade)
    }
}

/// A font from [`include_font!`](crate::include_font), at one bit a pixel. A character that it
/// lacks shows as a box.
///
/// ```
/// use ti89::draw::{Font, Typeface};
/// use ti89::{Frame, Point, Shade};
///
/// static BOLD: Font = ti89::include_font!("examples/art/bold.png", frame = (8, 11));
///
/// let mut frame = Frame::WHITE;
/// let left = (ti89::WIDTH - BOLD.width("Level 1")) / 2;
/// frame.draw_text_in(&BOLD, "Level 1", Point::new(left, 40), Shade::Black);
/// assert_eq!(left, 52);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Font {
    /// In order, the first of each run of consecutive characters, with the number of its glyph.
    /// One more ends the last run.
    runs: &'static [(char, u16)],
    /// Where each glyph's bytes start, its advance, and its top row. The first is the box, and one
    /// more ends the last.
    glyphs: &'static [(u16, u8, u8)],
    /// A glyph's rows, a byte each. One that is [`WIDE`](Self::WIDE) starts with its left column
    /// and its number of rows, and then has those for each eight columns.
    bytes: &'static [u8],
    line_height: u8,
}

impl Font {
    /// Added to a glyph's top row if it does not keep to the eight columns from the pen on.
    const WIDE: u8 = 0x80;

    /// For `include_font!`.
    #[doc(hidden)]
    pub const fn from_parts(
        runs: &'static [(char, u16)],
        glyphs: &'static [(u16, u8, u8)],
        bytes: &'static [u8],
        line_height: u8,
    ) -> Self {
        Self {
            runs,
            glyphs,
            bytes,
            line_height,
        }
    }

    /// Whether it has a glyph for `character`.
    #[must_use]
    pub fn has(&self, character: char) -> bool {
        self.number(character) != 0
    }

    #[inline(always)]
    fn number(&self, character: char) -> u16 {
        // Most text is in the first run.
        match number_in(self.runs, character) {
            Some(number) => number,
            None => self.search(character),
        }
    }

    #[inline(never)]
    fn search(&self, character: char) -> u16 {
        let after = self.runs.partition_point(|run| run.0 <= character);
        let runs = self.runs.get(after.wrapping_sub(1)..);
        runs.and_then(|runs| number_in(runs, character))
            .unwrap_or(0)
    }

    /// A character's advance, its top row and its bytes.
    #[inline(always)]
    fn glyph(&self, character: char) -> Option<(u8, u8, &[u8])> {
        match self.glyphs.get(self.number(character).into()..)? {
            _ if character == '\r' => None,
            &[(start, advance, top), (end, ..), ..] => {
                Some((advance, top, self.bytes.get(start.into()..end.into())?))
            }
            _ => None,
        }
    }
}

/// The number of a character's glyph, if it is in the first of `runs`.
#[inline(always)]
fn number_in(runs: &[(char, u16)], character: char) -> Option<u16> {
    let &[(first, start), (_, end)] = runs.first_chunk()?;
    let place = u32::from(character).wrapping_sub(first.into());
    (place < end.wrapping_sub(start).into()).then(|| start + place as u16)
}

impl Typeface for Font {
    #[inline]
    fn line_height(&self) -> i16 {
        self.line_height.into()
    }

    #[inline(never)]
    fn advance(&self, character: char) -> i16 {
        match self.glyphs.get(usize::from(self.number(character))) {
            Some(&(_, advance, _)) if character != '\r' => advance.into(),
            _ => 0,
        }
    }

    #[inline(never)]
    fn draw(&self, frame: &mut Frame, text: &str, at: Point, shade: Shade) -> Point {
        let mut pen = at;
        for character in text.chars() {
            if character == '\n' {
                pen = Point::new(at.x, pen.y.wrapping_add(self.line_height()));
            } else if let Some((advance, top, bytes)) = self.glyph(character) {
                let y = pen.y.wrapping_add((top & !Self::WIDE).into());
                match top < Self::WIDE {
                    true => frame.strip(bytes, pen.x, y, shade),
                    false => frame.wide_glyph(bytes, pen.x, y, shade),
                }
                pen.x = pen.x.wrapping_add(advance.into());
            }
        }
        pen
    }
}

impl Frame {
    /// As [`draw_text`](Self::draw_text), in any font.
    #[inline]
    pub fn draw_text_in(
        &mut self,
        font: &impl Typeface,
        text: &str,
        at: Point,
        shade: impl Into<Shade>,
    ) -> Point {
        font.draw(self, text, at, shade.into())
    }

    #[inline(never)]
    fn wide_glyph(&mut self, bytes: &[u8], x: i16, y: i16, shade: Shade) {
        if let &[left, rows @ 1..=u8::MAX, ref strips @ ..] = bytes {
            let mut x = x.wrapping_add((left as i8).into());
            for strip in strips.chunks(rows.into()) {
                self.strip(strip, x, y, shade);
                x = x.wrapping_add(8);
            }
        }
    }

    /// Paints eight columns, a byte for each row.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn strip(&mut self, bytes: &[u8], x: i16, y: i16, shade: Shade) {
        let last = Point::new(x.wrapping_add(7), y.wrapping_add(bytes.len() as i16 - 1));
        let is_inside = !self.is_clipped() || self.shows(Point::new(x, y)) && self.shows(last);
        if !(is_inside && glyph::strip(self, bytes, Point::new(x, y), shade)) {
            core::hint::cold_path();
            self.clipped_glyph(bytes, Point::new(x, y), shade);
        }
    }
}
