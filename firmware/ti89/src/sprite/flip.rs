//! Mirror images.

use core::mem::MaybeUninit;
use core::ptr;

use super::{Cell, Sprite, cells_for, strips_for};
use crate::draw::plane::clip;
use crate::{Frame, HEIGHT, Point, WIDTH};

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
    pub fn draw_flipped(&mut self, sprite: &Sprite, at: Point, flip: Flip) {
        let Some((y, rows)) = clip(at.y, sprite.height, HEIGHT) else {
            return;
        };
        let mut top = y.wrapping_sub(at.y as u16);
        if flip.is_vertical() {
            top = sprite.height as u16 - top - rows;
        }
        // Each strip is mirrored into a sprite on the stack.
        let mut room = MaybeUninit::<[Cell; HEIGHT as usize + 1]>::uninit();
        let header = room.as_mut_ptr().cast::<[u16; 3]>();
        for strip in 0..strips_for(sprite.width) {
            let x = at.x.wrapping_add(match flip.is_horizontal() {
                true => sprite.width - 16 - 16 * strip as i16,
                false => 16 * strip as i16,
            });
            if x <= -16 || x >= WIDTH {
                continue;
            }
            // SAFETY: the rows are in the sprite, and no more than the screen's.
            let copy = unsafe {
                let (from, to) = (sprite.cell(strip, top), header.add(1).cast());
                match flip.is_horizontal() {
                    true => reverse_rows(from, to, rows.into(), rows, sprite.solid),
                    false => to.copy_from_nonoverlapping(from, rows.into()),
                }
                header.write([16, rows, 0]);
                &mut *Sprite::at(header.cast(), rows.into())
            };
            if flip.is_vertical() {
                copy.cells.reverse();
            }
            self.draw_sprite(copy, Point::new(x, y as i16));
        }
    }
}

impl Sprite {
    /// Makes it anew as the mirror image of `source`. If its memory is too small for that, it
    /// becomes empty.
    ///
    /// [`scale_from`](Self::scale_from) can mirror too. This is faster, and links more code.
    #[inline]
    pub fn flip_from(&mut self, source: &Sprite, flip: Flip) {
        let (cells, rows) = (cells_for(source.size()), source.height as u16);
        if cells as usize > self.cells.len() {
            (self.width, self.height) = (0, 0);
            return;
        }
        // SAFETY: a header is as large as a cell, and this one's cells fit.
        unsafe { *ptr::from_mut(self).cast::<Cell>() = *source.header().cast() };
        if flip.is_horizontal() {
            let (from, to) = (source.cells.as_ptr(), self.cells.as_mut_ptr());
            // SAFETY: it has just been given the size of the source, and has room.
            unsafe { reverse_rows(from, to, cells, rows, source.solid) };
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
/// Both must have that many cells, in whole strips of `rows`.
#[inline(always)]
unsafe fn reverse_rows(from: *const Cell, to: *mut Cell, cells: u32, rows: u16, solid: u16) {
    // SAFETY: promised by the caller.
    unsafe {
        // In Rust this measured 2.7 times as slow.
        // A solid sprite's masks are their own mirror images, so its rows go by sixteens
        // with the masks just copied. The rows left over, and those of other sprites, go singly.
        m68k_asm!(
            ".macro reverse_word",
            "move.b ({from})+,{high}; move.b ({from})+,{low}",
            "move.b ({table},{low}.w),({to})+; move.b ({table},{high}.w),({to})+",
            ".endm",
            "moveq #0,{high}; moveq #0,{low}",
            "moveq #0,{stride}; move.w {singles},{stride}",
            "add.w {stride},{stride}; add.w {singles},{stride}; add.w {stride},{stride}",
            "move.w {rest},{count}; add.w {rest},{rest}; add.w {count},{rest}; add.w {rest},{rest}",
            "beq.w 6f",
            "tst.w {sixteens}; beq.s 1f",
            "move.w {singles},{sixteens}; lsr.w #4,{sixteens}; and.w #15,{singles}",
            "1: sub.l {stride},{rest}; lea ({start},{rest}.l),{to}",
            "move.w {sixteens},{count}; beq.w 3f",
            "subq.w #1,{count}",
            "2: .rept 16\n reverse_word\n reverse_word\n move.w ({from})+,({to})+\n .endr",
            "dbra {count},2b",
            "3: move.w {singles},{count}; beq.s 5f",
            "subq.w #1,{count}",
            "4: reverse_word\n reverse_word\n reverse_word",
            "dbra {count},4b",
            "5: tst.w {rest}; bne.w 1b",
            "6: .purgem reverse_word",
            from = inout(reg_addr) from => _,
            start = in(reg_addr) to,
            to = out(reg_addr) _,
            table = in(reg_addr) &REVERSED,
            rest = inout(reg_data) cells => _,
            sixteens = inout(reg_data) solid => _,
            singles = inout(reg_data) rows => _,
            stride = out(reg_data) _,
            count = out(reg_data) _,
            high = out(reg_data) _,
            low = out(reg_data) _,
            options(nostack),
        );
    }
}
