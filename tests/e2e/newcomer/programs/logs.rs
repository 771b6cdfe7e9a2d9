//! Logs from the loop and the callback at once, then panics in the callback.

#![no_std]
#![no_main]

use ti89::{Calculator, Point, Shade, Step, defmt};

#[ti89::main]
fn main(calc: Calculator) {
    defmt::debug!("a detail");
    defmt::warn!("{} {} {=str}", Point::new(-1, 2), Shade::Dark, "text");
    let mut display = calc.display();
    defmt::println!("{} {} {}", calc, display, ti89::math::sin(64));
    display.set_period(1);
    display.run(&mut 0, count, |_, _, _| {
        // Long enough for steps to fall due in the middle of a message.
        for _ in 0..100 {
            defmt::println!("loop {}", [1u8, 2, 3]);
        }
    });
}

fn count(steps: &mut u16, _: &mut Step<u16>) {
    *steps += 1;
    defmt::info!("step {}", steps);
    assert!(*steps < 20, "déjà {steps}\nsteps");
}
