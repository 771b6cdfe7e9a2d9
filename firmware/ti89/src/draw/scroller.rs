//! A tile map that scrolls smoothly in any direction.
//!
//! The tiles in view are kept ready in a cache, in blocks of 8x8 pixels, and only the blocks that
//! come into view are painted. The 68000 reads words at even addresses only, so the cache is kept
//! twice, a byte apart: one of the two is always within four pixels of the camera. Each is brought
//! up to date only when it is shown.

use core::num::NonZeroU16;
use core::ops::Range;

use super::TileMap;
use super::background::wrap;
use crate::heap::{Buffer, OutOfMemory, Zeroable};
use crate::kernels::draw::shifts::copy_shifted;
use crate::kernels::draw::tiles::copy_block;
use crate::kernels::plane::DARK;
use crate::kernels::visible::Rows;
use crate::{Calculator, Frame, HEIGHT, Point, Rect};

/// Blocks across the view, at any offset.
const VIEW_BLOCKS: i16 = 21;
/// Bytes in a line of the cache.
const LINE: usize = 22;
/// Lines in a plane of the cache. They form a ring, for moving up and down.
const LINES: u16 = 128;
const PLANE: usize = LINE * LINES as usize;
/// Moving sideways slides the lines along, each into the place that its neighbour has left. After
/// this many blocks in one direction they start again from the middle.
const SLIDE: i16 = 256;
/// Bytes in each copy of the cache, with a margin for the words read beside the view.
const COPY: usize = 2 * PLANE + 2 * SLIDE as usize + 4;

/// Draws a [`TileMap`] at any pixel offset, repeating it in both directions.
///
/// It takes 12,316 bytes of heap.
///
/// ```no_run
/// use ti89::{Point, draw::{TileMap, TileScroller, TileSet}};
/// # fn demo(calc: ti89::Calculator, frame: &mut ti89::Frame, tiles: TileSet) {
/// let map = TileMap::new(tiles, 4, [0, 0, 1, 0, 2, 2, 2, 2]);
/// let mut scroller = TileScroller::new(&calc, map).unwrap();
/// scroller.draw(frame, Point::new(37, -5));
/// # }
/// ```
pub struct TileScroller<'a, Cells = &'a [u8]> {
    map: TileMap<'a, Cells>,
    /// For even columns of blocks, and for odd ones.
    caches: Buffer<[Cache; 2]>,
}

impl<'a, Cells: AsRef<[u8]>> TileScroller<'a, Cells> {
    /// Takes the memory to scroll `map`.
    pub fn new(calc: &Calculator, map: TileMap<'a, Cells>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            map,
            caches: Buffer::zeroed(calc)?,
        })
    }

    /// Fills the picture with the map, whose pixel `camera` comes at the top left.
    ///
    /// The first call, and one after the camera has jumped, take about four times as long as others.
    pub fn draw(&mut self, frame: &mut Frame, camera: Point) {
        draw(&mut self.caches, &self.map.borrowed(), frame, camera);
    }

    /// The map.
    pub fn map(&self) -> &TileMap<'a, Cells> {
        &self.map
    }

    /// The map, to change or replace. The next picture is painted afresh.
    pub fn map_mut(&mut self) -> &mut TileMap<'a, Cells> {
        for cache in &mut *self.caches {
            cache.ready.height = 0;
        }
        &mut self.map
    }

    /// Changes one cell, and paints only that. A cell that has the tile already costs little, so
    /// the drawing code may set each cell that the scene can change, for every picture.
    pub fn set(&mut self, cell: Point, tile: u8)
    where
        Cells: AsMut<[u8]>,
    {
        if self.map.get(cell).is_none_or(|old| old == tile) {
            return;
        }
        self.map.set(cell, tile);
        for cache in &mut *self.caches {
            cache.repaint(&self.map.borrowed(), cell);
        }
    }
}

#[inline(never)]
fn draw(caches: &mut [Cache; 2], map: &TileMap, frame: &mut Frame, camera: Point) {
    let (mut column, mut shift) = (camera.x >> 3, camera.x & 7);
    if shift > 4 {
        // Shifting right takes its new pixels from the word before the next block.
        (column, shift) = (column - 1, shift - 8);
    }
    let cache = &mut caches[column as usize % 2];
    cache.follow(map, camera, column);
    frame.in_whole_rows(|frame, rows| cache.show(frame, rows, column, camera.y, shift));
}

/// The blocks in view. All zeros is a cache that holds none.
#[repr(C)]
struct Cache {
    /// The blocks that are painted. They are less than [`SLIDE`] from the anchor.
    ready: Rect,
    /// The column of blocks that lies in the middle of the slide, at an even address.
    anchor: i16,
    bytes: [u8; COPY],
}

// SAFETY: it is all integers.
unsafe impl Zeroable for Cache {}

fn columns(blocks: Rect) -> Range<i16> {
    blocks.x..blocks.x + blocks.width
}

fn rows(blocks: Rect) -> Range<i16> {
    blocks.y..blocks.y + blocks.height
}

