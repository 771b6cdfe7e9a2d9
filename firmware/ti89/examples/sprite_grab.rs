//! A magnifying glass: a sprite that is painted pixel by pixel, over one that is grabbed from the
//! screen.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::sprite::{Flip, SpriteBuf};
use ti89::{Calculator, Key, Point, Rect, Shade, Size, Step};

fn step(time: &mut u8, step: &mut Step<u8>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut rim = SpriteBuf::new(&calc, Size::new(56, 56))?;
    rim.paint(&mut |at| {
        let (x, y) = (2 * at.x - 55, 2 * at.y - 55);
        let level = if x + y < 0 { Shade::Dark } else { Shade::Black };
        (x * x + y * y > 52 * 52).then_some(level)
    });
    let mut detail = SpriteBuf::new(&calc, Size::new(28, 28))?;
    calc.display().run(&mut 0, step, |&time, frame, _| {
        frame.clear(Shade::White);
        for y in (2..100).step_by(12) {
            frame.draw_text(
                "Read the small print closely.",
                Point::new(10, y),
                Shade::Dark,
            );
        }
        let glass = Rect::at(Point::new(i16::from(time) - 20, 22), rim.size());
        detail.grab(frame, glass.center() - Point::new(14, 14));
        frame.draw_scaled(&detail, glass, Flip::None);
        frame.draw_sprite(&rim, glass.top_left());
    });
    Ok(())
}
