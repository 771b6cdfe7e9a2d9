//! A compressed sheet from an animated GIF, unpacked once into a static, played with the
//! GIF's own timing and mirrored.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::sprite::{Animation, Flip, SheetBuf, Unpacked};
use ti89::{Calculator, Key, Point, Shade, Step, include_animation, include_sheet};

static WALK: Unpacked<SheetBuf> =
    Unpacked::new(include_sheet!("examples/art/walk.gif", compressed));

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
    WALK.load(&calc)?;
    let walk = include_animation!("examples/art/walk.gif");
    calc.display()
        .run(&mut Robot { walk, x: 0 }, step, |robot, frame, _| {
            frame.clear(Shade::White);
            for index in 0..WALK.len() {
                frame.draw_sprite(WALK.frame(index), Point::new(12 + 24 * index as i16, 4));
            }
            let pose = WALK.frame(robot.walk.frame());
            frame.draw_sprite(pose, Point::new(robot.x, 40));
            frame.draw_flipped(pose, Point::new(144 - robot.x, 72), Flip::Horizontal);
        });
    Ok(())
}