impl Cache {
    /// Paints what the camera sees and the cache lacks. `column` is the one that will be shown.
    #[inline(always)]
    fn follow(&mut self, map: &TileMap, camera: Point, column: i16) {
        let height = ((camera.y & 7) + HEIGHT + 7) >> 3;
        let view = Rect::new(camera.x >> 3, camera.y >> 3, VIEW_BLOCKS, height);
        let old = core::mem::replace(&mut self.ready, view);
        let (across, down) = (columns(view), rows(view));
        let mut kept = old.y.max(down.start)..rows(old).end.min(down.end);
        let moved = view.x - old.x;
        if kept.is_empty() || moved.abs() >= VIEW_BLOCKS || (view.x - self.anchor).abs() >= SLIDE {
            (self.anchor, kept) = (column, down.start..down.start);
        }
        self.paint(map, across.clone(), down.start..kept.start);
        self.paint(map, across.clone(), kept.end..down.end);
        let entering = match moved < 0 {
            true => across.start..old.x,
            false => across.end - moved..across.end,
        };
        self.paint(map, entering, kept);
    }

    /// Paints a cell again, wherever it shows.
    fn repaint(&mut self, map: &TileMap, cell: Point) {
        let scale = u8::from(map.tiles.is_large);
        let showing = |cell: i16, blocks: Range<i16>, period: NonZeroU16| {
            let first = blocks.start >> scale;
            let ahead = wrap(cell - wrap(first, period) as i16, period);
            let tiles = (ahead..VIEW_BLOCKS as u16).step_by(period.get().into());
            tiles.map(move |n| {
                let start = (first + n as i16) << scale;
                start.max(blocks.start)..blocks.end.min(start + (1 << scale))
            })
        };
        for across in showing(cell.x, columns(self.ready), map.columns) {
            for down in showing(cell.y, rows(self.ready), map.rows) {
                self.paint(map, across.clone(), down);
            }
        }
    }

    /// Where the first line of a column of blocks is, in bytes.
    #[inline(always)]
    fn place(&self, column: i16) -> usize {
        usize::from((column - self.anchor + SLIDE + 2) as u16)
    }

    /// Paints some of the ready blocks.
    #[inline(always)]
    fn paint(&mut self, map: &TileMap, across: Range<i16>, down: Range<i16>) {
        if !across.is_empty() && !down.is_empty() {
            self.paint_blocks(map, across, down);
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn paint_blocks(&mut self, map: &TileMap, across: Range<i16>, down: Range<i16>) {
        const BLOCK_ROW: usize = 8 * LINE;
        let (tiles, stride) = (map.tiles, usize::from(map.columns.get()));
        let scale = i16::from(tiles.is_large);
        // A type of cells could lend another length than it did at first.
        assert!(map.cells.len() == map.row_start(map.rows.get()));
        let first_row = map.row_start(wrap(down.start >> scale, map.rows));
        let mut column = wrap(across.start >> scale, map.columns);
        let mut top = (self.bytes.as_mut_ptr()).wrapping_add(self.place(across.start));
        let first_line = line_offset((down.start as u16).wrapping_mul(8));
        let cells = map.cells.as_ptr_range();
        for x in across {
            // SAFETY: the cell wraps within the map's cells, and each block lies in its tile. The
            // blocks are within the slide, and their lines wrap within the ring.
            unsafe {
                let (mut cell, mut y) =
                    (cells.start.add(first_row + usize::from(column)), down.start);
                let mut to = top.add(first_line);
                let mut next = |y: &mut i16| {
                    let block = to;
                    *y += 1;
                    to = if *y % (LINES / 8) as i16 == 0 {
                        top
                    } else {
                        to.add(BLOCK_ROW)
                    };
                    block
                };
                while y != down.end {
                    if tiles.is_large {
                        let mut from = tiles
                            .tile::<64>(*cell)
                            .offset((x & 1 | (y & 1) << 5).into());
                        loop {
                            copy_block::<2, LINE, PLANE>(from, next(&mut y));
                            from = from.wrapping_add(32);
                            if y & 1 == 0 || y == down.end {
                                break;
                            }
                        }
                    } else {
                        copy_block::<1, LINE, PLANE>(tiles.tile::<16>(*cell), next(&mut y));
                    }
                    cell = cell.wrapping_add(stride);
                    if cell >= cells.end {
                        cell = cell.wrapping_sub(map.cells.len());
                    }
                }
            }
            top = top.wrapping_add(1);
            if x & scale == scale {
                column = if column + 1 == map.columns.get() {
                    0
                } else {
                    column + 1
                };
            }
        }
    }

    /// Copies rows of a screen whose top is the map's row of pixels `y`, from a column of blocks
    /// and `shift` pixels to the left.
    #[inline(always)]
    fn show(&self, frame: &mut Frame, rows: Rows, column: i16, y: i16, shift: i16) {
        let (mut y, mut top) = ((y as u16).wrapping_add(rows.first()) % LINES, rows.first());
        while top != rows.end() {
            let lines = (rows.end() - top).min(LINES - y);
            let to = frame.word_at(0, top);
            // SAFETY: those lines are in the cache and on screen. The column is an even distance
            // from the anchor, so its address is even.
            unsafe {
                let from = (self.bytes.as_ptr().add(self.place(column) + line_offset(y))).cast();
                copy_shifted(from, to, lines, shift);
                copy_shifted(from.byte_add(PLANE), to.add(DARK), lines, shift);
            }
            (y, top) = (0, top + lines);
        }
    }
}

/// Bytes from the cache's first line to that of the map's row of pixels `y`.
#[inline(always)]
fn line_offset(y: u16) -> usize {
    usize::from(y % LINES * LINE as u16)
}
