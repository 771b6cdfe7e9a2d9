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
