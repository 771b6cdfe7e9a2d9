//! Scaling to any size. Each new pixel is the old one under its centre.

use core::mem::{MaybeUninit, offset_of};

use super::scratch::draw_made;
use super::{Cell, Flip, Mode, Sprite, blit, step, strips_for};
use crate::draw::plane::clip_small;
use crate::math::{div_rem, mul_unsigned};
use crate::{Frame, HEIGHT, Point, Rect, Size, WIDTH};

impl Sprite {
    /// Makes it anew as `source`, flipped and then scaled to `size`.
    ///
    /// Rows that its memory cannot hold are left out, as by [`reset`](Self::reset).
    #[inline(never)]
    pub fn scale_from(&mut self, source: &Sprite, size: Size, flip: Flip) {
        self.resize(size);
        if self.width == 0 || self.height == 0 {
            return;
        }
        let mut scaling = MaybeUninit::<Scaling>::uninit();
        let scaling = scaling.as_mut_ptr();
        let (mut cells, height) = (self.cells.as_mut_ptr(), self.height);
        // SAFETY: every strip is inside both sizes.
        unsafe {
            Scaling::start(scaling, source, size, flip, Point::ZERO, self.width);
            for _ in 0..strips_for(self.width) {
                Scaling::write_strip(scaling, cells, height);
                cells = step(cells, height).cast_mut();
            }
        }
    }
}

impl Frame {
    /// Draws a sprite flipped and then stretched to fill `area`, which may be of any size.
    ///
    /// For a sprite that is drawn many times at one size, [`Sprite::scale_from`] saves the work.
    #[inline]
    pub fn draw_scaled(&mut self, sprite: &Sprite, area: Rect, flip: Flip) {
        self.draw_scaled_with(sprite, area, flip, Mode::Masked);
    }

    /// As [`draw_scaled`](Self::draw_scaled), in any mode.
    #[inline(always)]
    pub fn draw_scaled_with(&mut self, sprite: &Sprite, area: Rect, flip: Flip, mode: Mode) {
        match mode {
            Mode::Masked => draw_scaled::<{ Mode::Masked as u8 }>(self, sprite, area, flip),
            Mode::Opaque => draw_scaled::<{ Mode::Opaque as u8 }>(self, sprite, area, flip),
            Mode::Or => draw_scaled::<{ Mode::Or as u8 }>(self, sprite, area, flip),
            Mode::Xor => draw_scaled::<{ Mode::Xor as u8 }>(self, sprite, area, flip),
        }
    }
}

#[inline(never)]
fn draw_scaled<const MODE: u8>(frame: &mut Frame, source: &Sprite, area: Rect, flip: Flip) {
    let (x, width) = clip_small(area.x, area.width, WIDTH);
    let (y, rows) = clip_small(area.y, area.height, HEIGHT);
    if width == 0 || rows == 0 {
        return;
    }
    let (at, width) = (Point::new(x as i16, y as i16), width as i16);
    let mut scaling = MaybeUninit::<Scaling>::uninit();
    let scaling = scaling.as_mut_ptr();
    // SAFETY: what shows is inside the area.
    unsafe {
        Scaling::start(
            scaling,
            source,
            area.size(),
            flip,
            at - area.top_left(),
            width,
        );
        draw_made(frame, at, (width, rows), blit::draw::<MODE>, |cells| {
            Scaling::write_strip(scaling, cells, rows as i16);
        });
    }
}

/// Which old pixel lies under the centre of each new one along an axis.
#[repr(C)]
struct Axis {
    /// The old pixel.
    place: i16,
    /// What is left of the old pixel, less 1, in units of which it has `new_length`.
    left: i16,
    old_length: i16,
    new_length: i16,
    /// 1, or -1 when flipped.
    direction: i16,
}

impl Axis {
    /// Starts at new pixel `first`.
    #[inline(never)]
    fn start(
        this: &mut MaybeUninit<Self>,
        old_length: i16,
        new_length: i16,
        first: i16,
        is_flipped: bool,
    ) {
        let old = old_length as u16;
        let centre = mul_unsigned(first as u16, old) + u32::from(old / 2);
        let (place, past) = div_rem(centre, new_length as u16);
        let (place, direction) = match is_flipped {
            true => (old - 1 - place, -1),
            false => (place, 1),
        };
        this.write(Self {
            place: place as i16,
            left: new_length - 1 - past as i16,
            old_length,
            new_length,
            direction,
        });
    }
}

