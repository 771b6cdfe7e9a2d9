//! Metaballs and sprite effects in four grays.
//!
//! Everything comes in two halves. The state ([`Demo`], with that of each scene) is plain data that
//! a step changes 25.6 times a second, from the interrupt. The art ([`Screen`], with that of the
//! scene on show) lives in the heap and belongs to the drawing loop, which sees a copy of the state.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(test)]
extern crate std;

mod body;
mod knobs;
mod lines;
mod menu;
mod overlays;
mod pictures;
mod scene;
mod scenes;
mod screen;
mod settings;
mod shell;
mod stage;

pub use screen::Screen;
pub use settings::Settings;
pub use shell::Demo;

/// For the benchmark.
#[doc(hidden)]
pub use scenes::metaballs;

/// For `cargo ti89`, which carries a copy of this crate's sources.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
