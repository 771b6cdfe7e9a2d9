//! Tiles with transparent parts.

use crate::draw::tiles::{Cells, Layout, TileGrid};
use crate::frame::{Frame, HEIGHT, WIDTH};
use crate::geometry::Point;
use crate::sprite::{Sheet, Sprite};

/// A map whose tiles are sprites, to draw over the ground: behind other sprites or in front of them.
/// A cell of 0 is empty. Its other methods are those of [`TileGrid`].
///
/// ```
/// use ti89::{Frame, Point, map::TileLayer, sprite::Sheet};
/// fn draw(frame: &mut Frame, leaves: &Sheet, camera: Point) {
///     let canopy = TileLayer::new(leaves, 16, 3, [0, 1, 0, 0, 0, 2]);
///     frame.draw_tile_layer(&canopy, camera);
/// }
/// ```
pub type TileLayer<'a, Cells = &'a [u8]> = TileGrid<'a, &'a Sheet, Cells>;

impl<'a, C: AsRef<[u8]>> TileLayer<'a, C> {
    /// A layer that is `columns` tiles wide. A tile's number is that of its frame in `tiles`, which
    /// are `tile_size` on a side.
    ///
    /// # Panics
    /// Unless `tile_size` is 8 or 16, and as [`TileMap::new`](super::TileMap::new).
    pub const fn new(tiles: &'a Sheet, tile_size: i16, columns: i16, cells: C) -> Self {
        Self {
            layout: Layout::new(columns, tile_size),
            art: tiles,
            cells,
        }
    }

    /// Gives `draw` each tile that is on screen and its place there, when the layer's pixel `camera`
    /// is at the top left. The layer repeats in both directions.
    #[inline]
    pub fn each_sprite(&self, camera: Point, mut draw: impl FnMut(&'a Sprite, Point)) {
        each_tile(self.borrowed(), camera, &mut |tile, at| {
            draw(self.art.frame(self.shown(tile).into()), at)
        });
    }
}

#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
fn each_tile(cells: Cells, camera: Point, draw: &mut dyn FnMut(u8, Point)) {
    let (shift, side) = (cells.layout.shift, 1 << cells.layout.shift);
    let mut left = -(camera.x & (side - 1));
    while left < WIDTH {
        let first = Point::new(
            (camera.x >> shift) + ((left + side - 1) >> shift),
            camera.y >> shift,
        );
        let mut strip = cells.strip(first, ((WIDTH - left + side - 1) >> shift) as u16);
        let mut y = -(camera.y & (side - 1));
        while y < HEIGHT {
            let mut x = left;
            for &tile in strip.next_row() {
                if tile != 0 {
                    draw(tile, Point::new(x, y));
                }
                x += side;
            }
            y += side;
        }
        left += (strip.width() << shift) as i16;
    }
}

impl Frame {
    /// Draws a layer over the picture, with its pixel `camera` at the top left. It repeats in both
    /// directions. Each tile on screen costs as much as a sprite.
    #[inline]
    pub fn draw_tile_layer(&mut self, layer: &TileLayer<impl AsRef<[u8]>>, camera: Point) {
        layer.each_sprite(camera, |sprite, at| self.draw_sprite(sprite, at));
    }
}
