//! The ROM calls that draw.

use embedded_graphics::prelude::Point;
use embedded_graphics::primitives::Rectangle;

use super::StandIn;
use super::guest::{Guest, Outcome, Reply};
use super::screen::{Ink, Port, draw_status_line, text_width};
use crate::checks::Violation;

const SCREEN_STATE_BYTES: u32 = 18;

impl StandIn {
    pub(super) fn screen_call(&mut self, guest: &mut Guest) -> Outcome {
        let port = self.port;
        Ok(match guest.name {
            "PortSet" => {
                self.port = Port {
                    address: guest.pointer(),
                    x_max: guest.word() as u8,
                    y_max: guest.word() as u8,
                };
                Reply::Nothing
            }
            "PortRestore" => {
                self.port = Port::SCREEN;
                Reply::Nothing
            }
            "ScreenClear" => {
                let length = port.row_bytes() as usize * (usize::from(port.y_max) + 1);
                guest.write(port.address, &vec![0; length]);
                Reply::Nothing
            }
            "DrawStr" => {
                let (at, text, attribute) = (point(guest), guest.text()?, guest.word());
                port.text(guest, at, &text, self.font, attribute);
                Reply::Nothing
            }
            "DrawChar" => {
                let (at, text, attribute) = (point(guest), [guest.word() as u8], guest.word());
                port.text(guest, at, &text, self.font, attribute);
                Reply::Nothing
            }
            "FontSetSys" => Reply::Byte(std::mem::replace(&mut self.font, font(guest)?)),
            "FontGetSys" => Reply::Byte(self.font),
            "DrawStrWidth" => Reply::Word(text_width(&guest.text()?, font(guest)?) as u16),
            "FontCharWidth" => Reply::Word(text_width(b" ", self.font) as u16),
            "DrawPix" => {
                let (at, ink) = (point(guest), ink(guest));
                port.plot(guest, at, ink);
                Reply::Nothing
            }
            "GetPix" => {
                let (address, bit) = port.locate(point(guest));
                (guest.calculator.memory.byte(address) & bit != 0).into()
            }
            "DrawLine" => {
                let (from, to, ink) = (point(guest), point(guest), ink(guest));
                port.line(guest, from, to, ink);
                Reply::Nothing
            }
            "ScrRectFill" => {
                let (area, clip, ink) = (rectangle(guest)?, rectangle(guest)?, ink(guest));
                port.fill(guest, area.intersection(&clip), ink);
                Reply::Nothing
            }
            "SaveScrState" => {
                let mut state = Vec::from(port.address.to_be_bytes());
                state.extend([port.x_max, port.y_max, 0, self.font]);
                state.resize(SCREEN_STATE_BYTES as usize, 0);
                let address = guest.pointer();
                guest.write(address, &state);
                Reply::Nothing
            }
            "RestoreScrState" => {
                let address = guest.pointer();
                let state = guest.read(address, SCREEN_STATE_BYTES)?;
                self.port = Port {
                    address: guest.calculator.memory.long(address),
                    x_max: state[4],
                    y_max: state[5],
                };
                self.font = state[7].min(2);
                Reply::Nothing
            }
            "ST_helpMsg" => {
                let text = guest.text()?;
                self.status_message = Some(text.iter().copied().map(char::from).collect());
                draw_status_line(guest, self.model, Some(&text));
                Reply::Nothing
            }
            "ST_eraseHelp" => {
                let erased = self.status_message.take().is_some();
                if erased {
                    draw_status_line(guest, self.model, None);
                }
                erased.into()
            }
            "ST_busy" if self.status_message.is_some() => Reply::Nothing,
            "ST_busy" => {
                let label: &[u8] = match guest.word() {
                    1 => b" BUSY",
                    2 => b"PAUSE",
                    _ => b"     ",
                };
                let (width, height) = (self.model.width() as i32, self.model.height() as i32);
                let at = Point::new(width - 20, height - 6);
                Port::SCREEN.text(guest, at, label, 0, 4);
                Reply::Nothing
            }
            _ => Reply::Unknown,
        })
    }
}

fn point(guest: &mut Guest) -> Point {
    Point::new((guest.word() as i16).into(), (guest.word() as i16).into())
}

fn ink(guest: &mut Guest) -> Ink {
    Ink::of(guest.word()).0
}

fn font(guest: &mut Guest) -> Result<u8, Violation> {
    match guest.word() as u8 {
        font @ ..=2 => Ok(font),
        other => Err(guest.refuse(format_args!("font {other}"))),
    }
}

fn rectangle(guest: &mut Guest) -> Result<Rectangle, Violation> {
    let address = guest.pointer();
    let bytes = guest.read(address, 4)?;
    let corner = |at: usize| Point::new(bytes[at].into(), bytes[at + 1].into());
    Ok(Rectangle::with_corners(corner(0), corner(2)))
}
