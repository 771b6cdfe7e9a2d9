//! Typing and key repeat.

pub use crate::keys::{Keyboard, Letters, Repeat};
