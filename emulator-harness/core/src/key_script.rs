//! Key presses written as text.

use std::str::FromStr;

use crate::error::Error;
use crate::keys::Key;

/// How long a tap lasts, and the pause after any press. A sleeping OS scans 19 times a second.
const TAP_SECONDS: f64 = 0.1;
const MAX_SECONDS: f64 = 1e6;

/// A sequence of presses: words of the form `KEY[+KEY][:SECONDS]`, `wait:SECONDS`, and
/// `batteries`, which changes them.
///
/// A press lasts 0.1 s unless it says otherwise, and 0.1 s passes after its release.
///
/// ```
/// let script: ti89_core::KeyScript = "wait:1 right 2nd+up:0.5".parse()?;
/// assert!((script.seconds() - 1.8).abs() < 1e-9);
/// # Ok::<(), ti89_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyScript {
    pub(crate) presses: Vec<Press>,
    /// When, in seconds.
    pub(crate) battery_changes: Vec<f64>,
    seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Press {
    pub key: Key,
    pub down: f64,
    pub up: f64,
}

impl KeyScript {
    /// How long the script takes.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    fn append(&mut self, word: &str) -> Result<(), String> {
        let (keys, seconds) = match word.split_once(':') {
            Some((keys, seconds)) => (keys, Some(parse_seconds(seconds)?)),
            None => (word, None),
        };
        if keys.eq_ignore_ascii_case("wait") {
            self.seconds += seconds.ok_or("say how long, as in wait:0.5")?;
            return Ok(());
        }
        if word.eq_ignore_ascii_case("batteries") {
            self.battery_changes.push(self.seconds);
            self.seconds += TAP_SECONDS;
            return Ok(());
        }
        let (down, up) = (self.seconds, self.seconds + seconds.unwrap_or(TAP_SECONDS));
        let keys = match keys.strip_suffix("++") {
            Some(others) => format!("{others}+plus"),
            None if keys == "+" => "plus".to_owned(),
            None => keys.to_owned(),
        };
        for name in keys.split('+') {
            let key = name.parse()?;
            self.presses.push(Press { key, down, up });
        }
        self.seconds = up + TAP_SECONDS;
        Ok(())
    }
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    (text.parse().ok())
        .filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds))
        .ok_or_else(|| format!("{text:?} is not a number of seconds from 0 to {MAX_SECONDS}"))
}

impl FromStr for KeyScript {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut script = Self::default();
        for word in text.split_whitespace() {
            script.append(word).map_err(|cause| Error::KeyScript {
                word: word.to_owned(),
                cause,
            })?;
        }
        Ok(script)
    }
}
