//! Tile sets and maps, and drawing them on the screen's own grid.

use core::num::NonZeroU16;

use crate::frame::ROW_BYTES;
use crate::kernels::draw::tiles::copy_tile;
use crate::math::mul_unsigned;
use crate::{Frame, Point, Size};

/// Up to 256 opaque square tiles: 8x8 at 16 bytes each, or 16x16 at 64.
#[derive(Clone, Copy, Debug)]
pub struct TileSet<'a> {
    words: &'a [u16],
    /// The highest tile number.
    last: u8,
    pub(super) is_large: bool,
}

impl<'a> TileSet<'a> {
    /// A set from its words, tile by tile and row by row. A row of 16 pixels is the light plane's
    /// word and then the dark plane's. A row of 8 is one word, with the light plane in its high
    /// byte.
    ///
    /// # Panics
    /// Unless `size` is 8 or 16, and `words` holds 1 to 256 whole tiles.
    pub const fn new(size: i16, words: &'a [u16]) -> Self {
        assert!(size == 8 || size == 16, "tiles are 8x8 or 16x16");
        let each = if size == 16 { 32 } else { 8 };
        let count = words.len() / each;
        assert!(
            words.len() == count * each && 1 <= count && count <= 256,
            "a tile set holds 1 to 256 whole tiles"
        );
        Self {
            words,
            last: (count - 1) as u8,
            is_large: size == 16,
        }
    }

    /// The side of a tile in pixels.
    pub const fn tile_size(&self) -> i16 {
        if self.is_large { 16 } else { 8 }
    }

    /// How many tiles there are.
    pub const fn count(&self) -> u16 {
        self.last as u16 + 1
    }

    /// The start of a tile of `BYTES` bytes, or of the last if there is no such tile.
    #[inline(always)]
    pub(super) fn tile<const BYTES: i16>(&self, number: u8) -> *const u8 {
        let number = i16::from(number.min(self.last));
        self.words
            .as_ptr()
            .cast::<u8>()
            .wrapping_offset((number * BYTES).into())
    }
}

/// A grid of tile numbers, row by row. A number that the set lacks shows as its last tile.
///
/// `Cells` is anything that lends bytes: a `&[u8]` for a fixed map, an array or a `&mut [u8]` for
/// one that changes.
///
/// ```
/// use ti89::{Point, draw::{TileMap, TileSet}};
/// static TILES: TileSet = TileSet::new(8, &[0; 16]);
///
/// let mut map = TileMap::new(TILES, 3, [0, 0, 1, 1, 1, 1]);
/// map.set(Point::new(1, 1), 0);
/// assert_eq!(map.get(Point::new(1, 1)), Some(0));
/// assert_eq!(map.get(Point::new(3, 0)), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TileMap<'a, Cells = &'a [u8]> {
    pub(super) tiles: TileSet<'a>,
    pub(super) cells: Cells,
    pub(super) columns: NonZeroU16,
    pub(super) rows: NonZeroU16,
}

impl<'a, Cells: AsRef<[u8]>> TileMap<'a, Cells> {
    /// A map that is `columns` tiles wide.
    ///
    /// # Panics
    /// Unless `cells` is a whole number of rows, from 1 to 32,767.
    pub fn new(tiles: TileSet<'a>, columns: i16, cells: Cells) -> Self {
        let count = cells.as_ref().len();
        assert!(columns > 0 && count > 0, "a map cannot be empty");
        let (rows, rest) = crate::math::div_rem(count as u32, columns as u16);
        assert!(
            rest == 0 && rows <= i16::MAX as u16,
            "a map has 1 to 32,767 whole rows"
        );
        Self {
            tiles,
            cells,
            columns: NonZeroU16::new(columns as u16).unwrap(),
            rows: NonZeroU16::new(rows).unwrap(),
        }
    }

    /// Its width and height in tiles.
    pub fn size(&self) -> Size {
        Size::new(self.columns.get() as i16, self.rows.get() as i16)
    }

    /// The tile number at a column and row, or `None` outside the map.
    #[must_use]
    pub fn get(&self, cell: Point) -> Option<u8> {
        self.cells.as_ref().get(self.index(cell)?).copied()
    }

