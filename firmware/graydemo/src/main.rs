//! Metaballs and sprite effects in four grays.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use graydemo::{Demo, Screen, Settings};
use ti89::Calculator;

#[ti89::main]
fn main(calc: Calculator) {
    let mut demo = Demo::default();
    let mut settings = Settings::load(&calc, &mut demo);
    let mut display = calc.display();
    display.set_hw1_rate(demo.hw1_rate());
    let mut screen = Screen::new(&calc);
    display.run(&mut demo, Demo::step, |demo, frame, picture| {
        settings.keep(&calc, demo);
        screen.draw(demo, frame, picture);
    });
    // The exit frees the art anyway, and the code to do it here would take 200 bytes.
    core::mem::forget(screen);
    // This leaves room for the variable, if there was none.
    drop(display);
    if !settings.finish(&calc, &demo) {
        calc.exit(c"Settings not saved");
    }
}
