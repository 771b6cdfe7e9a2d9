//! A sprite at one to eight eighths of its opacity, over the four grays.

#![no_std]
#![no_main]

use ti89::sprite::Sprite;
use ti89::{Calculator, Key, Point, Rect, Shade, Step, include_sprite};

static ROCK: &Sprite = include_sprite!("examples/art/rock.png");

fn step(time: &mut u8, step: &mut Step<u8>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display().run(&mut 0, step, |&time, frame, _| {
        for level in 0..4 {
            let band = Rect::new(0, 25 * i16::from(level), 160, 25);
            frame.fill_dithered(band, Shade::from_level(level));
        }
        let drop = i16::from(time) / 2 - 28;
        for eighths in 1..=8 {
            let place = i16::from(eighths - 1);
            let at = Point::new(19 * place, drop + 10 + place % 2 * 50);
            frame.draw_translucent(ROCK, at, eighths);
        }
    });
}
