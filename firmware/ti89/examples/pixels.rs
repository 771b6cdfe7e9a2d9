//! Single pixels: seeded random stars, and a curve from the sine table.

#![no_std]
#![no_main]

use ti89::math::{Random, cos, sin};
use ti89::{Calculator, Key, Point, Shade, Step};

fn step(time: &mut u8, step: &mut Step<u8>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    let mut random = Random::new(89);
    let stars = [(); 90].map(|()| Point::new(random.between(0, 159), random.between(0, 99)));
    calc.display().run(&mut 0, step, |&time, frame, _| {
        frame.clear(Shade::Black);
        frame.set_pixels(&stars, Shade::Dark);
        for angle in 0..=u8::MAX {
            let x = sin(angle.wrapping_add(time)).scale(60);
            let y = cos(angle.wrapping_mul(2)).scale(36);
            frame.set_pixel(Point::new(80 + x, 50 + y), Shade::White);
        }
    });
}
