//! A picture that turns and zooms over the whole screen: one textured span for each row.

#![no_std]
#![no_main]

use ti89::effects::{Canvas, Texture};
use ti89::heap::OutOfMemory;
use ti89::math::{Fixed32, sin};
use ti89::sprite::Sprite;
use ti89::{Calculator, Key, Point, Shade, Size, Vector};

static SHIP: &Sprite = ti89::include_sprite!("examples/art/ship.png");

fn draw(canvas: &mut Canvas<80, 50>, picture: &Texture, time: u8) {
    // From 5/8 to 13/8 of a texel for each pixel.
    let zoom =
        Fixed32::ratio(9, 8) + Fixed32::from_fixed(sin(time.wrapping_mul(2).wrapping_add(96))) / 2;
    let right = Vector::from_angle(time, zoom);
    let down = Vector::new(-right.y, right.x);
    let mut left = Vector::from_point(Point::new(16, 16)) - right * 40 - down * 25;
    for y in 0..50 {
        canvas.draw_span(y, 0..80, picture, left, right);
        left += down;
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let picture = Texture::from_fn(&calc, Size::new(32, 32), |at| {
        let paper = if at.x < 2 || at.y < 2 {
            Shade::Dark
        } else {
            Shade::White
        };
        SHIP.pixel(at - Point::new(5, 10)).or(Some(paper))
    })?;
    let (mut canvas, mut time) = (Canvas::new(&calc)?, 0_u8);
    let mut display = calc.display();
    loop {
        for keys in display.steps() {
            if keys.pressed(Key::Escape) {
                return Ok(());
            }
            time = time.wrapping_add(1);
        }
        draw(&mut canvas, &picture, time);
        display.show(|frame| frame.draw_canvas(&canvas, 0, 2));
    }
}
