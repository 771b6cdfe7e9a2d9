//! The engine's tests that run on the calculator: `cargo run -- test -p ti89-tests`.

#![no_std]

mod twins;

pub use twins::{Twins, time_both};
