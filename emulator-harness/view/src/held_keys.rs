//! Makes the quickest tap long enough for a calculator to see.

use ti89_core::Key;

/// An OS at its prompt scans the keys only about 19 times a second, and misses a shorter tap.
const SHORTEST_PRESS: f64 = 0.08;

/// The keys that are down on a calculator. Times are in emulated seconds.
///
/// ```
/// use ti89_core::Key;
///
/// let mut held = ti89_view::HeldKeys::default();
/// held.press(Key::Enter, 1.0);
/// held.let_go(Key::Enter);
/// assert_eq!(held.take_released(1.01), []);
/// assert_eq!(held.take_released(1.1), [Key::Enter]);
/// ```
#[derive(Default)]
pub struct HeldKeys(Vec<Held>);

struct Held {
    key: Key,
    /// When it may come up.
    until: f64,
    let_go: bool,
}

impl HeldKeys {
    /// The user has pressed a key.
    pub fn press(&mut self, key: Key, now: f64) {
        self.0.retain(|held| held.key != key);
        self.0.push(Held {
            key,
            until: now + SHORTEST_PRESS,
            let_go: false,
        });
    }

    /// The user has let go of a key.
    pub fn let_go(&mut self, key: Key) {
        for held in &mut self.0 {
            held.let_go |= held.key == key;
        }
    }

    /// The keys that are now to be released on the calculator.
    #[must_use]
    pub fn take_released(&mut self, now: f64) -> Vec<Key> {
        let released = (self.0).extract_if(.., |held| held.let_go && held.until <= now);
        released.map(|held| held.key).collect()
    }

    /// The keys, in the order in which they went down.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.iter().map(|held| held.key)
    }
}
