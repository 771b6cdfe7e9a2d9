//! The masked, opaque, OR and XOR modes, over the four grays.

#![no_std]
#![no_main]

use ti89::sprite::{Mode, Sprite};
use ti89::{Calculator, Key, Point, Rect, Shade, Step, include_sprite};

static SHIP: &Sprite = include_sprite!("examples/art/ship.png");

fn step(time: &mut u8, step: &mut Step<u8>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display().run(&mut 0, step, |_, frame, _| {
        for row in 0..4 {
            let top = 25 * i16::from(row);
            frame.fill_dithered(Rect::new(0, top, 160, 25), Shade::from_level(row));
            for (x, mode) in [
                (8, Mode::Masked),
                (48, Mode::Opaque),
                (88, Mode::Or),
                (128, Mode::Xor),
            ] {
                frame.draw_sprite_with(SHIP, Point::new(x, top + 5), mode);
            }
        }
    });
}
