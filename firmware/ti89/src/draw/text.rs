//! Text in the built-in font.

use super::Digits;
use super::font::{CELL_HEIGHT, CELL_WIDTH, Character};
use super::plane::{COLUMNS, Pattern, ROW};
use crate::{Frame, HEIGHT, Point, Shade};

/// Rows from one line of text to the next. Capitals take the first six, and descenders one more.
pub const LINE_HEIGHT: i16 = 8;

/// How far [`Frame::draw_text`] moves along the widest line of `text`, with the blank column after
/// its last character.
///
/// ```
/// assert_eq!(ti89::draw::text_width("1234"), 20);
/// assert_eq!(ti89::draw::text_width("Hi\n1"), 7);
/// ```
pub fn text_width(text: &str) -> i16 {
    let (mut widest, mut width) = (0, 0_i16);
    for byte in text.bytes() {
        if byte == b'\n' {
            width = 0;
        } else if let Some(character) = Character::starting_with(byte) {
            width = width.saturating_add(character.advance());
            widest = width.max(widest);
        }
    }
    widest
}

/// Two words of a line of text. Characters gather here, so that the frame is painted only once for
/// every sixteen columns.
type Gathered = [u32; CELL_HEIGHT];

impl Frame {
    /// Draws text with its top left corner at `at`, and returns where more would go.
    ///
    /// `\n` starts a new line below `at`. The font has printable ASCII; other characters show as a
    /// box.
    ///
    /// ```
    /// # use ti89::{Frame, Point, Shade};
    /// # let mut frame = Frame::WHITE;
    /// let end = frame.draw_text("Score ", Point::new(2, 2), Shade::Dark);
    /// frame.draw_number(1250, end, Shade::Black);
    /// ```
    #[inline(never)]
    pub fn draw_text(&mut self, text: &str, at: Point, shade: Shade) -> Point {
        let mut gathered: Gathered = [0; CELL_HEIGHT];
        let mut pen = at;
        for byte in text.bytes() {
            let before = pen;
            if byte == b'\n' {
                pen = Point::new(at.x, pen.y.wrapping_add(LINE_HEIGHT));
            } else {
                let Some(character) = Character::starting_with(byte) else {
                    continue;
                };
                let column = pen.x as u32 & 15;
                let mask = !(u32::MAX >> CELL_WIDTH) >> column;
                let mut bits = character.0.rotate_right(column);
                for row in &mut gathered[character.first_row()..][..CELL_HEIGHT - 1] {
                    *row |= bits & mask;
                    bits = bits.rotate_left(CELL_WIDTH);
                }
                pen.x = pen.x.wrapping_add(character.advance());
                if (pen.x ^ before.x) & !15 == 0 {
                    continue;
                }
            }
            self.paint_gathered(&mut gathered, before, shade);
        }
        self.paint_gathered(&mut gathered, pen, shade);
        pen
    }

    /// Draws a number in decimal, like [`draw_text`](Self::draw_text). Each digit takes five
    /// columns.
    #[inline]
    pub fn draw_number(&mut self, number: impl Into<i32>, at: Point, shade: Shade) -> Point {
        self.draw_i32(number.into(), at, shade)
    }

    #[inline(never)]
    fn draw_i32(&mut self, number: i32, at: Point, shade: Shade) -> Point {
        self.draw_text(&Digits::new(number), at, shade)
    }

    /// Paints the first gathered word where `at` lies, and moves the second up.
    #[inline(never)]
    fn paint_gathered(&mut self, gathered: &mut Gathered, at: Point, shade: Shade) {
        let pattern = Pattern::solid(shade);
        let mut y = at.y as u16;
        let mut word = self.word_at(at.x as u16, y);
        let rows = if (at.x as u16) < COLUMNS * 16 {
            HEIGHT as u16
        } else {
            0
        };
        for row in gathered {
            if y < rows {
                // SAFETY: that word is on screen.
                unsafe { pattern.paint(word, (*row >> 16) as u16) };
            }
            *row <<= 16;
            (word, y) = (word.wrapping_add(ROW), y.wrapping_add(1));
        }
    }
}
