//! What every reader gives: frames in colour, and how they play.

use image::RgbaImage;

/// Six times what a calculator can hold, which leaves room to pick frames from a larger file.
const MAX_PIXELS: u64 = 1 << 20;

pub struct Clip {
    /// In the file's order, whatever the direction. They all have one size.
    pub images: Vec<RgbaImage>,
    pub timing: Timing,
}

/// How frames play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timing {
    /// How long each frame shows. Empty for a still image.
    pub milliseconds: Vec<u32>,
    /// In what order.
    pub direction: Direction,
    /// How many times it plays, or 0 for ever. Each way of a ping-pong counts as one.
    pub passes: u16,
}

/// The order in which frames play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// Forward and then back. The frames at the ends do not show twice.
    PingPong,
    /// The same, from the last frame.
    PingPongReverse,
}

pub fn check_size(width: u32, height: u32, frames: usize) -> Result<(), String> {
    match (u64::from(width) * u64::from(height)).saturating_mul(frames as u64) {
        ..=MAX_PIXELS => Ok(()),
        _ => Err(format!(
            "it is too large: its frames of {width}x{height} come to over {MAX_PIXELS} pixels"
        )),
    }
}
