//! Compiles a Rust project into a TI-89 program.
