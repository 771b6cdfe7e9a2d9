//! A TI-89 emulator that is stricter than the hardware.

mod channel;
mod checks;
mod config;
mod error;
mod hardware;
mod keys;
mod machine;
mod os;

pub mod debug;
pub mod output;
mod run;
mod session;
pub mod testing;
pub mod viewer;

pub use channel::{Event, EventKind};
pub use checks::{Check, Fault, Snapshot};
pub use config::{Config, Hardware};
pub use debug::message::Message;
pub use error::Error;
pub use hardware::{LcdFrame, Picture};
pub use keys::{Key, KeyScript};
pub use machine::{Context, Machine, State, Stats, Step, StepKind};
pub use os::OsImage;
pub use run::{Plan, RunError};
pub use session::Session;
pub use ti89_cpu::Registers;
pub use ti89_file::Model;
