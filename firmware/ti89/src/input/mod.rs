//! Menus, a line editor, typing and key repeat.
//!
//! ```no_run
//! use ti89::input::{LineEditor, Menu};
//! use ti89::{Display, Frame, Shade};
//!
//! fn start(display: &mut Display) {
//!     let backdrop = |frame: &mut Frame| frame.clear(Shade::Light);
//!     if Menu::new(&["New game", "Quit"]).run(display, backdrop) == Some(0) {
//!         let mut editor = LineEditor::<8>::new().with_title("Your name");
//!         let name = editor.run(display, backdrop).unwrap_or("Nobody");
//!     }
//! }
//! ```

mod dialog;
mod editor;
mod menu;

pub use dialog::Outcome;
pub use editor::LineEditor;
pub use menu::Menu;

pub use crate::keys::{Keyboard, Letters, Repeat};
