//! A grayscale game engine for the TI-89 calculator.

#![no_std]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

// On a PC the crate builds for its unit tests, for clippy and for rust-analyzer.
#[cfg(not(target_arch = "m68k"))]
extern crate std;

mod frame;
mod geometry;
pub mod math;

pub use frame::{Frame, HEIGHT, Shade, WIDTH};
pub use geometry::{Point, Rect, Size};
