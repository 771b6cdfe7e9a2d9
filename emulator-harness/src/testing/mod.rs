//! Tests that boot a program, press keys and look at the screen.
//!
//! ```no_run
//! use ti89_harness::{Config, Hardware, testing::Tester};
//!
//! Tester::boot("target/ti89/snake.89z", Config::on(Hardware::Hw1))
//!     .keys("wait:1 right:0.5")
//!     .run_for(0.5)
//!     .assert_screen("tests/pictures/moved.png")
//!     .keys("esc")
//!     .assert_exits_within(1.0);
//! ```

use std::path::Path;

use crate::debug::Severity;
use crate::{Config, KeyScript, Machine, Message, Session, State};
pub use ti89_art::reference::Mismatch;

/// A running program whose every fault, warning and panic fails the test, with its backtrace.
pub struct Tester {
    session: Session,
    output: String,
}

impl Tester {
    /// Loads a program, and the ELF file beside it if there is one.
    #[track_caller]
    pub fn boot(file: impl AsRef<Path>, config: Config) -> Self {
        let file = file.as_ref();
        let config = Config {
            deny_warnings: true,
            ..config
        };
        let mut session = Session::new(or_fail(Machine::load(&[file], config)));
        session.find_symbols(file);
        let output = String::new();
        Self { session, output }
    }

    /// Plays a key script, and runs to its end.
    #[track_caller]
    pub fn keys(&mut self, script: &str) -> &mut Self {
        let script: KeyScript = or_fail(script.parse());
        or_fail(self.session.machine.play(&script));
        self.run_for(script.seconds())
    }

    /// Runs for that many emulated seconds, or until the program exits.
    #[track_caller]
    pub fn run_for(&mut self, seconds: f64) -> &mut Self {
        let messages = match self.session.machine.run_for(seconds) {
            State::Running => self.session.take_messages(),
            _ => self.session.finish(),
        };
        let mut failures = String::new();
        for message in messages {
            let text = message.render(false);
            match &message {
                Message::Diagnostic(d) if d.severity != Severity::Warning => failures += &text,
                _ if message.is_output() => self.output += &text,
                _ => eprint!("{text}"),
            }
        }
        assert!(failures.is_empty(), "\n{}{failures}", self.output);
        self
    }

    /// Fails unless the screen matches a PNG: see [`compare`].
    #[track_caller]
    pub fn assert_screen(&mut self, reference: impl AsRef<Path>) -> &mut Self {
        or_fail(compare(&self.session.machine.picture(), reference));
        self
    }

    /// Fails unless the program returns to the OS within that many emulated seconds.
    #[track_caller]
    pub fn assert_exits_within(&mut self, seconds: f64) -> &mut Self {
        if self.session.machine.state() == State::Running {
            self.run_for(seconds);
        }
        let exited = self.session.machine.state() == State::Exited;
        assert!(exited, "the program still runs after {seconds} s");
        self
    }

    /// All that the program has printed and logged.
    pub fn output(&self) -> &str {
        &self.output
    }

    /// The calculator, for everything else.
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.session.machine
    }
}

#[track_caller]
fn or_fail<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

/// Compares a picture with a PNG of the same size, as [`ti89_art::reference::compare`] does.
pub fn compare(picture: &crate::Picture, reference: impl AsRef<Path>) -> Result<(), Mismatch> {
    ti89_art::reference::compare(&picture.pixels, picture.width, reference.as_ref())
}
