//! Tile sets and maps, and drawing them.

mod animation;
mod board;
mod cache;
mod cells;
mod grid;
mod set;
mod text;
mod view;

pub use animation::TileAnimation;
pub(crate) use cells::{Cells, Layout};
pub use grid::{TileGrid, TileMap};
pub use set::TileSet;
pub use text::tile_numbers;
pub use view::{MapView, TileScroller};
