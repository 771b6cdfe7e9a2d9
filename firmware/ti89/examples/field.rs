//! An additive field: soft blobs melt together where they meet.

#![no_std]
#![no_main]

use ti89::{
    Calculator, Key, Point, Size, Step,
    field::{Blob, Field},
    heap::OutOfMemory,
    math::{cos, sin},
};

fn step(angle: &mut u8, step: &mut Step<u8>) {
    *angle = angle.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let blob = Blob::new(&calc, Size::new(45, 45), |Point { x, y }| {
        (255 - ((x - 22).pow(2) + (y - 22).pow(2)) / 2).max(0) as u8
    })?;
    let mut field = Field::new(&calc)?;
    calc.display().run(&mut 0, step, |&angle, frame, _| {
        let places = [1, 2, 3, 5].map(|speed| {
            let angle = angle.wrapping_mul(speed);
            Point::new(57 + cos(angle).scale(50), 27 + sin(angle).scale(24))
        });
        field.draw(frame, &blob, &places);
    });
    Ok(())
}
