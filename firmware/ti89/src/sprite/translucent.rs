//! Blending a sprite's levels with the picture's.
//!
//! Averaging with the sprite for each 1 in the weight and with the picture for each 0, from the low
//! bit up, gives the weighted mean. The bits of a dither are the carries into those sums. Averaging
//! the picture with itself changes nothing, so the steps start at the lowest 1.

use super::Sprite;
use super::strips::for_strips;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, Point};

/// The three bits of an ordered dither of eight steps, lowest first, on an even and an odd row:
///
/// ```text
/// 0 4 1 5
/// 6 2 7 3
/// ```
static DITHER: [[u32; 3]; 2] = [
    [0x3333_3333, 0x0000_0000, 0x5555_5555],
    [0x3333_3333, 0xffff_ffff, 0xaaaa_aaaa],
];

/// For 1 to 7 eighths, the zeros that end the weight and [`Blend::changes`].
static STEPS: [[u8; 2]; 7] = [
    [0, 0b100],
    [1, 0b10],
    [0, 0b111],
    [2, 0b1],
    [0, 0b110],
    [1, 0b11],
    [0, 0b101],
];

#[repr(C)]
struct Blend {
    /// The first step's carry on the top row that shows, and on the next.
    carries: [*const u32; 2],
    /// For each step after the first, whether it takes the other of the sprite and the picture than
    /// the step before did, below a 1 that marks the end. The first counts as taking the picture.
    changes: u16,
}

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
                let [zeros, changes] = STEPS[usize::from(eighths - 1)];
                let even = DITHER.as_flattened().as_ptr().wrapping_add(zeros.into());
                let mut blend = Blend {
                    carries: [even, even.wrapping_add(3)],
                    changes: changes.into(),
                };
                if at.y > 0 && at.y & 1 != 0 {
                    blend.carries.swap(0, 1);
                }
                // SAFETY: that is what the kernel takes.
                unsafe { for_strips(self, sprite, at, (&raw const blend).cast(), kernel) };
            }
        }
    }
}

/// Takes a [`Blend`]. In Rust this measured 1.7 times as slow.
#[inline(never)]
unsafe extern "C" fn kernel() {
    // SAFETY: only `for_strips` comes here.
    unsafe {
        m68k_asm!(
            // A step averages the mean so far with a base, which is the sprite or the picture. d6
            // is the base's light plane, and d7 that XOR its dark one. d0 and d1 are the planes of
            // the mean XOR the base, and a3 and a4 those of the sprite XOR the picture.
            "movem.l %a4-%a6,-(%sp); movem.l (%a2)+,%a5-%a6; move.w (%a2),-(%sp); move.w %d5,-(%sp)",
            "1: move.l (%a0)+,%d1; moveq #0,%d2; move.w (%a0)+,%d2; and.w (%sp),%d2; beq.s 5f",
            "rol.l %d4,%d2; rol.l %d4,%d1; move.l %d1,%d0; swap %d0",
            "move.l (%a1),%d6; eor.l %d6,%d0; and.l %d2,%d0; movea.l %d0,%a3",
            "move.l {dark}(%a1),%d7; eor.l %d7,%d1; and.l %d2,%d1; movea.l %d1,%a4",
            "eor.l %d6,%d7; move.w 2(%sp),%d5; movea.l %a5,%a2",
            // The carry out of the light planes, then the sum of that and the dark planes.
            "2: move.l (%a2)+,%d2; eor.l %d6,%d2; and.l %d2,%d0",
            "move.l %d7,%d2; eor.l %d0,%d2; eor.l %d1,%d0; and.l %d2,%d1",
            "lsr.w #1,%d5; beq.s 4f; bcc.s 2b",
            "move.l %a3,%d2; eor.l %d2,%d0; eor.l %d2,%d6; eor.l %d2,%d7",
            "move.l %a4,%d2; eor.l %d2,%d1; eor.l %d2,%d7; bra.s 2b",
            "4: eor.l %d6,%d0; move.l %d0,(%a1); eor.l %d6,%d7; eor.l %d7,%d1; move.l %d1,{dark}(%a1)",
            "5: exg %a5,%a6; lea {row}(%a1),%a1; dbra %d3,1b",
            "addq.l #4,%sp; movem.l (%sp)+,%a4-%a6; rts",
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            options(noreturn),
        )
    }
}
