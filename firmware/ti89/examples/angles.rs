//! A turret that aims at a circling target with `angle`, and shots that fly in fractions of a pixel.

#![no_std]
#![no_main]

use ti89::math::Fixed32;
use ti89::{Calculator, Key, Point, Rect, Shade, Step, Vector};

const TURRET: Point = Point::new(50, 60);
const SHOT_SPEED: Fixed32 = Fixed32::ratio(5, 2);

#[derive(Clone, Default)]
struct Scene {
    time: u8,
    /// Each is a distance from the turret, and a speed.
    shots: [(Vector, Vector); 8],
}

fn along(angle: u8, length: i32) -> Point {
    Vector::from_angle(angle, Fixed32::from_int(length)).round()
}

impl Scene {
    fn target(&self) -> Point {
        Point::new(105, 45) + along(self.time.wrapping_mul(3), 36)
    }

    fn aim(&self) -> u8 {
        (self.target() - TURRET).angle()
    }

    fn step(&mut self, step: &mut Step<Self>) {
        self.time = self.time.wrapping_add(1);
        let speed = Vector::from_angle(self.aim(), SHOT_SPEED);
        self.shots[usize::from(self.time / 4 % 8)] = (speed * 4, speed);
        for (distance, speed) in &mut self.shots {
            *distance += *speed;
        }
        if step.keys.pressed(Key::Escape) {
            step.quit();
        }
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    calc.display()
        .run(&mut Scene::default(), Scene::step, |scene, frame, _| {
            frame.clear(Shade::White);
            let is_near = (scene.target() - TURRET).length() < 60;
            frame.fill_circle(
                scene.target(),
                5,
                if is_near { Shade::Black } else { Shade::Light },
            );
            for (distance, _) in scene.shots {
                let at = TURRET + distance.floor();
                frame.fill_rect(Rect::new(at.x - 1, at.y - 1, 2, 2), Shade::Black);
            }
            frame.fill_circle(TURRET, 8, Shade::Dark);
            frame.line(TURRET, TURRET + along(scene.aim(), 14), Shade::Black);
        });
}
