//! Loops at the counts where a word runs out, and counters that wrap or pass their end.

#![no_std]
#![no_main]

use probe::{Aligned, each, opaque, out, pairs};

/// Too irregular for LLVM to sum in a formula.
fn mix(state: u16) -> u16 {
    state.rotate_left(3) ^ 0x1235
}

fn long_counts() {
    each(
        &[0u32, 1, 2, 0xFFFF, 0x1_0000, 0x1_0001, 0x2_0000],
        |count| {
            out((0..count).fold(opaque(1u16), |state, _| state.wrapping_add(state >> 1 | 1)));
        },
    );
}

fn word_counts() {
    each(&[0u16, 1, 0x8000, 0xFFFF], |last| {
        out((0..u32::from(last) + 1).fold(opaque(1), |state, _| mix(state)));
        out((0..last).fold(opaque(1), |state, _| mix(state)));
    });
    out((0..0x1_0000).fold(opaque(1), |state, _| mix(state)));
    out((0..0x1_0001).fold(opaque(1), |state, _| mix(state)));
}

fn counters_that_wrap() {
    let table = Aligned::<256>::noise(1).0;
    macro_rules! walk {
        ($start:expr, $end:expr, $step:expr, $index:expr) => {{
            let (mut at, mut state) = ($start, 0);
            loop {
                state = mix(state) ^ u16::from(table[$index(at)]);
                at = at.wrapping_add($step);
                if at == $end {
                    break out(state);
                }
            }
        }};
    }
    let edges = [0u8, 1, 127, 128, 250, 255];
    pairs(&edges, &edges, |start, end| {
        walk!(start, end, 1, usize::from);
        walk!(start, end, 255, usize::from);
        walk!(start, end, 3, usize::from);
        walk!(start as i8, end as i8, 1, |at| (at as isize + 128) as usize);
        let [start, end] = [start, end].map(u32::from);
        walk!(start << 24, end << 24, 1 << 24, |at| (at >> 24) as usize);
        walk!(start.wrapping_sub(256), end, 1, |at| at as usize & 255);
    });
}

/// An even step meets its end before the count that a division would give.
fn ends_that_wrap() {
    each(&[3u32, 0x8000_0003, 0x4000_0002], |count| {
        let (mut at, end, mut state) = (0u32, count.wrapping_mul(4), 1);
        while at != end {
            state = opaque(mix(state));
            at = at.wrapping_add(4);
        }
        out(state);
    });
}

/// A count beyond a word must not be cut, even if the loop soon leaves another way.
fn early_exits() {
    let table = Aligned::<200>::noise(2).0;
    each(&[0usize, 5, 200, 201, 0x1_0005, 0x7FFF_FFFF], |count| {
        let mut state = 0;
        for at in 0..count {
            let Some(byte) = table.get(at) else { break };
            state = mix(state) ^ u16::from(*byte);
        }
        out(state);
        out(table.iter().take(count).position(|byte| *byte > 250));
    });
}

fn strides() {
    pairs(&[0usize, 1, 7, 12], &[0usize, 3, 12], |from, to| {
        let mut grid: [[u16; 12]; 12] = opaque(core::array::from_fn(|y| {
            core::array::from_fn(|x| (y * 12 + x) as u16)
        }));
        for y in from..to {
            for x in (0..y).rev() {
                grid[x][y] = mix(grid[y][x]) ^ grid[11 - x][y - x] ^ grid[x][x];
            }
            for x in (from..12).step_by(5) {
                grid[y][x] ^= (x * 7 + y * 11) as u16 % 13;
            }
        }
        out(grid
            .as_flattened()
            .iter()
            .fold(0, |state, word| mix(state) ^ word));
    });
}

/// A quotient may or may not fit the word that `divu` and `divs` give.
fn divisions_by_words() {
    #[inline(never)]
    fn divide(values: &[i32], divisor: i16) {
        for &value in values {
            let (unsigned, signed) = (u32::from(divisor as u16), i32::from(divisor));
            out((value as u32 / unsigned, opaque(value) as u32 % unsigned));
            out((value.checked_div(signed), opaque(value).checked_rem(signed)));
            out((value / 3, opaque(value) % -10, value as u32 % 240));
        }
    }
    each(&[1, 2, 3, -1, -2, 0x7FFF, -0x8000], |divisor| {
        divide(opaque(cases::edges!(i32)), divisor);
    });
}

/// A product with a reciprocal is least exact for the largest values.
fn divisions_by_constants() {
    macro_rules! by {
        ($($divisor:literal)*) => {$(
            let last = u16::MAX / $divisor * $divisor;
            each(&[0, $divisor - 1, $divisor, last - 1, last, u16::MAX], |value| {
                out((value / $divisor, (value >> 1) / $divisor, (value & 255) / $divisor));
            });
        )*};
    }
    by!(3 5 6 7 10 14 20 30 100 160 255 257 641 1000 32767 32769 65535);
}

/// In a loop, signed words are divided that way too. This tries every one.
fn signed_divisions_by_constants() {
    let (mut state, mut value) = (0, i16::MIN);
    loop {
        let sum = value / 3 + value / 10 + value / 7 + value / 1000 + i16::from(value as i8 / 5);
        state = mix(state) ^ sum as u16;
        let Some(next) = value.checked_add(1) else {
            break;
        };
        value = next;
    }
    out(state);
}

/// LLVM keeps these counters short, and the number of turns wraps with them.
fn short_counters() {
    macro_rules! count {
        ($start:expr, $end:expr, $step:expr) => {{
            let (mut at, mut state) = ($start, 1);
            while at != $end {
                (at, state) = (at.wrapping_add($step), mix(state));
            }
            out(state);
        }};
    }
    pairs(&[0u8, 6, 128, 252], &[0u8, 6, 126, 254], |start, end| {
        count!(start, end, 1);
        count!(start, end, 2);
        count!(start, start.wrapping_add(end.wrapping_mul(4)), 4);
        count!(start as i8, end as i8, -1);
        count!(start as i8 as i16, end as i8 as i16 | 256, 1);
        count!(i16::from(start), -i16::from(end), -2);
    });
}

probe::cases!(
    long_counts,
    word_counts,
    counters_that_wrap,
    ends_that_wrap,
    early_exits,
    strides,
    divisions_by_words,
    divisions_by_constants,
    signed_divisions_by_constants,
    short_counters,
);
