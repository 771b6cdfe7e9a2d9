//! The pixels of the tiles in view, kept ready to show at any offset.
//!
//! The 68000 reads words at even addresses only, so each plane is kept twice, a byte apart: one of
//! the two is always within four pixels of the camera. These four *lanes* are painted together.
//!
//! Nothing is moved as the camera goes. Downward, a lane's lines form a ring. Sideways, each line
//! slides into the bytes that its neighbour has left. When they have slid by the length of 16 lines,
//! each is where a later one began, so the ring is turned by 16 and the slide starts again.

use core::ops::Range;

use super::animation::Play;
use super::cells::{Cells, Layout};
use super::set::TileSet;
use crate::frame::{Frame, WIDTH};
use crate::geometry::Point;
use crate::kernels::draw::lanes::{self, BATCH, LANE, LINE, LINES, ODD, Row, SLIDE};
use crate::kernels::plane::DARK;
use crate::kernels::visible::Rows;
use crate::math::div_rem;

const RING: usize = LINE * LINES as usize;
/// Bytes before the slide, for the word that is read to the left of the view.
const MARGIN: usize = 2;
/// More rows and columns of tiles than a view has.
const NOTED_COLUMNS: u16 = 32;
const NOTES: u16 = 16 * NOTED_COLUMNS;

#[repr(C, align(2))]
pub struct Cache {
    /// For each tile number, the tile that shows. It is one that the set has.
    shown: [u8; 256],
    /// What is painted: columns of tiles, and rows of pixels.
    columns: Range<i16>,
    lines: Range<i32>,
    /// How often the ring has been turned, and how far the lines have slid since.
    turn: u16,
    slide: u16,
    /// The tile that each cell in view was painted with, by its row and column.
    noted: [u8; NOTES as usize],
    lanes: [u8; 4 * LANE],
}

// SAFETY: it is all integers. With all zeros nothing is painted, and any set has a tile 0.
unsafe impl bytemuck::Zeroable for Cache {}

impl Cache {
    /// Forgets what is painted, and shows each tile as itself.
    pub fn start(&mut self, tiles: &TileSet) {
        self.lines = 0..0;
        for (shown, tile) in self.shown.iter_mut().zip(0_u16..) {
            *shown = tiles.last.min(tile as u8);
        }
    }

    /// Shows each animated tile as its frame, and tells for how many more ticks that holds.
    #[inline(always)]
    pub fn animate(&mut self, tiles: &TileSet, layout: &Layout, play: Play) -> u16 {
        play(layout.animations, layout.time, &mut self.shown, tiles.last)
    }

    /// Paints what `rows` of the screen show and the cache lacks. If `may_differ`, it also paints
    /// each cell that shows another tile than it did.
    ///
    /// # Safety
    /// `tiles` must be those of the latest [`start`](Self::start), and of each `animate` since.
    pub unsafe fn follow(
        &mut self,
        tiles: &TileSet,
        cells: Cells,
        camera: Point,
        rows: Rows,
        may_differ: bool,
    ) {
        let shift = tiles.shift();
        let right = ((i32::from(camera.x) + i32::from(WIDTH - 1)) >> shift) as i16 + 1;
        let columns = camera.x >> shift..right;
        let top = i32::from(camera.y) + i32::from(rows.first());
        let bottom = top + i32::from(rows.count());
        let batch = i32::from(BATCH);
        let lines = top & -batch..(bottom + batch - 1) & -batch;

        if !may_differ && columns == self.columns && lines == self.lines {
            return;
        }
        let mut kept_columns =
            columns.start.max(self.columns.start)..columns.end.min(self.columns.end);
        let mut kept_lines = lines.start.max(self.lines.start)..lines.end.min(self.lines.end);
        if kept_columns.is_empty() || kept_lines.is_empty() {
            (kept_columns, kept_lines) = (columns.clone(), lines.start..lines.start);
        }
        self.slide_to(columns.start << (shift - 3));
        (self.columns, self.lines) = (columns.clone(), lines.clone());

        let mut paint = {
            #[inline(never)]
            |mut columns: Range<i16>, lines: Range<i32>, is_new| {
                while !columns.is_empty() && !lines.is_empty() {
                    // SAFETY: each part below is within the view, and the caller vouches for `tiles`.
                    columns.start += unsafe { self.paint(tiles, cells, &columns, &lines, is_new) };
                }
            }
        };
        // First, since a cell that is partly new is noted when that part is painted.
        if may_differ {
            paint(kept_columns.clone(), kept_lines.clone(), false);
        }
        paint(columns.start..kept_columns.start, kept_lines.clone(), true);
        paint(kept_columns.end..columns.end, kept_lines.clone(), true);
        paint(columns.clone(), lines.start..kept_lines.start, true);
        paint(columns, kept_lines.end..lines.end, true);
    }

