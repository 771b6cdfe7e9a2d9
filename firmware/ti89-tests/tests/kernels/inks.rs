//! Holds the assembly that is made for each shade, and for any shade, equal to its plain bodies.

#![no_std]
#![no_main]

use ti89::math::Random;
use ti89::{Calculator, Shade};
use ti89_tests::Twins;
use ti89_tests::cases::{self, Each};

/// Makes each call `rounds` times in a random shade, known or not, and sometimes under a clip.
fn check(calc: &Calculator, rounds: u16, group: fn(&mut Random, Each)) {
    let mut twins = Twins::new(calc);
    group(&mut Random::new(7), &mut |call| {
        twins.agree(rounds, &mut |frame, random| {
            frame.clipped(cases::rare_clip(random), |frame| match random.below(6) {
                0 => call.draw_inked(frame, Shade::White),
                1 => call.draw_inked(frame, Shade::Light),
                2 => call.draw_inked(frame, Shade::Dark),
                3 => call.draw_inked(frame, Shade::Black),
                _ => call.draw_inked(frame, Shade::from_level(random.below(4) as u8)),
            });
            0
        });
    });
}

#[ti89::test(seconds = 120)]
fn horizontal_lines(calc: Calculator) {
    check(&calc, 3, cases::horizontal_lines);
}

#[ti89::test(seconds = 120)]
fn lines(calc: Calculator) {
    check(&calc, 1, cases::lines);
}

#[ti89::test(seconds = 120)]
fn triangles(calc: Calculator) {
    check(&calc, 1, cases::triangles);
}

#[ti89::test]
fn many_pixels(calc: Calculator) {
    check(&calc, 12, cases::many_pixels);
}
