//! The OS's drawing, its status line and its home screen.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, Rectangle};
use ti89_file::Model;

use super::fonts;
use super::guest::Guest;
use crate::hardware::SCREEN;

const PIXEL_CYCLES: u32 = 10;
const STATUS_HEIGHT: i32 = 7;
pub(super) const USUAL_FONT: u8 = 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    White,
    Black,
    Invert,
}

/// The drawing attributes, which each call reads in its own way.
pub(super) mod attribute {
    pub const REVERSE: u16 = 0;
    pub const NORMAL: u16 = 1;
    pub const XOR: u16 = 2;
    pub const SHADED: u16 = 3;
    pub const REPLACE: u16 = 4;
    pub const AND: u16 = 6;
    pub const THICK: u16 = 7;
    pub const SHADE_VERTICAL: u16 = 8;
    pub const SHADE_HORIZONTAL: u16 = 9;
    pub const SHADE_FALLING: u16 = 10;
    pub const SHADE_RISING: u16 = 11;
}

impl Ink {
    /// The ink of a drawing attribute, and that of the background of text.
    pub fn of(attribute: u16) -> (Self, Option<Self>) {
        match attribute {
            attribute::REVERSE => (Self::White, Some(Self::Black)),
            attribute::XOR => (Self::Invert, None),
            attribute::REPLACE => (Self::Black, Some(Self::White)),
            _ => (Self::Black, None),
        }
    }
}

/// Whether an attribute's pattern takes in this pixel.
pub(super) fn is_in_pattern(attribute: u16, Point { x, y }: Point) -> bool {
    match attribute {
        attribute::SHADED => (x + y) & 1 == 0,
        attribute::SHADE_VERTICAL => x & 1 == 0,
        attribute::SHADE_HORIZONTAL => y & 1 == 0,
        attribute::SHADE_FALLING => (x - y) & 3 == 0,
        attribute::SHADE_RISING => (x + y) & 3 == 0,
        _ => true,
    }
}

/// What `LineTo` and its family draw with.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub attribute: u16,
    pub at: Point,
    pub clip: Rectangle,
}

impl Pen {
    /// As the home screen leaves it, with a clip that is not the whole screen.
    pub fn new(model: Model) -> Self {
        let corner = Point::new(model.width() as i32 - 1, model.height() as i32 - 8);
        Self {
            attribute: attribute::NORMAL,
            at: Point::zero(),
            clip: Rectangle::with_corners(Point::zero(), corner),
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

    pub fn is_dark(self, guest: &Guest, at: Point) -> bool {
        let (address, bit) = self.locate(at);
        guest.calculator.memory.byte(address) & bit != 0
    }

    /// Draws those of `points` that the attribute's pattern takes in.
    pub fn paint(self, guest: &mut Guest, points: impl IntoIterator<Item = Point>, attribute: u16) {
        for at in points
            .into_iter()
            .filter(|&at| is_in_pattern(attribute, at))
        {
            self.plot(guest, at, Ink::of(attribute).0);
        }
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

    pub fn text(self, guest: &mut Guest, at: Point, text: &[u8], font: u8, attribute: u16) {
        self.clipped_text(guest, at, text, font, attribute, self.area());
    }

    pub fn clipped_text(
        self,
        guest: &mut Guest,
        mut at: Point,
        text: &[u8],
        font: u8,
        attribute: u16,
        clip: Rectangle,
    ) {
        let cell = fonts::cell(font);
        let (clip, (_, background)) = (clip.intersection(&self.area()), Ink::of(attribute));
        for &byte in text.iter().take(256) {
            if let Some(background) = background {
                self.fill(
                    guest,
                    Rectangle::new(at, cell).intersection(&clip),
                    background,
                );
            }
            let dots = fonts::glyph(font, byte).into_iter().map(|dot| at + dot);
            self.paint(guest, dots.filter(|&dot| clip.contains(dot)), attribute);
            at.x += cell.width as i32;
        }
    }
}

pub(super) fn text_width(text: &[u8], font: u8) -> u32 {
    text.len() as u32 * fonts::cell(font).width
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
