//! Fast pictures: sprites from a store, a backdrop that wipes only where they were, and a status bar
//! that is drawn only when it changes.

#![no_std]
#![no_main]

use ti89::draw::{Backdrop, BackgroundBuf, StatusBar};
use ti89::heap::OutOfMemory;
use ti89::math::{cos, sin};
use ti89::sprite::{Packed, Sprite, SpriteStore};
use ti89::{Calculator, Key, Point, Rect, Shade, Step, include_background, include_sprite};

static SHIP: &Sprite = include_sprite!("examples/art/ship.png");
static TITLE: Packed<BackgroundBuf> =
    include_background!("examples/art/title.png", dithered, compressed = fast);

fn step(angle: &mut u8, step: &mut Step<u8>) {
    *angle = angle.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let title = TITLE.unpack(&calc)?;
    let mut sprites = SpriteStore::new(&calc, 8_000)?;
    let mut backdrop = Backdrop::new(&calc)?;
    let mut bar = StatusBar::new(&calc, 0..9)?;
    calc.display().run(&mut 0, step, |&angle, frame, picture| {
        backdrop.restore(frame, |frame| {
            frame.draw_background(&title.get(), 0, 100, Point::ZERO)
        });
        for ship in 0..8 {
            let angle = angle.wrapping_add(32 * ship);
            let at = Point::new(68 + cos(angle).scale(62), 46 + sin(angle).scale(32));
            backdrop.draw(frame, &mut sprites, SHIP, at);
        }
        bar.draw(frame, picture.fps(), |frame| {
            frame.fill_rect(Rect::new(0, 0, 160, 9), Shade::White);
            let end = frame.draw_number(picture.fps(), Point::new(2, 1), Shade::Black);
            frame.draw_text(" pictures a second", end, Shade::Black);
        });
    });
    Ok(())
}
