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
use super::plane::DARK;
use crate::frame::ROW_BYTES;
use crate::heap::{Buffer, OutOfMemory};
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
/// It takes 12,296 bytes of heap.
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
    words: Buffer<[u16; COPY]>,
    caches: [Cache; 2],
}

impl<'a, Cells: AsRef<[u8]>> TileScroller<'a, Cells> {
    /// Takes the memory to scroll `map`.
    pub fn new(calc: &Calculator, map: TileMap<'a, Cells>) -> Result<Self, OutOfMemory> {
        Ok(Self {
            map,
            words: Buffer::zeroed(calc)?,
            caches: [Cache::EMPTY; 2],
        })
    }

    /// Fills the picture with the map, whose pixel `camera` comes at the top left.
    ///
    /// The first call, and one after the camera has jumped, take about four times as long as others.
    pub fn draw(&mut self, frame: &mut Frame, camera: Point) {
        let (mut column, mut shift) = (camera.x >> 3, camera.x & 7);
        if shift > 4 {
            // Shifting right takes its new pixels from the word before the next block.
            (column, shift) = (column - 1, shift - 8);
        }
        let copy = column as usize % 2;
        let (cache, bytes) = (&mut self.caches[copy], start(&mut self.words, copy));
        // SAFETY: the column is even in that copy, and `follow` brings it within the slide.
        unsafe {
            cache.follow(bytes, &self.map.borrowed(), camera);
            show(bytes.add(cache.place(column)), frame, camera.y, shift);
        }
    }

    /// The map.
    pub fn map(&self) -> &TileMap<'a, Cells> {
        &self.map
    }

    /// The map, to change or replace. The next picture is painted afresh.
    pub fn map_mut(&mut self) -> &mut TileMap<'a, Cells> {
        self.caches = [Cache::EMPTY; 2];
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
        for (copy, cache) in self.caches.iter().enumerate() {
            // SAFETY: each cache is given its own copy.
            unsafe { cache.repaint(start(&mut self.words, copy), &self.map.borrowed(), cell) };
        }
    }
}

/// The first byte of a copy of the cache. Even columns of blocks have even addresses in copy 0, and
/// odd ones in copy 1.
#[inline(always)]
fn start(words: &mut [u16; COPY], copy: usize) -> *mut u8 {
    let bytes = words.as_mut_ptr().cast::<u8>();
    if copy == 0 {
        bytes
    } else {
        bytes.wrapping_add(COPY - 1)
    }
}

/// What one copy holds. Its methods must be given that copy's [`start`].
#[derive(Clone, Copy)]
struct Cache {
    /// The blocks that are painted.
    ready: Rect,
    /// The even column of blocks that lies in the middle of the slide.
    anchor: i16,
}

fn columns(blocks: Rect) -> Range<i16> {
    blocks.x..blocks.x + blocks.width
}

fn rows(blocks: Rect) -> Range<i16> {
    blocks.y..blocks.y + blocks.height
}

impl Cache {
    const EMPTY: Self = Self {
        ready: Rect::new(0, 0, 0, 0),
        anchor: 0,
    };

    /// Paints what the camera sees and the cache lacks.
    unsafe fn follow(&mut self, bytes: *mut u8, map: &TileMap, camera: Point) {
        let height = ((camera.y & 7) + HEIGHT + 7) >> 3;
        let view = Rect::new(camera.x >> 3, camera.y >> 3, VIEW_BLOCKS, height);
        let (across, down) = (columns(view), rows(view));
        let kept = match view.intersection(self.ready) {
            Some(kept) if (view.x - self.anchor).abs() < SLIDE => kept,
            _ => {
                self.anchor = view.x & !1;
                Rect { height: 0, ..view }
            }
        };
        // SAFETY: the view is within the slide.
        unsafe {
            self.paint(bytes, map, across.clone(), down.start..kept.y);
            self.paint(bytes, map, across.clone(), rows(kept).end..down.end);
            self.paint(bytes, map, across.start..kept.x, rows(kept));
            self.paint(bytes, map, columns(kept).end..across.end, rows(kept));
        }
        self.ready = view;
    }

    /// Paints a cell again, wherever it shows.
    unsafe fn repaint(&self, bytes: *mut u8, map: &TileMap, cell: Point) {
        if map.get(cell).is_none() {
            return;
        }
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
                // SAFETY: these blocks are among the ready ones.
                unsafe { self.paint(bytes, map, across.clone(), down) };
            }
        }
    }

    /// Where the first line of a column of blocks is, in bytes.
    #[inline(always)]
    fn place(&self, column: i16) -> usize {
        usize::from((column - self.anchor + SLIDE + 2) as u16)
    }

    /// Paints blocks, which must be in a view that is within the slide.
    #[inline(always)]
    unsafe fn paint(&self, bytes: *mut u8, map: &TileMap, across: Range<i16>, down: Range<i16>) {
        if !across.is_empty() && !down.is_empty() {
            // SAFETY: promised by the caller.
            unsafe {
                let to = bytes.add(self.place(across.start));
                match map.tiles.is_large {
                    true => paint_blocks::<2>(to, map, across, down),
                    false => paint_blocks::<1>(to, map, across, down),
                }
            }
        }
    }
}

