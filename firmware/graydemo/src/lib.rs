//! Metaballs and sprite effects in four grays.

#![no_std]
#![forbid(unsafe_code)]

pub mod scenes;

/// For `cargo ti89`, which carries a copy of this crate's sources.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
