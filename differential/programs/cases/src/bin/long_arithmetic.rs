//! The runtime's products and quotients, for operands of every length, and what they cost.

#![no_std]
#![no_main]

use probe::{each, opaque, out, timed};

probe::cases!(
    every_length,
    largest_digits,
    products_timed,
    quotients_timed
);

/// A number of at most `bits` bits. Many of its bytes are 0 or 255, where estimates go wrong.
fn number(state: &mut u32, bits: u32) -> u64 {
    let bytes = [(); 8].map(|()| {
        *state ^= *state << 13;
        *state ^= *state >> 17;
        *state ^= *state << 5;
        [0, 0xFF, *state as u8, *state as u8][*state as usize >> 30]
    });
    (u64::from_be_bytes(bytes) | 1 << 63) >> (64 - bits)
}

#[inline(never)]
fn all_ways(a: u64, b: u64) {
    let [a_low, b_low] = [a as u32, b as u32];
    let [a_signed, b_signed] = [a as i64, b as i64];
    out([
        a / b,
        opaque(a) % b,
        a.wrapping_mul(b),
        u64::from(a_low) * u64::from(b_low),
    ]);
    let minus = opaque(b_signed.wrapping_neg());
    out([
        a_signed.wrapping_div(minus),
        a_signed.wrapping_neg().wrapping_rem(b_signed),
        i64::from(a as i32) * i64::from(minus as i32),
        a_low.wrapping_mul(b_low).into(),
        (a as i32).wrapping_mul(minus as i32).into(),
    ]);
}

fn every_length() {
    let mut state = 1;
    for a_bits in 1..=64 {
        for b_bits in 1..=64 {
            all_ways(number(&mut state, a_bits), number(&mut state, b_bits));
        }
    }
}

/// Quotients whose digits are near 0xFFFF, for which the estimate overflows.
fn largest_digits() {
    let mut state = 2;
    for b_bits in 17..=32 {
        for quotient in [0xFFFF, 0xFFFE_FFFF, 0xFFFF_0001, 0xFFFF_FFFE, 0xFFFF_FFFF] {
            let b = number(&mut state, b_bits);
            all_ways(b * quotient, b);
            all_ways(b * quotient + (b - 1), b);
        }
    }
}

fn products_timed() {
    each(
        &[(300, -7), (123_456_789, -7), (123_456_789, 987_654_321)],
        |(a, b): (i32, i32)| {
            out(timed(|| opaque(opaque(a).wrapping_mul(opaque(b)))));
            out(timed(|| {
                opaque(i64::from(opaque(a)) * i64::from(opaque(b)))
            }));
        },
    );
}

fn quotients_timed() {
    each(
        &[10, 1_000_000, 1_000_000_000, 1_000_000_000_000],
        |b: u64| {
            out(timed(|| opaque(opaque(0xFEDC_BA98_7654_3210) / opaque(b))));
        },
    );
}
