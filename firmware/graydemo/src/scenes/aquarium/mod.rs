//! Aquarium: scaled and mirrored fish among translucent bubbles, in drifting water.

mod tank;

use tank::{BUBBLE, MAX_SWIMMERS, Tank};
use ti89::{
    Calculator, Frame, HEIGHT, Point, Shade, Size, WIDTH,
    heap::{Buffer, OutOfMemory},
    include_sheet,
    math::div_rem,
    sprite::{Flip, Packed, SheetBuf, Sprite},
};

use crate::{
    knobs::Knob,
    pictures::Pictures,
    scene::{Scene, Tick, View, fade},
};

/// The knobs: pairs of a fish and a bubble, and sixteenths of the way to white or to black.
pub const PAIRS: usize = 0;
pub const BRIGHTNESS: usize = 1;

/// One of each kind of swimmer, then a ripple.
static PICTURES: [Packed<SheetBuf>; 6] = [
    include_sheet!("art/clownfish.png", compressed),
    include_sheet!("art/angelfish.png", compressed),
    include_sheet!("art/shark.png", compressed),
    include_sheet!("art/puffer.png", compressed),
    include_sheet!("art/bubble.png", compressed),
    include_sheet!("art/ripple.png", compressed),
];
const RIPPLE: u8 = 5;

const LARGEST: Size = Size::new(48, 44);

#[derive(Clone, Copy, Default)]
pub struct Aquarium(Tank);

/// One picture of each kind, and a copy for each swimmer at its own size.
pub struct Art {
    pictures: Pictures,
    copies: SheetBuf,
    /// The kind, width and direction that each copy has now.
    made: Buffer<[u16; MAX_SWIMMERS]>,
}

impl Scene for Aquarium {
    const NAME: &str = "Aquarium";
    const KNOBS: &[Knob] = &[
        Knob::new("Pairs", 1..=MAX_SWIMMERS as i8 / 2, 10),
        Knob::new("Brightness", -8..=8, 0),
    ];

    type Art = Art;

    fn load(calc: &Calculator) -> Result<Art, OutOfMemory> {
        Ok(Art {
            copies: SheetBuf::new(calc, LARGEST, MAX_SWIMMERS as u16)?,
            made: Buffer::zeroed(calc)?,
            pictures: Pictures::unpack(calc, &PICTURES)?,
        })
    }

    fn step(&mut self, tick: &mut Tick) {
        self.0.step(tick.knobs[PAIRS], tick.random);
    }

    #[inline(never)]
    fn draw(&self, art: &mut Art, frame: &mut Frame, view: &View) {
        draw_water(self.0.current.pixel(), art.pictures.get(RIPPLE, 0), frame);

        let swimmers = self
            .0
            .swimmers(view.knobs[PAIRS])
            .iter()
            .zip(art.made.iter_mut());
        for (index, (swimmer, made)) in (0..).zip(swimmers) {
            let (look, copy) = (&swimmer.look, art.copies.frame_mut(index));
            if *made != look.shape() {
                *made = look.shape();
                let picture = art.pictures.get(look.kind, 0);
                let flip = if look.faces_left {
                    Flip::Horizontal
                } else {
                    Flip::None
                };
                copy.scale_from(
                    picture,
                    proportional(picture.size(), look.width.into()),
                    flip,
                );
            }
            let mut at = swimmer.body.pixel();
            at.y -= copy.size().height >> 1;
            if look.kind == BUBBLE {
                frame.draw_translucent(copy, at, look.opacity);
            } else {
                frame.draw_sprite(copy, at);
            }
        }

        let brightness = view.knobs[BRIGHTNESS];
        let toward = if brightness < 0 {
            Shade::Black
        } else {
            Shade::White
        };
        fade(frame, toward, brightness.unsigned_abs());
    }
}

/// The size with the proportions of `picture` and this `width`.
fn proportional(picture: Size, width: i16) -> Size {
    let rounded = (picture.height * width + (picture.width >> 1)) as u16;
    Size::new(
        width,
        div_rem(rounded.into(), picture.width as u16).0 as i16,
    )
}

/// The background repeats every 64 pixels across and 32 down. Only its ripples need drawing.
fn draw_water(drift: Point, ripple: &Sprite, frame: &mut Frame) {
    frame.clear(Shade::Light);
    let mut row = Point::new(drift.x | -64, drift.y | -32);
    while row.y < HEIGHT {
        let mut at = row;
        while at.x < WIDTH {
            frame.draw_sprite(ripple, at);
            at.x += 64;
        }
        row = Point::new(row.x ^ 32, row.y + 16);
    }
}

#[cfg(test)]
mod tests;
