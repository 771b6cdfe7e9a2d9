//! Maps: from an editor or by hand, with what it takes to look at one and move about in it.
//!
//! | To | Use |
//! |---|---|
//! | Import a Tiled map or an LDtk level | [`include_map!`](crate::include_map), which gives a [`Map`] |
//! | Make one by hand | [`TileMap::new`], [`tile_numbers`] |
//! | Scroll it | [`MapView`], [`Camera`] |
//! | Draw transparent tiles over it | [`TileLayer`] |
//! | Walk into its walls | [`Body`] |

mod body;
mod camera;
mod imported;
mod layer;
mod objects;
mod packed;

pub use body::{Body, Contacts};
pub use camera::Camera;
pub use imported::Map;
pub use layer::TileLayer;
pub use objects::{Object, Objects, Properties, Value};
pub use packed::{PackedCells, PackedGrid, PackedMap};

#[doc(inline)]
pub use crate::draw::tiles::{
    MapView, TileAnimation, TileGrid, TileMap, TileScroller, TileSet, tile_numbers,
};

/// What the macros write.
#[doc(hidden)]
pub mod raw {
    pub use super::imported::{Contents, Names};
    pub use super::objects::ObjectRecord;
    pub use super::packed::packed_grid;
}
