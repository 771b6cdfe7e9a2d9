//! Additive fields, with blobs of three sizes.

#![no_std]
#![no_main]

use core::hint::black_box;

use ti89::{
    Calculator, Frame, Point, Size,
    channel::measure,
    field::{Blob, Field},
    heap::{Buffer, OutOfMemory},
};

const JOBS: [(i16, [&str; 3]); 3] = [
    (9, ["blob_new9", "field_draw9", "field_clipped9"]),
    (27, ["blob_new27", "field_draw27", "field_clipped27"]),
    (71, ["blob_new71", "field_draw71", "field_clipped71"]),
];

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let (mut field, mut frame) = (Field::new(&calc)?, Buffer::<Frame>::zeroed(&calc)?);
    for (side, [new, draw, clipped]) in black_box(JOBS) {
        let ramp = |Point { x, y }| 32 + (x + 2 * y) as u8;
        let blob = measure(new, || Blob::new(&calc, Size::new(side, side), ramp))?;
        for (name, left) in [(draw, 32), (clipped, -side / 2 - 8)] {
            // Each job erases one blob, and draws one.
            field.draw(&mut frame, &blob, &[Point::new(left, 20)]);
            for x in left..left + 16 {
                let places = black_box([Point::new(x, 20)]);
                measure(name, || field.draw(&mut frame, &blob, &places));
            }
        }
    }
    Ok(())
}
