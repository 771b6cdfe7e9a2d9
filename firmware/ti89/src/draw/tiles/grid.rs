//! Grids of tile numbers.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::animation::{TileAnimation, play};
use super::cells::{Cells, Layout, UNKNOWN};
use super::set::TileSet;
use crate::geometry::{Point, Rect, Size};

/// A map of opaque tiles. Its methods are those of [`TileGrid`].
///
/// ```
/// use ti89::{Point, map::{TileMap, TileSet}};
/// static TILES: TileSet = TileSet::new(8, &[0; 16]);
/// static ROOM: TileMap = TileMap::new(TILES, 3, &[0, 0, 1, 1, 1, 1]);
/// assert_eq!(ROOM.get(Point::new(3, 0)), None);
///
/// let mut map = TileMap::new(TILES, 3, [0, 0, 1, 1, 1, 1]);
/// map.set(Point::new(1, 1), 0);
/// assert_eq!(map.get(Point::new(1, 1)), Some(0));
/// ```
pub type TileMap<'a, Cells = &'a [u8]> = TileGrid<'a, TileSet<'a>, Cells>;

/// Tile numbers, row by row: what a [`TileMap`] and a [`TileLayer`](crate::map::TileLayer) share. A
/// number that the art lacks shows as its last tile.
///
/// `Cells` is anything that lends bytes: a `&[u8]` for a fixed map, and an array, a `&mut [u8]` or
/// a [`Buffer`](crate::heap::Buffer) for one that changes.
#[derive(Clone, Copy, Debug)]
pub struct TileGrid<'a, Art, Cells> {
    pub(crate) art: Art,
    pub(crate) cells: Cells,
    pub(crate) layout: Layout<'a>,
}

impl<'a, C: AsRef<[u8]>> TileMap<'a, C> {
    /// A map that is `columns` tiles wide.
    ///
    /// # Panics
    /// If `columns` is not positive. Unless `cells` is a whole number of rows, from 1 to 32,767,
    /// [`size`](TileGrid::size) and scrolling panic.
    pub const fn new(tiles: TileSet<'a>, columns: i16, cells: C) -> Self {
        Self {
            layout: Layout::new(columns, tiles.tile_size()),
            art: tiles,
            cells,
        }
    }
}

impl<'a, Art, C> TileGrid<'a, Art, C> {
    /// Gives each tile, by number, up to 16 flags of the game's choosing. Later tiles have none.
    #[must_use]
    pub const fn with_flags(mut self, flags: &'a [u16]) -> Self {
        self.layout.flags = flags;
        self
    }

    /// Gives flags to all that is beyond the edges, such as those of a wall. At first it has none.
    #[must_use]
    pub const fn with_outside(mut self, flags: u16) -> Self {
        self.layout.outside = flags;
        self
    }

    /// Animates tiles, by [`set_time`](Self::set_time).
    #[must_use]
    pub const fn with_animations(mut self, animations: &'a [TileAnimation<'a>]) -> Self {
        self.layout.animations = animations;
        self.layout.play = if animations.is_empty() {
            None
        } else {
            Some(play)
        };
        self
    }

    /// The same map with other cells of the same width, such as a copy that can change.
    #[must_use]
    pub const fn with_cells<Other>(&self, cells: Other) -> TileGrid<'a, Art, Other>
    where
        Art: Copy,
    {
        TileGrid {
            art: self.art,
            cells,
            layout: Layout {
                version: UNKNOWN,
                ..self.layout
            },
        }
    }

    /// For the macros, which give a hash of the cells.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_version(mut self, hash: u32) -> Self {
        self.layout.version = hash | 1 << 31;
        self
    }

    /// Sets the clock of its animations, in ticks of 1/256 second.
    pub const fn set_time(&mut self, ticks: u32) {
        self.layout.time = ticks;
    }

    /// The tile that `tile` shows as, now.
    #[inline]
    #[must_use]
    pub fn shown(&self, tile: u8) -> u8 {
        match self.layout.animations {
            [] => tile,
            _ => self.layout.shown(tile),
        }
    }

    /// The side of a tile in pixels.
    #[must_use]
    pub const fn tile_size(&self) -> i16 {
        1 << self.layout.shift
    }

    /// The column and row that hold a pixel.
    #[must_use]
    pub const fn cell_at(&self, pixel: Point) -> Point {
        Point::new(pixel.x >> self.layout.shift, pixel.y >> self.layout.shift)
    }

    /// Tells a [`MapView`](super::MapView) that the cells are not those that it has seen.
    pub(super) fn renew_version(&mut self) {
        static LATEST: AtomicU32 = AtomicU32::new(UNKNOWN);
        self.layout.version = LATEST.fetch_add(1, Relaxed).wrapping_add(1);
    }
}

impl<Art, C: AsRef<[u8]>> TileGrid<'_, Art, C> {
    /// Its width and height in tiles.
    #[must_use]
    pub fn size(&self) -> Size {
        Size::new(
            self.layout.columns.get() as i16,
            self.borrowed().rows().get() as i16,
        )
    }

    /// Its width and height in pixels, up to 32,767.
    #[must_use]
    pub fn pixel_size(&self) -> Size {
        let pixels =
            |tiles: i16| (i32::from(tiles) << self.layout.shift).min(i16::MAX.into()) as i16;
        let Size { width, height } = self.size();
        Size::new(pixels(width), pixels(height))
    }

    /// All its tile numbers, row by row.
    #[must_use]
    pub fn cells(&self) -> &[u8] {
        self.cells.as_ref()
    }

    /// The tile number at a column and row, or `None` outside the map.
    #[must_use]
    pub fn get(&self, cell: Point) -> Option<u8> {
        self.cells().get(self.index(cell)?).copied()
    }

    /// Changes a cell. Outside the map it does nothing.
    pub fn set(&mut self, cell: Point, tile: u8)
    where
        C: AsMut<[u8]>,
    {
        let place = self
            .index(cell)
            .and_then(|index| self.cells.as_mut().get_mut(index));
        if let Some(old) = place.filter(|old| **old != tile) {
            *old = tile;
            self.renew_version();
        }
    }

    /// The flags of the cell at a column and row.
    #[must_use]
    pub fn flags(&self, cell: Point) -> u16 {
        self.get(cell)
            .map_or(self.layout.outside, |tile| self.layout.flags_of(tile))
    }

    /// The flags of every cell that has a pixel in `area`, together.
    #[must_use]
    pub fn flags_in(&self, area: Rect) -> u16 {
        self.borrowed().flags_in(area)
    }

    /// It may be past the last row.
    fn index(&self, cell: Point) -> Option<usize> {
        let (x, y) = (cell.x as u16, u16::try_from(cell.y).ok()?);
        (x < self.layout.columns.get()).then(|| self.layout.row_start(y) + usize::from(x))
    }

    #[inline(always)]
    pub(crate) fn borrowed(&self) -> Cells<'_> {
        Cells {
            numbers: self.cells(),
            layout: &self.layout,
        }
    }
}
