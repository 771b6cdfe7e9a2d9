//! What the engine's tests share. `cargo run -- test -p ti89-tests` runs those on the calculator,
//! and `cargo test -p ti89-tests` those on the PC.

#![cfg_attr(target_arch = "m68k", no_std)]

pub mod calls;
pub mod cases;
pub mod charts;
#[cfg(all(test, not(target_arch = "m68k")))]
mod drawing;
#[cfg(all(test, not(target_arch = "m68k")))]
mod maps;
#[cfg(all(test, not(target_arch = "m68k")))]
mod sprites;
mod twins;

pub use twins::{Twins, time_both};
