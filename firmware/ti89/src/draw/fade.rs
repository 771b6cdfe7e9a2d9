//! Changing the tones of the whole picture.

use core::mem::MaybeUninit;

use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Shade, Tone};

impl Frame {
    /// Moves the whole picture `amount` sixteenths of the way to one shade. 0 changes nothing, and
    /// [`Tone::STEPS`] or more leaves only that shade.
    ///
    /// Draw each picture in full, then fade it.
    #[inline(never)]
    pub fn fade(&mut self, toward: Shade, amount: u8) {
        if amount != 0 {
            let amount = amount.min(Tone::STEPS);
            let mut tones = [Tone::new(0); 4];
            let mut darkness = toward as u8 * amount;
            for tone in &mut tones {
                *tone = Tone::new(darkness);
                darkness += Tone::STEPS - amount;
            }
            self.map_tones(tones);
        }
    }

    /// Replaces each of the four grays, from white to black, with a tone, all over the picture.
    ///
    /// ```no_run
    /// # use ti89::{Frame, Tone};
    /// # let mut frame = Frame::WHITE;
    /// let negative = [48, 32, 16, 0].map(Tone::new);
    /// frame.map_tones(negative);
    /// ```
    pub fn map_tones(&mut self, tones: [Tone; 4]) {
        for phase in 0..4 {
            let mut patterns = [MaybeUninit::<[u16; 4]>::uninit(); 4];
            for (words, tone) in patterns.iter_mut().zip(&tones) {
                let (light, dark) = tone.square(phase);
                let word = |rows: u32| u16::from_ne_bytes([rows as u8; 2]);
                words.write([word(light), word(light), word(dark), word(dark)]);
            }
            // SAFETY: reads the patterns, and rewrites the visible words of every fourth row. a4 to
            // a6, which cannot be named as operands, are put back. Rust runs out of registers here,
            // and took half as long again.
            unsafe {
                m68k_asm!(
                    // With l and d the old planes, a new one is w ^ l & x ^ d & (y ^ l & z).
                    ".macro prepare w, x, y, z",
                    "eor.l \\y,\\z", "eor.l \\w,\\x", "eor.l \\x,\\z", "eor.l \\w,\\y",
                    ".endm",
                    ".macro pick w, x, y, z, place",
                    "move.l \\z,%d6", "and.l %d2,%d6", "eor.l \\y,%d6", "and.l %d3,%d6",
                    "move.l \\x,%d7", "and.l %d2,%d7", "eor.l %d7,%d6", "eor.l \\w,%d6",
                    "move.l %d6,\\place",
                    ".endm",
                    "movem.l %a4-%a6,-(%sp)",
                    "movem.l (%a1),%d0-%d7",
                    "prepare %d0,%d2,%d4,%d6",
                    "prepare %d1,%d3,%d5,%d7",
                    "movea.l %d2,%a2", "movea.l %d3,%a3", "movea.l %d6,%a4", "movea.l %d7,%a5",
                    "lea {height}*{row}(%a0),%a6",
                    "1: lea 20(%a0),%a1",
                    "2: move.l (%a0),%d2",
                    "move.l {dark}(%a0),%d3",
                    "pick %d1,%a3,%d5,%a5,{dark}(%a0)",
                    "pick %d0,%a2,%d4,%a4,(%a0)+",
                    "cmpa.l %a0,%a1",
                    "bne.s 2b",
                    "lea 4*{row}-20(%a0),%a0",
                    "cmpa.l %a0,%a6",
                    "bne.s 1b",
                    "movem.l (%sp)+,%a4-%a6",
                    ".purgem prepare\n .purgem pick",
                    dark = const PLANE_BYTES,
                    row = const ROW_BYTES,
                    height = const HEIGHT,
                    inout("a0") self.word_at(0, phase) => _,
                    inout("a1") &patterns => _,
                    out("d0") _, out("d1") _, out("d2") _, out("d3") _,
                    out("d4") _, out("d5") _, out("d6") _, out("d7") _, out("a2") _, out("a3") _,
                );
            }
        }
    }
}
