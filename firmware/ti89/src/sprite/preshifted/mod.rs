//! Sprites prepared for each of the 16 alignments.
//!
//! Each shift is a thread for the kernels to run, and a list of its bands' columns, through which a
//! sprite at the screen's edge goes instead. Threads fill the block from its front, and lists from
//! its back.

mod plan;
mod rows;

use super::blit::visible_rows;
use super::shifted::{LINK_WORDS, Places, Room, Thread, Writer, shift};
use super::{Mode, Sprite};
use crate::frame::ROW_BYTES;
use crate::heap::{Buffer, OutOfMemory};
use crate::kernels::sprite::thread::{self, Column, Kernel, Shape};
use crate::{Calculator, Frame, Point, Size, WIDTH};
use rows::Rows;

/// The most rows in a band.
const BAND_ROWS: u16 = 16;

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
    places: Places,
    threads: [Thread; 16],
    /// The list of a shift ends at its own index, and starts at the next.
    lists: [*const Listed; 17],
    size: Size,
    mode: Mode,
    words: Buffer<[u16]>,
}

// SAFETY: a shared reference only reads plain words, and never reaches the heap's bookkeeping.
unsafe impl Sync for Preshifted {}

/// A column of a band, for clipping.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Listed {
    /// Pixels from the sprite's first word.
    x: i16,
    top: i16,
    rows: i16,
    /// The top row's light word.
    light: *const u16,
    column: Column,
}

const LISTED_WORDS: u16 = size_of::<Listed>() as u16 / 2;

/// The kernels of a mode, in the order of [`Shape::ALL`]. OR and XOR have only plain shapes.
#[inline(always)]
fn kernels(mode: Mode) -> &'static [Kernel] {
    macro_rules! kernels {
        ($mode:ident: $($shape:ident),*) => {
            &const { [$(Kernel::new::<BAND_ROWS, { Shape::$shape as u8 }, { Mode::$mode as u8 }>()),*] }
        };
    }
    match mode {
        Mode::Masked | Mode::Opaque => kernels!(Masked: Plain, PlainPair, Edge, EdgePair, Bridge),
        Mode::Or => kernels!(Or: Plain, PlainPair),
        Mode::Xor => kernels!(Xor: Plain, PlainPair),
    }
}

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
        Self::build(calc, sprite, mode, kernels(mode))
    }

    /// Its width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The bytes that it takes in the heap.
    pub fn heap_bytes(&self) -> usize {
        size_of_val::<[u16]>(&self.words)
    }

    #[inline(never)]
    fn build(
        calc: &Calculator,
        sprite: &Sprite,
        mode: Mode,
        kernels: &[Kernel],
    ) -> Result<Self, OutOfMemory> {
        let length = measure(sprite, mode, Rows::new(calc, sprite, mode, false)?, kernels);
        let mut this = Self {
            places: Places::of(sprite),
            threads: [Thread::NONE; 16],
            lists: [core::ptr::null(); 17],
            size: sprite.size(),
            mode,
            words: Buffer::zeroed_slice(calc, length as usize)?,
        };
        let written = this.write(sprite, Rows::new(calc, sprite, mode, true)?, kernels);
        written.map(|()| this).ok_or(OutOfMemory)
    }

    /// Writes every shift, unless the block is too small.
    #[inline(always)]
    fn write(&mut self, sprite: &Sprite, mut rows: Rows, kernels: &[Kernel]) -> Option<()> {
        let room = Room {
            words: self.words.len() as u16,
            next: self.words.as_mut_ptr(),
        };
        let list = room.next.wrapping_add(room.words.into()).cast();
        let mut block = Block {
            // SAFETY: the room is this sprite's block.
            writer: unsafe { Writer::new(room) },
            list,
        };
        self.lists[0] = list;
        for shift in 0..16 {
            self.threads[shift] = Thread(block.writer.room.next);
            plan::for_runs(
                (sprite, self.mode),
                (&rows, shift as u16),
                |shape, column, top, height| {
                    // SAFETY: the plan keeps to the shifted sprite.
                    unsafe { block.add(&rows, &kernels[shape as usize], column, top, height) }
                },
            )?;
            block.writer.finish()?;
            self.lists[shift + 1] = block.list;
            rows.shift_right();
        }
        Some(())
    }
}

