//! A tile map that scrolls smoothly and wraps round. The arrows move the camera.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::map::{TileMap, TileScroller, TileSet};
use ti89::{Calculator, Key, Point, Step};

/// Sky, cloud, grass, bricks and a crate.
static TILES: TileSet = ti89::include_tiles!("examples/art/tiles.png", size = 16);

#[rustfmt::skip]
static CELLS: [u8; 14 * 7] = [
    0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0,
    0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 3, 3, 3, 0, 0, 2, 2, 0, 0,
    0, 0, 4, 0, 0, 0, 0, 0, 0, 2, 3, 3, 4, 0,
    2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 2, 2,
    3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3,
];

fn step(camera: &mut Point, step: &mut Step<Point>) {
    *camera += Point::new(2 * step.keys.horizontal(), 2 * step.keys.vertical());
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut scroller = TileScroller::new(&calc, TileMap::new(TILES, 14, &CELLS))?;
    let mut camera = Point::new(11, 6);
    calc.display().run(&mut camera, step, |&camera, frame, _| {
        scroller.draw(frame, camera)
    });
    Ok(())
}
