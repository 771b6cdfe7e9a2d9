//! A wrapping background behind two transparent layers, each scrolling at its own speed.

#![no_std]
#![no_main]

use ti89::draw::{Background, Layer};
use ti89::{Calculator, Key, Point, Step};

static SKY: Background = ti89::include_background!("examples/art/sky.png");
static HILLS: Layer = ti89::include_layer!("examples/art/hills.png");
static FENCE: Layer = ti89::include_layer!("examples/art/fence.png");

fn step(time: &mut i16, step: &mut Step<i16>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display().run(&mut 0, step, |&time, frame, _| {
        frame.draw_background(&SKY, 0, 80, Point::new(time / 4, 0));
        frame.draw_layer(&HILLS, 52, 48, Point::new(time / 2, 0));
        frame.draw_layer(&FENCE, 80, 20, Point::new(time, 0));
    });
}
