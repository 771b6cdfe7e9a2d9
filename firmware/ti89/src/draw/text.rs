//! Text in the built-in font.

use super::Digits;
use super::font::{CELL_HEIGHT, CELL_WIDTH, Character};
use super::plane::Pattern;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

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
    /// ```no_run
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
                gather(&mut gathered, character, pen.x as u16 % 16);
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
        let is_visible = (at.x as u16) < WIDTH as u16;
        // SAFETY: paints a word only if it is on screen. With this loop and that of `gather`
        // in Rust, text took a fifth longer.
        unsafe {
            m68k_asm!(
                "moveq #{rows}-1,{count}",
                "1: move.w ({gathered}),{mask}",
                "move.w 2({gathered}),({gathered})+",
                "clr.w ({gathered})+",
                "cmp.w {limit},{y}",
                "bcc.s 2f",
                "tst.w {mask}",
                "beq.s 2f",
                paint_pattern_asm!("{mask}", "{light}", "{dark}", "{spare}", "{word}", ""),
                "2: lea {row}({word}),{word}",
                "addq.w #1,{y}",
                "dbra {count},1b",
                rows = const CELL_HEIGHT,
                row = const ROW_BYTES,
                dark_plane = const PLANE_BYTES,
                word = inout(reg_addr) self.word_at(at.x as u16, at.y as u16) => _,
                gathered = inout(reg_addr) gathered => _,
                y = inout(reg_data) at.y => _,
                limit = in(reg_data) if is_visible { HEIGHT } else { 0 },
                light = in(reg_data) pattern.light,
                dark = in(reg_data) pattern.dark,
                count = out(reg_data) _,
                mask = out(reg_data) _,
                spare = out(reg_data) _,
                options(nostack),
            );
        }
    }
}

/// Adds a character that starts at `column` of the first word.
#[inline(always)]
fn gather(gathered: &mut Gathered, character: Character, column: u16) {
    // SAFETY: changes six rows from the first or the second.
    unsafe {
        m68k_asm!(
            "ror.l {column},{bits}",
            "lsr.l {column},{mask}",
            "moveq #{rows}-1,{column}",
            "1: move.l {bits},{spare}",
            "and.l {mask},{spare}",
            "or.l {spare},({row})+",
            "rol.l #{width},{bits}",
            "dbra {column},1b",
            rows = const CELL_HEIGHT - 1,
            width = const CELL_WIDTH,
            row = inout(reg_addr) gathered[character.first_row()..].as_mut_ptr() => _,
            bits = inout(reg_data) character.0 => _,
            mask = inout(reg_data) !(u32::MAX >> CELL_WIDTH) => _,
            column = inout(reg_data) column => _,
            spare = out(reg_data) _,
            options(nostack),
        );
    }
}
