//! Arithmetic across widths, where the back end picks 16-bit instructions, and odd widths.

#![no_std]
#![no_main]

use cases::edges;
use probe::{Aligned, each, opaque, out, pairs};

probe::cases!(
    widening_products,
    narrow_quotients,
    carries,
    signs,
    long_division,
    funnels,
    odd_byte_counts,
    odd_structs,
    closed_form_sums,
    bit_tables,
    booleans,
    characters,
);

fn widening_products() {
    pairs(edges!(i16), edges!(i16), |a, b| {
        let (signed, unsigned) = (a as i32, a as u16 as u32);
        out(signed * b as i32);
        out(unsigned * b as u16 as u32);
        out(signed.wrapping_mul(b as u16 as i32));
        out((
            signed * b as i8 as i32,
            signed * b as u8 as i32,
            (unsigned as i32) * b as i8 as i32,
        ));
        out(((signed * b as i32) >> 8) as i16);
        out(((unsigned * b as u16 as u32) >> 16) as u16);
        out([32767, 32768, -32768, -32769, 65535].map(|factor| signed.wrapping_mul(factor)));
        out([32768, 65535, 65536, u32::MAX].map(|factor| unsigned.wrapping_mul(factor)));
        out((signed + 1).wrapping_mul(b as i32 - 1));
    });
    pairs(edges!(i32), edges!(i32), |a, b| {
        out((
            a as i64 * b as i64,
            a as u32 as u64 * b as u32 as u64,
            a as i64 * b as u32 as i64,
        ));
        out((
            (a >> 16) * (b >> 16),
            (a as u32 >> 16) * (b as u32 & 0xFFFF),
        ));
        out((
            (a >> 15).wrapping_mul(b >> 16),
            (a & 0x1FFFF).wrapping_mul(b & 0x7FFF),
        ));
        out((
            a.wrapping_mul(b as i16 as i32),
            a.wrapping_mul(b as u16 as i32),
        ));
    });
    pairs(edges!(i64), edges!(i64), |a, b| {
        out((
            a as i128 * b as i128,
            (a as u64 as u128 * b as u64 as u128) >> 64,
        ));
    });
}

/// DIVU and DIVS overflow when the quotient needs more than 16 bits.
fn narrow_quotients() {
    pairs(edges!(i32), edges!(i16), |a, b| {
        out((a / b as i32, a % b as i32))
    });
    pairs(edges!(u32), edges!(u16), |a, b| {
        out((a / b as u32, a % b as u32))
    });
    pairs(edges!(u32), edges!(u16), |a, b| out((a / b as u32) as u16));
    pairs(edges!(i16), edges!(i16), |a, b| {
        out((a as i32 / b as i32, a as i32 % b as i32))
    });
    pairs(edges!(i16), edges!(u16), |a, b| {
        out((a as i32 / b as i32, a as i32 % b as i32))
    });
    pairs(edges!(i16), edges!(i16), |a, b| {
        out((((a as i32) << 8) / b as i32) as i16)
    });
    pairs(edges!(u64), edges!(u32), |a, b| {
        out((a / b as u64, a % b as u64))
    });
}

fn carries() {
    pairs(edges!(u32), edges!(u32), |a, b| {
        out((
            a.carrying_add(b, a & 1 == 1),
            a.borrowing_sub(b, b & 2 == 2),
        ));
        out(a.carrying_mul_add(b, !a, b));
        out((
            a.saturating_add_signed(b as i32),
            (a as i32).saturating_sub_unsigned(b),
        ));
        out((a.checked_next_power_of_two(), a.checked_next_multiple_of(b)));
    });
    pairs(edges!(u128), edges!(u128), |a, b| out(a.carrying_mul(b, a)));
}

fn signs() {
    macro_rules! of {
        ($($int:ident)*) => {$(
            each(edges!($int), |a| {
                out((a.wrapping_abs(), a.unsigned_abs(), a.saturating_abs(), a.signum()));
                out(a.abs());
            });
        )*};
    }
    of!(i8 i16 i32 i64 i128);
}

/// Operands of every length in bits, since the routines branch on how long each one is.
fn long_division() {
    let noise = Aligned::<32>::noise(3).0;
    let [a, b] =
        [0, 16].map(|at| u128::from_be_bytes(noise[at..][..16].try_into().unwrap()) | 1 << 127);
    for n in 0..32 {
        for d in 0..32 {
            let (x, y) = opaque(((a >> 96) as u32 >> n, (b >> 96) as u32 >> d));
            out((x / y, x % y, x.wrapping_mul(y)));
            out((
                (x as i32).wrapping_neg() / y as i32,
                x as i32 % (y as i32).wrapping_neg(),
            ));
            // Exact multiples and their neighbours trip a wrong estimate of the quotient.
            let multiple = opaque(x / y * y);
            out((multiple / y, multiple.wrapping_sub(1) / y));
            let (x, y) = opaque((
                (a >> 64) as u64 >> (2 * n),
                (b >> 64) as u64 >> (2 * d + n % 2),
            ));
            out((
                x / y,
                x % y,
                x.wrapping_mul(y),
                (x as i64).wrapping_neg() / y as i64,
            ));
            if (n + d) % 5 == 0 {
                let (x, y) = opaque((a >> (4 * n), b >> (4 * d + n % 4)));
                out((x / y, x % y));
            }
        }
    }
}

