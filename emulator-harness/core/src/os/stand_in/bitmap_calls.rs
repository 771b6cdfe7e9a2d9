//! The ROM calls for bitmaps and for rectangles of the screen.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::guest::{Guest, Outcome, Reply};
use super::screen::{Ink, Port, attribute, is_in_pattern};
use super::screen_calls::{ink, point, rectangle, rectangle_bytes};
use super::{StandIn, WINDOW_RECTANGLE};
use crate::checks::Violation;

/// A bitmap starts with its height and its width.
const HEADER_BYTES: u32 = 4;
const ICON: Size = Size::new(16, 16);

struct Bitmap {
    size: Size,
    /// Rows of whole bytes.
    bits: Vec<u8>,
}

fn data_bytes(size: Size) -> u32 {
    size.width.div_ceil(8) * size.height
}

fn header(size: Size) -> Vec<u8> {
    [size.height, size.width]
        .map(|n| (n as u16).to_be_bytes())
        .concat()
}

impl Bitmap {
    fn read(guest: &mut Guest, address: u32, size: Size) -> Result<Self, Violation> {
        let bits = guest.read(address, data_bytes(size))?;
        Ok(Self { size, bits })
    }

    fn of_screen(guest: &Guest, port: Port, area: Rectangle) -> Self {
        let (size, bits) = (area.size, vec![0; data_bytes(area.size) as usize]);
        let mut bitmap = Self { size, bits };
        for at in area.points().filter(|&at| port.is_dark(guest, at)) {
            let (index, bit) = bitmap.locate(at - area.top_left);
            bitmap.bits[index] |= bit;
        }
        bitmap
    }

    fn locate(&self, at: Point) -> (usize, u8) {
        let index = at.y as u32 * self.size.width.div_ceil(8) + at.x as u32 / 8;
        (index as usize, 0x80 >> (at.x % 8))
    }

    /// Draws within `clip`, with the ink that `ink_for` gives a dark or a light pixel at a place.
    fn draw(
        &self,
        guest: &mut Guest,
        port: Port,
        to: Point,
        clip: Rectangle,
        ink_for: impl Fn(bool, Point) -> Option<Ink>,
    ) {
        for at in Rectangle::new(to, self.size).intersection(&clip).points() {
            let (index, bit) = self.locate(at - to);
            if let Some(ink) = ink_for(self.bits[index] & bit != 0, at) {
                port.plot(guest, at, ink);
            }
        }
    }
}

fn solid(dark: bool) -> Option<Ink> {
    Some(if dark { Ink::Black } else { Ink::White })
}

fn bitmap_ink(attribute: u16, dark: bool, at: Point) -> Option<Ink> {
    match attribute {
        attribute::REPLACE | attribute::SHADED => solid(dark && is_in_pattern(attribute, at)),
        attribute::REVERSE => solid(!dark),
        attribute::AND => (!dark).then_some(Ink::White),
        _ => dark.then_some(Ink::of(attribute).0),
    }
}

impl StandIn {
    pub(super) fn bitmap_call(&mut self, guest: &mut Guest) -> Outcome {
        let port = self.port;
        Ok(match guest.name {
            "BitmapSize" => Reply::Word((HEADER_BYTES + data_bytes(rectangle(guest)?.size)) as u16),
            "BitmapInit" | "BitmapGet" => {
                let (area, to) = (rectangle(guest)?, guest.pointer());
                guest.write(to, &header(area.size));
                if guest.name == "BitmapGet" {
                    let bitmap = Bitmap::of_screen(guest, port, area);
                    guest.write(to + HEADER_BYTES, &bitmap.bits);
                }
                Reply::Nothing
            }
            "BitmapPut" => {
                let (to, from) = (point(guest), guest.pointer());
                let (clip, attribute) = (rectangle(guest)?, guest.word());
                let [height, width] =
                    [0, 2].map(|at| guest.calculator.memory.word(from + at).into());
                let bitmap = Bitmap::read(guest, from + HEADER_BYTES, Size::new(width, height))?;
                bitmap.draw(guest, port, to, clip, |dark, at| {
                    bitmap_ink(attribute, dark, at)
                });
                Reply::Nothing
            }
            "DrawIcon" => {
                let (to, from, attribute) = (point(guest), guest.pointer(), guest.word());
                let ink = Ink::of(attribute).0;
                let ink_for =
                    |dark: bool, at| (dark && is_in_pattern(attribute, at)).then_some(ink);
                Bitmap::read(guest, from, ICON)?.draw(
                    guest,
                    port,
                    to,
                    Rectangle::new(to, ICON),
                    ink_for,
                );
                Reply::Nothing
            }
            "ScrRectFill" => {
                let (area, clip, ink) = (rectangle(guest)?, rectangle(guest)?, ink(guest));
                port.fill(guest, area.intersection(&clip), ink);
                Reply::Nothing
            }
            "ScrRectScroll" | "ScrRectShift" => {
                let area = rectangle(guest)?.intersection(&rectangle(guest)?);
                let (distance, ink) = (i32::from(guest.word() as i16), ink(guest));
                let to = area.top_left
                    - match guest.name {
                        "ScrRectScroll" => Point::new(0, distance),
                        _ => Point::new(distance, 0),
                    };
                let bitmap = Bitmap::of_screen(guest, port, area);
                port.fill(guest, area, ink);
                bitmap.draw(guest, port, to, area, |dark, _| solid(dark));
                Reply::Nothing
            }
            "ScrRectOverlap" | "QScrRectOverlap" => {
                let shared = rectangle(guest)?.intersection(&rectangle(guest)?);
                if guest.name == "ScrRectOverlap" && !shared.is_zero_sized() {
                    let to = guest.pointer();
                    guest.write(to, &rectangle_bytes(shared));
                }
                (!shared.is_zero_sized()).into()
            }
            "ScrToHome" => {
                let address = guest.pointer();
                let old = guest.read(address, 4)?;
                guest.write(
                    address,
                    &[
                        0,
                        0,
                        old[2].wrapping_sub(old[0]),
                        old[3].wrapping_sub(old[1]),
                    ],
                );
                Reply::Pointer(address)
            }
            "ScrToWin" => {
                let address = guest.pointer();
                let words = guest
                    .read(address, 4)?
                    .into_iter()
                    .flat_map(|byte| [0, byte]);
                (guest.calculator.memory).store(WINDOW_RECTANGLE, &Vec::from_iter(words));
                Reply::Pointer(WINDOW_RECTANGLE)
            }
            "MakeWinRect" => {
                let words = [(); 4].map(|()| guest.word().to_be_bytes());
                (guest.calculator.memory).store(WINDOW_RECTANGLE, words.as_flattened());
                Reply::Pointer(WINDOW_RECTANGLE)
            }
            _ => Reply::Unknown,
        })
    }
}
