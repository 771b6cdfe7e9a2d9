//! The balls' motion: each pair that is far apart pulls together.

use core::cell::Cell;

use ti89::{
    HEIGHT, Point, WIDTH,
    math::{Random, div, mul, mul_unsigned},
};

/// The most balls there can be.
pub const MAX_BALLS: usize = 40;
/// A ball's radius in pixels.
pub const RADIUS: i16 = 12;

/// Positions are in 1/64 pixel from the screen's centre, and speeds in 1/2048 pixel a step.
const POSITION_BITS: u16 = 6;
const SPEED_BITS: u16 = 11;

/// A ball stops here, 200 pixels out, so that no sum overflows.
const WALL: i16 = 200 << POSITION_BITS;
/// Half the screen, for each axis.
const EDGES: [i16; 2] = [(WIDTH / 2) << POSITION_BITS, (HEIGHT / 2) << POSITION_BITS];
/// Off screen a ball loses 0.23% of its speed a step: this many 65,536ths.
const DRAG: i16 = 151;

/// Balls nearer than this, in pixels, ignore each other.
const REACH: u16 = 50;
/// The pull is this over the distance squared, in pixels a step squared.
const STRENGTH: u16 = 21;

/// All 780 pairs would take 400,000 cycles. So in a step each ball pulls on this many others, in
/// turn, and that much harder. With fewer it heats up: two spread it a fifth wider.
const PARTNERS: u16 = 3;

/// A position and a speed.
type Axis = [i16; 2];
type Ball = [Axis; 2];
/// A ball that may be in two slices at once.
type SharedBall = [Cell<i16>; 4];

/// Where the balls are, and how they move.
#[derive(Clone, Copy)]
pub struct Swarm {
    count: u16,
    /// How far along the list each ball's last partner was.
    stride: u16,
    balls: [Ball; MAX_BALLS],
}

impl Default for Swarm {
    fn default() -> Self {
        Self {
            count: 0,
            stride: 0,
            balls: [[[0; 2]; 2]; MAX_BALLS],
        }
    }
}

impl Swarm {
    pub(super) fn count(&self) -> u16 {
        self.count
    }

    fn len(&self) -> usize {
        usize::from(self.count).min(MAX_BALLS)
    }

    /// Places `count` balls at random, at rest.
    pub fn scatter(&mut self, count: u16, random: &mut Random) {
        self.count = count.min(MAX_BALLS as u16);
        self.stride = 0;
        for ball in &mut self.balls {
            for (axis, &edge) in ball.iter_mut().zip(&EDGES) {
                *axis = [random.between(-edge, edge), 0];
            }
        }
    }

    /// Moves the balls on by one step.
    pub fn step(&mut self) {
        let (count, len) = (self.count, self.len());
        let balls = &mut self.balls[..len];
        let numbers = Cell::from_mut(balls.as_flattened_mut().as_flattened_mut());
        let (shared, _) = numbers.as_slice_of_cells().as_chunks();
        // A round of `count / 2` strides meets every pair once.
        let weight = count / 2 * ((STRENGTH << 7) / PARTNERS);
        for _ in 0..PARTNERS {
            self.stride = if self.stride < count / 2 {
                self.stride + 1
            } else {
                1
            };
            let pull =
                |apart: u16| pull_pairs(shared, shared.get(apart.into()..).unwrap_or(&[]), weight);
            pull(self.stride);
            if 2 * self.stride < count {
                // The pairs that go round the end of the list.
                pull(count - self.stride);
            }
        }
        for (axis, &edge) in EDGES.iter().enumerate() {
            glide(balls, axis, edge);
        }
    }

    /// The top left corner of each ball, on the screen.
    pub(super) fn corners<'a>(&self, room: &'a mut [Point; MAX_BALLS]) -> &'a [Point] {
        let corners = &mut room[..self.len()];
        for (corner, [x, y]) in corners.iter_mut().zip(&self.balls) {
            corner.x = (x[0] >> POSITION_BITS) + (WIDTH / 2 - RADIUS);
            corner.y = (y[0] >> POSITION_BITS) + (HEIGHT / 2 - RADIUS);
        }
        corners
    }
}

/// Pulls each ball and its partner together. `weight` is the strength, times 128.
#[inline(never)]
fn pull_pairs(balls: &[SharedBall], partners: &[SharedBall], weight: u16) {
    for ([x, x_speed, y, y_speed], other) in balls.iter().zip(partners) {
        let [other_x, other_x_speed, other_y, other_y_speed] = other;
        let dx = (other_x.get() - x.get()) >> POSITION_BITS;
        let dy = (other_y.get() - y.get()) >> POSITION_BITS;
        let square = ((mul(dx, dx) + mul(dy, dy)) >> 4) as u16;
        if square <= REACH * REACH / 16 {
            continue;
        }
        // Within 8% of the distance, which is near enough for a pull.
        let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
        let distance = across.max(down) + across.min(down) * 5 / 16;
        let cube = (mul_unsigned(square, distance) >> 8) as u16;
        // The change of speed for each pixel of `dx`, in 1/256 of a speed's unit.
        let pull = (weight / cube.max(1)) as i16;
        let kick = |delta: i16, speed: &Cell<i16>, other_speed: &Cell<i16>| {
            let kick = ((mul(delta, pull) + 128) >> 8) as i16;
            speed.set(speed.get() + kick);
            other_speed.set(other_speed.get() - kick);
        };
        kick(dx, x_speed, other_x_speed);
        kick(dy, y_speed, other_y_speed);
    }
}

/// Moves the balls along one axis, and keeps the swarm as a whole still and centred.
#[inline(never)]
fn glide(balls: &mut [Ball], axis: usize, edge: i16) {
    let axis = axis % 2;
    let (mut positions, mut speeds) = (0, 0);
    for ball in &*balls {
        positions += i32::from(ball[axis][0]);
        speeds += i32::from(ball[axis][1]);
    }
    let count = (balls.len() as i16).max(1);
    let (recentring, drift) = (div(positions >> 6, count), div(speeds, count));
    for ball in balls {
        let [position, speed] = &mut ball[axis];
        const SHIFT: u16 = SPEED_BITS - POSITION_BITS;
        *speed -= drift;
        *position += ((*speed + (1 << (SHIFT - 1))) >> SHIFT) - recentring;
        if position.abs() > edge {
            *speed -= ((mul(*speed, DRAG) + 0x8000) >> 16) as i16;
            if position.abs() > WALL {
                *position = (*position).clamp(-WALL, WALL);
                *speed = 0;
            }
        }
    }
}

#[cfg(test)]
mod tests;
