//! Cutting a shifted sprite into bands. Sixteen rows are cut at once, each as a bit of a word.

use super::{BAND_ROWS, SHAPES, Shape};
use crate::sprite::column::Column;
use crate::sprite::{Mode, Sprite, strips_for};

/// The words of one shape that start in a column, in sixteen rows from `top`.
pub(super) struct Bands {
    pub column: u16,
    pub top: u16,
    /// The top row is the low bit, and each run of ones is a band.
    pub rows: u16,
    pub shape: &'static Shape,
}

/// The rows in which a column's word needs no mask, and those in which it does. The top one is the
/// low bit, and the rest are empty.
#[derive(Clone, Copy, Default)]
struct Classes {
    plain: u16,
    edge: u16,
}

impl Classes {
    /// # Safety
    /// The column must have that many more rows.
    #[inline(never)]
    unsafe fn of(mut column: Column, mode: Mode, rows: u16) -> Self {
        let (mut classes, mut bit) = (Self::default(), 1_u16);
        // SAFETY: promised by the caller.
        unsafe {
            if mode == Mode::Masked {
                for _ in 0..rows {
                    classes.add(bit, column.word(|cell| cell.mask));
                    column.advance();
                    bit <<= 1;
                }
            } else if mode == Mode::Opaque {
                classes.add(
                    u16::MAX >> (BAND_ROWS - rows),
                    column.from_left | column.from_right,
                );
            } else {
                for _ in 0..rows {
                    if column.word(|cell| cell.light | cell.dark) != 0 {
                        classes.plain |= bit;
                    }
                    column.advance();
                    bit <<= 1;
                }
            }
        }
        classes
    }

    #[inline(always)]
    fn add(&mut self, rows: u16, mask: u16) {
        match mask {
            0 => {}
            u16::MAX => self.plain |= rows,
            _ => self.edge |= rows,
        }
    }
}

/// For each of [`SHAPES`], the `free` rows in which it is the quickest to start at the first of three
/// columns. A word that is alone costs more as a band of its own than as part of its neighbour's.
#[inline(always)]
fn choose_shapes([first, second, third]: [Classes; 3], free: u16) -> [u16; 5] {
    let (starts, is_last) = (
        (first.plain | first.edge) & free,
        !(second.plain | second.edge),
    );
    let plain = starts & first.plain & is_last;
    let plain_pair = starts & first.plain & second.plain;
    let masked = starts ^ plain ^ plain_pair;
    let edge = masked & (is_last | second.plain & third.plain);
    let bridge = masked & second.plain & third.edge;
    [plain, plain_pair, edge, masked ^ edge ^ bridge, bridge]
}

/// Covers every word that is not empty, of `sprite` moved right by `shift`, with exactly one band.
#[inline(never)]
pub(super) fn for_bands(sprite: &Sprite, mode: Mode, shift: u16, visit: &mut dyn FnMut(&Bands)) {
    let (height, columns) = (
        sprite.height as u16,
        strips_for(sprite.width + shift as i16),
    );
    let mut top = 0;
    while top < height && sprite.width != 0 {
        let rows = (height - top).min(BAND_ROWS);
        // The rows that bands from further left have taken, in this column and the next.
        let (mut window, mut taken) = ([Classes::default(); 3], [0; 2]);
        for ahead in 0..columns + 2 {
            window = [window[1], window[2], Classes::default()];
            if ahead < columns {
                // SAFETY: it has those rows.
                window[2] =
                    unsafe { Classes::of(Column::shifted(sprite, ahead, top, shift), mode, rows) };
            }
            let Some(column) = ahead.checked_sub(2) else {
                continue;
            };
            let sets = choose_shapes(window, !taken[0]);
            let [_, plain_pair, _, edge_pair, bridge] = sets;
            taken = [taken[1] | plain_pair | edge_pair | bridge, bridge];
            for (&rows, shape) in sets.iter().zip(&SHAPES) {
                if rows != 0 {
                    visit(&Bands {
                        column,
                        top,
                        rows,
                        shape,
                    });
                }
            }
        }
        top += BAND_ROWS;
    }
}