    /// Lets the lines start at that byte of the map's width.
    fn slide_to(&mut self, byte: i16) {
        // This makes every byte positive, and keeps a turn away from the map's left edge.
        const BIAS: i16 = 12 * SLIDE as i16 + 16;
        let (turn, slide) = div_rem(u32::from((byte + BIAS) as u16), SLIDE as u16);
        if turn != self.turn {
            // The last 16 lines have slid past the ring's end, and now are the first; or the reverse.
            for lane in &[0, LANE, ODD, ODD + LANE] {
                let (ring, past) = self.lanes[lane + MARGIN..].split_at_mut(RING);
                let (to, from) = if turn > self.turn {
                    (ring, past)
                } else {
                    (past, ring)
                };
                to[..SLIDE].copy_from_slice(&from[..SLIDE]);
            }
        }
        (self.turn, self.slide) = (turn, slide);
    }

    /// The place in the ring of the map's row of pixels `y`. A tile's lines are never parted.
    #[inline(never)]
    fn line(&self, y: i32) -> u16 {
        div_rem((y + 0x8000) as u32 + u32::from(16 * self.turn), LINES).1
    }

    /// Paints cells, or unless `is_new` only those that differ from what is noted. It stops at a
    /// column where the map or the notes wrap round, and tells how many columns it has painted.
    ///
    /// # Safety
    /// They must be within `self.columns` and `self.lines`, not none, and whole batches of lines. For
    /// `tiles`, as in `follow`.
    #[inline(never)]
    unsafe fn paint(
        &mut self,
        tiles: &TileSet,
        cells: Cells,
        columns: &Range<i16>,
        lines: &Range<i32>,
        is_new: bool,
    ) -> i16 {
        let (doubled, side) = (u8::from(tiles.is_large), tiles.tile_size() as u16);
        let first = Point::new(columns.start, (lines.start >> tiles.shift()) as i16);
        let mut note =
            (first.y as u16).wrapping_mul(NOTED_COLUMNS) | (first.x as u16 % NOTED_COLUMNS);
        let count = ((columns.end - first.x) as u16).min(NOTED_COLUMNS - note % NOTED_COLUMNS);
        let mut strip = cells.strip(first, count);
        let byte =
            MARGIN as u16 + self.slide + (((first.x - self.columns.start) as u16) << doubled);
        let (mut line, mut remaining) = (self.line(lines.start), (lines.end - lines.start) as u16);
        while remaining > 0 {
            let (skipped, numbers) = (line & (side - 1), strip.next_row());
            let lines = remaining.min(side - skipped);
            // SAFETY: the strip ends within a row of notes. `shown` has only tiles of the set, which
            // have these lines. A view is at most a line wide, so they end within a ring and a slide.
            unsafe {
                let row = Row {
                    numbers: numbers.as_ptr(),
                    noted: self.noted.as_mut_ptr().add(usize::from(note % NOTES)),
                    art: tiles.words.as_ptr().add(usize::from(skipped << doubled)),
                    to: self
                        .lanes
                        .as_mut_ptr()
                        .add(usize::from(line * LINE as u16 + byte)),
                    cells: numbers.len() as u16,
                    lines,
                };
                match tiles.is_large {
                    true => lanes::paint_row::<2>(row, &self.shown, is_new),
                    false => lanes::paint_row::<1>(row, &self.shown, is_new),
                }
            }
            (note, remaining) = (note.wrapping_add(NOTED_COLUMNS), remaining - lines);
            line = if line + lines == LINES {
                0
            } else {
                line + lines
            };
        }
        strip.width() as i16
    }

    /// Copies `rows` of the screen. They are right if the latest `follow` had them, and that camera.
    #[inline(never)]
    pub fn show(&self, frame: &mut Frame, camera: Point, rows: Rows, is_large: bool) {
        let mut byte = MARGIN as u16 + self.slide + u16::from(is_large && camera.x & 8 != 0);
        let mut shift = camera.x & 7;
        if shift > 4 {
            // Shifting right takes its new pixels from the word before the next byte.
            (byte, shift) = (byte - 1, shift - 8);
        }
        if !byte.is_multiple_of(2) {
            byte += ODD as u16;
        }
        let (mut top, mut line) = (
            rows.first(),
            self.line(i32::from(camera.y) + i32::from(rows.first())),
        );
        while top < rows.end() {
            let count = (rows.end() - top).min(LINES - line);
            // SAFETY: `byte` is even, and with these lines within a light lane, which a dark one
            // follows. The rows are on screen.
            unsafe {
                let from = self
                    .lanes
                    .as_ptr()
                    .add(usize::from(line * LINE as u16 + byte));
                let to = frame.word_at(0, top);
                lanes::copy_shifted(from.cast(), to, count, shift);
                lanes::copy_shifted(from.add(LANE).cast(), to.add(DARK), count, shift);
            }
            (top, line) = (top + count, 0);
        }
    }
}
