//! Mirror images.

use core::ptr;

use super::scratch::draw_made;
use super::{Cell, LongCell, Sprite, cells_for, step, strips_for};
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
        // Mirroring brings the unused pixels of the last strip to the left.
        let unused = if flip.is_horizontal() {
            -sprite.width & 15
        } else {
            0
        };
        let (left, width) = (at.x.wrapping_sub(unused), sprite.width + unused);
        let (Some((x, shown)), Some((y, rows))) =
            (clip(left, width, WIDTH), clip(at.y, sprite.height, HEIGHT))
        else {
            return;
        };
        let (mut column, mut top) = (x.wrapping_sub(left as u16), y.wrapping_sub(at.y as u16));
        let (hidden, mut onward) = (column as i16 & 15, sprite.height);
        if flip.is_horizontal() {
            (column, onward) = (width as u16 - 1 - column, -onward);
        }
        if flip.is_vertical() {
            top = sprite.height as u16 - top - rows;
        }
        let mut next = sprite.cell(column >> 4, top);
        let (at, size) = (
            Point::new(x as i16 - hidden, y as i16),
            (shown as i16 + hidden, rows),
        );
        // SAFETY: what shows is in the sprite.
        unsafe {
            draw_made(self, at, size, Self::draw_sprite, |to| {
                let mut from = next;
                next = step(next, onward);
                if flip.is_horizontal() {
                    reverse_rows(from, to, rows, rows, sprite.solid);
                    from = to;
                }
                match flip {
                    Flip::None => to.copy_from_nonoverlapping(from, rows.into()),
                    Flip::Horizontal => {}
                    Flip::Vertical | Flip::Both => upend(from, to, rows),
                }
            })
        };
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
        let from = source.cells.as_ptr();
        // SAFETY: it has just been given the size of the source, and has room.
        unsafe {
            if flip.is_horizontal() {
                reverse_rows(
                    from,
                    self.cells.as_mut_ptr(),
                    cells as u16,
                    rows,
                    source.solid,
                );
                if self.width & 15 != 0 {
                    self.close_up();
                }
            }
            let mut to = self.cells.as_mut_ptr();
            let mut from = if flip.is_horizontal() { to } else { from };
            if flip.is_vertical() {
                for _ in 0..strips_for(source.width) {
                    upend(from, to, rows);
                    (from, to) = (step(from, rows as i16), step(to, rows as i16).cast_mut());
                }
            } else if flip == Flip::None {
                to.copy_from_nonoverlapping(from, cells as usize);
            }
        }
    }

    /// Shifts out the unused pixels of the last strip, which reversing has brought to the left.
    #[inline(never)]
    fn close_up(&mut self) {
        let (used, height) = (self.width as u16 & 15, self.height);
        let cells = self.used_cells().as_mut_ptr_range();
        let (mut left, end) = (cells.start.cast::<u16>(), cells.end.cast::<u16>());
        let mut right = step(cells.start, height).cast::<u16>();
        // SAFETY: both words are inside.
        unsafe {
            while right < end {
                *left = ((u32::from(*left) << 16 | u32::from(*right)) >> used) as u16;
                (left, right) = (left.add(1), right.add(1));
            }
            while left < end {
                *left <<= 16 - used;
                left = left.add(1);
            }
        }
    }
}

/// Writes a strip upside down.
///
/// # Safety
/// Both must have that many cells. They may be the same ones.
#[inline(never)]
unsafe fn upend(from: *const Cell, to: *mut Cell, rows: u16) {
    let (mut top, mut bottom) = (
        from.cast::<LongCell>(),
        step(from, rows as i16).cast::<LongCell>(),
    );
    let (mut new_top, mut new_bottom) = (
        to.cast::<LongCell>(),
        step(to, rows as i16).cast::<LongCell>().cast_mut(),
    );
    while top < bottom {
        // SAFETY: promised by the caller.
        unsafe {
            (bottom, new_bottom) = (bottom.sub(1), new_bottom.sub(1));
            let (upper, lower) = (
                ((*top).planes, (*top).mask),
                ((*bottom).planes, (*bottom).mask),
            );
            ((*new_top).planes, (*new_top).mask) = lower;
            ((*new_bottom).planes, (*new_bottom).mask) = upper;
            (top, new_top) = (top.add(1), new_top.add(1));
        }
    }
}

/// Writes the strips in reverse order, with every word reversed.
///
/// # Safety
/// Both must have that many cells, in whole strips of `rows`.
#[inline(always)]
unsafe fn reverse_rows(from: *const Cell, to: *mut Cell, cells: u16, rows: u16, solid: u16) {
    // SAFETY: promised by the caller.
    unsafe {
        // In Rust this measured 2.6 times as slow.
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
            rest = inout(reg_data) u32::from(cells) => _,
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
