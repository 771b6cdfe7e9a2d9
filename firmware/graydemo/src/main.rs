//! Metaballs and sprite effects in four grays.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use graydemo::{Demo, Screen, settings};
use ti89::Calculator;

#[ti89::main]
fn main(calc: Calculator) {
    let mut demo = Demo::default();
    demo.start();
    let loaded = settings::load(&calc, &mut demo);
    let mut display = calc.display();
    display.set_hw1_rate(demo.hw1_rate());
    let mut screen = Screen::new(&calc);
    display.run(&mut demo, Demo::step, |demo, frame, picture| {
        screen.draw(demo, frame, picture);
    });
    // These go first, to leave room for the variable.
    drop(screen);
    drop(display);
    if settings::save(&calc, &demo, loaded).is_err() {
        calc.exit(c"Settings not saved");
    }
}
