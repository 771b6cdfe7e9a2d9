//! Fixed-point numbers in 32 bits.

use core::ops::{Div, Mul};

use super::common::fixed_point;
use super::fixed::Fixed;
use super::integer::{div_rem, mul};
use super::range::constant_must_be_in_range;

/// A 32-bit number of which `BITS` bits (0 to 30) are the fraction.
///
/// The default reaches from -32,768 to 32,768 in steps of 1/65,536: any pixel of any map. Its
/// [`floor`](Self::floor) is one instruction.
///
/// It follows the rules of [`Fixed`]. Sums cost next to nothing. Multiplying by a `Fixed` or an
/// `i16`, and dividing by an `i16`, take two of the CPU's own instructions. Multiplying or dividing
/// by another `Fixed32` works in 64 bits, which is many times slower.
///
/// ```
/// use ti89::math::{Fixed, Fixed32};
/// const FRICTION: Fixed<8> = Fixed::ratio(3, 4);
///
/// let mut x: Fixed32 = Fixed32::from_int(20_000);
/// x += Fixed32::from_int(10) * FRICTION;
/// assert_eq!((x.floor(), x.round()), (20_007, 20_008));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
#[must_use]
pub struct Fixed32<const BITS: u8 = 16>(i32);

fixed_point!(Fixed32(i32));

impl<const BITS: u8> Fixed32<BITS> {
    /// A fraction, rounded toward zero. Meant for constants: at run time, `/` is faster.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        let bits = ((numerator as i64) << BITS) / denominator as i64;
        constant_must_be_in_range(bits as i32 as i64 == bits);
        Self::from_bits(bits as i32)
    }

    /// The same number, rounded down if this format has fewer fraction bits.
    #[inline]
    pub const fn from_fixed<const OTHER: u8>(value: Fixed<OTHER>) -> Self {
        let bits = value.to_bits() as i32;
        let (up, down) = (BITS.saturating_sub(OTHER), OTHER.saturating_sub(BITS));
        constant_must_be_in_range(bits << up >> up == bits);
        Self::from_bits(bits << up >> down)
    }

    /// The same number in 16 bits, rounded down. Out of that format's range, it wraps.
    #[inline]
    pub const fn to_fixed<const OTHER: u8>(self) -> Fixed<OTHER> {
        let (up, down) = (OTHER.saturating_sub(BITS), BITS.saturating_sub(OTHER));
        let bits = self.0 >> down;
        constant_must_be_in_range(((bits << up) as i16 >> up) as i32 == bits);
        Fixed::from_bits((bits << up) as i16)
    }
}

impl<const BITS: u8, const OTHER: u8> From<Fixed<OTHER>> for Fixed32<BITS> {
    #[inline]
    fn from(value: Fixed<OTHER>) -> Self {
        Self::from_fixed(value)
    }
}

impl<const BITS: u8, const OTHER: u8> Mul<Fixed<OTHER>> for Fixed32<BITS> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Fixed<OTHER>) -> Self {
        let (low, factor) = (self.0 as i16, other.to_bits());
        // The low half is taken as signed, so the high half makes up for its sign.
        let high = mul((self.0 >> 16) as i16, factor) + if low < 0 { factor.into() } else { 0 };
        Self((high << (16 - OTHER)).wrapping_add(mul(low, factor) >> OTHER))
    }
}

impl<const BITS: u8, const OTHER: u8> Mul<Fixed32<OTHER>> for Fixed32<BITS> {
    type Output = Self;

    fn mul(self, other: Fixed32<OTHER>) -> Self {
        Self(((i64::from(self.0) * i64::from(other.0)) >> OTHER) as i32)
    }
}

impl<const BITS: u8> Div<i16> for Fixed32<BITS> {
    type Output = Self;

    #[inline]
    fn div(self, other: i16) -> Self {
        Self(long_division(self.0, other))
    }
}

impl<const BITS: u8, const OTHER: u8> Div<Fixed32<OTHER>> for Fixed32<BITS> {
    type Output = Self;

    fn div(self, other: Fixed32<OTHER>) -> Self {
        let quotient = (i64::from(self.0) << OTHER) / i64::from(other.0);
        Self(quotient.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}

/// Rounds toward zero, and saturates.
fn long_division(dividend: i32, divisor: i16) -> i32 {
    let (size, by) = (dividend.unsigned_abs(), divisor.unsigned_abs());
    let (high, rest) = div_rem(size >> 16, by);
    let (low, _) = div_rem(u32::from(rest) << 16 | size & 0xffff, by);
    let quotient = u32::from(high) << 16 | u32::from(low);
    match (dividend < 0) == (divisor < 0) {
        true => i32::try_from(quotient).unwrap_or(i32::MAX),
        false => quotient.wrapping_neg() as i32,
    }
}
