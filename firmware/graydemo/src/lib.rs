//! Metaballs and sprite effects in four grays.
//!
//! Everything comes in two halves. A state ([`Demo`], and one in each of the [`scenes`]) is plain
//! data that a step changes 25.6 times a second, from the interrupt. The art ([`Screen`], and each
//! scene's `Art`) lives in the heap and belongs to the drawing loop, which sees a copy of the state.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(test)]
extern crate std;

pub mod body;
pub mod knobs;
mod menu;
pub mod pictures;
pub mod scenes;
mod screen;
pub mod settings;
mod shell;

pub use screen::Screen;
pub use shell::Demo;

/// For `cargo ti89`, which carries a copy of this crate's sources.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
