//! Additive fields: soft blobs that merge where they overlap, as metaballs do.
//!
//! The sum is kept in three bits a pixel, one plane a bit, and 16 pixels are added at a time. The
//! top two planes are the frame's own, so there is nothing to convert afterwards.
//!
//! ```no_run
//! use ti89::{Point, Size, field::{Blob, Field}};
//!
//! # fn demo(calc: ti89::Calculator) -> Result<(), ti89::heap::OutOfMemory> {
//! let cone = Blob::new(&calc, Size::new(31, 31), |at| {
//!     255 - 17 * (at.x - 15).abs().max((at.y - 15).abs()) as u8
//! })?;
//! let mut field = Field::new(&calc)?;
//! calc.display().show(|frame| field.draw(frame, &cone, &[Point::new(50, 30), Point::new(70, 40)]));
//! # Ok(()) }
//! ```

mod blob;
mod clearing;

pub use blob::Blob;
use clearing::{Clearing, Dirt, Patch};

use crate::{
    Calculator, Frame, HEIGHT, Point, Shade, Size, WIDTH,
    frame::{PLANE_BYTES, ROW_BYTES},
    heap::{Buffer, OutOfMemory, Zeroable},
};

/// Words across the picture.
const COLUMNS: i16 = 10;

struct Memory {
    /// The sum's lowest bit, column by column.
    low_plane: [u16; (COLUMNS * HEIGHT) as usize],
    dirt: Dirt,
}

// SAFETY: it is all integers.
unsafe impl Zeroable for Memory {}

/// What a frame needs beside its own planes to hold a sum: 2 KB of the heap.
///
/// It remembers what it drew, so as to erase no more than that. Keep one for each frame, indexed
/// by [`Picture::buffer`](crate::Picture::buffer).
pub struct Field(Buffer<Memory>);

impl Field {
    /// A field whose first `draw` clears the whole frame.
    pub fn new(calc: &Calculator) -> Result<Self, OutOfMemory> {
        Buffer::zeroed(calc).map(Self)
    }

    /// Makes the next `draw` clear the whole frame, because something else has drawn in it.
    pub fn forget(&mut self) {
        self.0.dirt.forget();
    }

    /// Erases what it drew last time, and draws `blob` with its top left at each of `places`.
    pub fn draw(&mut self, frame: &mut Frame, blob: &Blob, places: &[Point]) {
        let Memory { low_plane, dirt } = &mut *self.0;
        match dirt.cheapest_clearing() {
            Clearing::Everything => {
                frame.clear(Shade::White);
                low_plane.fill(0);
            }
            Clearing::Patches(patches) => {
                for patch in patches {
                    erase(frame, low_plane, *patch);
                }
            }
        }
        dirt.restart();
        for &place in places {
            self.add(frame, blob, place);
        }
    }

    /// Adds one more blob, of any kind, to what `draw` drew.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    pub fn add(&mut self, frame: &mut Frame, blob: &Blob, place: Point) {
        let Memory { low_plane, dirt } = &mut *self.0;
        let Size { width, height } = blob.size();
        if place.x >= WIDTH || place.y >= HEIGHT || place.x <= -width || place.y <= -height {
            return;
        }
        let first_column = place.x >> 4;
        let visible = Patch {
            left: first_column.max(0),
            right: ((place.x + width + 15) >> 4).min(COLUMNS),
            top: place.y.max(0),
            bottom: (place.y + height).min(HEIGHT),
        };
        if dirt.is_known() {
            dirt.add(&visible);
        }
        let mut words = blob.column(place.x, visible.left - first_column);
        for column in visible.left..visible.right {
            // SAFETY: the blob has this column, and the rows are those that it and the picture have.
            unsafe {
                let [first_row, end_row] = words.cast::<[i16; 2]>().read();
                let top = (place.y + first_row).max(0);
                let rows = (place.y + end_row).min(HEIGHT) - top;
                if rows > 0 {
                    let source = words.byte_offset((4 + 6 * (top - place.y)).into());
                    let (low, light) = addresses(frame, low_plane, column, top);
                    add_rows(source, low, light, rows as u16);
                }
            }
            words = blob.next_column(words);
        }
    }
}

/// Where a word of the picture lies in the low plane and in the light plane.
#[inline(always)]
fn addresses(
    frame: &mut Frame,
    low_plane: &mut [u16],
    column: i16,
    y: i16,
) -> (*mut u16, *mut u16) {
    let low = (column * HEIGHT + y) * 2;
    let light = y * ROW_BYTES as i16 + column * 2;
    (
        low_plane.as_mut_ptr().wrapping_byte_offset(low.into()),
        frame.words.as_mut_ptr().wrapping_byte_offset(light.into()),
    )
}

fn erase(frame: &mut Frame, low_plane: &mut [u16], patch: Patch) {
    for column in patch.left..patch.right {
        let (mut low, mut light) = addresses(frame, low_plane, column, patch.top);
        for _ in patch.top..patch.bottom {
            // SAFETY: a patch is made of words that were drawn, so it is within the picture.
            unsafe {
                low.write_volatile(0);
                light.write(0);
                light.byte_add(PLANE_BYTES).write(0);
                low = low.add(1);
                light = light.wrapping_byte_add(ROW_BYTES);
            }
        }
    }
}

/// Adds `rows` rows of three words to a column, with saturation.
///
/// # Safety
/// There are that many rows, at least one, at each pointer.
#[inline(always)]
unsafe fn add_rows(mut source: *const u16, mut low: *mut u16, mut light: *mut u16, rows: u16) {
    // SAFETY: promised by the caller.
    unsafe {
        for _ in 0..rows {
            let [x0, x1, x2] = source.cast::<[u16; 3]>().read();
            let dark = light.byte_add(PLANE_BYTES);
            let carry0 = *low & x0;
            *low ^= x0;
            let half = x1 ^ carry0;
            let sum = half ^ *light;
            let carry1 = (half | (carry0 ^ *light)) ^ sum;
            let either = x2 | carry1;
            *light = sum | (x2 & carry1) | (*dark & either);
            *dark |= either;
            source = source.add(3);
            low = low.add(1);
            light = light.wrapping_byte_add(ROW_BYTES);
        }
    }
}
