//! Clipping for the effects that meet the picture a strip at a time, each in a *kernel*.
//!
//! A kernel gets these registers, and may change all but `a4` to `a7`:
//!
//! | Register | Holds |
//! |---|---|
//! | `a0` | The strip's first cell that shows |
//! | `a1` | The two words of the light plane that it falls on. Both are always on the screen |
//! | `a2` | The kernel's argument |
//! | `d3.w` | The rows that show, less one |
//! | `d4.w` | How far to rotate a long leftward to bring its low word over the two words |
//! | `d5.l` | The pixels of a cell that are in the sprite's box and on the screen |

use super::{Sprite, first_pixels, step};
use crate::draw::plane::clip_small;
use crate::frame::ROW_BYTES;
use crate::{Frame, HEIGHT, Point, WIDTH};

/// Clips a sprite and calls `kernel` for each strip that shows.
///
/// # Safety
/// `argument` must be what the kernel takes, and the kernel allowed to use the frame and the cells
/// as it does.
#[inline(never)]
pub(super) unsafe fn for_strips(
    frame: *mut Frame,
    sprite: *const Sprite,
    at: Point,
    argument: *const (),
    kernel: unsafe extern "C" fn(),
) {
    // SAFETY: the kernel gets only words of the screen and cells of the sprite.
    unsafe {
        let (mut x, height) = (at.x, (*sprite).height);
        let (y, rows) = clip_small(at.y, height, HEIGHT);
        if rows == 0 || x >= WIDTH {
            return;
        }
        let mut cells = step((&raw const (*sprite).cells).cast(), y as i16 - at.y);
        let row = frame.byte_offset((y as i16 * ROW_BYTES as i16).into());
        let end = WIDTH.min(x + (*sprite).width);
        while x < end {
            if x > -16 {
                // At either side, the pair of words moves inward and the rotation makes up for it.
                let (mut column, mut shown) = (x.min(WIDTH - 32) & !15, first_pixels(end - x));
                if x < 0 {
                    (column, shown) = (0, shown & !first_pixels(-x));
                }
                m68k_asm!(
                    "movem.l %d3/%d6-%d7/%a0/%a2-%a3,-(%sp); jsr (%a3)",
                    "movem.l (%sp)+,%d3/%d6-%d7/%a0/%a2-%a3",
                    in("a0") cells,
                    inout("a1") row.byte_offset((column >> 3).into()) => _,
                    in("a2") argument,
                    in("a3") kernel,
                    out("d0") _,
                    out("d1") _,
                    out("d2") _,
                    in("d3") rows - 1,
                    inout("d4") (16 + column - x) & 31 => _,
                    inout("d5") u32::from(shown) => _,
                );
            }
            (cells, x) = (step(cells, height), x + 16);
        }
    }
}
