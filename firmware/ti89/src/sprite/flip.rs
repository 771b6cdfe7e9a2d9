//! Mirror images.

use super::{Cell, Sprite, cells_for};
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
    #[inline]
    pub fn flip_from(&mut self, source: &Sprite, flip: Flip) {
        let cells = cells_for(source.size()) as usize;
        if cells > self.cells.len() {
            (self.width, self.height) = (0, 0);
            return;
        }
        (self.width, self.height, self.solid) = (source.width, source.height, source.solid);
        if flip.is_horizontal() {
            // SAFETY: it has just been given the size of the source, and has room.
            unsafe { reverse_rows(self.cells.as_mut_ptr(), source, cells) };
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
/// `to` must have room for the source's `cells` cells.
#[inline(always)]
unsafe fn reverse_rows(to: *mut Cell, source: &Sprite, cells: usize) {
    // SAFETY: promised by the caller.
    unsafe {
        // In Rust this measured 2.7 times as slow.
        // A solid sprite's masks are their own mirror images, so its rows go by eights
        // with the masks just copied. The rows left over, and those of other sprites, go singly.
        m68k_asm!(
            ".macro reverse_word",
            "move.b ({from})+,{high}; move.b ({from})+,{low}",
            "move.b ({table},{low}.w),({to})+; move.b ({table},{high}.w),({to})+",
            ".endm",
            "moveq #0,{high}; moveq #0,{low}",
            "bra.w 6f",
            "1: suba.w {stride},{to}",
            "move.w {eights},{count}; beq.w 3f",
            "subq.w #1,{count}",
            "2: .rept 8\n reverse_word\n reverse_word\n move.w ({from})+,({to})+\n .endr",
            "dbra {count},2b",
            "3: move.w {singles},{count}; beq.s 5f",
            "subq.w #1,{count}",
            "4: reverse_word\n reverse_word\n reverse_word",
            "dbra {count},4b",
            "5: suba.w {stride},{to}",
            "6: cmpa.l {start},{to}; bne.w 1b",
            ".purgem reverse_word",
            from = inout(reg_addr) source.cells.as_ptr() => _,
            to = inout(reg_addr) to.add(cells) => _,
            start = in(reg_addr) to,
            table = in(reg_addr) &REVERSED,
            stride = in(reg_data) source.height * size_of::<Cell>() as i16,
            eights = in(reg_data) if source.solid != 0 { source.height >> 3 } else { 0 },
            singles = in(reg_data) if source.solid != 0 { source.height & 7 } else { source.height },
            count = out(reg_data) _,
            high = out(reg_data) _,
            low = out(reg_data) _,
            options(nostack),
        );
    }
}
