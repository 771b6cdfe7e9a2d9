//! Angles, of which 256 are a turn. Each function has a table of about 64 bytes.

use super::fixed::Fixed;
use super::integer::div_rem;

/// For making the tables: `angle` is at most 64.
const fn exact_sine(angle: f64) -> f64 {
    let x = angle * core::f64::consts::TAU / 256.0;
    let xx = x * x;
    x * (1.0 - xx / 6.0 * (1.0 - xx / 20.0 * (1.0 - xx / 42.0 * (1.0 - xx / 72.0))))
}

/// 256 sin(n) - n, rounded. Taking n off lets values of 256 fit in a byte.
const QUARTER: [u8; 65] = {
    let mut table = [0; 65];
    let mut n = 0;
    while n < table.len() {
        table[n] = (256.0 * exact_sine(n as f64) + 0.5 - n as f64) as u8;
        n += 1;
    }
    table
};

/// 65,536 tan(n + 1/2): the slope above which the nearest angle is over n.
const SLOPES: [u16; 32] = {
    let mut table = [0; 32];
    let mut n = 0;
    while n < table.len() {
        let angle = n as f64 + 0.5;
        table[n] = (65_536.0 * exact_sine(angle) / exact_sine(64.0 - angle)) as u16;
        n += 1;
    }
    table
};

/// The sine of `angle`, where 256 is a whole turn. It is exact to the nearest 1/256.
///
/// ```
/// use ti89::math::sin;
/// assert_eq!(sin(64).to_bits(), 256);
/// assert_eq!(sin(192).scale(30), -30);
/// ```
pub const fn sin(angle: u8) -> Fixed<8> {
    let half = angle & 127;
    let n = if half > 64 { 128 - half } else { half };
    let size = QUARTER[n as usize] as i16 + n as i16;
    Fixed::from_bits(if angle < 128 { size } else { -size })
}

/// The cosine of `angle`, where 256 is a whole turn.
#[inline]
pub const fn cos(angle: u8) -> Fixed<8> {
    sin(angle.wrapping_add(64))
}

/// The nearest angle to the direction of (`x`, `y`), whose [`cos`] goes with `x` and whose [`sin`]
/// with `y`. On the screen, 0 is to the right and 64 downward. It is 0 for (0, 0).
///
/// ```
/// use ti89::math::atan2;
/// assert_eq!([atan2(0, 9), atan2(5, 5), atan2(-1, 0)], [0, 32, 192]);
/// ```
#[must_use]
pub fn atan2(y: i16, x: i16) -> u8 {
    let (across, down) = (x.unsigned_abs(), y.unsigned_abs());
    let in_quarter = match down <= across {
        true => within_an_eighth(down, across),
        false => 64 - within_an_eighth(across, down),
    };
    let in_half = if x < 0 { 128 - in_quarter } else { in_quarter };
    if y < 0 {
        in_half.wrapping_neg()
    } else {
        in_half
    }
}

fn within_an_eighth(rise: u16, run: u16) -> u8 {
    if run == 0 {
        return 0;
    }
    let (slope, _) = div_rem(u32::from(rise) << 16, run);
    // A straight line is never too high a guess, and at most three too low.
    let mut angle = (slope >> 11) as u8;
    while SLOPES
        .get(usize::from(angle))
        .is_some_and(|&limit| slope > limit)
    {
        angle += 1;
    }
    angle
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_angle_is_correctly_rounded() {
        for angle in 0..=255 {
            let (sin, cos) = (f64::from(angle) * core::f64::consts::TAU / 256.0).sin_cos();
            assert_eq!(super::sin(angle).to_bits(), (256.0 * sin).round() as i16);
            assert_eq!(super::cos(angle).to_bits(), (256.0 * cos).round() as i16);
        }
    }

    #[test]
    fn every_direction_gets_the_nearest_angle() {
        let parts = || (-40..=40).chain((i16::MIN..=i16::MAX).step_by(257));
        for (x, y) in parts().flat_map(|x| parts().map(move |y| (x, y))) {
            let exact = f64::from(y).atan2(x.into()) * 256.0 / core::f64::consts::TAU;
            let error = (f64::from(super::atan2(y, x)) - exact + 128.0).rem_euclid(256.0) - 128.0;
            assert!(error.abs() < 0.501, "({x}, {y}): {error}");
        }
    }
}
