//! Speed regulation: the same 256 ticks a second on every model, and a scene that steps by them.

mod clock;
pub(crate) mod scene;
mod step;
pub(crate) mod stepper;
mod system_keys;
pub(crate) mod tick;

pub use clock::{DEFAULT_PERIOD, Hw1Rate, MAX_BACKLOG, TICKS_PER_SECOND};
pub use step::{Callback, Step};
pub(crate) use system_keys::Request;