fn funnels() {
    macro_rules! of {
        ($($int:ident)*) => {$(
            pairs(&edges!($int)[20..], &edges!($int)[20..], |high, low| {
                out((high << 3 | low >> ($int::BITS - 3), high << ($int::BITS - 1) | low >> 1));
                for n in (0..$int::BITS).step_by(3).map(opaque) {
                    out(if n == 0 { high } else { high << n | low >> ($int::BITS - n) });
                }
            });
        )*};
    }
    of!(u8 u16 u32 u64);
}

/// LLVM turns these copies into integers of 24 to 120 bits.
fn odd_byte_counts() {
    #[inline(never)]
    fn of<const N: usize>(bytes: &[u8]) {
        let array: [u8; N] = bytes[..N].try_into().unwrap();
        let mut wide = [0; 16];
        wide[16 - N..].copy_from_slice(&array);
        let value = u128::from_be_bytes(wide);
        let unused = 128 - 8 * N as u32;
        out((
            value,
            (value as i128) << unused >> unused,
            u128::from_le_bytes(wide) >> unused,
        ));
        let back: [u8; N] = value.wrapping_mul(3).to_le_bytes()[..N].try_into().unwrap();
        probe::bytes(&opaque(back));
        out(array == opaque(back) || array == bytes[1..=N]);
    }
    let noise = Aligned::<24>::noise(1);
    each(&[0, 1, 2, 3], |at| {
        for of in [
            of::<3>, of::<5>, of::<6>, of::<7>, of::<9>, of::<12>, of::<15>,
        ] {
            of(&noise.0[at..]);
        }
    });
}

fn odd_structs() {
    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    struct Rgb(u8, i8, u8);
    #[inline(never)]
    fn turn(Rgb(r, g, b): Rgb) -> Rgb {
        Rgb(b, r as i8 >> 1, g as u8)
    }
    #[inline(never)]
    fn shift(words: [i16; 3], with: Option<[u8; 2]>) -> [i16; 3] {
        [
            words[1],
            words[2] >> 3,
            with.map_or(words[0], i16::from_le_bytes),
        ]
    }
    pairs(edges!(u8), &[0, 0x81], |a, b| {
        let colour = Rgb(a, !a as i8, b);
        let turned = turn(turn(colour));
        out((
            turned.0,
            turned.1,
            turned.2,
            turned == colour,
            turned.partial_cmp(&colour),
        ));
        out(shift(
            [a as i16, -3, (b as i16) << 8],
            (a > b).then_some([a, b]),
        ));
    });
}

/// LLVM replaces these loops with formulas that are one or two bits wider than their type.
fn closed_form_sums() {
    macro_rules! of {
        ($($int:ident)*) => {$(
            pairs(&[0, 1, 2, 100, 127], &[0, 77], |n: $int, step: $int| {
                let (mut sum, mut squares, mut index): ($int, $int, $int) = (0, 0, 0);
                while index < n {
                    sum = sum.wrapping_add(index.wrapping_mul(step));
                    squares = squares.wrapping_add(index.wrapping_mul(index));
                    index = index.wrapping_add(1);
                }
                out((sum, squares));
            });
        )*};
    }
    of!(u8 i16 u32 i32 u64);
}

/// Matches on small values become shifts of a constant with one bit or field for each value.
fn bit_tables() {
    for n in (0..40u8).map(opaque) {
        out(matches!(n, 1 | 2 | 5 | 8 | 10));
        out(matches!(n, 0 | 3 | 9 | 17 | 18 | 26));
        out(match n {
            0 => 9u8,
            1 => 200,
            2 => 31,
            _ => 0,
        });
        out(match n & 7 {
            0 | 5 => -1i8,
            1 => 4,
            2 | 7 => -100,
            _ => 1,
        });
        out((n & 1) << 3 | (n & 2) << 1 | (n & 4) >> 1 | (n & 8) >> 3);
    }
}

fn booleans() {
    pairs(&[false, true], &[false, true], |a, b| {
        out((a & b, a | b, a ^ b, !a & b, a == b, a.cmp(&b), a.max(b)));
        out((
            -(a as i8),
            -((a ^ b) as i64),
            -(b as i128),
            (a as u8 + b as u8) as f32,
        ));
    });
}

fn characters() {
    each(
        &[
            0, 0x41, 0x7A, 0xE9, 0x7FF, 0x800, 0xD800, 0xFFFF, 0x1F600, 0x11_0000,
        ],
        |code| {
            let c = char::from_u32(code).unwrap();
            out((
                c.is_alphabetic(),
                c.to_digit(36),
                c.to_ascii_uppercase(),
                c.len_utf16(),
            ));
            out(&*c.encode_utf8(&mut [0; 4]));
        },
    );
}
