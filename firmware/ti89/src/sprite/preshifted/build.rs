//! Cutting a sprite into bands, and writing its threads.

use core::ptr;

use super::clipped::{Column, routine};
use super::kernels::{Kernel, finish};
use super::{BAND_ROWS, Preshifted, Shape};
use crate::frame::ROW_BYTES;
use crate::heap::{Buffer, OutOfMemory};
use crate::sprite::{Cell, Mode, Sprite, first_pixels, strips_for};
use crate::{Calculator, HEIGHT, WIDTH};

/// The words of a thread before each band's rows: the kernel's address and the step.
const LINK_WORDS: u16 = 3;
const COLUMN_WORDS: u16 = size_of::<Column>() as u16 / 2;

#[derive(Clone, Copy)]
struct Band {
    column: i16,
    top: i16,
    rows: u8,
    shape: Shape,
}

#[inline(never)]
pub(super) fn build(
    calc: &Calculator,
    sprite: &Sprite,
    mode: Mode,
    kernels: &[Kernel],
) -> Result<Preshifted, OutOfMemory> {
    let shifted = |shift| Shifted {
        sprite,
        mode,
        shift,
    };
    let (mut thread_words, mut list_words) = (16 * usize::from(LINK_WORDS), 16);
    for shift in 0..16 {
        shifted(shift).for_bands(&mut |band| {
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
        let shifted = shifted(shift as u16);
        // SAFETY: these are the bands that have been counted.
        unsafe {
            shifted
                .for_bands(&mut |band| writer.band(&shifted, band, kernels[band.shape as usize]));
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

/// Fills the block with threads, and after them lists of columns.
struct Writer {
    thread: *mut u16,
    list: *mut Column,
    /// How many bytes `a1` has moved since the thread began.
    place: i16,
}

impl Writer {
    unsafe fn word(&mut self, word: u16) {
        // SAFETY: promised by the caller.
        unsafe {
            *self.thread = word;
            self.thread = self.thread.add(1);
        }
    }

    unsafe fn link(&mut self, code: usize, step: i16) {
        for word in [(code >> 16) as u16, code as u16, step as u16] {
            // SAFETY: promised by the caller.
            unsafe { self.word(word) };
        }
    }

    unsafe fn band(&mut self, shifted: &Shifted, band: Band, kernel: Kernel) {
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
                let (routine, start) = routine(shape, word, shifted.mode);
                *self.list = Column {
                    offset: (column + word as i16) * 2,
                    top,
                    words: self.thread.add(start.into()),
                    last_row: band.rows - 1,
                    routine,
                };
                self.list = self.list.add(1);
            }
            for row in top..bottom {
                let mut cells = [Cell::default(); 3];
                let cells = &mut cells[..shape.width().into()];
                for (word, cell) in (0..).zip(&mut *cells) {
                    *cell = shifted.cell(column as u16 + word, row as u16);
                    if shape.is_edge(word) {
                        self.word(!cell.mask);
                    }
                }
                cells.iter().for_each(|cell| self.word(cell.light));
                cells.iter().for_each(|cell| self.word(cell.dark));
            }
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

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Empty,
    Plain,
    Edge,
}

/// A sprite moved right by `shift` pixels.
struct Shifted<'a> {
    sprite: &'a Sprite,
    mode: Mode,
    shift: u16,
}

impl Shifted<'_> {
    /// The unshifted cell, or an empty one outside the sprite's strips.
    #[inline(always)]
    fn source(&self, strip: u16, row: u16) -> Cell {
        if strip >= strips_for(self.sprite.width) {
            return Cell::default();
        }
        // SAFETY: the strip is inside, and so is every row of a band.
        let cell = unsafe { *self.sprite.cell(strip, row) };
        let inside = first_pixels(self.sprite.width - strip as i16 * 16);
        let mask = match self.mode {
            Mode::Masked => cell.mask,
            Mode::Opaque => !0,
            Mode::Or | Mode::Xor => cell.light | cell.dark,
        };
        Cell {
            mask: mask & inside,
            ..cell
        }
    }

    #[inline(never)]
    fn cell(&self, column: u16, row: u16) -> Cell {
        let (left, right) = (
            self.source(column.wrapping_sub(1), row),
            self.source(column, row),
        );
        let join = |left, right| ((u32::from(left) << 16 | u32::from(right)) >> self.shift) as u16;
        Cell {
            light: join(left.light, right.light),
            dark: join(left.dark, right.dark),
            mask: join(left.mask, right.mask),
        }
    }

    fn class(&self, column: u16, row: u16) -> Class {
        match (self.cell(column, row).mask, self.mode) {
            (0, _) => Class::Empty,
            (0xffff, _) | (_, Mode::Or | Mode::Xor) => Class::Plain,
            _ => Class::Edge,
        }
    }

    /// The quickest shape to start a row with at that column. A word that is alone costs more as
    /// a band of its own than as part of its neighbour's.
    fn shape(&self, column: u16, row: u16) -> Option<Shape> {
        let first = self.class(column, row);
        if first == Class::Empty {
            return None;
        }
        Some(match (first, self.class(column + 1, row)) {
            (Class::Plain, Class::Plain) => Shape::PlainPair,
            (Class::Plain, Class::Empty) => Shape::Plain,
            (_, Class::Empty) => Shape::Edge,
            (_, Class::Edge) => Shape::EdgePair,
            (_, Class::Plain) => match self.class(column + 2, row) {
                Class::Edge => Shape::Bridge,
                Class::Plain => Shape::Edge,
                Class::Empty => Shape::EdgePair,
            },
        })
    }

    /// Covers every word that is not empty with exactly one band.
    fn for_bands(&self, visit: &mut dyn FnMut(Band)) {
        let height = self.sprite.height as u16;
        for top in (0..height).step_by(BAND_ROWS.into()) {
            // The first column of each row that no band covers yet.
            let mut uncovered = [0; BAND_ROWS as usize];
            for column in 0..strips_for(self.sprite.width + self.shift as i16) {
                let mut open: Option<Band> = None;
                for (row, uncovered) in (top..height).zip(&mut uncovered) {
                    let shape = (*uncovered <= column)
                        .then(|| self.shape(column, row))
                        .flatten();
                    if let Some(band) = open.take_if(|band| Some(band.shape) != shape) {
                        visit(band);
                    }
                    if let Some(shape) = shape {
                        *uncovered = column + shape.width();
                        let band = open.get_or_insert(Band {
                            column: column as i16,
                            top: row as i16,
                            rows: 0,
                            shape,
                        });
                        band.rows += 1;
                    }
                }
                open.into_iter().for_each(&mut *visit);
            }
        }
    }
}
