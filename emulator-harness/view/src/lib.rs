//! What the emulator's window, terminal and web page share: the key map, the length of a tap, and
//! the GIF encoder. Like the core, it has no I/O, and also runs as WebAssembly.

#![forbid(unsafe_code)]

mod animation;
mod held_keys;
pub mod key_map;
mod scale;

pub use animation::Animation;
pub use held_keys::HeldKeys;
pub use scale::enlarge;
