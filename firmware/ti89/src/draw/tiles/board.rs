//! Maps on the screen's own grid of tiles.

use core::mem::MaybeUninit;

use super::cells::{Cells, Layout};
use super::grid::TileMap;
use super::set::TileSet;
use crate::frame::{Frame, ROW_BYTES, WIDTH};
use crate::geometry::Point;
use crate::kernels::draw::tiles::copy_tile;

/// The most tiles across the screen.
const MAX_COLUMNS: usize = WIDTH as usize / 8;

impl Frame {
    /// Draws a map once, with its top left tile at column `at.x` and row `at.y` of the screen's
    /// grid of tiles. It needs no memory; to scroll by pixels, use a
    /// [`MapView`](super::MapView).
    #[inline]
    pub fn draw_tiles(&mut self, map: &TileMap<impl AsRef<[u8]>>, at: Point) {
        match map.art.is_large {
            true => self.tile_grid::<16>(&map.art, map.borrowed(), at),
            false => self.tile_grid::<8>(&map.art, map.borrowed(), at),
        }
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn tile_grid<const SIZE: u16>(&mut self, tiles: &TileSet, cells: Cells, at: Point) {
        let (bounds, columns, side) = (self.bounds(), cells.layout.columns.get(), SIZE as i16);
        // Positions far off the screen stay off it.
        let (x, y) = (
            at.x.min(bounds.width + bounds.x),
            at.y.min(bounds.height + bounds.y),
        );
        let left = x.max(bounds.x / side);
        let right = x
            .saturating_add(columns as i16)
            .min((bounds.x + bounds.width) / side);
        let mut top = y.max(bounds.y / side);
        if left >= right {
            return;
        }
        let mut first = cells.layout.row_start(top.wrapping_sub(y) as u16)
            + usize::from(left.wrapping_sub(x) as u16);
        let Some((_, visible)) = self.visible() else {
            return;
        };
        let is_clipped = self.is_clipped();
        let mut animated = MaybeUninit::uninit();
        while let Some(mut numbers) = cells.numbers.get(first..first + (right - left) as usize)
            && let Some(lines) = visible.part_inline(top * side, side)
        {
            if !cells.layout.animations.is_empty() {
                numbers = as_shown(cells.layout, numbers, &mut animated);
            }
            let to = self.word_at(0, lines.first()).cast::<u8>();
            let to = to.wrapping_add(usize::from(left as u16 * (SIZE / 8)));
            let skipped = lines.first() % SIZE;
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
            (first, top) = (first + usize::from(columns), top + 1);
        }
    }
}

#[cold]
#[inline(never)]
fn as_shown<'a>(
    layout: &Layout,
    numbers: &[u8],
    room: &'a mut MaybeUninit<[u8; MAX_COLUMNS]>,
) -> &'a [u8] {
    let shown = &mut room.write([0; MAX_COLUMNS])[..numbers.len()];
    for (shown, &number) in shown.iter_mut().zip(numbers) {
        *shown = layout.shown(number);
    }
    shown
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
