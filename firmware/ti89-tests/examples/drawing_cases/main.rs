//! Makes thousands of drawing calls and sends each one, with the memory that it left, to
//! `tests/e2e/drawing`, which compares that with a per-pixel model.

#![no_std]
#![no_main]

mod rig;
mod scenery;
mod shapes;
mod target;

use rig::Rig;
use ti89::heap::OutOfMemory;
use ti89::{Calculator, channel};

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let rig = &mut Rig::new(&calc)?;
    match channel::argument() {
        Some(0) => shapes::rectangles(rig),
        Some(1) => shapes::lines(rig),
        Some(2) => shapes::circles(rig),
        Some(3) => shapes::triangles(rig),
        Some(4) => shapes::pixels_and_text(rig),
        Some(5) => scenery::whole_screen(rig, &calc)?,
        Some(6) => scenery::backgrounds(rig, &calc)?,
        Some(7) => scenery::tiles(rig, &calc)?,
        Some(8) => target::embedded_graphics(rig),
        _ => channel::text("give a group of cases with --argument\n"),
    }
    Ok(())
}
