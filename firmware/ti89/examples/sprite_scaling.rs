//! A sprite stretched as it is drawn, and a mirrored copy that is scaled once.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::math::sin;
use ti89::sprite::{Flip, Sprite, SpriteBuf};
use ti89::{Calculator, Key, Point, Rect, Shade, Size, Step, include_sprite};

static SHIP: &Sprite = include_sprite!("examples/art/ship.png");

fn step(time: &mut u8, step: &mut Step<u8>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let size = Size::new(48, 28);
    let mut enemy = SpriteBuf::new(&calc, size)?;
    enemy.scale_from(SHIP, size, Flip::Horizontal);
    calc.display().run(&mut 0, step, |&time, frame, _| {
        frame.clear(Shade::White);
        let width = 56 + sin(time).scale(44);
        let area = Rect::new(4, 66 - width / 4, width, width / 2);
        frame.draw_scaled(SHIP, area, Flip::None);
        frame.draw_sprite(SHIP, Point::new(4, 10));
        frame.draw_sprite(&enemy, Point::new(108, 4));
    });
    Ok(())
}
