//! Aquarium: scaled and mirrored fish among translucent bubbles, in drifting water.

mod tank;

pub use tank::Aquarium;
use tank::{BUBBLE, MAX_SWIMMERS};
use ti89::{
    Calculator, Frame, HEIGHT, Point, Shade, Size, WIDTH,
    heap::{Buffer, OutOfMemory},
    include_sheet,
    math::div_rem,
    sprite::{Flip, Packed, SheetBuf, Sprite},
};

use crate::{
    knobs::{BRIGHTNESS, Knobs},
    pictures::Pictures,
};

/// One of each kind of swimmer, then a ripple.
static PICTURES: [Packed<SheetBuf>; 6] = [
    include_sheet!("art/clownfish.png", frame = (48, 28), compressed),
    include_sheet!("art/angelfish.png", frame = (48, 44), compressed),
    include_sheet!("art/shark.png", frame = (48, 20), compressed),
    include_sheet!("art/puffer.png", frame = (48, 38), compressed),
    include_sheet!("art/bubble.png", frame = (12, 12), compressed),
    include_sheet!("art/ripple.png", frame = (16, 3), compressed),
];
const RIPPLE: u8 = 5;

const LARGEST: Size = Size::new(48, 44);

/// One picture of each kind, and a copy for each swimmer at its own size.
pub struct Art {
    pictures: Pictures,
    copies: SheetBuf,
    /// The kind, width and direction that each copy has now.
    made: Buffer<[u16; MAX_SWIMMERS]>,
}

impl Art {
    /// Unpacks the pictures, and sets room aside for the copies.
    pub fn load(calc: &Calculator) -> Result<Self, OutOfMemory> {
        Ok(Self {
            copies: SheetBuf::new(calc, LARGEST, MAX_SWIMMERS as u16)?,
            made: Buffer::zeroed(calc)?,
            pictures: Pictures::unpack(calc, &PICTURES)?,
        })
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

/// Draws the tank from back to front.
#[inline(never)]
pub fn draw(aquarium: &Aquarium, knobs: &Knobs, art: &mut Art, frame: &mut Frame) {
    draw_water(aquarium.current.pixel(), art.pictures.get(RIPPLE, 0), frame);

    let swimmers = aquarium.swimmers(knobs).iter().zip(art.made.iter_mut());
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

    let brightness = knobs[BRIGHTNESS];
    let toward = if brightness < 0 {
        Shade::Black
    } else {
        Shade::White
    };
    frame.fade(toward, brightness.unsigned_abs());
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
