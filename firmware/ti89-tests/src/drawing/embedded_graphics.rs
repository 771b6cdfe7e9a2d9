//! The frame as a `DrawTarget`.

use crate::cases::around_edges;
use embedded_graphics_core::pixelcolor::Gray2;
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;

use super::screen::{ALL, Rig, Screen, span};

fn luma(n: i64) -> i64 {
    (n ^ n >> 3) & 3
}

fn every_call(rig: &mut Rig, area: Rectangle, colors: i64) {
    let (Rectangle { top_left: at, size }, name) = (area, format!("{area:?} of {colors}"));
    let (across, down) = (span(at.x, size.width), span(at.y, size.height));
    let color = Gray2::new(colors as u8 & 3);
    let level = 3 - (colors & 3);

    let solid =
        |screen: &mut Screen| screen.paint(across.clone(), down.clone(), |_, _| Some(level));
    rig.check(&name, |f| f.fill_solid(&area, color).unwrap(), solid);
    // An endless iterator must not be followed through all that is hidden.
    rig.check(
        &name,
        |f| f.fill_contiguous(&area, std::iter::repeat(color)).unwrap(),
        solid,
    );

    let varied = |screen: &mut Screen| {
        screen.paint(across.clone(), down.clone(), |x, y| {
            let n = (y - down.start()).checked_mul(size.width.into())?;
            let n = n.checked_add(x - across.start())?;
            (n < colors).then_some(3 - luma(n))
        });
    };
    let gray = |n| Gray2::new(luma(n) as u8);
    rig.check(
        &name,
        |f| f.fill_contiguous(&area, (0..colors).map(gray)).unwrap(),
        varied,
    );
    // This one does not know its length, and would go on after its end.
    let unfused = || {
        let mut numbers = 0..;
        std::iter::from_fn(move || numbers.next().filter(|&n| n != colors).map(gray))
    };
    rig.check(
        &name,
        |f| f.fill_contiguous(&area, unfused()).unwrap(),
        varied,
    );

    let pixel = |screen: &mut Screen| screen.set(at.x.into(), at.y.into(), level);
    rig.check(&name, |f| f.draw_iter([Pixel(at, color)]).unwrap(), pixel);
}

#[test]
fn areas_of_any_size_and_place() {
    let rig = &mut Rig::new();
    let area = |x, y, width, height| Rectangle::new(Point::new(x, y), Size::new(width, height));
    for x in 0..16 {
        for (width, colors) in [(0, 9), (1, 9), (16, 48), (16, 0), (35, 999), (35, 50)] {
            every_call(rig, area(x + 48, 37, width, 3), colors);
        }
    }
    around_edges(18, &mut |at| {
        every_call(rig, area(at.x.into(), at.y.into(), 18, 18), 321)
    });
    every_call(rig, area(-2, -2, 164, 104), 32767);
    for start in [i32::MIN, -65_536, 5, 65_540, i32::MAX] {
        for length in [3, 65_540, 0x8000_0009, u32::MAX] {
            every_call(rig, area(start, 1, length, 2), 200);
            every_call(rig, area(1, start, 2, length), 201);
            every_call(rig, area(start, start, length, length), 202);
        }
    }
    for luma in 0..4 {
        let clear = |f: &mut ti89::Frame| DrawTarget::clear(f, Gray2::new(luma as u8)).unwrap();
        rig.check(&"clear", clear, |screen| {
            screen.paint(ALL, ALL, |_, _| Some(3 - luma))
        });
    }
}
