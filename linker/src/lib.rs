//! Compiles a Rust project into a TI-89 program.

mod request;

pub use request::{Artifacts, OptLevel, Request, Target};
