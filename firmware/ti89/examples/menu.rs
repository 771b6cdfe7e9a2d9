//! A menu that scrolls, as a function that returns the choice.

#![no_std]
#![no_main]

use ti89::input::Menu;
use ti89::{Calculator, Point, Rect, Shade, Tone};

const WARES: [&str; 9] = [
    "Rope",
    "Lantern",
    "Iron key",
    "Café crème",
    "Old map",
    "Shovel",
    "Fishing rod",
    "Boots",
    "Compass",
];

#[ti89::main]
fn main(calc: Calculator) {
    let mut display = calc.display();
    let mut menu = Menu::new(&WARES)
        .with_title("What will you buy?")
        .with_rect(Rect::new(32, 10, 96, 62));
    let mut bought = "nothing yet";
    while let Some(choice) = menu.run(&mut display, |frame| {
        frame.fill_dithered(Rect::SCREEN, Tone::new(8));
        frame.fill_rect(Rect::new(0, 86, 160, 14), Shade::Black);
        let end = frame.draw_text("Bought: ", Point::new(4, 90), Shade::Light);
        frame.draw_text(bought, end, Shade::White);
    }) {
        bought = WARES[choice];
    }
}
