//! Transparent layers: coins behind the walker, and bushes in front. It needs the `maps` feature.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::map::{Map, TileLayer, TileScroller};
use ti89::sprite::Sheet;
use ti89::{Calculator, Key, Point};

static MEADOW: Map = ti89::include_map!("examples/art/meadow.tmx", layers = ["coins", "bushes"]);
static WALK: &Sheet = ti89::include_sheet!("examples/art/walk.gif");
const COINS: TileLayer = MEADOW.layer("coins");
const BUSHES: TileLayer = MEADOW.layer("bushes");

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut ground = TileScroller::new(&calc, MEADOW.ground())?;
    let (mut camera, mut display) = (Point::new(66, 24), calc.display());
    loop {
        for keys in display.steps() {
            if keys.pressed(Key::Escape) {
                return Ok(());
            }
            camera.x = (camera.x + 1) % 640;
        }
        display.show(|frame| {
            ground.draw(frame, camera);
            frame.draw_tile_layer(&COINS, camera);
            frame.draw_sprite(WALK.frame(camera.x as u16 / 3 % 6), Point::new(72, 48));
            frame.draw_tile_layer(&BUSHES, camera);
        });
    }
}