/// The words that all shifts take.
#[inline(never)]
fn measure(sprite: &Sprite, mode: Mode, mut rows: Rows, kernels: &[Kernel]) -> u32 {
    let mut words = 16 * u32::from(LINK_WORDS);
    for shift in 0..16 {
        plan::for_runs((sprite, mode), (&rows, shift), |shape, _, _, height| {
            let band_words = LINK_WORDS + shape.columns() * LISTED_WORDS;
            words += u32::from(
                height.div_ceil(BAND_ROWS) * band_words + height * kernels[shape as usize].words,
            );
            Some(())
        });
        rows.shift_right();
    }
    words
}

/// The block, as it is filled.
struct Block {
    writer: Writer,
    /// Where the writer's room ends.
    list: *mut Listed,
}

impl Block {
    /// Writes a run of rows as bands, and lists them.
    ///
    /// # Safety
    /// `from` must have those rows, and the kernel's columns from `column` on.
    #[inline(never)]
    unsafe fn add(
        &mut self,
        from: &Rows,
        kernel: &Kernel,
        column: u16,
        mut top: u16,
        mut left: u16,
    ) -> Option<()> {
        while left != 0 {
            let rows = left.min(BAND_ROWS);
            let (room, parts) = (&mut self.writer.room, kernel.shape.parts());
            room.words = room.words.checked_sub(parts.len() as u16 * LISTED_WORDS)?;
            let words = self.writer.band(kernel, column, top, rows)?;
            let (mut x, mut light) = (16 * column as i16, words.wrapping_add(kernel.edges.into()));
            // SAFETY: the room has just given up words for the list and for the band's rows.
            unsafe {
                for &part in parts {
                    self.list = self.list.sub(1);
                    self.list.write(Listed {
                        x,
                        top: top as i16,
                        rows: rows as i16,
                        light,
                        column: part,
                    });
                    (x, light) = (x + 16, light.add(1));
                }
                from.copy(kernel.shape, column, top, rows, words);
            }
            (top, left) = (top + rows, left - rows);
        }
        Some(())
    }
}

impl Frame {
    /// Draws a preshifted sprite with its top left pixel at `at`, which may be anywhere.
    #[inline(always)]
    pub fn draw_preshifted(&mut self, sprite: &Preshifted, at: Point) {
        match sprite.places.fit(self.bounds(), at) {
            // SAFETY: it has a thread for every shift, in its own block, and it fits.
            true => unsafe { thread::run(sprite.threads[shift(at)].0, self, at) },
            false => draw_clipped(self, sprite, at),
        }
    }
}

#[inline(never)]
fn draw_clipped(frame: &mut Frame, sprite: &Preshifted, at: Point) {
    if at.x >= WIDTH || at.x <= -sprite.size.width {
        return;
    }
    let (bounds, shift) = (frame.bounds(), shift(at));
    let (mut next, first) = (sprite.lists[shift], sprite.lists[shift + 1]);
    let left = (at.x & !15).wrapping_sub(bounds.x);
    while next != first {
        // SAFETY: `next` stays within the list, and each column is clipped to the bounds. A sum that
        // wraps round lands far from the screen.
        unsafe {
            next = next.sub(1);
            let x = left.wrapping_add((*next).x);
            if x as u16 >= bounds.width as u16 {
                continue;
            }
            let (y, column) = (at.y.wrapping_add((*next).top), &(*next).column);
            let mut light = (*next).light;
            let skip = |hidden: i16| light = light.byte_offset((hidden * column.stride).into());
            if let Some((y, more)) = visible_rows(bounds, y, (*next).rows, skip) {
                let offset = y as i16 * ROW_BYTES as i16 + (x >> 3);
                let to = frame.word_at(bounds.x as u16, 0).byte_offset(offset.into());
                column.draw(sprite.mode, light, to, more);
            }
        }
    }
}
