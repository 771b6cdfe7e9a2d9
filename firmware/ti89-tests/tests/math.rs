//! The 68000's own division, against wide arithmetic.

#![no_std]
#![no_main]

use core::hint::black_box;

use ti89::math::{Random, div, div_rem, sqrt};

const DIVIDENDS: [i32; 12] = [
    i32::MIN,
    -65_537,
    -65_536,
    -32_769,
    -32_768,
    -7,
    0,
    7,
    32_767,
    32_768,
    65_536,
    i32::MAX,
];
const DIVISORS: [i16; 8] = [i16::MIN, -3, -2, -1, 1, 2, 3, i16::MAX];

#[ti89::test]
fn signed_division_rounds_toward_zero_and_saturates() {
    for dividend in black_box(DIVIDENDS) {
        for divisor in black_box(DIVISORS) {
            let wide = i64::from(dividend) / i64::from(divisor);
            assert_eq!(
                i64::from(div(dividend, divisor)),
                wide.clamp(-32_768, 32_767)
            );
        }
    }
}

#[ti89::test]
fn unsigned_division_gives_the_remainder_or_saturates() {
    for dividend in black_box(DIVIDENDS).map(|n| n as u32) {
        for divisor in black_box(DIVISORS).map(|n| u32::from(n as u16)) {
            let expected = match u16::try_from(dividend / divisor) {
                Ok(quotient) => (quotient, (dividend % divisor) as u16),
                Err(_) => (u16::MAX, 0),
            };
            assert_eq!(div_rem(dividend, divisor as u16), expected);
        }
    }
}

#[ti89::test]
#[should_panic(expected = "division by zero")]
fn dividing_by_zero_panics() {
    black_box(div(1, black_box(0)));
}

#[ti89::test]
fn roots_step_at_the_squares() {
    for root in (1..=u16::MAX).step_by(514) {
        let square = black_box(u32::from(root) * u32::from(root));
        assert_eq!((sqrt(square - 1), sqrt(square)), (root - 1, root));
    }
}

#[ti89::test]
fn random_numbers_are_those_of_the_compiler_s_own_arithmetic() {
    const fn thousandth(seed: u16) -> u16 {
        let (mut random, mut count) = (Random::new(seed), 1);
        while count < 1000 {
            random.next_u16();
            count += 1;
        }
        random.below(50_000)
    }
    assert_eq!(thousandth(black_box(7)), const { thousandth(7) });
}