/// Paints blocks of tiles that are `WIDTH` blocks wide.
///
/// # Safety
/// `first_line` must be the place of the first column, and the blocks must be in the cache.
#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
unsafe fn paint_blocks<const WIDTH: usize>(
    first_line: *mut u8,
    map: &TileMap,
    across: Range<i16>,
    down: Range<i16>,
) {
    let (scale, inner) = (WIDTH / 2, WIDTH as i16 - 1);
    let (tiles, stride) = (map.tiles, usize::from(map.columns.get()));
    // A type of cells could lend another length than it did at first.
    assert!(map.cells.len() == map.row_start(map.rows.get()));
    let first_row = map.row_start(wrap(down.start >> scale, map.rows));
    let (mut column, mut to) = (wrap(across.start >> scale, map.columns), first_line);
    for x in across {
        // SAFETY: the cell wraps within the map's cells, and each block lies in its tile.
        unsafe {
            let cells = map.cells.as_ptr_range();
            let (mut cell, mut y) = (cells.start.add(first_row + usize::from(column)), down.start);
            while y != down.end {
                let tile = match WIDTH {
                    2 => tiles.tile::<64>(*cell).offset((x & 1).into()),
                    _ => tiles.tile::<16>(*cell),
                };
                let mut from = tile.offset((32 * (y & inner)).into());
                loop {
                    let to = to.add(line_offset((y as u16).wrapping_mul(8)));
                    unrolled!(line in [0 1 2 3 4 5 6 7] {
                        *to.add(line * LINE) = *from.add(2 * line * WIDTH);
                        *to.add(line * LINE + PLANE) = *from.add((2 * line + 1) * WIDTH);
                    });
                    (y, from) = (y + 1, from.wrapping_add(32));
                    if y & inner == 0 || y == down.end {
                        break;
                    }
                }
                cell = cell.wrapping_add(stride);
                if cell >= cells.end {
                    cell = cell.wrapping_sub(map.cells.len());
                }
            }
        }
        to = to.wrapping_add(1);
        if x & inner == inner {
            column = if column + 1 == map.columns.get() {
                0
            } else {
                column + 1
            };
        }
    }
}

/// Bytes from the cache's first line to that of the map's row of pixels `y`.
#[inline(always)]
fn line_offset(y: u16) -> usize {
    usize::from(y % LINES * LINE as u16)
}

/// Copies a screen from the map's row of pixels `y` on, `shift` pixels to the left.
///
/// # Safety
/// `first_line` must be the place of a column, at an even address.
#[inline(never)]
unsafe fn show(first_line: *const u8, frame: &mut Frame, y: i16, shift: i16) {
    let (mut y, mut top) = (y as u16 % LINES, 0);
    while top < HEIGHT as u16 {
        let lines = (HEIGHT as u16 - top).min(LINES - y);
        // SAFETY: those lines are in the cache and on screen.
        unsafe {
            let (from, to) = (first_line.add(line_offset(y)).cast(), frame.word_at(0, top));
            copy_plane(from, to, lines, shift);
            copy_plane(from.byte_add(PLANE), to.add(DARK), lines, shift);
        }
        (y, top) = (0, top + lines);
    }
}

/// Copies lines of the cache to rows of a plane, `shift` pixels to the left, from -3 to 4.
///
/// # Safety
/// Both must have that many lines, at least one.
#[inline(never)]
unsafe fn copy_plane(from: *const u16, to: *mut u16, lines: u16, shift: i16) {
    // SAFETY: reads 22 bytes a line and writes 20. It shifts through the carry flag, which Rust
    // cannot say, with one loop for each distance.
    unsafe {
        m68k_asm!(
            "move.w 9f(%pc,%d1.w),%d1",
            "jmp 9f(%pc,%d1.w)",
            "9: .irp n,0,1,2,3,4,5,6,7\n .word 1\\n\\()f-9b\n .endr",
            ".irp n,0,1,2,3,4,5,6,7",
            "1\\n:",
            ".if \\n < 3",
            "move.w (%a0)+,%d6",
            "movem.l (%a0)+,%d1-%d5",
            ".rept 3 - \\n",
            "lsr.w #1,%d6",
            ".irp r,1,2,3,4,5\n roxr.l #1,%d\\r\n .endr",
            ".endr",
            ".else",
            "movem.l (%a0)+,%d1-%d5",
            "move.w (%a0)+,%d6",
            ".rept \\n - 3",
            "add.w %d6,%d6",
            ".irp r,5,4,3,2,1\n addx.l %d\\r,%d\\r\n .endr",
            ".endr",
            ".endif",
            "movem.l %d1-%d5,(%a1)",
            "lea {row}(%a1),%a1",
            "dbra %d0,1\\n\\()b",
            ".if \\n < 7\n bra 8f\n .endif",
            ".endr",
            "8:",
            row = const ROW_BYTES,
            inout("a0") from => _,
            inout("a1") to => _,
            inout("d0") lines - 1 => _,
            inout("d1") 2 * (shift + 3) => _,
            out("d2") _, out("d3") _, out("d4") _, out("d5") _, out("d6") _,
        );
    }
}
