//! A sprite from an image file, which the arrow keys move. It is clipped at the edges.

#![no_std]
#![no_main]

use ti89::sprite::Sprite;
use ti89::{Calculator, Key, Point, Rect, Step, Tone, include_sprite};

static SHIP: &Sprite = include_sprite!("examples/art/ship.png");
static ROCK: &Sprite = include_sprite!("examples/art/rock.png");

fn step(ship: &mut Point, step: &mut Step<Point>) {
    *ship += Point::new(step.keys.horizontal(), step.keys.vertical());
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display()
        .run(&mut Point::new(50, 40), step, |&ship, frame, _| {
            frame.fill_dithered(Rect::SCREEN, Tone::new(4));
            for (x, y) in [(-9, 12), (66, 44), (110, -13), (143, 80)] {
                frame.draw_sprite(ROCK, Point::new(x, y));
            }
            frame.draw_sprite(SHIP, ship);
        });
}
