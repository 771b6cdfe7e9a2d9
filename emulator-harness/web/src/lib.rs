//! The emulator on a web page.
//!
//! Compiled to WebAssembly, this crate answers the requests of the JavaScript in `page`. On a PC it
//! writes the [`Page`] that holds both, and lets a server follow a page's run: the same [`Setup`]
//! and the same [`Journal`] give the same run everywhere.

mod action;
mod bindings;
mod desk;
mod error;
mod exports;
mod file;
#[cfg(not(target_family = "wasm"))]
mod html;
mod model;
mod protocol;
mod saves;
mod seat;
mod setup;

pub use action::{Driver, Journal};
pub use error::Error;
pub use file::File;
#[cfg(not(target_family = "wasm"))]
pub use html::{Card, Game, Link, Page, Seat, Site, Source};
pub use model::Calculator;
pub use protocol::Emulator;
pub use setup::{Options, Setup};
