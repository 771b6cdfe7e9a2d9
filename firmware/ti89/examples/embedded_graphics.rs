//! Shapes and fonts of embedded-graphics, with the `embedded-graphics` feature.

#![no_std]
#![no_main]

use core::convert::Infallible;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::Gray2;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;
use ti89::{Calculator, Frame, Key, Step};

fn step(_: &mut (), step: &mut Step<()>) {
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

fn draw(frame: &mut Frame) -> Result<(), Infallible> {
    frame.clear(Gray2::WHITE);
    Rectangle::new(Point::new(24, 14), Size::new(70, 44))
        .into_styled(PrimitiveStyle::with_fill(Gray2::new(2)))
        .draw(frame)?;
    Circle::new(Point::new(76, 10), 56)
        .into_styled(PrimitiveStyle::with_stroke(Gray2::new(1), 6))
        .draw(frame)?;
    let style = MonoTextStyle::new(&FONT_6X10, Gray2::BLACK);
    Text::new("embedded-graphics", Point::new(29, 86), style).draw(frame)?;
    Ok(())
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display().run(&mut (), step, |_, frame, _| {
        let Ok(()) = draw(frame);
    });
}
