//! A ship that is turned by quarters and in sixteen steps at import, and by any angle as it is drawn.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::sprite::{Sheet, Sprite, SpriteBuf};
use ti89::{Calculator, Key, Point, Shade, Size, Step, include_sheet, include_sprite};

static SHIP: &Sprite = include_sprite!("examples/art/ship.png");
static UPRIGHT: &Sprite = include_sprite!("examples/art/ship.png", turned = -90);
static TURNS: &Sheet = include_sheet!("examples/art/ship.png", turns = 16);

fn step(angle: &mut u8, step: &mut Step<u8>) {
    *angle = angle.wrapping_add(2);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut diving = SpriteBuf::new(&calc, Size::new(14, 24))?;
    diving.turn_from(SHIP, 1);
    calc.display().run(&mut 0, step, |&angle, frame, _| {
        frame.clear(Shade::White);
        for index in 0..5 {
            let turn = (u16::from(angle / 16) + 3 * index) % 16;
            frame.draw_sprite(TURNS.frame(turn), Point::new(2 + 32 * index as i16, 6));
        }
        frame.draw_sprite(UPRIGHT, Point::new(24, 56));
        frame.draw_rotated(SHIP, Point::new(80, 68), angle);
        frame.draw_sprite(&diving, Point::new(122, 56));
    });
    Ok(())
}
