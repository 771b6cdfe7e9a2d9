//! Shapes, text, fades, backgrounds and tile maps.
//!
//! The drawing calls are methods of [`Frame`](crate::Frame); this module holds the types that
//! they take. Every call clips, so any coordinates are safe.
//!
//! ```
//! use ti89::{Frame, Point, Rect, Shade, Tone};
//!
//! fn draw(frame: &mut Frame) {
//!     frame.clear(Shade::White);
//!     frame.fill_dithered(Rect::new(0, 70, 160, 30), Tone::new(24));
//!     frame.fill_circle(Point::new(130, 20), 12, Shade::Light);
//!     frame.draw_text("Good morning", Point::new(4, 4), Shade::Black);
//! }
//! ```

mod backdrop;
mod background;
mod buffers;
mod circle;
mod clip;
mod digits;
mod dither;
#[cfg(feature = "embedded-graphics")]
mod draw_target;
mod fade;
mod font;
mod glyph;
mod line;
mod pixel;
mod rectangle;
mod screen;
mod scroll;
mod status_bar;
mod text;
mod text_box;
pub(crate) mod tiles;
mod triangle;
mod typeface;

pub use backdrop::Backdrop;
pub use background::{Background, Layer};
pub use buffers::{BackgroundBuf, LayerBuf, TileSetBuf};
pub use digits::{Digits, Integer};
pub use dither::Tone;
pub use glyph::Glyph;
pub use screen::Snapshot;
pub use status_bar::StatusBar;
pub use text::{LINE_HEIGHT, text_width};
pub use text_box::{Align, TextBox, VerticalAlign};
pub use tiles::{TileMap, TileScroller, TileSet, tile_numbers};
pub use typeface::{BuiltInFont, Font, Typeface};
