//! Cutting a shifted sprite into bands.

use super::{BAND_ROWS, Shape};
use crate::sprite::{Cell, Mode, Sprite, first_pixels, strips_for};

const ROWS: usize = BAND_ROWS as usize;

/// Rows of one shape, one below the other.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub column: i16,
    pub top: i16,
    pub rows: u8,
    pub shape: Shape,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Class {
    #[default]
    Empty,
    Plain,
    Edge,
}

/// A word of the shifted sprite.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub cell: Cell,
    class: Class,
    /// Whether a band that starts further left has it.
    is_taken: bool,
}

/// The columns that a band may reach, in the sixteen rows being cut. They are used in turn.
#[derive(Default)]
pub(super) struct Window([[Word; ROWS]; 4]);

impl Window {
    /// A band's words in one of its columns.
    #[inline(always)]
    pub fn rows(&self, column: i16, top: i16, rows: u8) -> &[Word] {
        &self.0[column as usize % 4][top as usize % ROWS..][..rows.into()]
    }

    /// Works out a column from the two strips that it lies across.
    #[inline(never)]
    fn load(&mut self, sprite: &Sprite, mode: Mode, shift: u16, column: u16, top: u16, rows: u16) {
        let words = &mut self.0[usize::from(column % 4)][..rows.into()];
        // Where there is no strip, the first is read and masked away.
        let strip = |strip: u16| match strip < strips_for(sprite.width) {
            true => (
                sprite.cell(strip, top),
                first_pixels(sprite.width - strip as i16 * 16),
            ),
            false => (sprite.cell(0, top), 0),
        };
        let (mut left, left_inside) = strip(column.wrapping_sub(1));
        let (mut right, right_inside) = strip(column);
        let join =
            |left: u16, right: u16| ((u32::from(left) << 16 | u32::from(right)) >> shift) as u16;
        let inside = join(left_inside, right_inside);
        if inside == 0 {
            words.iter_mut().for_each(|word| word.class = Class::Empty);
            return;
        }
        for word in words {
            // SAFETY: both strips are inside, and have those rows.
            let (near, far) = unsafe { (&*left, &*right) };
            let light = join(near.light, far.light) & inside;
            let dark = join(near.dark, far.dark) & inside;
            let mask = match mode {
                Mode::Masked => join(near.mask, far.mask) & inside,
                Mode::Opaque => inside,
                Mode::Or | Mode::Xor if light | dark == 0 => 0,
                Mode::Or | Mode::Xor => 0xffff,
            };
            *word = Word {
                cell: Cell { light, dark, mask },
                class: match mask {
                    0 => Class::Empty,
                    0xffff => Class::Plain,
                    _ => Class::Edge,
                },
                is_taken: false,
            };
            (left, right) = (left.wrapping_add(1), right.wrapping_add(1));
        }
    }

    /// Takes the words of the quickest shape that starts at that column of a row. A word that is
    /// alone costs more as a band of its own than as part of its neighbour's.
    #[inline(always)]
    fn take_shape(&mut self, column: usize, row: usize) -> Option<Shape> {
        let word = |offset: usize| &self.0[(column + offset) % 4][row % ROWS];
        if word(0).is_taken || word(0).class == Class::Empty {
            return None;
        }
        let shape = match (word(0).class, word(1).class, word(2).class) {
            (Class::Plain, Class::Plain, _) => Shape::PlainPair,
            (Class::Plain, Class::Empty, _) => Shape::Plain,
            (_, Class::Empty, _) | (_, Class::Plain, Class::Plain) => Shape::Edge,
            (_, Class::Plain, Class::Edge) => Shape::Bridge,
            _ => Shape::EdgePair,
        };
        for offset in 1..usize::from(shape.width()) {
            self.0[(column + offset) % 4][row % ROWS].is_taken = true;
        }
        Some(shape)
    }
}

/// Covers every word that is not empty, of `sprite` moved right by `shift`, with exactly one band.
#[inline(never)]
pub(super) fn for_bands(
    sprite: &Sprite,
    mode: Mode,
    shift: u16,
    visit: &mut dyn FnMut(Band, &Window),
) {
    let height = sprite.height as u16;
    if sprite.width == 0 {
        return;
    }
    let window = &mut Window::default();
    for top in (0..height).step_by(ROWS) {
        let rows = (height - top).min(BAND_ROWS);
        // The window runs two columns ahead.
        for ahead in 0..strips_for(sprite.width + shift as i16) + 2 {
            window.load(sprite, mode, shift, ahead, top, rows);
            let Some(column) = ahead.checked_sub(2) else {
                continue;
            };
            let (mut start, mut open) = (0, None);
            for row in 0..rows + 1 {
                let shape = (row < rows)
                    .then(|| window.take_shape(column.into(), row.into()))
                    .flatten();
                if shape == open {
                    continue;
                }
                if let Some(shape) = open {
                    let band = Band {
                        column: column as i16,
                        top: (top + start) as i16,
                        rows: (row - start) as u8,
                        shape,
                    };
                    visit(band, window);
                }
                (start, open) = (row, shape);
            }
        }
    }
}
