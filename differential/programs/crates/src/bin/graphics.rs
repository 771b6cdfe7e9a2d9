//! Graphics: embedded-graphics.

#![no_std]
#![no_main]

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::Gray2;
use embedded_graphics::pixelcolor::raw::{BigEndian, RawU2};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Ellipse, Line, PrimitiveStyleBuilder, Triangle};
use embedded_graphics::text::Text;
use probe::{Aligned, bytes, each, pairs};

probe::cases!(shapes, text_and_images);

type Screen = Framebuffer<Gray2, RawU2, BigEndian, 48, 32, { buffer_size::<Gray2>(48, 32) }>;

fn shapes() {
    pairs(&[-7, 5, 30], &[1, 4], |at, width| {
        let style = PrimitiveStyleBuilder::new()
            .stroke_width(width)
            .stroke_color(Gray2::new(3));
        let style = style.fill_color(Gray2::new(1)).build();
        let (corner, mut screen) = (Point::new(at, at / 2), Screen::new());
        let Ok(()) = Circle::new(corner, 21).into_styled(style).draw(&mut screen);
        let Ok(()) = Ellipse::new(corner, Size::new(30, 9))
            .into_styled(style)
            .draw(&mut screen);
        let Ok(()) = Line::new(corner, Point::new(47, 20))
            .into_styled(style)
            .draw(&mut screen);
        bytes(screen.data());
        let triangle = Triangle::new(corner, Point::new(40, 3), Point::new(12, 35));
        let Ok(()) = triangle.into_styled(style).draw(&mut screen);
        bytes(screen.data());
    });
}

fn text_and_images() {
    let noise = Aligned::<41>::noise(1);
    each(&[-3, 0, 9], |x| {
        let mut screen = Screen::new();
        let style = MonoTextStyle::new(&FONT_6X10, Gray2::new(2));
        let Ok(_) = Text::new("Four\ngrays!", Point::new(x, 8), style).draw(&mut screen);
        let Ok(()) = Image::new(
            &ImageRaw::<Gray2>::new(&noise.0[1..], 15),
            Point::new(x, 20),
        )
        .draw(&mut screen);
        bytes(screen.data());
    });
}
