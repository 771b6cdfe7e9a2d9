//! What a run does besides running.

use std::path::PathBuf;

use crate::KeyScript;

/// What a run does besides running. By default it runs once, to the end, and writes nothing.
#[derive(Clone, Default)]
pub struct Plan {
    /// Stop after this many emulated seconds in all.
    pub seconds: Option<f64>,
    /// Played from each launch.
    pub keys: Option<KeyScript>,
    /// How many more times to launch the program, in place, after it has exited.
    pub relaunches: u32,
    /// A PNG of the last moment.
    pub screenshot: Option<PathBuf>,
    /// A GIF of the whole run.
    pub gif: Option<PathBuf>,
    /// How many times larger than the screen those two are.
    pub scale: Option<usize>,
    /// A JSON report.
    pub report: Option<PathBuf>,
    /// A group file in which to make the changes that the program makes to variables.
    pub save: Option<PathBuf>,
    /// Count cycles, print the tables, and write a flame graph here.
    pub profile: Option<PathBuf>,
    /// How many rows each of the profile's tables has.
    pub profile_rows: usize,
    /// The emulated second at which the GIF and the profile start.
    pub record_from: f64,
    /// Wait for GDB on this port of 127.0.0.1.
    pub gdb_port: Option<u16>,
}
