//! Text that wraps within a rectangle.

use super::{BuiltInFont, Typeface};
use crate::{Frame, Point, Rect, Shade};

/// Where each line of a [`TextBox`] goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, defmt::Format)]
#[allow(missing_docs)]
pub enum Align {
    #[default]
    Left,
    Center,
    Right,
}

/// Where the lines of a [`TextBox`] go, if they do not fill it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, defmt::Format)]
#[allow(missing_docs)]
pub enum VerticalAlign {
    #[default]
    Top,
    Middle,
    Bottom,
}

/// A rectangle to set text in.
///
/// Lines break at `\n`, and wrap at spaces and after hyphens. A word wider than the box is cut. The
/// box has as many lines as fit, and at least one.
///
/// ```
/// use ti89::draw::{Align, TextBox};
/// use ti89::{Frame, Rect, Shade};
///
/// const SIGN: TextBox = TextBox::new(Rect::new(50, 40, 60, 16)).with_align(Align::Center);
///
/// let mut frame = Frame::WHITE;
/// let rest = frame.draw_text_box(&SIGN, "The bridge is out. Take the long way round.", Shade::Black);
/// assert_eq!(rest, "long way round.");
/// ```
#[derive(Debug)]
pub struct TextBox<'a, F = BuiltInFont> {
    area: Rect,
    font: &'a F,
    align: Align,
    vertical: VerticalAlign,
    letters: Option<u16>,
}

impl<F> Clone for TextBox<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for TextBox<'_, F> {}

impl TextBox<'_> {
    /// A box in the built-in font, filled from its top left.
    pub const fn new(area: Rect) -> Self {
        Self {
            area,
            font: &BuiltInFont,
            align: Align::Left,
            vertical: VerticalAlign::Top,
            letters: None,
        }
    }
}

impl<F: Typeface> TextBox<'_, F> {
    /// The same in another font.
    #[must_use]
    pub const fn with_font<G: Typeface>(self, font: &G) -> TextBox<'_, G> {
        TextBox {
            area: self.area,
            font,
            align: self.align,
            vertical: self.vertical,
            letters: self.letters,
        }
    }

    /// The same with its lines at the left, in the centre or at the right.
    #[must_use]
    pub const fn with_align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The same with its lines at the top, in the middle or at the bottom.
    #[must_use]
    pub const fn with_vertical_align(self, vertical: VerticalAlign) -> Self {
        Self { vertical, ..self }
    }

    /// The same, showing only the first `letters` characters of a text. Each stands where it will
    /// when all are there, so a growing number types the text out and no word jumps.
    #[must_use]
    pub const fn with_letters(self, letters: u16) -> Self {
        let letters = Some(letters);
        Self { letters, ..self }
    }

    /// The part of `text` that fits, and the rest, for the next page.
    ///
    /// ```
    /// # use ti89::{Rect, draw::TextBox};
    /// let (page, rest) = TextBox::new(Rect::new(0, 0, 40, 8)).split("One two three");
    /// assert_eq!((page, rest), ("One two ", "three"));
    /// ```
    #[must_use]
    pub fn split<'t>(&self, text: &'t str) -> (&'t str, &'t str) {
        let rest = self.page(text).1;
        (before(text, rest), rest)
    }

    /// All the lines that `text` makes at this width, each with its own width.
    pub fn lines<'t>(&self, mut text: &'t str) -> impl Iterator<Item = (&'t str, i16)> {
        core::iter::from_fn(move || (!text.is_empty()).then(|| self.take_line(&mut text)))
    }

    /// The rows that the first page of `text` takes, and the rest of the text.
    fn page<'t>(&self, mut text: &'t str) -> (i16, &'t str) {
        let mut used = 0;
        while !text.is_empty() && self.has_room(used) {
            self.take_line(&mut text);
            used += self.font.line_height();
        }
        (used, text)
    }

    /// Whether another line fits after `used` rows.
    #[inline(always)]
    fn has_room(&self, used: i16) -> bool {
        !self.area.is_empty() && (used == 0 || self.font.line_height() <= self.area.height - used)
    }

    /// Takes a line off `text`, with the spaces or the line end after it. The line has neither.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn take_line<'t>(&self, text: &mut &'t str) -> (&'t str, i16) {
        let (mut characters, mut width, mut is_in_word) = (text.chars(), 0_i16, false);
        // What follows the line and its width: after the last letter, and at the last break.
        let (mut so_far, mut at_break) = ((*text, 0), None);
        let ((after, width), rest) = loop {
            let here = characters.as_str();
            let character = match characters.next() {
                None | Some('\n') => break (so_far, characters.as_str()),
                Some(character) => character,
            };
            width = width.saturating_add(self.font.advance(character));
            if matches!(character, ' ' | '\r') {
                if so_far.0.len() != text.len() {
                    at_break = Some((so_far, characters.as_str()));
                }
                is_in_word = false;
            } else if width > self.area.width && here.len() != text.len() {
                break at_break.unwrap_or((so_far, here));
            } else {
                so_far = (characters.as_str(), width);
                if character == '-' && is_in_word {
                    at_break = Some((so_far, so_far.0));
                }
                is_in_word = true;
            }
        };
        (before(core::mem::replace(text, rest), after), width)
    }
}

/// What comes before `rest`, which is an end of `text`.
#[inline(always)]
fn before<'t>(text: &'t str, rest: &str) -> &'t str {
    text.get(..text.len() - rest.len()).unwrap_or(text)
}

impl Frame {
    /// Draws as much of `text` as fits in a box, and returns the rest.
    #[inline]
    pub fn draw_text_box<'t>(
        &mut self,
        text_box: &TextBox<impl Typeface>,
        text: &'t str,
        shade: impl Into<Shade>,
    ) -> &'t str {
        self.text_box(text_box, text, shade.into())
    }

    fn text_box<'t>(
        &mut self,
        it: &TextBox<impl Typeface>,
        mut text: &'t str,
        shade: Shade,
    ) -> &'t str {
        let spare = || it.area.height.wrapping_sub(it.page(text).0);
        let top = it.area.y.wrapping_add(match it.vertical {
            VerticalAlign::Top => 0,
            VerticalAlign::Middle => spare() >> 1,
            VerticalAlign::Bottom => spare(),
        });
        // The bytes at the end of the text that have not been typed yet.
        let hidden = it.letters.map_or(0, |letters| {
            let mut characters = text.chars();
            (0..letters).find(|_| characters.next().is_none());
            characters.as_str().len()
        });
        let mut used = 0;
        while !text.is_empty() && it.has_room(used) {
            let typed = text.len().saturating_sub(hidden);
            let (line, width) = it.take_line(&mut text);
            let left = it.area.x.wrapping_add(match it.align {
                Align::Left => 0,
                Align::Center => (it.area.width - width) >> 1,
                Align::Right => it.area.width - width,
            });
            let at = Point::new(left, top.wrapping_add(used));
            it.font
                .draw(self, line.get(..typed).unwrap_or(line), at, shade);
            used += it.font.line_height();
        }
        text
    }
}
