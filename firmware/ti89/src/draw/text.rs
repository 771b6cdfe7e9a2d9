//! Text in the built-in font.

use super::digits::{Digits, Integer};
use super::font::{self, ACCENTED, ASCII};
use crate::kernels::draw::text::{CELL_HEIGHT, Line, SmallFont};
use crate::kernels::ink::is_known;
use crate::{Frame, Point, Shade};

/// Rows from one line of text to the next. Capitals take the first six, and descenders one more.
pub const LINE_HEIGHT: i16 = 8;

/// How far [`Frame::draw_text`] moves along the widest line of `text`, with the blank column after
/// its last character.
///
/// ```
/// assert_eq!(ti89::draw::text_width("1234"), 20);
/// assert_eq!(ti89::draw::text_width("Hi\n1"), 7);
/// ```
#[must_use]
#[inline(always)]
pub fn text_width(text: &str) -> i16 {
    width(text, !is_known_ascii(text))
}

/// Whether the compiler can see that `text` needs no accented letters, as for a short literal.
#[inline(always)]
fn is_known_ascii(text: &str) -> bool {
    if !is_known(text.len()) {
        return false;
    }
    let (bytes, mut bits, mut n) = (text.as_bytes(), 0, 0);
    while n < bytes.len() {
        (bits, n) = (bits | bytes[n], n + 1);
    }
    is_known(bits) && bits < 0x80
}

#[inline(never)]
fn width(text: &str, has_accents: bool) -> i16 {
    let (mut widest, mut width, mut bytes) = (0, 0_u16, text.as_bytes().iter());
    while let Some(&byte) = bytes.next() {
        let advance = match byte.wrapping_sub(b' ') {
            0..96 => ASCII.advance(byte),
            _ if byte == b'\n' => {
                (widest, width) = (width.max(widest), 0);
                continue;
            }
            _ => other_advance(byte, bytes.as_slice(), has_accents),
        };
        width = (width + advance as u16).min(i16::MAX as u16);
    }
    width.max(widest) as i16
}

/// How far the pen moves for one character.
#[inline]
pub(super) fn character_width(character: char) -> i16 {
    match character {
        ' '..='\x7f' => ASCII.advance(character as u8),
        '\0'..' ' => other_advance(character as u8, &[], true),
        // The font has only characters of two bytes beyond ASCII.
        _ => {
            let [first, second] = font::utf8(character.min('\u{7ff}')).to_be_bytes();
            other_advance(first, &[second], true)
        }
    }
}

/// How far the pen moves for a byte that is not printable ASCII.
#[inline(never)]
fn other_advance(byte: u8, after: &[u8], has_accents: bool) -> i16 {
    match font::accented(byte, after).filter(|_| has_accents) {
        Some((_, letter)) => ACCENTED.advance(letter),
        None if font::starts_character(byte) => ASCII.advance(font::BOX),
        None => 0,
    }
}

impl Frame {
    /// Draws text with its top left corner at `at`, and returns where more would go.
    ///
    /// `\n` starts a new line below `at`. The font has printable ASCII and the letters of western
    /// European languages; other characters show as a box.
    ///
    /// ```
    /// # use ti89::{Frame, Point, Shade};
    /// # let mut frame = Frame::WHITE;
    /// let end = frame.draw_text("Score ", Point::new(2, 2), Shade::Dark);
    /// frame.draw_number(1250, end, Shade::Black);
    /// ```
    #[inline(always)]
    pub fn draw_text(&mut self, text: &str, at: Point, shade: impl Into<Shade>) -> Point {
        self.text(text, !is_known_ascii(text), at, shade.into())
    }

    /// As [`draw_text`](Self::draw_text), with a box for each accented letter too. A program that
    /// uses only this, or only short literals in ASCII, does not link those letters.
    #[inline]
    pub fn draw_ascii(&mut self, text: &str, at: Point, shade: impl Into<Shade>) -> Point {
        self.text(text, false, at, shade.into())
    }

    #[inline(never)]
    fn text(&mut self, text: &str, has_accents: bool, at: Point, shade: Shade) -> Point {
        let (mut pen, mut rest) = (at, text.as_bytes());
        loop {
            let left;
            (pen.x, left) = self.characters(&ASCII, rest, pen, shade);
            let Some(&[byte, ref after @ ..]) = rest.get(rest.len() - usize::from(left)..) else {
                return pen;
            };
            rest = after;
            if byte == b'\n' {
                pen = Point::new(at.x, pen.y.wrapping_add(LINE_HEIGHT));
            } else if has_accents && let Some((accent, letter)) = font::accented(byte, after) {
                self.characters(&ACCENTED, &[accent], pen, shade);
                pen.x = self.characters(&ACCENTED, &[letter], pen, shade).0;
                rest = after.get(1..).unwrap_or(after);
            } else if font::starts_character(byte) {
                pen.x = self.characters(&ASCII, &[font::BOX], pen, shade).0;
            }
        }
    }

    /// Draws a number in decimal, like [`draw_text`](Self::draw_text). Each digit takes five
    /// columns.
    #[inline]
    pub fn draw_number(
        &mut self,
        number: impl Integer,
        at: Point,
        shade: impl Into<Shade>,
    ) -> Point {
        self.draw_digits(number.magnitude(), number.is_negative(), at, shade.into())
    }

    #[inline(never)]
    fn draw_digits(&mut self, magnitude: u32, is_negative: bool, at: Point, shade: Shade) -> Point {
        let mut digits = Digits::EMPTY;
        digits.write(magnitude, is_negative, 1);
        Point::new(
            self.characters(&ASCII, digits.as_bytes(), at, shade).0,
            at.y,
        )
    }

    /// Draws up to the first byte that is not printable ASCII, and returns the next column and how
    /// many bytes are left. [`ACCENTED`] must be given only its own characters.
    #[inline(always)]
    fn characters<const COUNT: usize>(
        &mut self,
        font: &'static SmallFont<COUNT>,
        text: &[u8],
        at: Point,
        shade: Shade,
    ) -> (i16, u16) {
        self.line_of_text((&raw const *font).cast(), text, at, shade)
    }

    #[inline(never)]
    fn line_of_text(
        &mut self,
        font: *const SmallFont<0>,
        text: &[u8],
        at: Point,
        shade: Shade,
    ) -> (i16, u16) {
        const ROWS: i16 = CELL_HEIGHT as i16;
        let (bounds, mut top, mut skipped, mut rows) = (self.bounds(), at.y as u16, 0, ROWS as u16);
        if at.y.wrapping_sub(bounds.y) as u16 >= (bounds.height - ROWS + 1).max(0) as u16 {
            let visible = self.visible_rows(at.y, ROWS);
            (top, rows) = visible.map_or((top, 0), |rows| (rows.first(), rows.count()));
            skipped = top.wrapping_sub(at.y as u16);
        }
        let mut line = Line {
            strip: [0; CELL_HEIGHT],
            skipped_bytes: 2 * skipped,
            rows,
            first_word: self.word_at(bounds.x as u16, top),
            width: bounds.width as u16,
            font,
        };
        // SAFETY: the line is the part of the characters' rows that is within the bounds, and
        // this file gives each font only the characters that it has.
        let (x, left) = unsafe { line.draw(text, at.x.wrapping_sub(bounds.x), shade) };
        (x.wrapping_add(bounds.x), left)
    }
}
