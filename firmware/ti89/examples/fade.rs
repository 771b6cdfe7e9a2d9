//! A picture that is drawn once, kept in a snapshot, and faded out and in.

#![no_std]
#![no_main]

use ti89::draw::Snapshot;
use ti89::heap::{Buffer, OutOfMemory};
use ti89::{Calculator, Key, Point, Shade, Step, Tone};

fn step(time: &mut u8, step: &mut Step<u8>) {
    *time = time.wrapping_add(1);
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut picture = Buffer::<Snapshot>::zeroed(&calc)?;
    let mut display = calc.display();
    display.show(|frame| {
        for (radius, level) in [(45, 3), (36, 2), (27, 1), (18, 0), (9, 3)] {
            frame.fill_circle(Point::new(80, 50), radius, Shade::from_level(level));
        }
        frame.save(&mut picture);
    });
    display.run(&mut 0, step, |&time, frame, _| {
        let toward = if time & 64 == 0 {
            Shade::White
        } else {
            Shade::Black
        };
        frame.restore(&picture);
        frame.fade(toward, Tone::STEPS - (time % 64).abs_diff(32) / 2);
    });
    Ok(())
}
