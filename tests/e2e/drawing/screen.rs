//! A frame and its guards, pixel by pixel.

use std::ops::RangeInclusive;

const GUARD: i64 = 128;
const ROW: i64 = 30;
const PLANE: i64 = 3840;

pub type Span = RangeInclusive<i64>;
pub const ALL: Span = i64::MIN..=i64::MAX;

#[derive(Clone, Default)]
pub struct Screen(pub Vec<u8>);

fn place(x: i64, y: i64) -> Option<(usize, u8)> {
    let is_visible = (0..160).contains(&x) && (0..100).contains(&y);
    is_visible.then(|| ((GUARD + y * ROW + x / 8) as usize, 0x80 >> (x % 8)))
}

impl Screen {
    pub fn get(&self, x: i64, y: i64) -> Option<i64> {
        let (byte, bit) = place(x, y)?;
        Some(
            i64::from(self.0[byte] & bit != 0)
                + 2 * i64::from(self.0[byte + PLANE as usize] & bit != 0),
        )
    }

    pub fn set(&mut self, x: i64, y: i64, level: i64) {
        if let Some((byte, bit)) = place(x, y) {
            for (byte, is_set) in [
                (byte, level & 1 != 0),
                (byte + PLANE as usize, level & 2 != 0),
            ] {
                let byte = &mut self.0[byte];
                *byte = if is_set { *byte | bit } else { *byte & !bit };
            }
        }
    }

    /// Gives each visible pixel of a box the level that `rule` says, if it says one.
    pub fn paint(&mut self, across: Span, down: Span, rule: impl Fn(i64, i64) -> Option<i64>) {
        for y in *down.start().max(&0)..*down.end().min(&99) + 1 {
            for x in *across.start().max(&0)..*across.end().min(&159) + 1 {
                if let Some(level) = rule(x, y) {
                    self.set(x, y, level);
                }
            }
        }
    }

    /// Says where `found` first differs, if it does.
    pub fn difference(&self, found: &[u8]) -> Option<String> {
        if self.0 == found {
            return None;
        }
        let found = Self(found.to_vec());
        let mut pixels = (0..100).flat_map(|y| (0..160).map(move |x| (x, y)));
        Some(
            match pixels.find(|&(x, y)| self.get(x, y) != found.get(x, y)) {
                Some((x, y)) => format!(
                    "({x}, {y}) is {:?}, not {:?}",
                    found.get(x, y),
                    self.get(x, y)
                ),
                None => {
                    let byte = self.0.iter().zip(&found.0).position(|(a, b)| a != b);
                    format!(
                        "byte {} is not visible, yet changed",
                        byte.unwrap() as i64 - GUARD
                    )
                }
            },
        )
    }
}
