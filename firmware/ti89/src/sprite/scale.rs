//! Scaling to any size. Each new pixel is the old one under its centre.

use core::mem::MaybeUninit;

use super::blit::{Scratch, step};
use super::{Cell, Flip, Mode, Sprite, first_pixels};
use crate::draw::plane::clip;
use crate::math::{div_rem, mul_unsigned};
use crate::{Frame, HEIGHT, Point, Rect, Size, WIDTH};

impl Sprite {
    /// Makes it anew as `source`, flipped and then scaled to `size`.
    ///
    /// Rows that its memory cannot hold are left out, as by [`reset`](Self::reset).
    #[inline(never)]
    pub fn scale_from(&mut self, source: &Sprite, size: Size, flip: Flip) {
        self.resize(size);
        if self.size().is_empty() {
            return;
        }
        let mut scaling = Scaling::new(source, size, flip, 0, 0);
        let (mut cells, mut rest) = (self.cells.as_mut_ptr(), self.width);
        while rest > 0 {
            // SAFETY: the strip is inside both sizes.
            unsafe { scaling.next_strip(cells, rest, self.height as u16) };
            cells = step(cells, self.height).cast_mut();
            rest -= 16;
        }
    }
}

impl Frame {
    /// Draws a sprite flipped and then stretched to fill `area`, which may be of any size.
    ///
    /// For a sprite that is drawn many times at one size, [`Sprite::scale_from`] saves the work.
    #[inline]
    pub fn draw_scaled(&mut self, sprite: &Sprite, area: Rect, flip: Flip) {
        draw_scaled(self, sprite, area, flip, Frame::draw_sprite);
    }

    /// As [`draw_scaled`](Self::draw_scaled), in any mode.
    #[inline(always)]
    pub fn draw_scaled_with(&mut self, sprite: &Sprite, area: Rect, flip: Flip, mode: Mode) {
        draw_scaled(self, sprite, area, flip, |frame, strip, at| {
            frame.draw_sprite_with(strip, at, mode)
        });
    }
}

#[inline]
fn draw_scaled(
    frame: &mut Frame,
    source: &Sprite,
    area: Rect,
    flip: Flip,
    draw: impl Fn(&mut Frame, &Sprite, Point),
) {
    let (Some((mut x, width)), Some((y, rows))) = (
        clip(area.x, area.width, WIDTH),
        clip(area.y, area.height, HEIGHT),
    ) else {
        return;
    };
    let (left, top) = (x.wrapping_sub(area.x as u16), y.wrapping_sub(area.y as u16));
    let mut scaling = Scaling::new(source, area.size(), flip, left, top);
    let mut scratch = Scratch::new();
    let mut rest = width as i16;
    while rest > 0 {
        // SAFETY: the strip is clipped to both the area and the screen.
        let strip = unsafe {
            scratch.sprite(rest.min(16), rows, |cells| {
                scaling.next_strip(cells, rest, rows)
            })
        };
        draw(frame, strip, Point::new(x as i16, y as i16));
        (x, rest) = (x + 16, rest - 16);
    }
}

/// Which old pixel lies under the centre of each new one along an axis.
#[derive(Clone, Copy)]
struct Axis {
    old_length: u16,
    new_length: u16,
    /// The old pixel.
    place: i16,
    /// 1, or -1 when flipped.
    direction: i16,
    /// What is left of the old pixel, less 1, in units of which it has `new_length`.
    left: i16,
}

impl Axis {
    /// Starts at new pixel `first`.
    #[inline(never)]
    fn new(old_length: i16, new_length: i16, first: u16, is_flipped: bool) -> Self {
        let (old, new) = (old_length as u16, new_length as u16);
        let (place, past) = div_rem(mul_unsigned(first, old) + u32::from(old / 2), new);
        let (place, direction) = match is_flipped {
            true => (old - 1 - place, -1),
            false => (place, 1),
        };
        Self {
            old_length: old,
            new_length: new,
            place: place as i16,
            direction,
            left: (new - 1 - past) as i16,
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.left -= self.old_length as i16;
        while self.left < 0 {
            self.left += self.new_length as i16;
            self.place += self.direction;
        }
    }
}

/// Makes a scaled sprite strip by strip. Each byte of the old rows is spread over the new words
/// through two small tables, so the work for each pixel is done once a column, not once a row.
struct Scaling<'a> {
    source: &'a Sprite,
    across: Axis,
    down: Axis,
}

impl<'a> Scaling<'a> {
    /// Starts at pixel (`left`, `top`), which must be inside the new size.
    #[inline(always)]
    fn new(source: &'a Sprite, size: Size, flip: Flip, left: u16, top: u16) -> Self {
        let source = match source.size().is_empty() {
            true => const { Sprite::from_words(&[1, 1, 0, 0, 0, 0]) },
            false => source,
        };
        Self {
            source,
            across: Axis::new(source.width, size.width, left, flip.is_horizontal()),
            down: Axis::new(source.height, size.height, top, flip.is_vertical()),
        }
    }

