//! Moving the picture within its frame.

use super::plane::{COLUMNS, DARK, Pair, ROW};
use super::screen::copy_rows;
use crate::frame::ROW_BYTES;
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

/// Up to here, moving a pixel at a time is faster than shifting each word.
const MOST_NUDGES: u16 = 4;

impl Frame {
    /// Moves the whole picture by `by`: to the right and down where positive. What comes into view
    /// is white.
    pub fn scroll(&mut self, by: Point) {
        let (across, down) = (by.x.unsigned_abs(), by.y.unsigned_abs());
        if across >= WIDTH as u16 || down >= HEIGHT as u16 {
            return self.clear(Shade::White);
        }
        if down != 0 {
            let kept = HEIGHT as u16 - down;
            let (from, to, step, vacated) = match by.y < 0 {
                true => (down, 0, ROW_BYTES as i16, kept),
                false => (kept - 1, HEIGHT as u16 - 1, -(ROW_BYTES as i16), 0),
            };
            let first = self.word_at(0, 0);
            let row = |y: u16| first.wrapping_byte_add(usize::from(y * ROW_BYTES as u16));
            // SAFETY: `kept` rows lie in that direction from both.
            unsafe { copy_rows(row(from), row(to), kept, step) };
            self.fill_rows(vacated, down, Shade::White);
        }
        if across > MOST_NUDGES {
            return self.shift_rows(by.x);
        }
        for _ in 0..across {
            match by.x < 0 {
                true => self.nudge::<1>(),
                false => self.nudge::<0>(),
            }
        }
    }

    /// Moves the picture one pixel through the carry flag, which Rust cannot say.
    #[inline(always)]
    fn nudge<const LEFTWARD: u8>(&mut self) {
        let start = self.word_at(if LEFTWARD == 1 { WIDTH as u16 } else { 0 }, 0);
        // SAFETY: rewrites the 20 visible bytes of each row, from the end that comes into view.
        unsafe {
            m68k_asm!(
                "1: .irp plane,%a0,%a1",
                ".if {leftward}",
                "lsl.w -(\\plane)",
                ".rept 9\n roxl.w -(\\plane)\n .endr",
                "lea {row}+20(\\plane),\\plane",
                ".else",
                "lsr.w (\\plane)+",
                ".rept 9\n roxr.w (\\plane)+\n .endr",
                "lea {row}-20(\\plane),\\plane",
                ".endif",
                ".endr",
                "dbra %d0,1b",
                leftward = const LEFTWARD,
                row = const ROW_BYTES,
                inout("a0") start => _,
                inout("a1") start.add(DARK) => _,
                inout("d0") HEIGHT - 1 => _,
                options(nostack),
            );
        }
    }

    /// Moves the picture sideways by less than its width.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn shift_rows(&mut self, by: i16) {
        const WORDS: usize = COLUMNS as usize;
        // A row between white margins. Each new word is the low half of a shifted pair.
        let mut padded = [0_u16; 3 * WORDS + 1];
        let (first, shift) = ((WORDS as i16 - 1 - (by >> 4)) as usize, by as u32 & 15);
        let middle = padded.as_mut_ptr().wrapping_add(WORDS).cast::<Pair>();
        let source = middle.cast::<u16>().wrapping_sub(WORDS).wrapping_add(first);
        for plane in [0, DARK] {
            let mut row = self.word_at(0, 0).wrapping_add(plane);
            for _ in 0..HEIGHT {
                // SAFETY: the row is on screen, and `first` is from 0 to twice a row less one.
                unsafe {
                    unrolled!(n in [0 1 2 3 4] {
                        *middle.add(n) = *row.cast::<Pair>().add(n);
                    });
                    unrolled!(n in [0 1 2 3 4 5 6 7 8 9] {
                        *row.add(n) = ((*source.add(n).cast::<Pair>()).get() >> shift) as u16;
                    });
                }
                row = row.wrapping_add(ROW);
            }
        }
    }
}
