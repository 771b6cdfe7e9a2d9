//! The jobs of `shapes.rs`, drawn by embedded-graphics.

#![no_std]
#![no_main]

mod call;

use call::time;
use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_4X6};
use embedded_graphics::pixelcolor::Gray2;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle, Triangle};
use embedded_graphics::text::Text;
use ti89::heap::{Buffer, OutOfMemory};
use ti89::{Calculator, Frame};

const DARK: Gray2 = Gray2::new(1);
const FILL: PrimitiveStyle<Gray2> = PrimitiveStyle::with_fill(DARK);
const STROKE: PrimitiveStyle<Gray2> = PrimitiveStyle::with_stroke(DARK, 1);

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let frame = &mut *Buffer::<Frame>::zeroed(&calc)?;
    let at = Point::new;
    time("eg-clear", frame, Gray2::WHITE, |f, &color| {
        let Ok(()) = DrawTarget::clear(f, color);
    });
    time(
        "eg-line",
        frame,
        Line::new(at(0, 0), at(159, 99)),
        |f, line| {
            let Ok(()) = line.into_styled(STROKE).draw(f);
        },
    );
    for x in 32..48 {
        for (name, size) in [
            ("eg-rect10", Size::new(10, 10)),
            ("eg-rect50x30", Size::new(50, 30)),
        ] {
            time(
                name,
                frame,
                Rectangle::new(at(x, 40), size),
                |f, rectangle| {
                    let Ok(()) = rectangle.into_styled(FILL).draw(f);
                },
            );
        }
        time(
            "eg-fill-solid50x30",
            frame,
            Rectangle::new(at(x, 40), Size::new(50, 30)),
            |f, area| {
                let Ok(()) = f.fill_solid(area, DARK);
            },
        );
        time(
            "eg-disc",
            frame,
            Circle::with_center(at(x + 32, 50), 41),
            |f, circle| {
                let Ok(()) = circle.into_styled(FILL).draw(f);
            },
        );
        let triangle = Triangle::new(at(x, 10), at(x + 60, 30), at(x + 20, 70));
        time("eg-triangle", frame, triangle, |f, triangle| {
            let Ok(()) = triangle.into_styled(FILL).draw(f);
        });
        time(
            "eg-text20",
            frame,
            ("Sphinx of black jade", at(x, 40)),
            |f, &(text, at)| {
                let Ok(_) =
                    Text::new(text, at, MonoTextStyle::new(&FONT_4X6, Gray2::BLACK)).draw(f);
            },
        );
        let image = ImageRaw::<Gray2>::new(&[0b0001_1011; 64], 16);
        time("eg-image16", frame, (image, at(x, 40)), |f, (image, at)| {
            let Ok(()) = Image::new(image, *at).draw(f);
        });
    }
    Ok(())
}
