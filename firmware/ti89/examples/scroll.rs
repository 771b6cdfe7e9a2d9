//! A chart that scrolls in place, so that only its newest columns are drawn.

#![no_std]
#![no_main]

use ti89::heap::{Buffer, OutOfMemory};
use ti89::math::sin;
use ti89::{Calculator, Frame, Key, Point, Shade, Step};

fn step(column: &mut u8, step: &mut Step<u8>) {
    *column = column.wrapping_add(3);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut chart = Buffer::<Frame>::zeroed(&calc)?;
    let mut drawn = 0_u8;
    calc.display().run(&mut 0, step, |&column, frame, _| {
        let new = column.wrapping_sub(drawn).into();
        chart.scroll(-Point::new(new, 0));
        for x in 160 - new..160 {
            drawn = drawn.wrapping_add(1);
            let y =
                50 + sin(drawn.wrapping_mul(3)).scale(24) + sin(drawn.wrapping_mul(11)).scale(9);
            chart.vline(Point::new(x, y), 100, Shade::Light);
            chart.vline(Point::new(x, y), 3, Shade::Black);
        }
        frame.copy_from(&chart);
    });
    Ok(())
}
