//! Textured columns and spans: for raycasters, mode-7 floors and rotating pictures.
//!
//! They are drawn on a [`Canvas`], which has a byte for each pixel, and that is then drawn on the
//! frame.
//!
//! ```
//! use ti89::effects::{Canvas, Texture};
//! use ti89::{Frame, Point, Shade, Size};
//!
//! # fn main() -> Result<(), ti89::heap::OutOfMemory> {
//! # let (calc, mut frame) = (ti89::test::calculator(), Frame::WHITE);
//! let stripes = Texture::from_fn(&calc, Size::new(4, 4), |at| Some(Shade::from_level(at.y as u8)))?;
//! let mut canvas = Canvas::<80, 100>::new(&calc)?;
//! canvas.draw_column(7, 10, 80, &stripes, 0);
//! frame.draw_canvas(&canvas, 0, 1);
//! assert_eq!(frame.pixel(Point::new(15, 89)), Some(Shade::Black));
//! # Ok(()) }
//! ```

mod canvas;
mod texture;

pub use canvas::Canvas;
pub use texture::Texture;
