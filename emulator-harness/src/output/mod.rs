//! The files that a run leaves: screenshots, animations and reports.

mod file;
mod gif;
mod png;
mod recording;
mod report;
mod save;

pub use self::png::save_png;
pub(crate) use self::png::write_png;
pub use file::{OutputError, OutputFile};
pub(crate) use recording::Recording;
pub use save::read_save;
