//! The blend modes: those of the W3C's "Compositing and Blending" and three more, in the 8-bit
//! steps that Aseprite rounds to.

use std::array;

use aseprite::BlendMode;
use image::Rgba;

pub const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// 1, in a channel.
const FULL: i32 = 255;

/// Red, green, blue and alpha, with room for sums.
type Channels = [i32; 4];

pub fn blend(below: Rgba<u8>, above: Rgba<u8>, mode: BlendMode, opacity: i32) -> Rgba<u8> {
    let (below, above) = (below.0.map(i32::from), above.0.map(i32::from));
    let alpha = times(above[3], opacity);
    let plain = over(below, [above[0], above[1], above[2]], alpha);
    let mixed = if mode == BlendMode::Normal || below[3] == 0 {
        plain
    } else {
        // The mode counts for as much as there is below to blend with.
        let blended = over(below, mix(mode, below, above), alpha);
        let partly = towards(plain, blended, below[3]);
        towards(partly, blended, times(below[3], alpha))
    };
    Rgba(mixed.map(|channel| channel as u8))
}

/// The product of two channels.
pub fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// The quotient of two channels, up to 1. It is 0 for 0 over 0.
fn share(part: i32, whole: i32) -> i32 {
    match part {
        0 => 0,
        _ if part >= whole => FULL,
        _ => (part * FULL + whole / 2) / whole,
    }
}

fn towards(from: Channels, to: Channels, amount: i32) -> Channels {
    array::from_fn(|channel| from[channel] + times(to[channel] - from[channel], amount))
}

fn over(below: Channels, colour: [i32; 3], alpha: i32) -> Channels {
    let total = alpha + below[3] - times(below[3], alpha);
    array::from_fn(|channel| match colour.get(channel) {
        None => total,
        Some(&level) if below[3] == 0 => level,
        Some(&level) => below[channel] + (level - below[channel]) * alpha / total,
    })
}

fn mix(mode: BlendMode, below: Channels, above: Channels) -> [i32; 3] {
    let unit = |colour: Channels| array::from_fn(|channel| f64::from(colour[channel]) / 255.0);
    let (back, front) = (unit(below), unit(above));
    let (colour, brightness) = match mode {
        BlendMode::Hue => (with_saturation(front, back), back),
        BlendMode::Saturation => (with_saturation(back, front), back),
        BlendMode::Color => (front, back),
        BlendMode::Luminosity => (back, front),
        _ => return array::from_fn(|channel| mix_channel(mode, below[channel], above[channel])),
    };
    with_luminosity(colour, brightness).map(|level| (level * 255.0) as i32)
}

fn mix_channel(mode: BlendMode, below: i32, above: i32) -> i32 {
    use BlendMode::*;
    match mode {
        Multiply => times(below, above),
        Screen => below + above - times(below, above),
        Overlay => mix_channel(HardLight, above, below),
        Darken => below.min(above),
        Lighten => below.max(above),
        ColorDodge => share(below, FULL - above),
        ColorBurn => FULL - share(FULL - below, above),
        HardLight if above < 128 => mix_channel(Multiply, below, 2 * above),
        HardLight => mix_channel(Screen, below, 2 * above - FULL),
        SoftLight => soft_light(below, above),
        Difference => (below - above).abs(),
        Exclusion => below + above - 2 * times(below, above),
        Addition => FULL.min(below + above),
        Subtract => (below - above).max(0),
        Divide => share(below, above),
        _ => above,
    }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, above) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
    let reach = if above <= 0.5 {
        below * (1.0 - below)
    } else if below <= 0.25 {
        ((16.0 * below - 12.0) * below + 4.0) * below - below
    } else {
        below.sqrt() - below
    };
    ((below + (2.0 * above - 1.0) * reach) * 255.0).round() as i32
}

fn luminosity([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: [f64; 3]) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn with_saturation(colour: [f64; 3], model: [f64; 3]) -> [f64; 3] {
    let ((least, most), (model_least, model_most)) = (extremes(colour), extremes(model));
    colour.map(|level| match most > least {
        true => (level - least) * (model_most - model_least) / (most - least),
        false => 0.0,
    })
}

fn with_luminosity(colour: [f64; 3], model: [f64; 3]) -> [f64; 3] {
    let shift = luminosity(model) - luminosity(colour);
    let mut colour = colour.map(|level| level + shift);
    // What has left the range is drawn towards the gray of the same luminosity.
    let (gray, (least, most)) = (luminosity(colour), extremes(colour));
    if least < 0.0 {
        colour = colour.map(|level| gray + (level - gray) * gray / (gray - least));
    }
    if most > 1.0 {
        colour = colour.map(|level| gray + (level - gray) * (1.0 - gray) / (most - gray));
    }
    colour
}
