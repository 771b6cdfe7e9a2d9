//! Fixed-point numbers in 16 bits.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::range::{constant_must_be_in_range, narrow};
use super::{div, mul};
use crate::heap::Zeroable;

/// A 16-bit number of which `BITS` bits (0 to 14) are the fraction.
///
/// | Format | Range | Step | Suits |
/// |---|---|---|---|
/// | `Fixed<4>` | -2,048 to 2,048 | 1/16 | Positions in a level that scrolls |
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

// SAFETY: it is an integer, and all zeros are `ZERO`.
unsafe impl<const BITS: u8> Zeroable for Fixed<BITS> {}

impl<const BITS: u8> Fixed<BITS> {
    /// 0.
    pub const ZERO: Self = Self::from_bits(0);
    /// 1.
    pub const ONE: Self = Self::from_int(1);

    /// The number `bits` / 2^`BITS`.
    #[inline]
    pub const fn from_bits(bits: i16) -> Self {
        const { assert!(BITS <= 14, "a Fixed has at most 14 fraction bits") };
        Self(bits)
    }

    /// The number times 2^`BITS`.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> i16 {
        self.0
    }

    /// A whole number.
    ///
    /// # Panics
    /// With debug assertions, if it is out of range. Without them it wraps, except in a constant.
    ///
    /// ```should_panic
    /// ti89::math::Fixed::<6>::from_int(512);
    /// ```
    #[inline]
    pub const fn from_int(value: i16) -> Self {
        debug_assert!(value << BITS >> BITS == value, "too large for this Fixed");
        Self::from_bits(narrow((value as i32) << BITS))
    }

    /// A fraction, rounded toward zero. Meant for constants: at run time, `/` is faster.
    ///
    /// ```compile_fail,E0080
    /// const SPEED: ti89::math::Fixed<8> = ti89::math::Fixed::ratio(300, 2);
    /// ```
    #[inline]
    pub const fn ratio(numerator: i16, denominator: i16) -> Self {
        Self::from_bits(narrow(((numerator as i32) << BITS) / denominator as i32))
    }

    /// The greatest whole number that is not above it.
    #[inline]
    #[must_use]
    pub const fn floor(self) -> i16 {
        self.0 >> BITS
    }

    /// The nearest whole number. Halves go up.
    #[inline]
    #[must_use]
    pub const fn round(self) -> i16 {
        match BITS {
            0 => self.0,
            _ => self.floor() + (self.0 >> (BITS - 1) & 1),
        }
    }

    /// Its distance from 0.
    #[inline]
    pub const fn abs(self) -> Self {
        constant_must_be_in_range(self.0 != i16::MIN);
        Self(self.0.wrapping_abs())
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

impl<const BITS: u8> Add for Fixed<BITS> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl<const BITS: u8> Sub for Fixed<BITS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl<const BITS: u8> AddAssign for Fixed<BITS> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const BITS: u8> SubAssign for Fixed<BITS> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<const BITS: u8> Neg for Fixed<BITS> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl<const BITS: u8, const OTHER: u8> Mul<Fixed<OTHER>> for Fixed<BITS> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Fixed<OTHER>) -> Self {
        Self(other.scale(self.0))
    }
}

impl<const BITS: u8> Mul<i16> for Fixed<BITS> {
    type Output = Self;

    #[inline]
    fn mul(self, other: i16) -> Self {
        Self(self.0.wrapping_mul(other))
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
