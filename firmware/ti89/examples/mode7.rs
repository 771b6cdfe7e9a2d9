//! A floor in perspective, one textured span for each row, under a sky. Left and Right steer.

#![no_std]
#![no_main]

use ti89::draw::Background;
use ti89::effects::{Canvas, Texture};
use ti89::heap::OutOfMemory;
use ti89::math::{Fixed, Fixed32, cos, div, mul, sin};
use ti89::sprite::Sprite;
use ti89::{Calculator, Key, Point, Shade, Size, Vector};

static SKY: Background = ti89::include_background!("examples/art/sky.png");
static SHIP: &Sprite = ti89::include_sprite!("examples/art/ship.png");

/// The eye's height in texels, and the screen's distance from it in the canvas's pixels.
const EYE: i16 = 14;
const FOCUS: i16 = 48;

fn draw_floor(canvas: &mut Canvas<80, 25>, floor: &Texture, place: Vector, heading: u8) {
    let (cos, sin) = (cos(heading).to_bits(), sin(heading).to_bits());
    // Where the leftmost column looks, in the canvas's pixels.
    let ahead = |along: i16, aside: i16| Fixed::<8>::from_bits(FOCUS * along + 40 * aside);
    let left = (ahead(cos, sin), ahead(sin, -cos));
    for y in 0..25 {
        // Texels for each pixel of this row, in 256ths. The horizon is just above the canvas.
        let scale = div((256 * EYE).into(), y + 4);
        let scaled = |x: i16, y: i16| {
            Vector::new(
                Fixed32::from_bits(mul(x, scale)),
                Fixed32::from_bits(mul(y, scale)),
            )
        };
        let from = place + scaled(left.0.to_bits(), left.1.to_bits());
        canvas.draw_span(y, 0..80, floor, from, scaled(-sin, cos));
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let floor = Texture::from_fn(&calc, Size::new(64, 64), |Point { x, y }| {
        Some(match (y, (x ^ y) & 16) {
            (30..34, _) if x & 8 == 0 => Shade::White,
            (20..44, _) => Shade::Black,
            (_, 0) => Shade::Light,
            _ => Shade::Dark,
        })
    })?;
    let mut canvas = Canvas::new(&calc)?;
    let (mut place, mut heading) = (Vector::from_point(Point::new(0, 24)), 4_u8);
    let mut display = calc.display();
    loop {
        for keys in display.steps() {
            if keys.pressed(Key::Escape) {
                return Ok(());
            }
            heading = heading.wrapping_add_signed(keys.horizontal() as i8);
            place += Vector::from_angle(heading, Fixed32::ONE);
        }
        draw_floor(&mut canvas, &floor, place, heading);
        display.show(|frame| {
            frame.draw_background(&SKY, 0, 50, Point::new(i16::from(heading) * 3, 0));
            frame.draw_canvas(&canvas, 50, 2);
            frame.draw_sprite(SHIP, Point::new(68, 62));
        });
    }
}
