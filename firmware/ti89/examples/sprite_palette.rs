//! A sprite made darker and lighter, inverted, and with its shades cycling.

#![no_std]
#![no_main]

use ti89::sprite::{Palette, Sprite};
use ti89::{Calculator, Key, Point, Rect, Step, Tone, include_sprite};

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
        frame.fill_dithered(Rect::SCREEN, Tone::new(8));
        for levels in -2..=2 {
            let at = Point::new(66 + 31 * i16::from(levels), 14);
            frame.draw_remapped(ROCK, at, Palette::brightened(levels));
        }
        frame.draw_remapped(ROCK, Point::new(42, 58), Palette::INVERTED);
        frame.draw_remapped(ROCK, Point::new(90, 58), Palette::cycled(time / 16));
    });
}
