//! Mirror images.

use super::blit::step;
use super::{Cell, Sprite, strips_for};
use crate::{Frame, Point};

/// Which way to mirror a sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, defmt::Format)]
#[repr(u8)]
pub enum Flip {
    /// As it is.
    #[default]
    None,
    /// Left for right.
    Horizontal,
    /// Top for bottom.
    Vertical,
    /// Both, which is half a turn.
    Both,
}

impl Flip {
    #[inline(always)]
    pub(super) fn is_horizontal(self) -> bool {
        self as u8 & 1 != 0
    }

    #[inline(always)]
    pub(super) fn is_vertical(self) -> bool {
        self as u8 & 2 != 0
    }
}

static REVERSED: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    table
};

impl Frame {
    /// Draws a sprite mirrored. One that is drawn so many times is better mirrored once, by
    /// [`Sprite::flip_from`].
    #[inline]
    pub fn draw_flipped(&mut self, sprite: &Sprite, at: Point, flip: Flip) {
        self.draw_scaled(sprite, sprite.bounds(at), flip);
    }
}

impl Sprite {
    /// Makes it anew as the mirror image of `source`. If its memory is too small for that, it
    /// becomes empty.
    ///
    /// [`scale_from`](Self::scale_from) can mirror too. This is faster, and links more code.
    #[inline(always)]
    pub fn flip_from(&mut self, source: &Sprite, flip: Flip) {
        if super::cells_for(source.size()) as usize > self.cells.len() {
            (self.width, self.height) = (0, 0);
            return;
        }
        (self.width, self.height, self.solid) = (source.width, source.height, source.solid);
        if flip.is_horizontal() {
            // SAFETY: it has just been given the size of the source, and has room.
            unsafe { reverse_rows(self.cells.as_mut_ptr(), source) };
            if source.width & 15 != 0 {
                self.close_up();
            }
        } else {
            let cells = self.used_cells();
            cells.copy_from_slice(&source.cells[..cells.len()]);
        }
        if flip.is_vertical() {
            let height = self.height.max(1) as usize;
            (self.used_cells().chunks_mut(height)).for_each(<[Cell]>::reverse);
        }
    }

    /// Shifts out the unused pixels of the last strip, which reversing has brought to the left.
    #[inline(never)]
    fn close_up(&mut self) {
        let (shift, height) = (-self.width as u32 & 15, self.height as usize);
        let join = |left: u16, right: u16| {
            ((u32::from(left) << 16 | u32::from(right)) << shift >> 16) as u16
        };
        let cells = self.used_cells();
        for index in 0..cells.len() {
            let right = cells.get(index + height).copied().unwrap_or_default();
            let left = &mut cells[index];
            *left = Cell {
                light: join(left.light, right.light),
                dark: join(left.dark, right.dark),
                mask: join(left.mask, right.mask),
            };
        }
    }
}

/// Writes the strips in reverse order, with every word reversed.
///
/// # Safety
/// `to` must have room for the source's cells.
#[inline(never)]
#[cfg_attr(target_arch = "m68k", optimize(speed))]
unsafe fn reverse_rows(mut to: *mut Cell, source: &Sprite) {
    for strip in (0..strips_for(source.width)).rev() {
        let mut from = source.cell(strip, 0);
        for _ in 0..source.height {
            // SAFETY: promised by the caller.
            unsafe {
                let words = if source.solid != 0 { 2 } else { 3 };
                (*to).mask = !0;
                for word in 0..words {
                    let [high, low] = *from.cast::<[u8; 2]>().add(word);
                    *to.cast::<[u8; 2]>().add(word) =
                        [REVERSED[usize::from(low)], REVERSED[usize::from(high)]];
                }
                (from, to) = (step(from, 1), to.add(1));
            }
        }
    }
}
