//! Quarter turns, which move every pixel exactly.

use super::{Cell, Flip, Sprite, cells_for, strips_for};
use crate::Size;

impl Sprite {
    /// Makes it anew as `source`, turned clockwise by so many quarters. If its memory is too small
    /// for that, it becomes empty.
    ///
    /// [`rotate_from`](Self::rotate_from) takes any angle. This is several times as fast.
    ///
    /// ```
    /// use ti89::{Point, Size, sprite::{Sprite, SpriteBuf}};
    /// # let calc = ti89::test::calculator();
    /// // Only the left pixel is opaque.
    /// static STICK: &Sprite = Sprite::from_words(&[3, 1, 0, 0, 0, 0x8000]);
    /// let mut upright = SpriteBuf::new(&calc, Size::new(1, 3)).unwrap();
    /// upright.turn_from(STICK, 1);
    /// assert!(upright.pixel(Point::new(0, 0)).is_some());
    /// ```
    #[inline]
    pub fn turn_from(&mut self, source: &Sprite, quarters: i8) {
        match quarters & 3 {
            0 => self.flip_from(source, Flip::None),
            2 => self.flip_from(source, Flip::Both),
            odd => self.turn_sideways(source, odd == 1),
        }
    }

    /// Turns squares of 16x16 pixels, each from a strip of the source to one of its own.
    #[inline(never)]
    fn turn_sideways(&mut self, source: &Sprite, is_clockwise: bool) {
        let size = Size::new(source.height, source.width);
        let fits = cells_for(size) as usize <= self.cells.len();
        self.resize(if fits { size } else { Size::new(0, 0) });
        let (old_rows, rows) = (source.height as u16, self.height as u16);
        for strip in 0..strips_for(self.width) {
            for old_strip in 0..strips_for(source.width) {
                let mut square = [Cell::default(); 16];
                for (cell, x) in square.iter_mut().zip(16 * strip..old_rows) {
                    let row = if is_clockwise { old_rows - 1 - x } else { x };
                    *cell = source.cells[usize::from(old_strip * old_rows + row)];
                }
                transpose(&mut square);
                for (&cell, x) in square.iter().zip(16 * old_strip..rows) {
                    let row = if is_clockwise { x } else { rows - 1 - x };
                    self.cells[usize::from(strip * rows + row)] = cell;
                }
            }
        }
    }
}

/// Exchanges rows and columns: first the two off-diagonal halves, then within each the quarters, and
/// so on.
#[inline(never)]
fn transpose(square: &mut [Cell; 16]) {
    for &(side, right_halves) in &[(8_u16, 0x00ff), (4, 0x0f0f), (2, 0x3333), (1, 0x5555_u16)] {
        let exchange = |upper: &mut u16, lower: &mut u16| {
            let differ = (*upper ^ *lower >> (side & 15)) & right_halves;
            *upper ^= differ;
            *lower ^= differ << (side & 15);
        };
        let mut rest = &mut square[..];
        while let Some((uppers, below)) =
            core::mem::take(&mut rest).split_at_mut_checked(side.into())
            && let Some((lowers, below)) = below.split_at_mut_checked(side.into())
        {
            for (upper, lower) in uppers.iter_mut().zip(lowers) {
                exchange(&mut upper.light, &mut lower.light);
                exchange(&mut upper.dark, &mut lower.dark);
                exchange(&mut upper.mask, &mut lower.mask);
            }
            rest = below;
        }
    }
}
