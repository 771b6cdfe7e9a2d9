//! The ROM calls that draw lines and shapes, most of them with a pen or within a clip.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::guest::{Guest, Outcome, Reply};
use super::screen_calls::{point, rectangle};
use super::{StandIn, shapes};
use crate::checks::Violation;

/// An attribute and two points.
const MULTI_LINE_BYTES: usize = 5;

impl StandIn {
    pub(super) fn pen_call(&mut self, guest: &mut Guest) -> Outcome {
        let (port, pen) = (self.port, self.pen);
        match guest.name {
            "SetCurAttr" => {
                self.pen.attribute = guest.word();
                return Ok(Reply::Word(pen.attribute));
            }
            "SetCurClip" => self.pen.clip = rectangle(guest)?,
            "MoveTo" => self.pen.at = point(guest),
            "LineTo" => {
                self.pen.at = point(guest);
                self.clipped_line(guest, [pen.at, self.pen.at], pen.clip, pen.attribute);
            }
            "DrawClipPix" => {
                let at = Some(point(guest)).filter(|&at| pen.clip.contains(at));
                port.paint(guest, at, pen.attribute);
            }
            "DrawLine" => {
                let (points, attribute) = shapes::line(point(guest), point(guest), guest.word());
                port.paint(guest, points, attribute);
            }
            "DrawClipLine" => {
                let (ends, clip, attribute) = (corners(guest)?, rectangle(guest)?, guest.word());
                // AMS leaves the clip in force.
                self.pen.clip = clip;
                self.clipped_line(guest, ends, clip, attribute);
            }
            "DrawMultiLines" => self.multi_lines(guest)?,
            "DrawClipRect" => {
                let ([from, to], clip, style) = (corners(guest)?, rectangle(guest)?, guest.word());
                let points = shapes::frame(Rectangle::with_corners(from, to), style, clip);
                port.paint(guest, points, style & shapes::LINE_BITS);
            }
            "DrawClipEllipse" => {
                let points = shapes::ellipse(point(guest), point(guest), rectangle(guest)?);
                let attribute = guest.word();
                port.paint(guest, points, attribute);
            }
            "FillTriangle" => {
                let vertices = [point(guest), point(guest), point(guest)];
                let (points, attribute) =
                    (shapes::triangle(vertices, rectangle(guest)?), guest.word());
                port.paint(guest, points, attribute);
            }
            "FillLines2" => {
                let points = shapes::between(corners(guest)?, corners(guest)?, rectangle(guest)?);
                let attribute = guest.word();
                port.paint(guest, points, attribute);
            }
            _ => return Ok(Reply::Unknown),
        }
        Ok(Reply::Nothing)
    }

    fn clipped_line(
        &self,
        guest: &mut Guest,
        [from, to]: [Point; 2],
        clip: Rectangle,
        attribute: u16,
    ) {
        let (mut points, attribute) = shapes::line(from, to, attribute);
        points.retain(|&at| clip.contains(at));
        self.port.paint(guest, points, attribute);
    }

    fn multi_lines(&mut self, guest: &mut Guest) -> Result<(), Violation> {
        let (origin, list) = (point(guest), guest.pointer());
        let count = u32::from(guest.read(list, 1)?[0]);
        let lines = guest.read(list + 1, count * MULTI_LINE_BYTES as u32)?;
        for &[attribute, x0, y0, x1, y1] in lines.as_chunks::<MULTI_LINE_BYTES>().0 {
            let end = |x: u8, y: u8| origin + Point::new((x as i8).into(), (y as i8).into());
            (self.pen.at, self.pen.attribute) = (end(x1, y1), attribute.into());
            self.clipped_line(
                guest,
                [end(x0, y0), self.pen.at],
                self.pen.clip,
                self.pen.attribute,
            );
        }
        Ok(())
    }
}

/// The two points of the next argument, a `WIN_RECT`.
fn corners(guest: &mut Guest) -> Result<[Point; 2], Violation> {
    let address = guest.pointer();
    let bytes = guest.read(address, 8)?;
    let number = |at: usize| i16::from_be_bytes([bytes[at], bytes[at + 1]]).into();
    Ok([0, 4].map(|at| Point::new(number(at), number(at + 2))))
}
