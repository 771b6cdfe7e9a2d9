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

/// What the running demo needs of a scene's knobs.
pub struct Panel {
    /// One to a line.
    pub names: &'static str,
    pub count: u8,
    /// The least and the most. A knob that the scene lacks stays at 0.
    ranges: [[i8; 2]; 3],
}

impl Panel {
    pub const fn new(knobs: &[Knob], names: &'static str) -> Self {
        let (mut ranges, mut index) = ([[0; 2]; 3], 0);
        while index < knobs.len() {
            ranges[index] = [knobs[index].least, knobs[index].most];
            index += 1;
        }
        Self {
            names,
            count: knobs.len() as u8,
            ranges,
        }
    }

    /// Turns `values` by the keys that were pressed, or are held if `repeat`, and brings them into range.
    #[inline(never)]
    pub fn turn(&self, values: &mut Knobs, keys: &Keys, repeat: bool) {
        for ((value, &[least, most]), &[lower, raise]) in
            values.iter_mut().zip(&self.ranges).zip(&KEYS)
        {
            let change = count(keys, raise, repeat) - count(keys, lower, repeat);
            *value = value.wrapping_add(change).max(least).min(most);
        }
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
