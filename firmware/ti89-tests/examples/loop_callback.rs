//! What the callback's loop costs, with a state of 16 bytes or, given an argument, 3 KB.

#![no_std]
#![no_main]

use core::hint::black_box;

use ti89::{Calculator, Display, Frame, Key, Step, channel};

/// The least that makes each picture differ.
fn draw(state: &[u8], frame: &mut Frame) {
    if let Some([light, dark]) = frame.row_mut(0) {
        (light[0], dark[0]) = (state[0].into(), state[0].into());
    }
}

fn play<const BYTES: usize>(display: &mut Display) {
    let step = |state: &mut [u8; BYTES], step: &mut Step<_>| {
        state[0] = state[0].wrapping_add(1);
        if step.keys.pressed(Key::Escape) {
            step.quit();
        }
    };
    display.run(&mut [0; BYTES], step, |state, frame, _| {
        draw(black_box(state), frame)
    });
}

#[ti89::main]
fn main(calc: Calculator) {
    let display = &mut calc.display();
    match channel::argument() {
        None => play::<16>(display),
        Some(_) => play::<3072>(display),
    }
}
