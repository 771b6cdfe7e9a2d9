//! A font as plain pixels.

use std::collections::BTreeMap;

use super::LONGEST_SIDE;

pub struct Face {
    pub glyphs: BTreeMap<char, Glyph>,
    /// The rows of a line above the baseline, and below it.
    pub ascent: i32,
    pub descent: i32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glyph {
    /// To the right of the pen, and down from the baseline.
    pub pixels: Vec<(i32, i32)>,
    pub advance: i32,
}

impl Glyph {
    /// The pixels of a box that `is_set` picks, counted from its top left.
    pub fn from_fn(
        (left, top): (i32, i32),
        (width, height): (usize, usize),
        advance: i32,
        is_set: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, String> {
        let most = usize::from(LONGEST_SIDE);
        let reaches = [left, top, advance].map(|n| n.unsigned_abs() as usize);
        if reaches.into_iter().chain([width, height]).any(|n| n > most) {
            return Err(format!("a character is over {most} pixels wide or tall"));
        }
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let pixels = places.filter(|&(x, y)| is_set(x, y));
        Ok(Self {
            pixels: pixels
                .map(|(x, y)| (left + x as i32, top + y as i32))
                .collect(),
            advance: advance.max(0),
        })
    }

    /// The first and last columns, and rows, unless it is blank.
    pub fn extent(&self) -> Option<[(i32, i32); 2]> {
        let along = |axis: fn(&(i32, i32)) -> i32| {
            let places = self.pixels.iter().map(axis);
            places.clone().min().zip(places.max())
        };
        Some([along(|it| it.0)?, along(|it| it.1)?])
    }
}
