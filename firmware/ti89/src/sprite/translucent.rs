//! Blending a sprite's levels with the picture's.

use super::Sprite;
use super::blit::{Strip, for_strips};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, Point};

/// The three bits of an ordered dither of eight steps, lowest first, on an even, an odd and an even row:
///
/// ```text
/// 0 4 1 5
/// 6 2 7 3
/// ```
static DITHER: [[u32; 3]; 3] = [
    [0x3333_3333, 0x0000_0000, 0x5555_5555],
    [0x3333_3333, 0xffff_ffff, 0xaaaa_aaaa],
    [0x3333_3333, 0x0000_0000, 0x5555_5555],
];

impl Frame {
    /// Draws a sprite that is so many eighths opaque: 0 draws nothing, and 8 or more all of it.
    ///
    /// Each level becomes the weighted mean of the sprite's and the picture's, dithered where that
    /// lies between two grays. Half is the quickest, and quarters are quicker than odd eighths.
    #[inline(never)]
    pub fn draw_translucent(&mut self, sprite: &Sprite, at: Point, eighths: u8) {
        match eighths {
            0 => {}
            8.. => self.draw_sprite(sprite, at),
            // SAFETY: the strip is clipped.
            _ => for_strips(self, sprite, at, |strip| unsafe {
                blend(strip, at.y.max(0) as u16, eighths)
            }),
        }
    }
}

/// Averaging with the sprite for each 1 in the weight and with the picture for each 0, from the
/// low bit up, gives the weighted mean. The dither's bits are the carries into those sums.
/// In Rust this measured 2.3 times as slow.
///
/// # Safety
/// The strip must be clipped, and `eighths` 1 to 7.
#[inline(always)]
unsafe fn blend(strip: Strip, top: u16, eighths: u8) {
    let last_row = strip.rows - 1;
    let mut carries = DITHER.as_flattened()[usize::from((top + last_row) & 1) * 3..].as_ptr();
    // Averaging the picture with itself changes nothing, so start at the lowest 1. A 1 above the
    // three bits marks their end.
    let mut weight = u16::from(eighths) | 8;
    while weight & 1 == 0 {
        (weight, carries) = (weight >> 1, carries.wrapping_add(1));
    }
    // SAFETY: promised by the caller.
    unsafe {
        m68k_asm!(
            "1: move.l ({cells})+,{dark}",
            "move.l {visible_turn},{bits}; clr.w {bits}; swap {bits}",
            "and.w ({cells})+,{bits}; beq.s 5f",
            "rol.l {visible_turn},{bits}; rol.l {visible_turn},{dark}",
            "move.l {dark},{light}; swap {light}",
            // Where the sprite is transparent, take the picture for it.
            "move.l ({words}),{mean_light}; move.l {plane}({words}),{mean_dark}",
            "eor.l {mean_light},{light}; and.l {bits},{light}; eor.l {mean_light},{light}",
            "eor.l {mean_dark},{dark}; and.l {bits},{dark}; eor.l {mean_dark},{dark}",
            "movea.l {light},{over_light}; movea.l {dark},{over_dark}",
            "movea.l {carries},{carry}; btst #0,{weight_rows}; beq.s 2f; lea 12({carry}),{carry}",
            "2: move.l {weight_rows},{weight}; swap {weight}",
            // The carry out of the light planes, then the sum of that and the dark planes.
            "3: move.l ({carry})+,{bits}; eor.l {light},{bits}",
            "eor.l {light},{mean_light}; and.l {bits},{mean_light}; eor.l {light},{mean_light}",
            "move.l {mean_light},{bits}; eor.l {dark},{bits}",
            "eor.l {dark},{mean_dark}; eor.l {mean_dark},{mean_light}",
            "and.l {bits},{mean_dark}; eor.l {dark},{mean_dark}",
            "move.l {over_light},{light}; move.l {over_dark},{dark}",
            "lsr.w #1,{weight}; beq.s 4f; bcs.s 3b",
            "move.l ({words}),{light}; move.l {plane}({words}),{dark}; bra.s 3b",
            "4: move.l {mean_light},({words}); move.l {mean_dark},{plane}({words})",
            "5: lea {row}({words}),{words}; dbra {weight_rows},1b",
            cells = inout(reg_addr) strip.cells => _,
            words = inout(reg_addr) strip.words => _,
            carries = in(reg_addr) carries,
            carry = out(reg_addr) _,
            over_light = out(reg_addr) _,
            over_dark = out(reg_addr) _,
            visible_turn = in(reg_data) u32::from(strip.visible) << 16 | u32::from(strip.turn),
            weight_rows = inout(reg_data) u32::from(weight >> 1) << 16 | u32::from(last_row) => _,
            light = out(reg_data) _,
            dark = out(reg_data) _,
            mean_light = out(reg_data) _,
            mean_dark = out(reg_data) _,
            bits = out(reg_data) _,
            weight = out(reg_data) _,
            plane = const PLANE_BYTES,
            row = const ROW_BYTES,
            options(nostack),
        );
    }
}
