//! The numbers that keys change.

use ti89::{Key, Keys};

/// A number that a pair of keys lowers and raises.
pub struct Knob {
    pub name: &'static str,
    pub first: i8,
    least: i8,
    most: i8,
}

impl Knob {
    /// It starts at `first`, and stays within `range`.
    pub const fn new(name: &'static str, range: core::ops::RangeInclusive<i8>, first: i8) -> Self {
        Self {
            name,
            first,
            least: *range.start(),
            most: *range.end(),
        }
    }
}

/// The values of a scene's knobs, in their order.
pub type Knobs = [i8; 3];

/// The keys that lower and raise each, and the same in words.
static KEYS: [[Key; 2]; 3] = [
    [Key::Down, Key::Up],
    [Key::Left, Key::Right],
    [Key::Minus, Key::Plus],
];
pub const KEY_NAMES: &str = "Up Down\nLeft Right\n+ -";

/// The values on a first run.
pub const fn defaults(knobs: &[Knob]) -> Knobs {
    let mut values = [0; 3];
    assert!(knobs.len() <= values.len(), "a scene has at most 3 knobs");
    let mut index = 0;
    while index < knobs.len() {
        values[index] = knobs[index].first;
        index += 1;
    }
    values
}

/// Turns `knobs` by the keys that were pressed, or are held if `repeat`, and brings them into range.
#[inline(never)]
pub fn turn(values: &mut Knobs, knobs: &[Knob], keys: &Keys, repeat: bool) {
    for ((value, knob), &[lower, raise]) in values.iter_mut().zip(knobs).zip(&KEYS) {
        let change = count(keys, raise, repeat) - count(keys, lower, repeat);
        *value = value.wrapping_add(change).max(knob.least).min(knob.most);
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
