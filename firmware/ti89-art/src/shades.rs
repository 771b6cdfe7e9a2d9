//! From colours to the four grays.

use std::collections::BTreeSet;

use image::{Rgba, RgbaImage};

use super::picture::Picture;

/// The darkness between two neighbouring grays.
const STEP: u32 = 85;
/// Colours that differ less than this in darkness count as one.
const ALIKE: u8 = 8;
const DITHER: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Red, green and blue.
pub type Colour = [u8; 3];

/// How colours become grays.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Colours {
    /// This colour is transparent.
    pub key: Option<Colour>,
    /// The colours of white, light, dark and black.
    pub shades: Option<[Colour; 4]>,
    /// Without `shades`, whether to dither between the grays.
    pub dithered: bool,
}

/// One mapping serves all the frames.
pub fn to_pictures(images: &[RgbaImage], options: &Colours) -> Vec<Picture> {
    let opaque = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        Some([red, green, blue]).filter(|&colour| alpha >= 128 && Some(colour) != options.key)
    };
    let colours = images.iter().flat_map(RgbaImage::pixels).filter_map(opaque);
    let kept_apart = keep_apart(&colours.map(darkness).collect());
    let level = |colour: Colour, x: u32, y: u32| {
        let darkness = darkness(colour);
        if let Some(shades) = &options.shades {
            nearest(shades, colour)
        } else if options.dithered {
            let rank = DITHER[y as usize % 4][x as usize % 4];
            ((u32::from(darkness) + (2 * rank + 1) * STEP / 32) / STEP) as u8
        } else if let Some(&(_, level)) = kept_apart.iter().rfind(|(from, _)| *from <= darkness) {
            level
        } else {
            ((u32::from(darkness) + STEP / 2) / STEP) as u8
        }
    };
    let picture = |image: &RgbaImage| Picture {
        width: image.width() as usize,
        height: image.height() as usize,
        pixels: (image.enumerate_pixels())
            .map(|(x, y, pixel)| opaque(pixel).map(|colour| level(colour, x, y)))
            .collect(),
    };
    images.iter().map(picture).collect()
}

/// From 0 for white to 255 for black.
fn darkness([red, green, blue]: Colour) -> u8 {
    let luma = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
    255 - ((luma + 500) / 1000) as u8
}

fn nearest(shades: &[Colour; 4], colour: Colour) -> u8 {
    let distance = |&level: &u8| -> u32 {
        let channels = shades[usize::from(level)].iter().zip(colour);
        channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..4).min_by_key(distance).unwrap_or(0)
}

/// For a picture of up to four colours, gives each a gray of its own, in order and as near as can
/// be: the least darkness of each colour, and its level. For more colours, nothing.
fn keep_apart(darknesses: &BTreeSet<u8>) -> Vec<(u8, u8)> {
    let mut colours: Vec<u8> = Vec::new();
    for &darkness in darknesses {
        if colours.last().is_none_or(|last| darkness - last >= ALIKE) {
            colours.push(darkness);
        }
    }
    let choice = |levels: u8| -> Vec<(u8, u8)> {
        let levels = (0..4).filter(|level| levels >> level & 1 != 0);
        colours.iter().copied().zip(levels).collect()
    };
    let error = |&(darkness, level): &(u8, u8)| {
        (u32::from(darkness).abs_diff(u32::from(level) * STEP)).pow(2)
    };
    (0..16_u8)
        .filter(|levels| levels.count_ones() as usize == colours.len())
        .map(choice)
        .min_by_key(|choice| choice.iter().map(error).sum::<u32>())
        .unwrap_or_default()
}