/// Makes a scaled sprite strip by strip. Each byte of the old rows is spread over the new words
/// through two small tables, so the work for each pixel is done once a column, not once a row.
#[repr(C)]
struct Scaling {
    /// Where each pixel of one old byte goes in the new word.
    spread: [u16; 8],
    across: MaybeUninit<Axis>,
    down: MaybeUninit<Axis>,
    source: *const Size,
    /// The new columns that are still to make.
    rest: i16,
    /// 16 words for the low nibble, then 16 for the high one, 16 bytes apart to save a shift.
    tables: [u16; 16 + 16 * 8],
}

impl Scaling {
    /// Prepares for `width` columns, from the new pixel `first`.
    ///
    /// # Safety
    /// `this` must be writable, and the columns inside the new size.
    #[inline(never)]
    unsafe fn start(
        this: *mut Self,
        source: &Sprite,
        size: Size,
        flip: Flip,
        first: Point,
        width: i16,
    ) {
        let source = match source.width == 0 || source.height == 0 {
            true => const { Sprite::from_words(&[1, 1, 0, 0, 0, 0]) },
            false => source,
        };
        // SAFETY: promised by the caller.
        unsafe {
            (*this).source = source.header();
            (*this).rest = width;
            Axis::start(
                &mut (*this).across,
                source.width,
                size.width,
                first.x,
                flip.is_horizontal(),
            );
            Axis::start(
                &mut (*this).down,
                source.height,
                size.height,
                first.y,
                flip.is_vertical(),
            );
        }
    }

    /// Writes the next strip.
    ///
    /// # Safety
    /// There must be a next strip with that many rows, at least one, and room for it.
    #[inline(always)]
    unsafe fn write_strip(this: *mut Self, cells: *mut Cell, rows: i16) {
        // SAFETY: promised by the caller.
        unsafe {
            m68k_asm!(
                "jbsr {next_strip}",
                next_strip = sym next_strip,
                in("a0") cells,
                in("a2") this,
                in("d3") rows - 1,
                out("d0") _,
                out("d1") _,
                out("d2") _,
            );
        }
    }
}

