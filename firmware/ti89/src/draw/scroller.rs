//! A tile map that scrolls smoothly in any direction.
//!
//! The tiles in view are kept ready in a cache, in blocks of 8x8 pixels, and only the blocks that
//! come into view are painted. The 68000 reads words at even addresses only, so the cache is kept
//! twice, a byte apart: one of the two is always within four pixels of the camera.

use core::ops::Range;

use super::TileMap;
use super::background::wrap;
use super::plane::DARK;
use crate::frame::ROW_BYTES;
use crate::heap::{Buffer, OutOfMemory};
use crate::{Calculator, Frame, HEIGHT, Point, Rect};

/// Blocks across the view, at any offset.
const VIEW_BLOCKS: i16 = 21;
/// The most blocks down the view.
const VIEW_ROWS: usize = 14;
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
    cache: Cache,
}

impl<'a, Cells: AsRef<[u8]>> TileScroller<'a, Cells> {
    /// Takes the memory to scroll `map`.
    pub fn new(calc: &Calculator, map: TileMap<'a, Cells>) -> Result<Self, OutOfMemory> {
        let cache = Cache {
            words: Buffer::zeroed(calc)?,
            ready: Rect::default(),
            anchor: 0,
        };
        Ok(Self { map, cache })
    }

    /// Fills the picture with the map, whose pixel `camera` comes at the top left.
    ///
    /// The first call, and one after the camera has jumped, take about six times as long as others.
    pub fn draw(&mut self, frame: &mut Frame, camera: Point) {
        self.cache.follow(&self.map.borrowed(), camera);
        self.cache.show(frame, camera);
    }

    /// The map.
    pub fn map(&self) -> &TileMap<'a, Cells> {
        &self.map
    }

    /// The map, to change or replace. The next picture is painted afresh.
    pub fn map_mut(&mut self) -> &mut TileMap<'a, Cells> {
        self.cache.ready = Rect::default();
        &mut self.map
    }

    /// Changes one cell, and paints only that.
    pub fn set(&mut self, cell: Point, tile: u8)
    where
        Cells: AsMut<[u8]>,
    {
        self.map.set(cell, tile);
        self.cache.repaint(&self.map.borrowed(), cell);
    }
}

struct Cache {
    words: Buffer<[u16; COPY]>,
    /// The blocks that are painted.
    ready: Rect,
    /// The column of blocks that lies in the middle of the slide.
    anchor: i16,
}

fn columns(blocks: Rect) -> Range<i16> {
    blocks.x..blocks.x + blocks.width
}

fn rows(blocks: Rect) -> Range<i16> {
    blocks.y..blocks.y + blocks.height
}

impl Cache {
    /// Paints what the camera sees and the cache lacks.
    fn follow(&mut self, map: &TileMap, camera: Point) {
        let height = ((camera.y & 7) + HEIGHT + 7) >> 3;
        let view = Rect::new(camera.x >> 3, camera.y >> 3, VIEW_BLOCKS, height);
        match view.intersection(self.ready) {
            Some(kept) if (view.x - self.anchor).abs() < SLIDE => {
                let (across, down) = (columns(view), rows(view));
                self.paint(map, across.clone(), down.start..kept.y);
                self.paint(map, across.clone(), rows(kept).end..down.end);
                self.paint(map, across.start..kept.x, rows(kept));
                self.paint(map, columns(kept).end..across.end, rows(kept));
            }
            _ => {
                self.anchor = view.x;
                self.paint(map, columns(view), rows(view));
            }
        }
        self.ready = view;
    }

    fn repaint(&mut self, map: &TileMap, cell: Point) {
        let scale = u8::from(map.tiles.is_large);
        for x in columns(self.ready).filter(|x| wrap(x >> scale, map.columns) == cell.x as u16) {
            for y in rows(self.ready).filter(|y| wrap(y >> scale, map.rows) == cell.y as u16) {
                self.paint(map, x..x + 1, y..y + 1);
            }
        }
    }

    /// Where the first copy has a line of a column of blocks, in bytes.
    #[inline(always)]
    fn offset(&self, column: i16, y: u16) -> usize {
        usize::from(y % LINES * LINE as u16 + (column - self.anchor + SLIDE + 2) as u16)
    }

    /// Paints blocks, which must be in a view that is within the slide.
    #[inline(always)]
    fn paint(&mut self, map: &TileMap, across: Range<i16>, down: Range<i16>) {
        if !across.is_empty() && !down.is_empty() {
            self.paint_some(map, across, down);
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn paint_some(&mut self, map: &TileMap, across: Range<i16>, down: Range<i16>) {
        let scale = u8::from(map.tiles.is_large);
        let mut row_starts = [0; VIEW_ROWS];
        for (start, y) in row_starts.iter_mut().zip(down.clone()) {
            *start = map.row_start(wrap(y >> scale, map.rows));
        }
        let bytes = self.words.as_mut_ptr().cast::<u8>();
        for x in across {
            let column = usize::from(wrap(x >> scale, map.columns));
            for (start, y) in row_starts.iter().zip(down.clone()) {
                let number = map.cells[start + column];
                // SAFETY: the block lies in its tile, and the view in the cache.
                unsafe {
                    let to = bytes.add(self.offset(x, (y as u16).wrapping_mul(8)));
                    if map.tiles.is_large {
                        let quarter = (y & 1) * 32 + (x & 1);
                        copy_block::<2>(map.tiles.tile::<64>(number).offset(quarter.into()), to);
                    } else {
                        copy_block::<1>(map.tiles.tile::<16>(number), to);
                    }
                }
            }
        }
    }

    /// Copies the view, which must be ready, to the frame.
    fn show(&self, frame: &mut Frame, camera: Point) {
        let (mut column, mut shift) = (camera.x >> 3, camera.x & 7);
        if shift > 4 {
            // Shifting right takes its new pixels from the word before the next block.
            (column, shift) = (column - 1, shift - 8);
        }
        let (mut y, mut top) = (camera.y as u16 % LINES, 0);
        while top < HEIGHT as u16 {
            let lines = (HEIGHT as u16 - top).min(LINES - y);
            let offset = self.offset(column, y);
            let offset = if offset.is_multiple_of(2) {
                offset
            } else {
                offset + COPY - 1
            };
            // SAFETY: those lines are in the cache and on screen.
            unsafe {
                let (from, to) = (self.words.as_ptr().byte_add(offset), frame.word_at(0, top));
                copy_plane(from, to, lines, shift);
                copy_plane(from.byte_add(PLANE), to.add(DARK), lines, shift);
            }
            (y, top) = (0, top + lines);
        }
    }
}

/// Copies an 8x8 block of a tile that is `WIDTH` bytes wide to both copies of the cache.
///
/// # Safety
/// `from` and `to` must be the block's first byte in the tile and in the first copy.
#[inline(always)]
unsafe fn copy_block<const WIDTH: usize>(from: *const u8, to: *mut u8) {
    unrolled!(line in [0 1 2 3 4 5 6 7] {
        unrolled!(plane in [0 1] {
            // SAFETY: promised by the caller.
            unsafe {
                let byte = *from.add((2 * line + plane) * WIDTH);
                let to = to.add(line * LINE + plane * PLANE);
                (*to, *to.add(COPY - 1)) = (byte, byte);
            }
        });
    });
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
