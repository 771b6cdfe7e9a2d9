//! Shows gray and does nothing else, so that `bench` can see what the interrupts cost. With an
//! argument, the clock and the keys run too.

#![no_std]
#![no_main]

use ti89::{Calculator, Shade, channel};

#[ti89::main]
fn main(calc: Calculator) {
    let mut display = calc.display();
    display.show(|frame| frame.clear(Shade::Dark));
    loop {
        if channel::argument().is_some() {
            display.sleep(u16::MAX);
        }
    }
}
