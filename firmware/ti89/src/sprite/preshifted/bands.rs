//! Cutting a shifted sprite into bands. Sixteen rows are cut at once, each as a bit of a word.

use super::{BAND_ROWS, Shape};
use crate::sprite::column::Column;
use crate::sprite::{Mode, Sprite, strips_for};

/// Rows of one shape, one below the other.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub column: u16,
    pub top: u16,
    pub rows: u16,
    pub shape: Shape,
}

/// The rows in which a column's word needs no mask, and those in which it does. The top one is the
/// low bit, and the rest are empty.
#[derive(Clone, Copy, Default)]
struct Classes {
    plain: u16,
    edge: u16,
}

/// The pixels of a column's word that drawing changes, or all of them if no mask is needed.
///
/// # Safety
/// As for [`Column::read`].
#[inline(always)]
pub(super) unsafe fn mask(column: &Column, mode: Mode, shift: u16) -> u16 {
    // SAFETY: promised by the caller.
    unsafe {
        match mode {
            Mode::Masked => (column.read(|cell| cell.mask) >> shift) as u16,
            Mode::Opaque => (column.inside >> shift) as u16,
            Mode::Or | Mode::Xor => {
                match (column.read(|cell| cell.light | cell.dark) >> shift) as u16 {
                    0 => 0,
                    _ => !0,
                }
            }
        }
    }
}

impl Classes {
    /// # Safety
    /// The sprite must have that many more rows, and a width.
    #[inline(never)]
    unsafe fn of(mut column: Column, mode: Mode, shift: u16, rows: u16) -> Self {
        let (mut classes, mut bit) = (Self::default(), 1_u16);
        if (column.inside >> shift) as u16 == 0 {
            return classes;
        }
        for _ in 0..rows {
            // SAFETY: promised by the caller.
            match unsafe { mask(&column, mode, shift) } {
                0 => {}
                0xffff => classes.plain |= bit,
                _ => classes.edge |= bit,
            }
            column.advance();
            bit <<= 1;
        }
        classes
    }
}

/// For each [`Shape`], the `free` rows in which it is the quickest to start at the first of three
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
pub(super) fn for_bands(sprite: &Sprite, mode: Mode, shift: u16, visit: &mut dyn FnMut(&Band)) {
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
                    unsafe { Classes::of(Column::new(sprite, ahead, top), mode, shift, rows) };
            }
            let Some(column) = ahead.checked_sub(2) else {
                continue;
            };
            let sets = choose_shapes(window, !taken[0]);
            let [_, plain_pair, _, edge_pair, bridge] = sets;
            taken = [taken[1] | plain_pair | edge_pair | bridge, bridge];
            for (&set, &shape) in sets.iter().zip(&Shape::ALL) {
                if set != 0 {
                    for_runs(
                        set,
                        &mut Band {
                            column,
                            top,
                            rows,
                            shape,
                        },
                        visit,
                    );
                }
            }
        }
        top += BAND_ROWS;
    }
}

/// Visits each run of ones in `set`, whose low bit is the top row of `band`.
#[inline(never)]
fn for_runs(mut set: u16, band: &mut Band, visit: &mut dyn FnMut(&Band)) {
    while set != 0 {
        let (mut top, mut rows) = (band.top, 0);
        while set & 1 == 0 {
            (set, top) = (set >> 1, top + 1);
        }
        while set & 1 != 0 {
            (set, rows) = (set >> 1, rows + 1);
        }
        (band.top, band.rows) = (top, rows);
        visit(band);
        band.top += rows;
    }
}
