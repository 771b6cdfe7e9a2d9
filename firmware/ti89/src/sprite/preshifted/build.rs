//! Writing a sprite's threads.

use core::ptr;

use super::bands::{Band, for_bands, mask};
use super::clipped::{Entry, routine};
use super::kernels::{Kernel, finish};
use super::{BAND_ROWS, Preshifted, Shape};
use crate::frame::ROW_BYTES;
use crate::heap::{Buffer, OutOfMemory};
use crate::sprite::column::Column;
use crate::sprite::{Mode, Sprite};
use crate::{Calculator, HEIGHT, WIDTH};

/// The words of a thread before each band's rows: the kernel's address and the step.
const LINK_WORDS: u16 = 3;
const ENTRY_WORDS: u16 = size_of::<Entry>() as u16 / 2;

#[inline(never)]
pub(super) fn build(
    calc: &Calculator,
    sprite: &Sprite,
    mode: Mode,
    kernels: &[Kernel],
) -> Result<Preshifted, OutOfMemory> {
    let (mut thread_words, mut list_words) = (16 * usize::from(LINK_WORDS), 16);
    for shift in 0..16 {
        for_bands(sprite, mode, shift, &mut |band| {
            thread_words += usize::from(LINK_WORDS + band.rows * row_words(band.shape));
            list_words += usize::from(band.shape.width() * ENTRY_WORDS);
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
            for_bands(sprite, mode, shift as u16, &mut |band| {
                writer.band(
                    band,
                    sprite,
                    mode,
                    shift as u16,
                    kernels[band.shape as usize],
                )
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
    list: *mut Entry,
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

    unsafe fn band(
        &mut self,
        band: &Band,
        sprite: &Sprite,
        mode: Mode,
        shift: u16,
        kernel: Kernel,
    ) {
        let (column, top, shape) = (band.column as i16, band.top as i16, band.shape);
        let bottom = top + band.rows as i16;
        // It only wraps in a sprite too tall for the screen, whose threads never run.
        let place = |row: i16| row.wrapping_mul(ROW_BYTES as i16).wrapping_add(column * 2);
        let start = place(if shape == Shape::Bridge { top } else { bottom });
        let skipped = (BAND_ROWS - band.rows) * kernel.row_bytes;
        // SAFETY: promised by the caller.
        unsafe {
            let code = kernel.code as usize + usize::from(skipped);
            self.link(code, start.wrapping_sub(self.place));
            self.place = place(bottom);
            // A column at a time. The masks come first in a row, and the dark words last.
            let (stride, width) = (row_words(shape), shape.width());
            let mut masks = self.thread;
            for word in 0..width {
                let (routine, start) = routine(shape, word, mode);
                *self.list = Entry {
                    offset: (column + word as i16) * 2,
                    top,
                    words: self.thread.add(start.into()),
                    last_row: band.rows as u8 - 1,
                    routine,
                };
                self.list = self.list.add(1);
                let source = Column::new(sprite, band.column + word, band.top);
                let lights = self.thread.add((stride - 2 * width + word).into());
                let rows = Rows {
                    count: band.rows,
                    stride,
                    shift,
                };
                rows.write_planes(source, lights, width);
                if shape.is_edge(word) {
                    rows.write_masks(source, masks, mode);
                    masks = masks.add(1);
                }
            }
            self.thread = self.thread.add((band.rows * stride).into());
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

/// The rows of a band, which the sprite must have and the thread must have room for.
#[derive(Clone, Copy)]
struct Rows {
    count: u16,
    /// The words in one.
    stride: u16,
    shift: u16,
}

impl Rows {
    #[inline(never)]
    unsafe fn write_planes(self, mut source: Column, mut light: *mut u16, to_dark: u16) {
        for _ in 0..self.count {
            // SAFETY: promised by the caller.
            unsafe {
                *light = (source.read(|cell| cell.light) >> self.shift) as u16;
                *light.add(to_dark.into()) = (source.read(|cell| cell.dark) >> self.shift) as u16;
            }
            source.advance();
            light = light.wrapping_add(self.stride.into());
        }
    }

    #[inline(never)]
    unsafe fn write_masks(self, mut source: Column, mut word: *mut u16, mode: Mode) {
        for _ in 0..self.count {
            // SAFETY: promised by the caller.
            unsafe { *word = !mask(&source, mode, self.shift) };
            source.advance();
            word = word.wrapping_add(self.stride.into());
        }
    }
}
