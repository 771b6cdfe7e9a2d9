//! Copying tiles.

use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::kernels::plane::{BYTE_ORDER, unrolled};

/// Copies `lines` lines of a tile, which are bytes or words, to a frame.
///
/// # Safety
/// That many lines, at most 16, must lie at `from`, and fit on screen at `to`.
#[inline(always)]
pub unsafe fn copy_tile<Line: Copy>(from: *const Line, to: *mut Line, lines: usize) {
    let order = BYTE_ORDER & size_of::<Line>();
    let to = to.map_addr(|address| address ^ order);
    unrolled!(line in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
        if line < lines {
            // SAFETY: this line is one of those.
            unsafe {
                let light = to.byte_add(line * ROW_BYTES);
                *light = *from.add((2 * line) ^ order);
                *light.byte_add(PLANE_BYTES) = *from.add((2 * line + 1) ^ order);
            }
        }
    });
}

/// Copies 8x8 pixels of a tile that is `WIDTH` bytes wide to a cache whose lines are `LINE` bytes
/// apart and whose planes are `PLANE` apart. A cache has its left bytes first, on a PC too.
///
/// # Safety
/// The tile and the cache must have eight lines from there on.
#[inline(always)]
pub unsafe fn copy_block<const WIDTH: usize, const LINE: usize, const PLANE: usize>(
    from: *const u8,
    to: *mut u8,
) {
    let byte = |n: usize| (from.wrapping_add(n * WIDTH)).map_addr(|address| address ^ BYTE_ORDER);
    unrolled!(line in [0 1 2 3 4 5 6 7] {
        // SAFETY: this line is one of those.
        unsafe {
            *to.add(line * LINE) = *byte(2 * line);
            *to.add(line * LINE + PLANE) = *byte(2 * line + 1);
        }
    });
}
