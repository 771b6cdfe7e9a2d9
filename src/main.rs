//! The `cargo ti89` command.

fn main() {}
