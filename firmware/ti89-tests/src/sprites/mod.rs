//! Sprites on a PC, pixel by pixel. `tests/kernels/sprite.rs` carries the results over to the 68000.

mod collision;
mod drawing;
mod editing;
mod importing;
mod keeping;
mod model;
