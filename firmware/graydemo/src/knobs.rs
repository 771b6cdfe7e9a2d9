//! Every number that a key can change, in one table.

use core::ops::Range;

use ti89::{Key, Keys};

use crate::scenes::Scene;

/// The number of metaballs.
pub const BALLS: usize = 0;
/// The torus's height, in eights of pixels.
pub const TORUS_HEIGHT: usize = 1;
/// The torus's width, in eights of pixels.
pub const TORUS_WIDTH: usize = 2;
/// 1 when the torus floats over the home screen.
pub const OVER_HOME: usize = 3;
/// The aquarium's pairs of a fish and a bubble.
pub const PAIRS: usize = 4;
/// Sixteenths of the way to white, or to black if negative.
pub const BRIGHTNESS: usize = 5;
/// The tiger's speed. The forest's and the planet's follow it.
pub const RUNNER_SPEEDS: usize = 6;
/// Screenfuls of needless drawing in each picture.
pub const LOAD: usize = 9;
/// HW1's tick rate in Hz, less 360.
pub const TRIM: usize = 10;

const COUNT: usize = 11;

/// The value of each knob.
pub type Knobs = [i8; COUNT];

/// The values on a first run.
pub const DEFAULTS: Knobs = [40, 8, 8, 0, 10, 0, 4, 4, 2, 0, 0];

/// Each knob's least and greatest value.
static LIMITS: [[i8; 2]; COUNT] = [
    [1, 40],
    [1, 12],
    [1, 20],
    [0, 1],
    [1, 20],
    [-8, 8],
    [0, 8],
    [0, 8],
    [0, 8],
    [0, 20],
    [-60, 60],
];

/// Where each scene's knobs start. They end where the next scene's start.
static FIRST: [u8; 9] = [0, 1, 1, 1, 4, 6, 6, 9, 11];

/// The keys that lower and raise a scene's first, second and third knob.
static KEYS: [[Key; 2]; 3] = [
    [Key::Down, Key::Up],
    [Key::Left, Key::Right],
    [Key::Minus, Key::Plus],
];

/// `KEYS` in words, a line a knob.
pub const KEY_NAMES: &str = "Up Down\nLeft Right\n+ -";

/// The knobs of `scene`, a line each.
pub fn names(scene: Scene) -> &'static str {
    match scene {
        Scene::Metaballs => "Balls",
        Scene::Torus => "Height\nWidth\nHome screen",
        Scene::Aquarium => "Pairs\nBrightness",
        Scene::Runner => "Tiger\nForest\nPlanet",
        _ => "Load\nHW1 trim, Hz",
    }
}

/// The knobs of `scene`.
pub fn of(scene: Scene) -> Range<usize> {
    FIRST[scene as usize].into()..FIRST[scene as usize + 1].into()
}

/// Turns the knobs of `scene` by the keys that were pressed, or are held if `repeat`, and brings
/// them into range.
#[inline(never)]
pub fn turn(knobs: &mut Knobs, scene: Scene, keys: &Keys, repeat: bool) {
    for (knob, &[lower, raise]) in of(scene).zip(&KEYS) {
        let change = count(keys, raise, repeat) - count(keys, lower, repeat);
        let [least, most] = LIMITS[knob];
        knobs[knob] = knobs[knob].wrapping_add(change).max(least).min(most);
    }
}

/// 1 if `key` acts in this step, and otherwise 0.
#[inline(never)]
pub fn count(keys: &Keys, key: Key, repeat: bool) -> i8 {
    if repeat {
        keys.held(key)
    } else {
        keys.pressed(key)
    }
    .into()
}
