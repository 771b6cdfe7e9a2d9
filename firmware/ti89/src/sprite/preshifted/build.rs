//! Writing a sprite's threads.

use core::ptr;

use super::bands::{Bands, for_bands};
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
        for_bands(
            sprite,
            mode,
            shift,
            &mut |&Bands { rows, shape, .. }| {
                let count = ones(rows & !(rows << 1));
                thread_words += usize::from(count * LINK_WORDS + ones(rows) * shape.stride);
                list_words += usize::from(count * shape.columns.len() as u16 * ENTRY_WORDS);
            },
        );
        if thread_words > usize::from(u16::MAX) / 2 {
            return Err(OutOfMemory);
        }
    }
    let mut words = Buffer::<[u16]>::zeroed_slice(calc, thread_words + list_words)?;

    let block = words.as_mut_ptr();
    let mut writer = Writer {
        sprite,
        mode,
        kernels,
        shift: 0,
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
            writer.shift = shift as u16;
            for_bands(sprite, mode, writer.shift, &mut |bands| {
                let (mut set, mut top) = (bands.rows, bands.top);
                while set != 0 {
                    let mut rows = 0;
                    while set & 1 == 0 {
                        (set, top) = (set >> 1, top + 1);
                    }
                    while set & 1 != 0 {
                        (set, rows) = (set >> 1, rows + 1);
                    }
                    writer.band(bands.shape, bands.column, top, rows);
                    top += rows;
                }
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

/// Quicker than `count_ones` for the few that there are.
#[inline(always)]
fn ones(mut set: u16) -> u16 {
    let mut count = 0;
    while set != 0 {
        (set, count) = (set & (set - 1), count + 1);
    }
    count
}

/// Fills the block with threads, and after them lists of columns. Its methods are safe to call only
/// for what the block has been measured for.
struct Writer<'a> {
    sprite: &'a Sprite,
    mode: Mode,
    kernels: &'a [Kernel],
    shift: u16,
    thread: *mut u16,
    list: *mut Entry,
    /// How many bytes `a1` has moved since the thread began.
    place: i16,
}

impl Writer<'_> {
    unsafe fn link(&mut self, code: usize, step: i16) {
        let link = [(code >> 16) as u16, code as u16, step as u16];
        // SAFETY: promised by the caller.
        unsafe {
            self.thread.cast::<[u16; LINK_WORDS as usize]>().write(link);
            self.thread = self.thread.add(link.len());
        }
    }

    #[inline(never)]
    unsafe fn band(&mut self, shape: &Shape, column: u16, top: u16, rows: u16) {
        let kernel = self.kernels[usize::from(shape.kernel)];
        // It only wraps in a sprite too tall for the screen, whose threads never run.
        let place = |row: u16| row.wrapping_mul(ROW_BYTES as u16).wrapping_add(column * 2) as i16;
        // Only a bridge's kernel starts from the top row.
        let start = place(if shape.columns.len() == 3 {
            top
        } else {
            top + rows
        });
        let code = kernel.code as usize + usize::from((BAND_ROWS - rows) * kernel.row_bytes);
        // SAFETY: promised by the caller.
        unsafe {
            self.link(code, start.wrapping_sub(self.place));
            self.place = place(top + rows);
            for (&part, column) in shape.columns.iter().zip(column..) {
                let first = self.thread.add(part.first.into());
                *self.list = Entry {
                    offset: column as i16 * 2,
                    top: top as i16,
                    words: first,
                    last_row: rows as u8 - 1,
                    routine: routine(part, self.mode),
                };
                self.list = self.list.add(1);
                let source = Column::shifted(self.sprite, column, top, self.shift);
                let light = self.thread.add(part.light.into());
                self.column(
                    source,
                    shape,
                    rows,
                    light,
                    (first != light).then_some(first),
                );
            }
            self.thread = self.thread.add((rows * shape.stride).into());
        }
    }

    /// Writes a band's words of one column, from its first light word and any first mask.
    #[inline(never)]
    unsafe fn column(
        &self,
        source: Column,
        shape: &Shape,
        rows: u16,
        light: *mut u16,
        mask: Option<*mut u16>,
    ) {
        let (shift, stride) = (self.shift.into(), shape.stride.into());
        // SAFETY: promised by the caller.
        unsafe {
            if let Some(mut mask) = mask {
                let (mut source, box_too) =
                    (source, if self.mode == Mode::Opaque { !0 } else { 0 });
                for _ in 0..rows {
                    *mask = !source.word(|cell| cell.mask | box_too).rotate_right(shift);
                    source.advance();
                    mask = mask.wrapping_add(stride);
                }
            }
            let (mut source, mut light) = (source, light);
            for _ in 0..rows {
                *light = source.word(|cell| cell.light).rotate_right(shift);
                *light.add(shape.columns.len()) = source.word(|cell| cell.dark).rotate_right(shift);
                source.advance();
                light = light.wrapping_add(stride);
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
