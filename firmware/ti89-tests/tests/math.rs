//! Sums on the 68000, against wide arithmetic.

#![no_std]
#![no_main]

use core::hint::black_box;

use ti89::heap::Buffer;
use ti89::math::{Fixed, Fixed32, Random, atan2, cos, div, div_rem, hypot, sin, sqrt};
use ti89::{Calculator, Point};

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

#[ti89::test]
fn wide_fixed_point_equals_wide_arithmetic() {
    let saturated = |wide: i64| wide.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    for bits in black_box(DIVIDENDS) {
        let (number, wide) = (Fixed32::<16>::from_bits(bits), i64::from(bits));
        for small in black_box(DIVISORS) {
            let by = i64::from(small);
            assert_eq!((number * small).to_bits(), (wide * by) as i32);
            assert_eq!((number / small).to_bits(), saturated(wide / by));
            assert_eq!(
                (number * Fixed::<0>::from_bits(small)).to_bits(),
                (wide * by) as i32
            );
            assert_eq!(
                (number * Fixed::<9>::from_bits(small)).to_bits(),
                ((wide * by) >> 9) as i32
            );
            let widened: Fixed32 = Fixed::<9>::from_bits(small).into();
            assert_eq!(widened.to_fixed::<9>().to_bits(), small);
            assert_eq!((number * widened).to_bits(), ((wide * by) >> 9) as i32);
            assert_eq!((number / widened).to_bits(), saturated((wide << 9) / by));
        }
    }
}

#[ti89::test]
fn an_angle_and_a_length_come_back_from_their_point() {
    for angle in 0..=255 {
        let point = black_box(Point::new(cos(angle).to_bits(), sin(angle).to_bits()));
        assert_eq!(
            (point.angle(), (-100 * point).angle()),
            (angle, angle ^ 128)
        );
        assert!((255..=256).contains(&point.length()));
        assert_eq!(point * 100 / 50, point * Fixed::<8>::from_int(2));
    }
    let least = black_box(i16::MIN);
    assert_eq!((atan2(least, least), hypot(least, least)), (160, 46_340));
}

#[ti89::test]
fn a_buffer_serves_where_a_slice_does(calc: Calculator) {
    fn total(bytes: impl AsRef<[u8]>) -> u8 {
        bytes.as_ref().iter().sum()
    }
    let [mut counted, zeros] = [(); 2].map(|()| Buffer::<[u8]>::zeroed_slice(&calc, 3).unwrap());
    for (byte, value) in core::iter::zip(&mut counted, 1..) {
        *byte = value;
    }
    assert_eq!(counted, [1, 2, 3]);
    assert!(zeros < counted && counted[1..] == [2, 3]);
    assert_eq!(total(counted), 6);
}
