//! Each scene against a reference picture. `TI89_BLESS=1` rewrites the references.

use ti89_harness::{Config, Key, Machine, State, testing::compare};

use super::{demo, quit};
use crate::support::run;

/// Keys this far apart are exactly 40 steps apart, wherever in a step the first one falls.
const FORTY_STEPS: f64 = 400.0 / 256.0;

/// Presses `keys` at that spacing, and then pauses, so that the picture is of one known step.
fn paused_after(keys: &[Key]) -> Machine {
    let mut machine = demo(Config::default());
    run(&mut machine, 0.5, State::Running);
    for &key in keys.iter().chain(&[Key::F(3)]) {
        let next = machine.seconds() + FORTY_STEPS;
        machine.press(key);
        run(&mut machine, 0.1, State::Running);
        machine.release(key);
        let rest = next - machine.seconds();
        run(&mut machine, rest, State::Running);
    }
    machine
}

fn check(name: &str, keys: &[Key], fps: Option<(usize, usize)>) {
    let mut machine = paused_after(keys);
    let mut picture = machine.picture();
    // That figure may be one more or less, so it is blanked.
    if let Some((x, y)) = fps {
        for row in picture.pixels.chunks_mut(picture.width).skip(y).take(7) {
            row[x..x + 10].fill(0);
        }
    }
    if let Err(mismatch) = compare(&picture, format!("tests/e2e/demo/pictures/{name}.png")) {
        panic!("{mismatch}");
    }
    if keys.last() != Some(&Key::Esc) {
        quit(&mut machine);
    }
}

macro_rules! pictures {
    ($($name:ident: $keys:expr, $fps:expr;)*) => {$(
        #[test]
        fn $name() {
            use Key::*;
            check(stringify!($name), &$keys, $fps);
        }
    )*};
}

pictures! {
    // A change in their number places the balls anew, at a known step.
    metaballs: [Down, Clear], None;
    logos: [Char('2')], None;
    fade: [Char('3')], None;
    // A key that does nothing lets the fade begin.
    fading: [Char('3'), Clear], None;
    torus: [Char('4')], None;
    wide_torus_over_the_home_screen: [Char('4'), Char('+'), Right, Right], None;
    aquarium: [Char('5')], None;
    darker_aquarium_with_help: [Char('5'), Left, F(1)], None;
    billiards: [Char('6')], None;
    runner: [Char('7')], None;
    timing: [Char('8'), Clear], Some((120, 44));
    menu: [Char('7'), Esc], None;
}
