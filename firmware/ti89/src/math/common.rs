//! What fixed-point numbers of either width share.

macro_rules! fixed_point {
    ($name:ident($bits:ty)) => {
        // SAFETY: it is an integer, and all zeros are `ZERO`.
        unsafe impl<const BITS: u8> bytemuck::Zeroable for $name<BITS> {}

        impl<const BITS: u8> $name<BITS> {
            /// 0.
            pub const ZERO: Self = Self::from_bits(0);
            /// 1.
            pub const ONE: Self = Self::from_int(1);

            /// The number `bits` / 2^`BITS`.
            #[inline]
            pub const fn from_bits(bits: $bits) -> Self {
                const {
                    assert!(
                        BITS as u32 <= <$bits>::BITS - 2,
                        "a Fixed has at most 14 fraction bits, and a Fixed32 at most 30"
                    )
                };
                Self(bits)
            }

            /// The number times 2^`BITS`.
            #[inline]
            #[must_use]
            pub const fn to_bits(self) -> $bits {
                self.0
            }

            /// A whole number.
            ///
            /// # Panics
            /// With debug assertions, if it is out of range. Without them it wraps, except in a
            /// constant.
            #[inline]
            pub const fn from_int(value: $bits) -> Self {
                let fits = value << BITS >> BITS == value;
                debug_assert!(fits, "too large for this Fixed");
                super::range::constant_must_be_in_range(fits);
                Self::from_bits(value << BITS)
            }

            /// The greatest whole number that is not above it.
            #[inline]
            #[must_use]
            pub const fn floor(self) -> $bits {
                self.0 >> BITS
            }

            /// The nearest whole number. Halves go up.
            #[inline]
            #[must_use]
            pub const fn round(self) -> $bits {
                match BITS {
                    0 => self.0,
                    _ => self.floor() + (self.0 >> (BITS - 1) & 1),
                }
            }

            /// Its distance from 0.
            #[inline]
            pub const fn abs(self) -> Self {
                super::range::constant_must_be_in_range(self.0 != <$bits>::MIN);
                Self(self.0.wrapping_abs())
            }
        }

        impl<const BITS: u8> core::ops::Add for $name<BITS> {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0.wrapping_add(other.0))
            }
        }

        impl<const BITS: u8> core::ops::Sub for $name<BITS> {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0.wrapping_sub(other.0))
            }
        }

        impl<const BITS: u8> core::ops::AddAssign for $name<BITS> {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<const BITS: u8> core::ops::SubAssign for $name<BITS> {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl<const BITS: u8> core::ops::Neg for $name<BITS> {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self(self.0.wrapping_neg())
            }
        }

        impl<const BITS: u8> core::ops::Mul<i16> for $name<BITS> {
            type Output = Self;

            #[inline]
            fn mul(self, other: i16) -> Self {
                Self(self.0.wrapping_mul(other.into()))
            }
        }

        impl<const BITS: u8, T> core::ops::MulAssign<T> for $name<BITS>
        where
            Self: core::ops::Mul<T, Output = Self>,
        {
            #[inline]
            fn mul_assign(&mut self, other: T) {
                *self = *self * other;
            }
        }

        impl<const BITS: u8, T> core::ops::DivAssign<T> for $name<BITS>
        where
            Self: core::ops::Div<T, Output = Self>,
        {
            #[inline]
            fn div_assign(&mut self, other: T) {
                *self = *self / other;
            }
        }
    };
}

pub(super) use fixed_point;
