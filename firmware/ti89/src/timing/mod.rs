//! Speed regulation: the same 256 ticks a second on every model, and steps that fall due by them.

mod backlog;
mod clock;
mod keyboard;
pub(crate) mod scene;
mod step;
pub(crate) mod stepper;
pub(crate) mod tick;

pub use clock::{DEFAULT_PERIOD, Hw1Rate, MAX_BACKLOG, TICKS_PER_SECOND};
pub use step::{Callback, Step};
pub(crate) use {backlog::Slots, keyboard::Request};
