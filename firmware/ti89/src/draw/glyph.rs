//! One-colour 8x8 pictures: icons, and fonts of your own.

use super::plane::{clip, paint};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

/// An 8x8 picture that is drawn in any one shade. It takes 16 bytes.
///
/// ```
/// const HEART: ti89::draw::Glyph = ti89::draw::Glyph::new([
///     0b0110_1100, 0b1111_1110, 0b1111_1110, 0b1111_1110,
///     0b0111_1100, 0b0011_1000, 0b0001_0000, 0b0000_0000,
/// ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
#[repr(C)]
pub struct Glyph {
    /// A word each, so that one shift moves two rows.
    rows: [u16; 8],
}

impl Glyph {
    /// A glyph from its rows, top first. The high bit is the left pixel, and 0 is transparent.
    pub const fn new(rows: [u8; 8]) -> Self {
        let mut words = [0; 8];
        let mut n = 0;
        while n < 8 {
            words[n] = rows[n] as u16;
            n += 1;
        }
        Self { rows: words }
    }
}

impl Frame {
    /// Draws a glyph with its top left corner at `at`.
    #[inline]
    pub fn draw_glyph(&mut self, glyph: &Glyph, at: Point, shade: Shade) {
        for_shade!(shade, LEVEL => self.glyph::<LEVEL>(glyph, at));
    }

    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn glyph<const LEVEL: u8>(&mut self, glyph: &Glyph, at: Point) {
        if at.x as u16 > WIDTH as u16 - 8 || at.y as u16 > HEIGHT as u16 - 8 {
            core::hint::cold_path();
            return self.clipped_glyph::<LEVEL>(glyph, at);
        }
        // SAFETY: the glyph is on screen, and a second word is touched only if it reaches there.
        // Rust takes 16% longer, which misses the benchmark's target.
        unsafe {
            m68k_asm!(
                ".macro ink size, mask, offset",
                ".if {level} == 0\n not.\\size \\mask\n .endif",
                ".if {level} & 1\n or.\\size \\mask,\\offset(%a0)\n .endif",
                ".if {level} & 2\n or.\\size \\mask,\\offset+{dark}(%a0)\n .endif",
                ".if ({level} + 1) & 2\n not.\\size \\mask\n .endif",
                ".if !({level} & 1)\n and.\\size \\mask,\\offset(%a0)\n .endif",
                ".if !({level} & 2)\n and.\\size \\mask,\\offset+{dark}(%a0)\n .endif",
                ".endm",
                // Thirty bytes a row, and two for every sixteen columns.
                "add.w %d1,%d1",
                "suba.w %d1,%a0",
                "lsl.w #7,%d1",
                "add.w %d0,%d1",
                "lsr.w #4,%d1",
                "add.w %d1,%d1",
                "adda.w %d1,%a0",
                "andi.w #15,%d0",
                "subq.w #8,%d0",
                "bls 1f",
                // Across two words: turning a pair of rows leaves each one's halves side by side.
                "move.l %d2,-(%sp)",
                ".irp n,0,2,4,6",
                "move.l (%a1)+,%d1",
                "ror.l %d0,%d1",
                "move.l #0x00ffff00,%d2",
                "and.l %d1,%d2",
                "eor.l %d2,%d1",
                "swap %d1",
                "ink l,%d2,\\n*{row}",
                "ink l,%d1,\\n*{row}+{row}",
                ".endr",
                "move.l (%sp)+,%d2",
                "bra 2f",
                "1: neg.w %d0",
                ".irp n,0,2,4,6",
                "move.l (%a1)+,%d1",
                "lsl.l %d0,%d1",
                "ink w,%d1,\\n*{row}+{row}",
                "swap %d1",
                "ink w,%d1,\\n*{row}",
                ".endr",
                "2: .purgem ink",
                level = const LEVEL,
                dark = const PLANE_BYTES,
                row = const ROW_BYTES,
                inout("a0") self.words.as_mut_ptr() => _,
                inout("a1") glyph => _,
                inout("d0") at.x => _,
                inout("d1") at.y => _,
            );
        }
    }

    /// Draws the one or two columns of bytes that show.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn clipped_glyph<const LEVEL: u8>(&mut self, glyph: &Glyph, at: Point) {
        let Some((top, count)) = clip(at.y, 8, HEIGHT) else {
            return;
        };
        // SAFETY: these are the rows that were not clipped off.
        let rows = unsafe {
            let first = usize::from(top.wrapping_sub(at.y as u16));
            glyph.rows.get_unchecked(first..first + usize::from(count))
        };
        let (column, shift) = (at.x >> 3, at.x & 7);
        let mut draw = |column: i16, part: &dyn Fn(u8) -> u8| {
            if (column as u16) < WIDTH as u16 / 8 {
                let mut byte = self.byte_at(column, top as i16);
                for &row in rows {
                    // SAFETY: the column and the rows are on screen.
                    unsafe { paint::<LEVEL, u8>(byte, part(row as u8)) };
                    byte = byte.wrapping_add(ROW_BYTES);
                }
            }
        };
        draw(column, &|row| row >> shift);
        if shift != 0 {
            draw(column + 1, &|row| row << (8 - shift));
        }
    }
}