    /// Writes `rows` cells, each of the next `pixels` pixels or the next 16 if that is fewer.
    ///
    /// # Safety
    /// `cells` must have room. There must be at least one pixel, and all inside the new size.
    #[inline(never)]
    unsafe fn next_strip(&mut self, cells: *mut Cell, pixels: i16, rows: u16) {
        let mut bit = 0x8000;
        let end = !first_pixels(pixels);
        loop {
            let is_first = bit == 0x8000;
            // Where each pixel of one old byte goes in the new word.
            let mut spread = [0_u16; 8];
            let byte = self.across.place as u16 >> 3;
            let mut across = self.across;
            while bit > end && across.place as u16 >> 3 == byte {
                spread[usize::from(across.place as u16 & 7)] |= bit;
                bit >>= 1;
                across.advance();
            }
            (self.across.place, self.across.left) = (across.place, across.left);
            let bytes = (self.source.cell(byte >> 1, self.down.place as u16))
                .cast::<u8>()
                .wrapping_add(usize::from(byte & 1));
            // SAFETY: every row that `down` gives for the strip is inside the source.
            unsafe { spread_bytes(bytes, &spread, &self.down, cells, rows, is_first) };
            if bit <= end {
                return;
            }
        }
    }
}

/// Assembly that spreads the byte at that offset from `bytes` into a word.
#[cfg_attr(not(target_arch = "m68k"), allow(unused_macros))]
macro_rules! look_up_asm {
    ($offset:literal, $word:literal) => {
        concat!(
            "move.b ",
            $offset,
            "({bytes}),{high}\n",
            "moveq #15,{low}; and.w {high},{low}; eor.w {low},{high}; add.w {low},{low}\n",
            "move.w ({tables},{low}.w),",
            $word,
            "; or.w 32({tables},{high}.w),",
            $word,
        )
    };
}

/// Spreads one byte of each old row over the new cells, which it replaces if `is_first` and
/// otherwise adds to. With these loops in Rust, scaling measured twice as slow.
#[inline(always)]
unsafe fn spread_bytes(
    bytes: *const u8,
    spread: &[u16; 8],
    down: &Axis,
    cells: *mut Cell,
    rows: u16,
    is_first: bool,
) {
    // 16 words for the low nibble, then 16 for the high one, 16 bytes apart to save a shift.
    let mut tables = MaybeUninit::<[u16; 16 + 16 * 8]>::uninit();
    // SAFETY: it writes within the tables.
    unsafe {
        // Each long has a bit of the high nibble above the same bit of the low one. Counting
        // through the nibbles, an entry is the one before with the bits that changed XORed in.
        m68k_asm!(
            ".irp bit,{eight},{four},{two},{one}",
            r"move.w ({high})+,\bit; swap \bit; move.w 6({high}),\bit",
            ".endr",
            "eor.l {one},{two}; eor.l {four},{eight}",
            "lea 32({low}),{high}",
            "moveq #0,{entry}; moveq #3,{count}",
            "1: move.w {entry},({low})+; move.l {entry},({high}); eor.l {one},{entry}",
            "move.w {entry},({low})+; move.l {entry},16({high}); eor.l {two},{entry}",
            "move.w {entry},({low})+; move.l {entry},32({high}); eor.l {one},{entry}",
            "move.w {entry},({low})+; move.l {entry},48({high}); eor.l {two},{entry}",
            "lea 64({high}),{high}",
            "eor.l {four},{entry}; exg {four},{eight}",
            "dbra {count},1b",
            high = inout(reg_addr) spread => _,
            low = inout(reg_addr) tables.as_mut_ptr() => _,
            one = out(reg_data) _,
            two = out(reg_data) _,
            four = out(reg_data) _,
            eight = out(reg_data) _,
            entry = out(reg_data) _,
            count = out(reg_data) _,
            options(nostack),
        );
    }
    // SAFETY: promised by the caller.
    unsafe {
        m68k_asm!(
            "moveq #0,{high}",
            "1:",
            look_up_asm!("", "{planes}"),
            "swap {planes}",
            look_up_asm!("2", "{planes}"),
            look_up_asm!("4", "{mask}"),
            "tst.b {is_first}; beq.s 3f",
            "2: move.l {planes},({cells})+; move.w {mask},({cells})+",
            "sub.w {old},{left}; dbmi {rows},2b",
            "bmi.s 4f; bra.s 5f",
            "3: or.l {planes},({cells})+; or.w {mask},({cells})+",
            "sub.w {old},{left}; dbmi {rows},3b",
            "bpl.s 5f",
            "4: adda.l {stride},{bytes}; add.w {new},{left}; bmi.s 4b",
            "dbra {rows},1b",
            "5:",
            bytes = inout(reg_addr) bytes => _,
            cells = inout(reg_addr) cells => _,
            tables = in(reg_addr) tables.as_ptr(),
            stride = in(reg_addr) i32::from(down.direction * size_of::<Cell>() as i16),
            old = in(reg_addr) down.old_length,
            new = in(reg_addr) down.new_length,
            left = inout(reg_data) down.left => _,
            rows = inout(reg_data) rows - 1 => _,
            is_first = in(reg_data) u16::from(is_first),
            high = out(reg_data) _,
            low = out(reg_data) _,
            planes = out(reg_data) _,
            mask = out(reg_data) _,
            options(nostack),
        );
    }
}
