//! Cases for the embedded-graphics `DrawTarget`.

use embedded_graphics_core::pixelcolor::Gray2;
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;

use crate::rig::{Rig, around_edges};

fn every_call(rig: &mut Rig, area: Rectangle, colors: i16) {
    let Rectangle { top_left: at, size } = area;
    let halves = [
        at.x,
        at.y,
        size.width as i32,
        size.height as i32,
        colors.into(),
    ];
    let halves = halves.map(|value| [(value >> 16) as i16, value as i16]);
    let arguments = halves.as_flattened();
    rig.case("eg_solid", arguments, &mut |f, shade| {
        let Ok(()) = f.fill_solid(&area, Gray2::new(shade as u8));
    });
    rig.case("eg_contiguous", arguments, &mut |f, _| {
        let Ok(()) = f.fill_contiguous(
            &area,
            (0..colors).map(|n| Gray2::new((n ^ n >> 3) as u8 & 3)),
        );
    });
    // This one does not know its length, and would go on after its end.
    rig.case("eg_contiguous", arguments, &mut |f, _| {
        let mut numbers = 0_i32..;
        let colors = core::iter::from_fn(|| {
            let n = numbers.next().filter(|&n| n != colors.into())?;
            Some(Gray2::new((n ^ n >> 3) as u8 & 3))
        });
        let Ok(()) = f.fill_contiguous(&area, colors);
    });
    // An endless one must not be followed through all that is hidden.
    rig.case("eg_solid", arguments, &mut |f, shade| {
        let Ok(()) = f.fill_contiguous(&area, core::iter::repeat(Gray2::new(shade as u8)));
    });
    rig.case("eg_pixel", arguments, &mut |f, shade| {
        let Ok(()) = f.draw_iter([Pixel(at, Gray2::new(shade as u8))]);
    });
}

pub fn embedded_graphics(rig: &mut Rig) {
    let area = |x, y, width, height| Rectangle::new(Point::new(x, y), Size::new(width, height));
    for x in 0..16 {
        for (width, colors) in [(0, 9), (1, 9), (16, 48), (16, 0), (35, 999), (35, 51)] {
            every_call(rig, area(x, 7, width, 3), colors);
        }
    }
    around_edges(18, &mut |at| {
        every_call(rig, area(at.x.into(), at.y.into(), 18, 18), 320)
    });
    every_call(rig, area(-2, -2, 164, 104), i16::MAX);
    for start in [i32::MIN, -65_536, 5, 65_540, i32::MAX] {
        for length in [3, 65_540, 0x8000_0009, u32::MAX] {
            every_call(rig, area(start, 1, length, 2), 200);
            every_call(rig, area(1, start, 2, length), 200);
            every_call(rig, area(start, start, length, length), 200);
        }
    }
    for luma in 0..4 {
        rig.case("eg_clear", &[luma], &mut |f, _| {
            let Ok(()) = DrawTarget::clear(f, Gray2::new(luma as u8));
        });
    }
}
