//! A Tiled map with its objects and its animated tiles. The arrows move the camera. It needs the
//! `maps` feature.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::map::{Camera, Map, MapView};
use ti89::{Calculator, Key, Point, Shade};

static MEADOW: Map = ti89::include_map!("examples/art/meadow.tmx");

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let (mut ground, mut view) = (MEADOW.ground(), MapView::new(&calc)?);
    let mut camera = Camera::new(ground.pixel_size());
    camera.center_on(Point::new(240, 90));
    let mut display = calc.display();
    loop {
        for keys in display.steps() {
            if keys.pressed(Key::Escape) {
                return Ok(());
            }
            let middle = camera.position() + Point::new(80, 50);
            camera.center_on(middle + Point::new(keys.horizontal(), keys.vertical()) * 3);
        }
        ground.set_time(display.ticks());
        display.show(|frame| {
            view.draw(frame, &ground, camera.position());
            for sign in MEADOW.objects().filter(|object| object.kind == "sign") {
                let text = sign.properties.text("says").unwrap_or("");
                frame.draw_text(text, camera.to_screen(sign.bounds.top_left()), Shade::Black);
            }
        });
    }
}
