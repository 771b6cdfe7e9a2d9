//! Moving the picture within its frame.

use super::plane::{COLUMNS, DARK, Pair, ROW};
use super::screen::copy_rows;
use crate::frame::ROW_BYTES;
use crate::{Frame, HEIGHT, Point, Shade, WIDTH};

/// Up to here, moving a pixel at a time is faster than shifting each word.
const MOST_NUDGES: u16 = 2;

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
        match by.x < 0 {
            true => self.scroll_across::<true>(across),
            false => self.scroll_across::<false>(across),
        }
    }

    #[inline(always)]
    fn scroll_across<const LEFTWARD: bool>(&mut self, pixels: u16) {
        if pixels >= 16 {
            self.move_words::<LEFTWARD>(usize::from(pixels / 16));
        }
        match pixels % 16 {
            bits @ ..=MOST_NUDGES => (0..bits).for_each(|_| self.nudge::<LEFTWARD>()),
            bits => self.shift_words::<LEFTWARD>(bits),
        }
    }

    /// Moves the picture one pixel through the carry flag, which Rust cannot say.
    #[inline(always)]
    fn nudge<const LEFTWARD: bool>(&mut self) {
        let start = self.word_at(if LEFTWARD { WIDTH as u16 } else { 0 }, 0);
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
                leftward = const LEFTWARD as u8,
                row = const ROW_BYTES,
                inout("a0") start => _,
                inout("a1") start.add(DARK) => _,
                inout("d0") HEIGHT - 1 => _,
                options(nostack),
            );
        }
    }

    /// Moves the picture by fewer words than a row has, a column at a time.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn move_words<const LEFTWARD: bool>(&mut self, words: usize) {
        const LAST: usize = COLUMNS as usize - 1;
        let first = self.word_at(0, 0);
        let column = |n: usize| first.wrapping_add(if LEFTWARD { n } else { LAST - n });
        for n in 0..=LAST {
            let (mut to, mut from) = (column(n), column((n + words).min(LAST)));
            for _ in 0..HEIGHT / 4 {
                // SAFETY: both columns are on screen, and so are four more rows.
                unsafe {
                    if n + words <= LAST {
                        unrolled!(y in [0 1 2 3] {
                            *to.add(y * ROW) = *from.add(y * ROW);
                            *to.add(y * ROW + DARK) = *from.add(y * ROW + DARK);
                        });
                    } else {
                        unrolled!(y in [0 1 2 3] {
                            (*to.add(y * ROW), *to.add(y * ROW + DARK)) = (0, 0);
                        });
                    }
                }
                (to, from) = (to.wrapping_add(4 * ROW), from.wrapping_add(4 * ROW));
            }
        }
    }

    /// Moves the picture by less than a word. What each pair of words rotates out goes to the next.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn shift_words<const LEFTWARD: bool>(&mut self, bits: u16) {
        let bits = u32::from(bits % 16);
        let leaving = !if LEFTWARD {
            u32::MAX << bits
        } else {
            u32::MAX >> bits
        };
        for plane in [0, DARK] {
            let mut row = self.word_at(0, 0).wrapping_add(plane).cast::<Pair>();
            for _ in 0..HEIGHT {
                let mut carried = 0;
                unrolled!(n in [0 1 2 3 4] {
                    // SAFETY: a row has five pairs.
                    let pair = unsafe { &mut *row.add(if LEFTWARD { 4 - n } else { n }) };
                    let turned = match LEFTWARD {
                        true => pair.get().rotate_left(bits),
                        false => pair.get().rotate_right(bits),
                    };
                    let entering = core::mem::replace(&mut carried, turned & leaving);
                    *pair = Pair::new(turned ^ carried | entering);
                });
                row = row.wrapping_byte_add(ROW_BYTES);
            }
        }
    }
}