/// Writes `d3.w` + 1 cells of the next strip of the [`Scaling`] at `a2` to `a0`. It changes only
/// `d0` to `d2`. In Rust, scaling measured 1.24 times as slow.
#[inline(never)]
unsafe extern "C" fn next_strip() {
    // SAFETY: its callers ask only for pixels inside the new size, which are inside the old.
    unsafe {
        m68k_asm!(
            // Spreads the byte in d0 into a word.
            ".macro look_up word",
            "moveq #15,%d1; and.w %d0,%d1; eor.w %d1,%d0; add.w %d1,%d1",
            r"move.w {tables}(%a2,%d1.w),\word; or.w {tables}+32(%a2,%d0.w),\word",
            ".endm",
            // d6 counts the strip's pixels, d7 is the next one's bit, and a5 stores the rows.
            "movem.l %d3-%d7/%a0-%a1/%a3-%a6,-(%sp)",
            "moveq #15,%d6; sub.w #16,{rest}(%a2); bpl.s 1f; add.w {rest}(%a2),%d6",
            "1: move.w #0x8000,%d7; lea 13f(%pc),%a5",
            // Each pass does the pixels that come from one old byte. First find where they go.
            "2: movea.l %a2,%a0; moveq #0,%d0",
            ".rept 4\n move.l %d0,(%a0)+\n .endr",
            "movem.w (%a0),%d2/%d4/%a3-%a4/%a6; move.w %d2,%d5",
            "3: moveq #0,%d0",
            "4: or.w %d7,%d0; lsr.w #1,%d7; sub.w %a3,%d4; dbmi %d6,4b",
            "moveq #7,%d1; and.w %d2,%d1; add.w %d1,%d1; move.w %d0,(%a2,%d1.w)",
            "tst.w %d4; bpl.s 6f",
            "5: add.w %a6,%d2; add.w %a4,%d4; bmi.s 5b",
            "move.w %d2,%d1; eor.w %d5,%d1; and.w #~7,%d1; dbne %d6,3b",
            "beq.s 6f; subq.w #1,%d6",
            "6: move.w %d2,(%a0)+; move.w %d4,(%a0); move.w %d6,-(%sp); move.w %d7,-(%sp)",
            // a1 is that byte in the first row. a3 starts a row: a solid sprite's masks all match.
            "movea.l {source}(%a2),%a1; addq.l #2,%a1",
            "moveq #0,%d1; move.w {down}(%a2),%d1; lsr.w #4,%d5; scs %d6",
            "mulu.w (%a1)+,%d5; add.l %d1,%d5; add.l %d5,%d5",
            "lea 11f(%pc),%a3; tst.w (%a1)+; beq.s 1f; lea 12f(%pc),%a3",
            "1: adda.l %d5,%a1; adda.l %d5,%a1; adda.l %d5,%a1; ext.w %d6; suba.w %d6,%a1",
            // Each long has a bit of the high nibble above the same bit of the low one. Counting
            // through the nibbles, an entry is the one before with the bits that changed XORed in.
            "movea.l %a2,%a0",
            ".irp bit,%d3,%d2,%d1,%d0",
            r"move.w (%a0)+,\bit; swap \bit; move.w 6(%a0),\bit",
            ".endr",
            "eor.l %d0,%d1; eor.l %d2,%d3",
            "lea {tables}(%a2),%a0; lea 32(%a0),%a4; moveq #0,%d4; moveq #3,%d5",
            "7: move.w %d4,(%a0)+; move.l %d4,(%a4); eor.l %d0,%d4",
            "move.w %d4,(%a0)+; move.l %d4,16(%a4); eor.l %d1,%d4",
            "move.w %d4,(%a0)+; move.l %d4,32(%a4); eor.l %d0,%d4",
            "move.w %d4,(%a0)+; move.l %d4,48(%a4); eor.l %d1,%d4",
            "lea 64(%a4),%a4; eor.l %d2,%d4; exg %d2,%d3; dbra %d5,7b",
            "move.w -(%a0),%d3; or.w -16(%a4),%d3; move.w %d3,(%a2)",
            // Spread each old row that is used, and repeat it for as many new ones as it covers.
            // `spread` now starts with the mask that an opaque byte makes.
            "movem.w {down}+2(%a2),%d4/%d6-%d7/%a6; adda.l %a6,%a6; move.l %a6,%d0",
            "adda.l %a6,%a6; adda.l %d0,%a6",
            "move.w 6(%sp),%d5; movea.l 24(%sp),%a0; moveq #0,%d0",
            "10: jmp (%a3)",
            "17: moveq #0,%d2; moveq #0,%d3; jmp (%a5)",
            "11: move.b 4(%a1),%d0; beq.s 17b",
            "move.w (%a2),%d3; cmp.b #0xff,%d0; beq.s 12f; look_up %d3",
            "12: move.b (%a1),%d0; look_up %d2; swap %d2; move.b 2(%a1),%d0; look_up %d2",
            "jmp (%a5)",
            "14: or.l %d2,(%a0)+; or.w %d3,(%a0)+; sub.w %d6,%d4; dbmi %d5,14b",
            "bmi.s 15f; bra.s 16f",
            "13: move.l %d2,(%a0)+; move.w %d3,(%a0)+; sub.w %d6,%d4; dbmi %d5,13b",
            "bpl.s 16f",
            "15: adda.l %a6,%a1; add.w %d7,%d4; bmi.s 15b",
            "dbra %d5,10b",
            // Later passes add to what the first has written.
            "16: lea 14b(%pc),%a5; move.w (%sp)+,%d7; move.w (%sp)+,%d6; bpl.w 2b",
            "movem.l (%sp)+,%d3-%d7/%a0-%a1/%a3-%a6",
            "rts",
            ".purgem look_up",
            down = const offset_of!(Scaling, down),
            source = const offset_of!(Scaling, source),
            rest = const offset_of!(Scaling, rest),
            tables = const offset_of!(Scaling, tables),
            options(noreturn),
        )
    }
}
