//! Sine and cosine from a table of 65 bytes.

use super::Fixed;

/// 256 sin(n/256 of a turn) - n, rounded. Taking n off lets values of 256 fit in a byte.
const QUARTER: [u8; 65] = {
    let mut table = [0; 65];
    let mut n = 0;
    while n < table.len() {
        let x = n as f64 * core::f64::consts::TAU / 256.0;
        let xx = x * x;
        let sine = x * (1.0 - xx / 6.0 * (1.0 - xx / 20.0 * (1.0 - xx / 42.0 * (1.0 - xx / 72.0))));
        table[n] = (256.0 * sine + 0.5 - n as f64) as u8;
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
}
