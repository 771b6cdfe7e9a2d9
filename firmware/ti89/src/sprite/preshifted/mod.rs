//! Sprites prepared for each of the 16 alignments.
//!
//! At each shift, every word of the sprite is classed as empty, opaque or edge, and neighbours of
//! one class form *bands* of up to 16 rows. A shift is stored as a *thread*: for each band, the
//! address in an unrolled kernel that leaves just its rows to run, the step to its place on the
//! screen, and its words. Each kernel ends by jumping to the next, so nothing is counted, tested or
//! shifted. A sprite at the screen's edge goes through a list of the bands' columns instead.

mod bands;
mod build;
mod clipped;
mod kernels;

use super::{Mode, Sprite};
use crate::heap::{Buffer, OutOfMemory};
use crate::{Calculator, Frame, Point, Size};

/// A sprite that draws 1.6 to 3 times as fast as a compact one, for about 25 times the memory.
///
/// ```no_run
/// # fn demo(calc: ti89::Calculator, frame: &mut ti89::Frame, ship: &ti89::sprite::Sprite) -> Result<(), ti89::heap::OutOfMemory> {
/// let ship = ti89::sprite::Preshifted::new(&calc, ship)?;
/// frame.draw_preshifted(&ship, ti89::Point::new(70, 80));
/// # Ok(()) }
/// ```
#[derive(Debug)]
#[repr(C)]
pub struct Preshifted {
    /// How many columns and rows leave it wholly on the screen.
    places_across: u16,
    places_down: u16,
    threads: [*const u16; 16],
    columns: [*const clipped::Entry; 16],
    size: Size,
    words: Buffer<[u16]>,
}

// SAFETY: a shared reference only reads plain words, and never reaches the heap's bookkeeping.
unsafe impl Sync for Preshifted {}

/// The words in a row of a band. A row is stored as its edges' inverted masks, then its light
/// words, then its dark ones.
struct Shape {
    /// Its place among a mode's kernels.
    kernel: u16,
    /// The words that a row is stored in.
    stride: u16,
    columns: &'static [ShapeColumn],
}

/// One word of a shape.
#[derive(Clone, Copy)]
struct ShapeColumn {
    /// Its loop in the table of [`clipped::draw`], when drawing masked.
    routine: u8,
    /// Where in a stored row its first word is, and its light word. If they differ, the first is a
    /// mask.
    first: u8,
    light: u8,
}

/// A plain word, which needs no mask; two of them; an edge; two edges; and a bridge, which is a
/// plain word between two edges.
static SHAPES: [Shape; 5] = {
    const fn shape(kernel: u16, stride: u16, columns: &'static [ShapeColumn]) -> Shape {
        Shape {
            kernel,
            stride,
            columns,
        }
    }
    const fn word(routine: u8, first: u8, light: u8) -> ShapeColumn {
        ShapeColumn {
            routine,
            first,
            light,
        }
    }
    [
        shape(0, 2, &[word(0, 0, 0)]),
        shape(1, 4, &[word(1, 0, 0), word(1, 1, 1)]),
        shape(2, 3, &[word(6, 0, 1)]),
        shape(3, 6, &[word(7, 0, 2), word(7, 1, 3)]),
        shape(4, 8, &[word(8, 0, 2), word(9, 3, 3), word(10, 1, 4)]),
    ]
};

/// The most rows in a band.
const BAND_ROWS: u16 = 16;

impl Preshifted {
    /// Prepares `sprite` in the heap, to be drawn masked.
    #[inline]
    pub fn new(calc: &Calculator, sprite: &Sprite) -> Result<Self, OutOfMemory> {
        Self::with_mode(calc, sprite, Mode::Masked)
    }

    /// Prepares `sprite` to be drawn in any mode. Where the mode is a constant, only its kernels
    /// are linked.
    #[inline(always)]
    pub fn with_mode(calc: &Calculator, sprite: &Sprite, mode: Mode) -> Result<Self, OutOfMemory> {
        build::build(calc, sprite, mode, kernels::for_mode(mode))
    }

    /// Its width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The bytes that it takes in the heap.
    pub fn heap_bytes(&self) -> usize {
        size_of_val::<[u16]>(&self.words)
    }
}

impl Frame {
    /// Draws a preshifted sprite with its top left pixel at `at`, which may be anywhere.
    #[inline(always)]
    pub fn draw_preshifted(&mut self, sprite: &Preshifted, at: Point) {
        kernels::run(self, sprite, at);
    }
}
