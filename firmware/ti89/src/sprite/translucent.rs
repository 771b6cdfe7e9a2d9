//! Blending a sprite's levels with the picture's.

use core::mem::MaybeUninit;

use super::Sprite;
use super::blit::for_strips;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point};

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
            _ => {
                let bottom = at.y.min(HEIGHT - sprite.height) + sprite.height;
                let mut blend = Blend {
                    weight: u16::from(eighths) | 8,
                    carries: DITHER.as_flattened()[(!bottom & 1) as usize * 3..].as_ptr(),
                };
                // Averaging the picture with itself changes nothing, so start at the lowest 1.
                while blend.weight & 1 == 0 {
                    blend.weight >>= 1;
                    blend.carries = blend.carries.wrapping_add(1);
                }
                let argument = MaybeUninit::new((&raw const blend).cast());
                // SAFETY: that is what the kernel takes.
                unsafe { for_strips(self, sprite.header(), at, argument, kernel) };
            }
        }
    }
}

/// Averaging with the sprite for each 1 in the weight and with the picture for each 0, from the
/// low bit up, gives the weighted mean. The dither's bits are the carries into those sums.
#[repr(C, packed(2))]
struct Blend {
    /// The bits that are left to do, of which the lowest is a 1, below a 1 that marks their end.
    weight: u16,
    /// Their carries on the bottom row.
    carries: *const u32,
}

/// Takes a [`Blend`]. In Rust this measured 2.3 times as slow.
#[inline(never)]
unsafe extern "C" fn kernel() {
    // SAFETY: only `for_strips` comes here.
    unsafe {
        m68k_asm!(
            // Light and dark planes: the mean so far in d6 and d7, what it is averaged with in d0
            // and d1, and the sprite in a3 and a4.
            "movem.l %d6-%d7/%a3-%a5,-(%sp)",
            "swap %d5; move.w %d4,%d5",
            "1: move.l (%a0)+,%d1",
            "move.l %d5,%d2; clr.w %d2; swap %d2; and.w (%a0)+,%d2; beq.s 5f",
            "rol.l %d5,%d2; rol.l %d5,%d1; move.l %d1,%d0; swap %d0",
            // Where the sprite is transparent, take the picture for it.
            "move.l (%a1),%d6; eor.l %d6,%d0; and.l %d2,%d0; eor.l %d6,%d0; movea.l %d0,%a3",
            "move.l {dark}(%a1),%d7; eor.l %d7,%d1; and.l %d2,%d1; eor.l %d7,%d1; movea.l %d1,%a4",
            "move.w (%a2),%d4; movea.l 2(%a2),%a5; lsr.w #1,%d4",
            "btst #0,%d3; beq.s 3f; lea 12(%a5),%a5",
            // The carry out of the light planes, then the sum of that and the dark planes.
            "3: move.l (%a5)+,%d2; eor.l %d0,%d2; eor.l %d0,%d6; and.l %d2,%d6; eor.l %d0,%d6",
            "move.l %d6,%d2; eor.l %d1,%d2; eor.l %d1,%d7; eor.l %d7,%d6",
            "and.l %d2,%d7; eor.l %d1,%d7",
            "move.l %a3,%d0; move.l %a4,%d1",
            "lsr.w #1,%d4; beq.s 4f; bcs.s 3b",
            "move.l (%a1),%d0; move.l {dark}(%a1),%d1; bra.s 3b",
            "4: move.l %d6,(%a1); move.l %d7,{dark}(%a1)",
            "5: lea {row}(%a1),%a1; dbra %d3,1b",
            "movem.l (%sp)+,%d6-%d7/%a3-%a5",
            "rts",
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            options(noreturn),
        )
    }
}
