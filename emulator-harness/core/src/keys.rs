//! The keys, and where each model wires them.

use std::fmt;
use std::str::FromStr;

use ti89_file::Model;

/// A key of any model.
///
/// ```
/// use ti89_core::{Key, Model};
///
/// assert_eq!("2ND".parse(), Ok(Key::Second));
/// assert!(!Key::Char('q').is_on(Model::Ti89));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is named as on the keyboard")]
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
    /// F1 to F8.
    F(u8),
    /// A digit, a lowercase letter, a space or one of `+ - * / ^ ( ) , . = |`.
    Char(char),
}

/// A key's first name is the one that it prints as.
const NAMES: [(&str, Key); 37] = [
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
    ("space", Key::Char(' ')),
    ("plus", Key::Char('+')),
    ("minus", Key::Char('-')),
    ("times", Key::Char('*')),
    ("divide", Key::Char('/')),
    ("second", Key::Second),
    ("escape", Key::Esc),
    ("(-)", Key::Negate),
    ("neg", Key::Negate),
    ("comma", Key::Char(',')),
    ("dot", Key::Char('.')),
];

/// The keys of each row from bit 0 up; `_` marks a gap.
const TI89_ROWS: [&str; 7] = [
    "up left down right 2nd shift diamond alpha",
    "enter + - * / ^ clear f5",
    "negate 3 6 9 , t backspace f4",
    ". 2 5 8 ) z catalog f3",
    "0 1 4 7 ( y mode f2",
    "apps sto ee | = x home f1",
    "esc",
];
const TI92_ROWS: [&str; 10] = [
    "2nd diamond shift hand left up right down",
    "_ z s w f8 1 2 3",
    "_ x d e f3 4 5 6",
    "sto c f r f7 7 8 9",
    "space v g t f2 ( ) ,",
    "/ b h y f6 sin cos tan",
    "^ n j u f1 ln _ p",
    "= m k i f5 clear apps *",
    "backspace theta l o + mode esc",
    "- enter a q f4 0 . negate",
];

impl Key {
    /// Whether `model` has this key.
    pub fn is_on(self, model: Model) -> bool {
        self == Self::On || self.position(model).is_some()
    }

    /// The key's row and column bit in the matrix, which ON is not part of.
    pub(crate) fn position(self, model: Model) -> Option<(usize, u8)> {
        let rows: &[&str] = match model {
            Model::Ti89 => &TI89_ROWS,
            _ => &TI92_ROWS,
        };
        rows.iter().enumerate().find_map(|(row, names)| {
            let column = (names.split(' ')).position(|name| Self::named(name) == Some(self))?;
            Some((row, 1 << column))
        })
    }

    fn named(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [b'f', digit @ b'1'..=b'8'] => Some(Self::F(digit - b'0')),
            [c] if c.is_ascii_alphanumeric() || b"+-*/^(),.=|".contains(&c) => {
                Some(Self::Char(c.into()))
            }
            _ => Some(NAMES.iter().find(|(known, _)| *known == name)?.1),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::named(&name.to_ascii_lowercase()).ok_or_else(|| {
            let names: Vec<_> = NAMES.iter().map(|(name, _)| *name).collect();
            format!(
                "no key is called {name:?}; the keys are the digits, the letters, f1 to f8, \
                 - * / ^ ( ) , . = | and {}",
                names.join(" ")
            )
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::F(number) => write!(f, "f{number}"),
            Self::Char(c) if !matches!(c, ' ' | '+') => write!(f, "{c}"),
            _ => {
                let name = NAMES.iter().find(|(_, key)| key == self);
                f.write_str(name.expect("every other key has a name").0)
            }
        }
    }
}
