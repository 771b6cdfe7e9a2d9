//! A run at full speed, with nothing to see but its progress.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use super::console;
use crate::run::{Run, RunError};

/// Emulated time between two looks at the messages and the signals.
const SLICE_SECONDS: f64 = 0.1;
/// A shorter run shows no progress.
const FIRST_PROGRESS: Duration = Duration::from_secs(2);

pub(super) fn run(run: &mut Run, stop: impl Fn() -> bool) -> Result<(), RunError> {
    let mut progress = Progress::new();
    loop {
        for message in run.take_messages() {
            progress.erase();
            console::print(&message)?;
        }
        if run.is_over() || stop() {
            return Ok(());
        }
        run.advance(SLICE_SECONDS)?;
        progress.update(run);
    }
}

/// One line that is rewritten on a terminal, and a line now and then in a log.
struct Progress {
    started: Instant,
    due: Duration,
    in_place: bool,
    on_screen: bool,
}

impl Progress {
    fn new() -> Self {
        Self {
            started: Instant::now(),
            due: FIRST_PROGRESS,
            in_place: io::stderr().is_terminal(),
            on_screen: false,
        }
    }

    fn update(&mut self, run: &Run) {
        let real = self.started.elapsed();
        if real < self.due || run.plan().gdb_port.is_some() {
            return;
        }
        let (done, speed) = (run.seconds(), run.seconds() / real.as_secs_f64());
        let line = match run.plan().seconds {
            Some(all) => {
                let left = (all - done).max(0.0) / speed;
                format!("emulated {done:.0} of {all} s at {speed:.1}x, {left:.0} s to go")
            }
            None => format!("emulated {done:.0} s at {speed:.1}x"),
        };
        self.erase();
        let (end, pause) = if self.in_place {
            ("", 200)
        } else {
            ("\n", 10_000)
        };
        // Progress that cannot be shown is no reason to stop.
        let _ = write!(io::stderr(), "{line}{end}");
        self.on_screen = self.in_place;
        self.due = real + Duration::from_millis(pause);
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.on_screen) {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
    }
}
