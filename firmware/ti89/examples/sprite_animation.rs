//! A compressed sheet from an animated GIF, played as an animation and mirrored.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::sprite::{Animation, Flip, Packed, SheetBuf};
use ti89::{Calculator, Key, Point, Shade, Step, include_sheet};

static WALK: Packed<SheetBuf> = include_sheet!("examples/art/walk.gif", compressed);

#[derive(Clone)]
struct Robot {
    walk: Animation,
    x: i16,
}

fn step(robot: &mut Robot, step: &mut Step<Robot>) {
    robot.walk.step();
    robot.x = if robot.x < 160 { robot.x + 1 } else { -16 };
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let sheet = WALK.unpack(&calc)?;
    let walk = Animation::new(0..sheet.len(), 3);
    calc.display()
        .run(&mut Robot { walk, x: 0 }, step, |robot, frame, _| {
            frame.clear(Shade::White);
            for index in 0..sheet.len() {
                frame.draw_sprite(sheet.frame(index), Point::new(12 + 24 * index as i16, 4));
            }
            let pose = sheet.frame(robot.walk.frame());
            frame.draw_sprite(pose, Point::new(robot.x, 40));
            frame.draw_flipped(pose, Point::new(144 - robot.x, 72), Flip::Horizontal);
        });
    Ok(())
}
