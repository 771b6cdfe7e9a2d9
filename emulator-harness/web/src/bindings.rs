//! The viewers' key map, in the names that a browser gives the keys.

use serde::Serialize;
use ti89_core::{Key, Model};
use ti89_view::key_map::{PcKey, calculator_key, partner_key};

/// Tab moves a page's focus, so Alt takes its place.
const NAMED: [(&str, PcKey); 15] = [
    ("ArrowUp", PcKey::Same(Key::Up)),
    ("ArrowDown", PcKey::Same(Key::Down)),
    ("ArrowLeft", PcKey::Same(Key::Left)),
    ("ArrowRight", PcKey::Same(Key::Right)),
    ("Enter", PcKey::Same(Key::Enter)),
    ("Escape", PcKey::Same(Key::Esc)),
    ("Backspace", PcKey::Same(Key::Backspace)),
    ("Home", PcKey::Same(Key::Home)),
    ("Shift", PcKey::Same(Key::Shift)),
    ("Alt", PcKey::Tab),
    ("Delete", PcKey::Delete),
    ("Insert", PcKey::Insert),
    ("End", PcKey::End),
    ("PageUp", PcKey::PageUp),
    ("PageDown", PcKey::PageDown),
];

/// Values of `KeyboardEvent.key`, each with the calculator's key that it presses. The first pair of
/// a calculator's key is the one to show.
#[derive(Serialize)]
pub(crate) struct Bindings {
    /// While the calculator has the keyboard.
    own: Vec<(String, String)>,
    /// While the one that it is linked to has.
    partner: Vec<(String, String)>,
}

impl Bindings {
    pub fn of(model: Model) -> Self {
        Self {
            own: pairs(|key| calculator_key(key, model)),
            partner: pairs(partner_key),
        }
    }
}

fn pairs(map: impl Fn(PcKey) -> Option<Key>) -> Vec<(String, String)> {
    let (letters, symbols) = ('a'..='z', (' '..='~').filter(|c| !c.is_ascii_alphabetic()));
    let characters = letters.chain(symbols).map(|c| (c.into(), PcKey::Char(c)));
    let named = NAMED.map(|(name, key)| (name.to_owned(), key));
    let functions = (1..=8).map(|n| (format!("F{n}"), PcKey::Same(Key::F(n))));
    (characters.chain(named).chain(functions))
        .filter_map(|(name, key)| Some((name, map(key)?.to_string())))
        .collect()
}
