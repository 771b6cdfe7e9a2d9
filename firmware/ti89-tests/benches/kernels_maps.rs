//! What the maps' assembly gains on its plain bodies, over a whole call.

#![no_std]
#![no_main]

use ti89::heap::{Buffer, OutOfMemory};
use ti89::map::{TileMap, TileScroller, TileSet};
use ti89::{Calculator, Frame, Point};
use ti89_tests::time_both;

static TILES: TileSet = ti89::include_tiles!("../ti89/examples/art/tiles.png");

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let frame = &mut *Buffer::<Frame>::zeroed(&calc)?;
    let mut scroller = TileScroller::new(&calc, TileMap::new(TILES, 16, [2; 16]))?;
    let mut camera = Point::new(2, 0);
    scroller.draw(frame, camera);
    time_both("kernel-map-show", "plain-map-show", &mut || {
        scroller.draw(frame, camera)
    });
    time_both("kernel-map-paint", "plain-map-paint", &mut || {
        camera.y += 128;
        scroller.draw(frame, camera);
    });
    Ok(())
}
