//! Positions and speeds that are finer than a pixel.

use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::geometry::Point;
use crate::math::{Fixed32, cos, sin};

/// A position or a speed in fractions of a pixel. It reaches as far as a [`Point`], and wraps too.
///
/// It can be multiplied or divided by whatever a [`Fixed32`] can.
///
/// ```
/// use ti89::{Point, Vector, math::Fixed32};
///
/// let mut shot = Vector::from_point(Point::new(20_000, 50));
/// let aim = Point::new(20_030, 90) - shot.floor();
/// shot += Vector::from_angle(aim.angle(), Fixed32::ratio(5, 2)) * 20;
/// assert_eq!(shot.round(), Point::new(20_030, 90));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, defmt::Format)]
#[must_use]
pub struct Vector {
    /// To the right.
    pub x: Fixed32,
    /// Downward.
    pub y: Fixed32,
}

// SAFETY: it is two integers, and all zeros are `ZERO`.
unsafe impl bytemuck::Zeroable for Vector {}

impl Vector {
    /// No distance, or no speed.
    pub const ZERO: Self = Self::new(Fixed32::ZERO, Fixed32::ZERO);

    /// From its two parts.
    #[inline]
    pub const fn new(x: Fixed32, y: Fixed32) -> Self {
        Self { x, y }
    }

    /// Whole pixels.
    #[inline]
    pub const fn from_point(point: Point) -> Self {
        Self::new(
            Fixed32::from_int(point.x as i32),
            Fixed32::from_int(point.y as i32),
        )
    }

    /// Of that length, in the direction `angle`: 0 is to the right, and 64 downward.
    pub fn from_angle(angle: u8, length: Fixed32) -> Self {
        Self::new(length * cos(angle), length * sin(angle))
    }

    /// The pixel that it lies in.
    #[inline]
    #[must_use]
    pub const fn floor(self) -> Point {
        Point::new(self.x.floor() as i16, self.y.floor() as i16)
    }

    /// The nearest whole pixels.
    #[inline]
    #[must_use]
    pub const fn round(self) -> Point {
        use crate::math::range::narrow;
        Point::new(narrow(self.x.round()), narrow(self.y.round()))
    }

    /// Its length, to within 1 part in 4,096 or one step. Past 32,768 it saturates.
    pub fn length(self) -> Fixed32 {
        let (small, halvings) = self.shrunk();
        let bits = u32::from(small.length()) << halvings;
        Fixed32::from_bits(i32::try_from(bits).unwrap_or(i32::MAX))
    }

    /// Its direction, as [`Point::angle`] gives it.
    #[must_use]
    pub fn angle(self) -> u8 {
        self.shrunk().0.angle()
    }

    /// Its bits, halved until they fit a point, and how often that was.
    fn shrunk(self) -> (Point, u8) {
        let (x, y) = (self.x.to_bits(), self.y.to_bits());
        let without_sign = |bits: i32| if bits < 0 { !bits } else { bits };
        let (mut excess, mut halvings) = (((without_sign(x) | without_sign(y)) >> 15) as u16, 0);
        while excess != 0 {
            (excess, halvings) = (excess >> 1, halvings + 1);
        }
        (
            Point::new((x >> halvings) as i16, (y >> halvings) as i16),
            halvings,
        )
    }
}

impl From<Point> for Vector {
    #[inline]
    fn from(point: Point) -> Self {
        Self::from_point(point)
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<T: Copy> Mul<T> for Vector
where
    Fixed32: Mul<T, Output = Fixed32>,
{
    type Output = Self;

    #[inline]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl<T> MulAssign<T> for Vector
where
    Self: Mul<T, Output = Self>,
{
    #[inline]
    fn mul_assign(&mut self, factor: T) {
        *self = *self * factor;
    }
}

impl<T: Copy> Div<T> for Vector
where
    Fixed32: Div<T, Output = Fixed32>,
{
    type Output = Self;

    #[inline]
    fn div(self, divisor: T) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_and_angles_are_near_the_exact_ones_at_any_scale() {
        let parts = || {
            (0..32)
                .flat_map(|shift| [i32::MIN, -0x5a31_9c07, 0x7123_4567].map(|bits| bits >> shift))
        };
        for (x, y) in parts().flat_map(|x| parts().map(move |y| (x, y))) {
            let vector = Vector::new(Fixed32::from_bits(x), Fixed32::from_bits(y));
            let length = f64::from(x).hypot(y.into()).min(i32::MAX.into());
            let error = (f64::from(vector.length().to_bits()) - length).abs();
            assert!(error <= (length / 4096.0).max(1.0), "{vector:?}");
            let angle = f64::from(y).atan2(x.into()) * 256.0 / core::f64::consts::TAU;
            let error = (f64::from(vector.angle()) - angle + 128.0).rem_euclid(256.0) - 128.0;
            assert!(error.abs() < 0.51, "{vector:?}");
        }
    }
}
