//! Tables that lie far from the instruction that reads them: jump tables in loops, and arrays
//! whose indexes have a large base.

#![no_std]
#![no_main]

use probe::{each, opaque, out};

probe::cases!(match_in_a_loop, large_bases, far_pointers);

#[derive(Clone, Copy, Debug)]
enum Mode {
    Add,
    Sub,
    Xor,
    Or,
    And,
    Swap,
}

fn match_in_a_loop() {
    use Mode::*;

    #[inline(never)]
    fn blend(items: &mut [[u32; 8]], mode: Mode) {
        for it in items {
            for i in 0..7 {
                it[i] = (it[i] ^ 0x1234_5678).wrapping_add(it[i + 1] >> 3);
            }
            match mode {
                Add => it[0] = it[0].wrapping_add(it[1]),
                Sub => it[1] = it[1].wrapping_sub(it[2]),
                Xor => it[2] ^= it[3],
                Or => it[3] |= it[4],
                And => it[4] &= it[5],
                Swap => it.swap(5, 6),
            }
        }
    }
    each(&[Add, Sub, Xor, Or, And, Swap], |mode| {
        let mut items = [[1; 8]; 4];
        blend(opaque(&mut items), mode);
        out(items[3]);
    });
}

static KATAKANA: [u16; 8] = [1, 2, 3, 5, 8, 13, 21, 34];

/// Each base has its own tables, since a table that is hidden once is hidden everywhere.
macro_rules! bases {
    ($($base:literal)*) => {$({
        static BYTES: [u8; 4] = [$base as u8, 11, 12, 13];
        static mut LONGS: [u32; 4] = [$base, 21, 22, 23];
        #[inline(never)]
        fn upward(code: u32) -> u8 {
            if ($base..$base + 4).contains(&code) { BYTES[(code - $base) as usize] } else { 0 }
        }
        #[inline(never)]
        fn downward(code: u32) -> u32 {
            if !($base - 3..=$base).contains(&code) {
                return 0;
            }
            // SAFETY: nothing else uses the static.
            unsafe {
                LONGS[$base - code as usize] ^= code;
                LONGS[$base - code as usize]
            }
        }
        each(&[$base - 4, $base - 3, $base, $base + 3, $base + 4], |code| {
            out((upward(code), downward(code)));
        });
    })*};
}

#[allow(overflowing_literals, reason = "the low byte tells the tables apart")]
fn large_bases() {
    #[inline(never)]
    fn glyph(c: char) -> u16 {
        match c {
            '\u{FF61}'..='\u{FF68}' => KATAKANA[c as usize - 0xFF61],
            _ => 0,
        }
    }
    each(&['a', '\u{FF61}', '\u{FF68}', '\u{FF69}'], |c| {
        out(glyph(c))
    });
    bases!(48 300 0x1F00 0x7FFF 0x8000 0x1_F600 0x4000_0000);
}

fn far_pointers() {
    struct Far(*const u16);
    // SAFETY: it is only read through.
    unsafe impl Sync for Far {}
    static WORDS: [u16; 2] = [40, 41];
    static FAR: [Far; 3] = [
        Far(WORDS.as_ptr().wrapping_offset(-0x3000)),
        Far(WORDS.as_ptr().wrapping_offset(0x3FFF)),
        Far(WORDS.as_ptr().wrapping_offset(0x10_0000)),
    ];
    each(
        &[(0, 0x3001), (1, -0x3FFF), (2, -0x10_0000)],
        |(index, back): (usize, isize)| {
            // SAFETY: the two offsets together lead into `WORDS`.
            out(unsafe { *opaque(&FAR)[index].0.wrapping_offset(back) });
        },
    );
}
