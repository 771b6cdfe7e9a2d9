//! Drawing a sprite that is made as needed, so that what is off the screen costs nothing.

use core::mem::MaybeUninit;

use super::{Cell, Sprite, step};
use crate::{Frame, HEIGHT, Point};

/// Has `make` write each strip from the left, and draws them with `draw`.
///
/// # Safety
/// There must be 1 to 100 `rows`, and `make` must write just so many cells.
#[inline(always)]
pub(super) unsafe fn draw_made(
    frame: &mut Frame,
    mut at: Point,
    (mut width, rows): (i16, u16),
    draw: impl Fn(&mut Frame, &Sprite, Point),
    mut make: impl FnMut(*mut Cell),
) {
    // A header and two strips, which are quicker to draw together.
    let mut room = MaybeUninit::<[Cell; 1 + 2 * HEIGHT as usize]>::uninit();
    let header = room.as_mut_ptr().cast::<[u16; 3]>();
    while width > 0 {
        // SAFETY: the room holds a header and two strips of up to 100 rows, which `make` fills.
        let part = unsafe {
            header.write([width.min(32) as u16, rows, 0]);
            let (mut cells, mut count) = (header.add(1).cast::<Cell>(), 0);
            while count <= rows && width > 0 {
                make(cells);
                (cells, count, width) = (
                    step(cells, rows as i16).cast_mut(),
                    count + rows,
                    width - 16,
                );
            }
            &*Sprite::at(header.cast(), count.into())
        };
        draw(frame, part, at);
        at.x += 32;
    }
}
