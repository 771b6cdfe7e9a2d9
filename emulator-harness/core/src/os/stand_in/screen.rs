//! The OS's drawing, its status line and its home screen.

use std::convert::Infallible;

use embedded_graphics::mono_font::iso_8859_1::{FONT_4X6, FONT_5X8, FONT_6X10};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, Rectangle};
use embedded_graphics::text::{Baseline, Text};
use ti89_file::Model;

use super::guest::Guest;
use crate::hardware::SCREEN;

const PIXEL_CYCLES: u32 = 10;
const STATUS_HEIGHT: i32 = 7;
pub(super) const USUAL_FONT: u8 = 1;
/// The glyphs of the small, the usual and the large font, and the cells that they stand in.
const FONTS: [(&MonoFont, Size); 3] = [
    (&FONT_4X6, Size::new(4, 6)),
    (&FONT_5X8, Size::new(6, 8)),
    (&FONT_6X10, Size::new(8, 10)),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    White,
    Black,
    Invert,
}

impl Ink {
    /// The ink of a drawing attribute, and that of the background of text.
    pub fn of(attribute: u16) -> (Self, Option<Self>) {
        match attribute {
            0 => (Self::White, Some(Self::Black)),
            2 => (Self::Invert, None),
            4 => (Self::Black, Some(Self::White)),
            _ => (Self::Black, None),
        }
    }
}

/// Where the OS draws.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Port {
    pub address: u32,
    pub x_max: u8,
    pub y_max: u8,
}

impl Port {
    pub const SCREEN: Self = Self {
        address: SCREEN,
        x_max: 239,
        y_max: 127,
    };

    pub fn area(self) -> Rectangle {
        Rectangle::with_corners(
            Point::zero(),
            Point::new(self.x_max.into(), self.y_max.into()),
        )
    }

    pub fn row_bytes(self) -> u32 {
        u32::from(self.x_max) / 8 + 1
    }

    /// The address and the bit of a pixel.
    pub fn locate(self, at: Point) -> (u32, u8) {
        let offset = at.y * self.row_bytes() as i32 + (at.x >> 3);
        let address = self.address.wrapping_add_signed(offset) & 0xFF_FFFF;
        (address, 0x80 >> (at.x & 7))
    }

    /// Draws a pixel, even outside the port, as the OS does.
    pub fn plot(self, guest: &mut Guest, at: Point, ink: Ink) {
        let (address, bit) = self.locate(at);
        let old = guest.calculator.memory.byte(address);
        let new = match ink {
            Ink::White => old & !bit,
            Ink::Black => old | bit,
            Ink::Invert => old ^ bit,
        };
        guest.write(address, &[new]);
        guest.cycles += PIXEL_CYCLES;
    }

    pub fn line(self, guest: &mut Guest, from: Point, to: Point, ink: Ink) {
        for at in Line::new(from, to).points() {
            self.plot(guest, at, ink);
        }
    }

    pub fn fill(self, guest: &mut Guest, area: Rectangle, ink: Ink) {
        for at in area.intersection(&self.area()).points() {
            self.plot(guest, at, ink);
        }
    }

    pub fn text(self, guest: &mut Guest, mut at: Point, text: &[u8], font: u8, attribute: u16) {
        let (glyphs, cell) = FONTS[usize::from(font)];
        let (ink, background) = Ink::of(attribute);
        for &byte in text.iter().take(256) {
            if let Some(background) = background {
                self.fill(guest, Rectangle::new(at, cell), background);
            }
            let mut glyph = Dots(Vec::new());
            let style = MonoTextStyle::new(glyphs, BinaryColor::On);
            let character = char::from(byte).to_string();
            let Ok(_) = Text::with_baseline(&character, at, style, Baseline::Top).draw(&mut glyph);
            for dot in glyph.0.into_iter().filter(|&dot| self.area().contains(dot)) {
                self.plot(guest, dot, ink);
            }
            at.x += cell.width as i32;
        }
    }
}

pub(super) fn text_width(text: &[u8], font: u8) -> u32 {
    text.len() as u32 * FONTS[usize::from(font)].1.width
}

/// Collects the dark pixels of a glyph.
struct Dots(Vec<Point>);

impl OriginDimensions for Dots {
    fn size(&self) -> Size {
        Port::SCREEN.area().size
    }
}

impl DrawTarget for Dots {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        self.0.extend(pixels.into_iter().map(|Pixel(at, _)| at));
        Ok(())
    }
}

/// Shows a message on the status line, or else its usual indicators.
pub(super) fn draw_status_line(guest: &mut Guest, model: Model, message: Option<&[u8]>) {
    let (width, top) = (model.width() as u32, model.height() as i32 - STATUS_HEIGHT);
    let band = |y, height| Rectangle::new(Point::new(0, y), Size::new(width, height));
    Port::SCREEN.fill(guest, band(top, 1), Ink::Black);
    Port::SCREEN.fill(guest, band(top + 1, 6), Ink::White);
    let text = message.unwrap_or(b"MAIN        STAND-IN OS");
    let fitting = &text[..text.len().min(width as usize / 4)];
    Port::SCREEN.text(guest, Point::new(0, top + 1), fitting, 0, 1);
}

/// Draws tabs, an empty history and an entry line that holds `command`.
pub(super) fn draw_home_screen(guest: &mut Guest, model: Model, command: &[u8]) {
    let (port, right) = (Port::SCREEN, model.width() as i32 - 1);
    port.fill(guest, port.area(), Ink::White);
    let tab_width = model.width() as i32 / 5;
    for (x, label) in (0..).zip(["Tools", "Solve", "Plot", "Files", "Setup"]) {
        let left = x * tab_width;
        port.text(guest, Point::new(left + 6, 3), label.as_bytes(), 0, 1);
        port.line(guest, Point::new(left, 0), Point::new(left, 11), Ink::Black);
    }
    let entry_line = model.height() as i32 - STATUS_HEIGHT - 11;
    for y in [0, 11, entry_line] {
        port.line(guest, Point::new(0, y), Point::new(right, y), Ink::Black);
    }
    port.text(guest, Point::new(1, entry_line + 2), command, USUAL_FONT, 0);
    draw_status_line(guest, model, None);
}
