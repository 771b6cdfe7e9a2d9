//! Fixed-point numbers in 16 bits.

use core::ops::{Div, Mul};

use super::common::fixed_point;
use super::integer::{div, mul};
use super::range::narrow;

/// A 16-bit number of which `BITS` bits (0 to 14) are the fraction.
///
/// | Format | Range | Step | Suits |
/// |---|---|---|---|
/// | `Fixed<4>` | -2,048 to 2,048 | 1/16 | Positions in a small level; for a larger one, see [`Fixed32`](super::Fixed32) |
/// | `Fixed<6>` | -512 to 512 | 1/64 | Positions on one screen |
/// | `Fixed<8>` | -128 to 128 | 1/256 | Speeds and sines |
///
/// Sums and products wrap, and quotients saturate. Dividing by 0 panics. A product or quotient has
/// the format of its left side, so `Fixed::<4>::ONE * speed` converts `speed`. A
/// constant that is out of range is a compile error, in every build.
///
/// ```
/// use ti89::math::{Fixed, sin};
/// type Pixels = Fixed<6>;
/// const SPEED: Pixels = Pixels::ratio(3, 5);
///
/// let x = Pixels::from_int(10) + SPEED * 4;
/// assert_eq!(x.floor(), 12);
/// assert_eq!((Pixels::from_int(40) * sin(32)).round(), 28);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
#[must_use]
pub struct Fixed<const BITS: u8>(i16);

fixed_point!(Fixed(i16));

impl<const BITS: u8> Fixed<BITS> {
    /// A fraction, rounded toward zero. Meant for constants: at run time, `/` is faster.
    ///
    /// ```compile_fail,E0080
    /// const SPEED: ti89::math::Fixed<8> = ti89::math::Fixed::ratio(300, 2);
    /// ```
    #[inline]
    pub const fn ratio(numerator: i16, denominator: i16) -> Self {
        Self::from_bits(narrow(((numerator as i32) << BITS) / denominator as i32))
    }

    /// The whole number `value` times this one, rounded down. Unlike `*`, the result may be
    /// beyond this format's range. Beyond 16 bits it wraps.
    ///
    /// ```
    /// assert_eq!(ti89::math::cos(128).scale(1000), -1000);
    /// ```
    #[inline]
    #[must_use]
    pub const fn scale(self, value: i16) -> i16 {
        narrow(mul(self.0, value) >> BITS)
    }
}

impl<const BITS: u8, const OTHER: u8> Mul<Fixed<OTHER>> for Fixed<BITS> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Fixed<OTHER>) -> Self {
        Self(other.scale(self.0))
    }
}

impl<const BITS: u8, const OTHER: u8> Div<Fixed<OTHER>> for Fixed<BITS> {
    type Output = Self;

    #[inline]
    fn div(self, other: Fixed<OTHER>) -> Self {
        Self(div(mul(self.0, Fixed::<OTHER>::ONE.0), other.0))
    }
}

impl<const BITS: u8> Div<i16> for Fixed<BITS> {
    type Output = Self;

    #[inline]
    fn div(self, other: i16) -> Self {
        Self(div(self.0.into(), other))
    }
}
