//! The keys, their places in the matrix, and key scripts.

use std::{fmt, str::FromStr};

use crate::{Error, Model};

/// A key of any model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Second,
    Shift,
    Diamond,
    Alpha,
    Hand,
    Enter,
    Esc,
    On,
    Clear,
    Backspace,
    Apps,
    Home,
    Mode,
    Catalog,
    Sto,
    Ee,
    Negate,
    Sin,
    Cos,
    Tan,
    Ln,
    Theta,
    F(u8),
    Char(char),
}

const NAMES: &[(&str, Key)] = &[
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("2nd", Key::Second),
    ("shift", Key::Shift),
    ("diamond", Key::Diamond),
    ("alpha", Key::Alpha),
    ("hand", Key::Hand),
    ("enter", Key::Enter),
    ("esc", Key::Esc),
    ("on", Key::On),
    ("clear", Key::Clear),
    ("backspace", Key::Backspace),
    ("apps", Key::Apps),
    ("home", Key::Home),
    ("mode", Key::Mode),
    ("catalog", Key::Catalog),
    ("sto", Key::Sto),
    ("ee", Key::Ee),
    ("negate", Key::Negate),
    ("sin", Key::Sin),
    ("cos", Key::Cos),
    ("tan", Key::Tan),
    ("ln", Key::Ln),
    ("theta", Key::Theta),
    ("plus", Key::Char('+')),
    ("minus", Key::Char('-')),
    ("space", Key::Char(' ')),
];

/// Each row from bit 0 up. `_` is no key.
const TI89: &[&str] = &[
    "up left down right 2nd shift diamond alpha",
    "enter plus minus * / ^ clear f5",
    "negate 3 6 9 , t backspace f4",
    ". 2 5 8 ) z catalog f3",
    "0 1 4 7 ( y mode f2",
    "apps sto ee | = x home f1",
    "esc",
];
const TI92: &[&str] = &[
    "2nd diamond shift hand left up right down",
    "_ z s w f8 1 2 3",
    "_ x d e f3 4 5 6",
    "sto c f r f7 7 8 9",
    "space v g t f2 ( ) ,",
    "/ b h y f6 sin cos tan",
    "^ n j u f1 ln enter p",
    "= m k i f5 clear apps *",
    "backspace theta l o plus mode esc",
    "minus _ a q f4 0 . negate",
];

impl Key {
    /// The row and the column.
    pub(crate) fn position(self, model: Model) -> Option<(usize, usize)> {
        let name = Some(self.to_string()).filter(|name| name != "_")?;
        let rows = if model == Model::Ti89 { TI89 } else { TI92 };
        rows.iter()
            .enumerate()
            .find_map(|(row, keys)| Some((row, keys.split(' ').position(|key| key == name)?)))
    }

    /// Whether `model` has this key.
    pub fn is_on(self, model: Model) -> bool {
        self == Self::On || self.position(model).is_some()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (_, Self::F(number)) => write!(f, "f{number}"),
            (_, Self::Char(character)) => write!(f, "{character}"),
            _ => Err(fmt::Error),
        }
    }
}

impl FromStr for Key {
    type Err = Error;
    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.to_lowercase();
        let named = NAMES
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, key)| key);
        let key = named
            .or(name.parse().ok().map(Self::Char))
            .or_else(|| Some(Self::F(name.strip_prefix('f')?.parse().ok()?)));
        key.filter(|key| Model::ALL.iter().any(|&model| key.is_on(model)))
            .ok_or_else(|| Error::Invalid(format!("there is no key called {text:?}")))
    }
}

/// How long a key is held by default, and the pause after each.
const TAP_SECONDS: f64 = 0.1;

/// Keys to press over time, such as `wait:1 right 2nd+up:0.5 esc`.
#[derive(Clone, Debug, Default)]
pub struct KeyScript {
    /// When, which key, and whether it goes down.
    pub(crate) changes: Vec<(f64, Key, bool)>,
    seconds: f64,
}

impl KeyScript {
    /// How long it takes.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }
}

impl FromStr for KeyScript {
    type Err = Error;
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut script = Self::default();
        for word in text.split_whitespace() {
            let (keys, length) = word
                .split_once(':')
                .map_or((word, Some(TAP_SECONDS)), |(k, s)| (k, s.parse().ok()));
            let length = length
                .filter(|length| (0.0..1e7).contains(length))
                .ok_or_else(|| {
                    Error::Invalid(format!(
                        "{word:?} needs a number of seconds after the colon"
                    ))
                })?;
            let start = script.seconds;
            script.seconds += length;
            if !keys.eq_ignore_ascii_case("wait") {
                let names = if keys == "+" {
                    vec![keys]
                } else {
                    keys.split('+').collect()
                };
                let keys = names
                    .into_iter()
                    .map(str::parse)
                    .collect::<Result<Vec<Key>, _>>()?;
                script
                    .changes
                    .extend(keys.iter().map(|&key| (start, key, true)));
                script
                    .changes
                    .extend(keys.iter().map(|&key| (start + length, key, false)));
                script.seconds += TAP_SECONDS;
            }
        }
        Ok(script)
    }
}
