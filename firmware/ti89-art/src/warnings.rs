//! What converts, but probably not as its author meant.

use std::collections::BTreeSet;

use image::{Pixel, RgbaImage};

use super::picture::Picture;
use super::shades::{Colour, Colours};

/// Colours that differ less than this in every channel look the same.
const DISTINCT: u8 = 16;
const GRAYS: [&str; 4] = ["white", "light gray", "dark gray", "black"];

/// A key colour that no pixel has.
pub fn missed_key(images: &[RgbaImage], options: &Colours) -> Option<String> {
    let key = options.key?;
    let pixels = || images.iter().flat_map(RgbaImage::pixels);
    // A key that the file has made transparent already is no mistake.
    if pixels().any(|pixel| pixel.to_rgb().0 == key) {
        return None;
    }
    let colours = pixels().map(|pixel| pixel.to_rgb().0);
    let nearest = colours.min_by_key(|&colour| distance(colour, key))?;
    Some(format!(
        "no pixel has the key colour {}, so it makes nothing transparent; the nearest is {}",
        hex(key),
        hex(nearest)
    ))
}

/// Two colours that have become one gray, although another gray is free.
pub fn lost_colour(
    images: &[RgbaImage],
    pictures: &[Picture],
    options: &Colours,
) -> Option<String> {
    // With these options the author has chosen.
    if options.shades.is_some() || options.dithered {
        return None;
    }
    let mut colours_of: [BTreeSet<Colour>; 4] = Default::default();
    let levels = pictures.iter().flat_map(|picture| &picture.pixels);
    for (pixel, level) in images.iter().flat_map(RgbaImage::pixels).zip(levels) {
        if let &Some(level) = level {
            colours_of[usize::from(level)].insert(pixel.to_rgb().0);
        }
    }
    let unused = colours_of.iter().position(BTreeSet::is_empty)?;
    let (level, (first, second)) = (colours_of.iter().enumerate())
        .filter_map(|(level, colours)| Some((level, farthest_apart(colours)?)))
        .max_by_key(|&(_, (first, second))| distance(first, second))?;
    (distance(first, second) >= DISTINCT).then(|| {
        format!(
            "{} and {} both become {}, while {} is unused; name the colours of white, light, dark \
             and black with `shades = [...]`, or use `dithered`",
            hex(first),
            hex(second),
            GRAYS[level],
            GRAYS[unused]
        )
    })
}

fn farthest_apart(colours: &BTreeSet<Colour>) -> Option<(Colour, Colour)> {
    let extremes = |channel: usize| {
        let least = colours.iter().min_by_key(|colour| colour[channel])?;
        let most = colours.iter().max_by_key(|colour| colour[channel])?;
        Some((*least, *most))
    };
    (0..3)
        .filter_map(extremes)
        .max_by_key(|&(a, b)| distance(a, b))
}

/// In the channel where they differ most.
fn distance(a: Colour, b: Colour) -> u8 {
    (0..3).fold(0, |most, channel| a[channel].abs_diff(b[channel]).max(most))
}

fn hex([red, green, blue]: Colour) -> String {
    format!("0x{red:02x}{green:02x}{blue:02x}")
}
