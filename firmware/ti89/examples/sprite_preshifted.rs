//! A fleet of eighty ships, drawn from one preshifted sprite.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::math::Random;
use ti89::sprite::{Preshifted, Sprite};
use ti89::{Calculator, Key, Point, Shade, Step, include_sprite};

static SHIP: &Sprite = include_sprite!("examples/art/ship.png");

fn step(time: &mut u8, step: &mut Step<u8>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let ship = Preshifted::new(&calc, SHIP)?;
    calc.display().run(&mut 0, step, |&time, frame, info| {
        frame.clear(Shade::White);
        let mut random = Random::new(1);
        for y in 7..87 {
            let x = (random.next_u16() as u8).wrapping_add(time);
            frame.draw_preshifted(&ship, Point::new(i16::from(x) - 48, y));
        }
        let end = frame.draw_number(info.fps(), Point::ZERO, Shade::Black);
        frame.draw_text(" pictures a second", end, Shade::Black);
    });
    Ok(())
}
