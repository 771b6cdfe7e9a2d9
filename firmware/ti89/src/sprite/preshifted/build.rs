//! Writing a sprite's threads.

use core::ptr;

use super::bands::{Band, Window, Word, for_bands};
use super::clipped::{Column, routine};
use super::kernels::{Kernel, finish};
use super::{BAND_ROWS, Preshifted, Shape};
use crate::frame::ROW_BYTES;
use crate::heap::{Buffer, OutOfMemory};
use crate::sprite::{Mode, Sprite};
use crate::{Calculator, HEIGHT, WIDTH};

/// The words of a thread before each band's rows: the kernel's address and the step.
const LINK_WORDS: u16 = 3;
const COLUMN_WORDS: u16 = size_of::<Column>() as u16 / 2;

#[inline(never)]
pub(super) fn build(
    calc: &Calculator,
    sprite: &Sprite,
    mode: Mode,
    kernels: &[Kernel],
) -> Result<Preshifted, OutOfMemory> {
    let (mut thread_words, mut list_words) = (16 * usize::from(LINK_WORDS), 16);
    for shift in 0..16 {
        for_bands(sprite, mode, shift, &mut |band, _| {
            thread_words += usize::from(LINK_WORDS + u16::from(band.rows) * row_words(band.shape));
            list_words += usize::from(band.shape.width() * COLUMN_WORDS);
        });
        if thread_words > usize::from(u16::MAX) / 2 {
            return Err(OutOfMemory);
        }
    }
    let mut words = Buffer::<[u16]>::zeroed_slice(calc, thread_words + list_words)?;

    let block = words.as_mut_ptr();
    let mut writer = Writer {
        thread: block,
        list: block.wrapping_add(thread_words).cast(),
        place: 0,
    };
    let (mut threads, mut columns) = ([ptr::null(); 16], [ptr::null(); 16]);
    for shift in 0..16 {
        threads[shift] = writer.thread.cast_const();
        columns[shift] = writer.list.cast_const();
        // SAFETY: these are the bands that have been counted.
        unsafe {
            for_bands(sprite, mode, shift as u16, &mut |band, window| {
                writer.band(band, window, mode, kernels[band.shape as usize])
            });
            writer.finish();
        }
    }
    Ok(Preshifted {
        places_across: (WIDTH - sprite.width.max(1) + 1).max(0) as u16,
        places_down: (HEIGHT - sprite.height.max(1) + 1).max(0) as u16,
        threads,
        columns,
        size: sprite.size(),
        words,
    })
}

/// The words that a row of that shape is stored in.
#[inline(always)]
const fn row_words(shape: Shape) -> u16 {
    match shape {
        Shape::Plain => 2,
        Shape::Edge => 3,
        Shape::PlainPair => 4,
        Shape::EdgePair => 6,
        Shape::Bridge => 8,
    }
}

/// Fills the block with threads, and after them lists of columns. Its methods are safe to call only
/// for what the block has been measured for.
struct Writer {
    thread: *mut u16,
    list: *mut Column,
    /// How many bytes `a1` has moved since the thread began.
    place: i16,
}

impl Writer {
    unsafe fn link(&mut self, code: usize, step: i16) {
        let link = [(code >> 16) as u16, code as u16, step as u16];
        // SAFETY: promised by the caller.
        unsafe {
            self.thread.cast::<[u16; LINK_WORDS as usize]>().write(link);
            self.thread = self.thread.add(link.len());
        }
    }

    unsafe fn band(&mut self, band: Band, window: &Window, mode: Mode, kernel: Kernel) {
        let Band {
            column, top, shape, ..
        } = band;
        let bottom = top + i16::from(band.rows);
        // It only wraps in a sprite too tall for the screen, whose threads never run.
        let place = |row: i16| row.wrapping_mul(ROW_BYTES as i16).wrapping_add(column * 2);
        let start = place(if shape == Shape::Bridge { top } else { bottom });
        let skipped = (BAND_ROWS - u16::from(band.rows)) * kernel.row_bytes;
        // SAFETY: promised by the caller.
        unsafe {
            let code = kernel.code as usize + usize::from(skipped);
            self.link(code, start.wrapping_sub(self.place));
            self.place = place(bottom);
            for word in 0..shape.width() {
                let (routine, start) = routine(shape, word, mode);
                *self.list = Column {
                    offset: (column + word as i16) * 2,
                    top,
                    words: self.thread.add(start.into()),
                    last_row: band.rows - 1,
                    routine,
                };
                self.list = self.list.add(1);
            }
            // A column at a time. The masks come first in a row, and the dark words last.
            let (stride, width) = (usize::from(row_words(shape)), usize::from(shape.width()));
            let mut masks = self.thread;
            for word in 0..shape.width() {
                let is_edge = shape.is_edge(word);
                let mut mask = masks;
                let mut light = self.thread.add(stride - 2 * width + usize::from(word));
                for Word { cell, .. } in window.rows(column + word as i16, top, band.rows) {
                    if is_edge {
                        *mask = !cell.mask;
                    }
                    (*light, *light.add(width)) = (cell.light, cell.dark);
                    (mask, light) = (mask.wrapping_add(stride), light.wrapping_add(stride));
                }
                masks = masks.add(is_edge.into());
            }
            self.thread = self
                .thread
                .add(usize::from(u16::from(band.rows) * row_words(shape)));
        }
    }

    /// Ends a thread and its list.
    unsafe fn finish(&mut self) {
        // SAFETY: promised by the caller.
        unsafe {
            self.link(finish as *const () as usize, 0);
            *self.list.cast() = -1_i16;
            self.list = self.list.byte_add(2);
        }
        self.place = 0;
    }
}