    /// Changes a cell. Outside the map it does nothing.
    pub fn set(&mut self, cell: Point, tile: u8)
    where
        Cells: AsMut<[u8]>,
    {
        if let Some(index) = self.index(cell) {
            self.cells.as_mut()[index] = tile;
        }
    }

    fn index(&self, cell: Point) -> Option<usize> {
        let (x, y) = (cell.x as u16, cell.y as u16);
        (x < self.columns.get() && y < self.rows.get()).then(|| self.row_start(y) + usize::from(x))
    }

    #[inline(always)]
    pub(super) fn row_start(&self, row: u16) -> usize {
        mul_unsigned(row, self.columns.get()) as usize
    }

    /// The same map in the one form that the drawing code is compiled for.
    pub(super) fn borrowed(&self) -> TileMap<'_> {
        TileMap {
            tiles: self.tiles,
            cells: self.cells.as_ref(),
            columns: self.columns,
            rows: self.rows,
        }
    }
}

impl Frame {
    /// Draws a map once, with its top left tile at column `at.x` and row `at.y` of the screen's
    /// grid of tiles. It needs no memory; to scroll by pixels, use a
    /// [`TileScroller`](super::TileScroller).
    #[inline]
    pub fn draw_tiles(&mut self, map: &TileMap<impl AsRef<[u8]>>, at: Point) {
        match map.tiles.is_large {
            true => self.tile_grid::<16>(&map.borrowed(), at),
            false => self.tile_grid::<8>(&map.borrowed(), at),
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn tile_grid<const SIZE: u16>(&mut self, map: &TileMap, at: Point) {
        let (bounds, size, side) = (self.bounds(), map.size(), SIZE as i16);
        // Positions far off the screen stay off it.
        let (x, y) = (
            at.x.min(bounds.width + bounds.x),
            at.y.min(bounds.height + bounds.y),
        );
        let left = x.max(bounds.x / side);
        let right = x
            .saturating_add(size.width)
            .min((bounds.x + bounds.width) / side);
        let (mut top, bottom) = (bounds.y / side, y.saturating_add(size.height));
        top = top.max(y);
        if left >= right || top >= bottom {
            return;
        }
        let mut first =
            map.row_start(top.wrapping_sub(y) as u16) + usize::from(left.wrapping_sub(x) as u16);
        let Some((_, visible)) = self.visible() else {
            return;
        };
        let is_clipped = self.is_clipped();
        while top < bottom
            && let Some(lines) = visible.part_inline(top * side, side)
        {
            let numbers = &map.cells[first..first + (right - left) as usize];
            let to = self.word_at(0, lines.first()).cast::<u8>();
            let to = to.wrapping_add(usize::from(left as u16 * (SIZE / 8)));
            let (tiles, skipped) = (&map.tiles, lines.first() % SIZE);
            // SAFETY: the columns and the lines are in the clip.
            unsafe {
                match lines.count() {
                    count if count == SIZE => copy_lines::<SIZE, SIZE>(tiles, numbers, 0, to),
                    // With either size, four lines of the screen's last row of tiles show.
                    _ if !is_clipped => copy_lines::<SIZE, 4>(tiles, numbers, 0, to),
                    count => (0..count).for_each(|line| {
                        let to = to.add(usize::from(line) * ROW_BYTES);
                        copy_lines::<SIZE, 1>(tiles, numbers, skipped + line, to);
                    }),
                }
            }
            (first, top) = (first + usize::from(map.columns.get()), top + 1);
        }
    }
}

/// Copies `LINES` lines of a row of tiles, after the first `skipped`.
///
/// # Safety
/// A tile must have those lines, and they must fit on screen at `to`.
#[inline(always)]
unsafe fn copy_lines<const SIZE: u16, const LINES: u16>(
    tiles: &TileSet,
    numbers: &[u8],
    skipped: u16,
    mut to: *mut u8,
) {
    let (skipped, lines) = (usize::from(skipped * (SIZE / 4)), usize::from(LINES));
    for &number in numbers {
        // SAFETY: `tile` gives the start of a whole tile.
        unsafe {
            match SIZE {
                16 => copy_tile::<u16>(
                    tiles.tile::<64>(number).add(skipped).cast(),
                    to.cast(),
                    lines,
                ),
                _ => copy_tile::<u8>(tiles.tile::<16>(number).add(skipped), to, lines),
            }
        }
        to = to.wrapping_add(usize::from(SIZE / 8));
    }
}
