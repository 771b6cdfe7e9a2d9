//! Things that move in straight lines, by fractions of a pixel.

use ti89::{Point, math::Random};

/// A position or a speed has this many bits below the pixel.
pub const FRACTION_BITS: u32 = 5;
/// The unit of speed: about 0.6 pixels a step, or 15 a second.
pub const UNIT: i16 = 19;

/// A place and a speed along x or y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Axis {
    /// In 32nds of a pixel.
    pub position: i16,
    /// In 32nds of a pixel a step.
    pub speed: i16,
}

impl Axis {
    /// Turns round if it is moving the way that the sign of `direction` points.
    pub fn recoil(&mut self, direction: i16) {
        if direction != 0 && (direction ^ self.speed) >= 0 {
            self.speed = -self.speed;
        }
    }
}

/// The motion along x, then along y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Body(pub [Axis; 2]);

/// The least and the greatest position, along x and along y.
pub type Walls = [[i16; 2]; 2];

/// The walls that keep a body's position within these pixels.
pub const fn walls(left: i16, top: i16, right: i16, bottom: i16) -> Walls {
    [
        [left << FRACTION_BITS, right << FRACTION_BITS],
        [top << FRACTION_BITS, bottom << FRACTION_BITS],
    ]
}

/// 1 to `most` units, either way.
#[inline(never)]
pub fn random_speed(most: i16, random: &mut Random) -> i16 {
    let units = between(1 - most, most, random);
    UNIT * if units > 0 { units } else { units - 1 }
}

/// A random number from `low` to `high`, both included.
#[inline(never)]
pub fn between(low: i16, high: i16, random: &mut Random) -> i16 {
    low + random.below((high - low + 1) as u16) as i16
}

impl Body {
    /// The pixel that it is on.
    #[inline(never)]
    pub fn pixel(&self) -> Point {
        let [x, y] = self.0;
        Point::new(x.position >> FRACTION_BITS, y.position >> FRACTION_BITS)
    }

    /// Puts it anywhere within `walls`, with a speed of 1 to 3 units along each axis.
    #[inline(never)]
    pub fn scatter(&mut self, walls: &Walls, random: &mut Random) {
        for (axis, &[least, most]) in self.0.iter_mut().zip(walls) {
            axis.position = between(least, most, random);
            axis.speed = random_speed(3, random);
        }
    }

    /// Moves it on by one step.
    #[inline(never)]
    pub fn glide(&mut self) {
        for axis in &mut self.0 {
            axis.position = axis.position.wrapping_add(axis.speed);
        }
    }

    /// Moves it on by one step, and off any wall that it meets.
    #[inline(never)]
    pub fn bounce(&mut self, walls: &Walls) {
        for (axis, &[least, most]) in self.0.iter_mut().zip(walls) {
            let next = axis.position + axis.speed;
            if next < least || next > most {
                axis.speed = -axis.speed;
            }
            axis.position += axis.speed;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn speeds_are_every_whole_unit_but_zero() {
        let mut random = Random::new(1);
        let seen: BTreeSet<_> = (0..500).map(|_| random_speed(3, &mut random)).collect();
        assert_eq!(seen, [-3, -2, -1, 1, 2, 3].map(|n| n * UNIT).into());
    }

    #[test]
    fn a_recoil_only_undoes_an_approach() {
        for (speed, direction, after) in
            [(5, 1, -5), (5, -1, 5), (-5, -9, 5), (-5, 9, -5), (5, 0, 5)]
        {
            let mut axis = Axis { position: 0, speed };
            axis.recoil(direction);
            assert_eq!(axis.speed, after, "{speed} toward {direction}");
        }
    }
}
