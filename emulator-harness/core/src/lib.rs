//! A TI-89, a stand-in for its OS, and checks that are stricter than the hardware.
//!
//! Start at [`Machine`]. It takes bytes and keys, and gives pictures, events and faults. It has no
//! window, terminal, file, clock or debugger, so it also runs as WebAssembly; `ti89-harness` adds
//! those.

#![forbid(unsafe_code)]

mod ams;
mod channel;
mod checks;
mod config;
mod error;
mod hardware;
mod key_script;
mod keys;
mod machine;
mod os;
mod os_image;
#[cfg(feature = "paths")]
mod paths;

pub use ams::Ams;
pub use channel::{Event, EventKind, Kind as MessageKind};
pub use checks::{Check, Fault, Snapshot};
pub use config::Config;
pub use error::Error;
pub use hardware::{Hardware, LcdFrame, Picture};
pub use key_script::KeyScript;
pub use keys::Key;
pub use machine::{Cable, Context, Machine, State, Stats, Step, StepKind};
pub use os_image::OsImage;
pub use ti89_cpu::Registers;
pub use ti89_file::Model;
