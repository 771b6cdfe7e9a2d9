//! Angles, lengths and 32-bit fixed point, on small and on large numbers.

#![no_std]
#![no_main]

mod call;

use core::hint::black_box;

use call::time;
use ti89::math::{Fixed, Fixed32};
use ti89::{Calculator, Point, Vector};

#[ti89::main]
fn main(_: Calculator) {
    macro_rules! sum {
        ($name:literal, $kind:expr, $job:expr) => {
            for (name, scale) in [
                (concat!($name, "-small"), 1),
                (concat!($name, "-large"), 997),
            ] {
                for point in [(3, 4), (-12, 5), (7, -24), (-20, -21)].map(|(x, y)| Point::new(x, y))
                {
                    let _ = time(name, &mut (), $kind(point * scale), |(), &it| {
                        black_box($job(it))
                    });
                }
            }
        };
    }
    let (friction, factor) = black_box((Fixed::<8>::ratio(7, 8), 13));
    sum!("atan2", Point::from, Point::angle);
    sum!("length", Point::from, Point::length);
    sum!("point-times", Point::from, |point| point * factor);
    sum!("vector-length", Vector::from, Vector::length);
    sum!("fixed32-times-fixed", Vector::from, |it: Vector| it.x
        * friction);
    sum!("fixed32-over-i16", Vector::from, |it: Vector| it.x / factor);
    sum!("fixed32-mul", Vector::from, |it: Vector| -> Fixed32 {
        it.x * it.y
    });
    sum!("fixed32-div", Vector::from, |it: Vector| -> Fixed32 {
        it.x / it.y
    });
}
