//! The balls' motion: each pair that is far apart pulls together.

use ti89::{
    HEIGHT, Point, WIDTH,
    math::{Random, div, div_rem, mul, mul_unsigned},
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
const REACH: i32 = 50;
/// The pull is this over the distance squared, in pixels a step squared.
const STRENGTH: u16 = 21;
/// All 780 pairs would take 400,000 cycles. So in a step each ball pulls on this many others, in
/// turn, and that much harder.
const PARTNERS: u16 = 3;

#[derive(Clone, Copy, Default)]
struct Axis {
    position: i16,
    speed: i16,
}

type Ball = [Axis; 2];

/// Where the balls are, and how they move.
#[derive(Clone, Copy)]
pub struct Swarm {
    count: u16,
    /// How far along the list each ball's last partner was.
    stride: u16,
    balls: [Ball; MAX_BALLS],
}

impl Swarm {
    /// No balls.
    pub const EMPTY: Self = Self {
        count: 0,
        stride: 0,
        balls: [[Axis {
            position: 0,
            speed: 0,
        }; 2]; MAX_BALLS],
    };

    fn len(&self) -> usize {
        usize::from(self.count).min(MAX_BALLS)
    }

    /// Places `count` balls at random, at rest.
    pub fn scatter(&mut self, count: u16, random: &mut Random) {
        self.count = count.min(MAX_BALLS as u16);
        self.stride = 0;
        for ball in &mut self.balls {
            for (axis, &edge) in ball.iter_mut().zip(&EDGES) {
                axis.position = random.between(-edge, edge);
                axis.speed = 0;
            }
        }
    }

    /// Moves the balls on by one step.
    pub fn step(&mut self) {
        let (count, len) = (self.count, self.len());
        let balls = &mut self.balls[..len];
        // A round of `count - 1` strides meets every pair twice.
        let weight = mul_unsigned(count.saturating_sub(1), (STRENGTH << 9) / (2 * PARTNERS));
        for _ in 0..PARTNERS {
            self.stride = if self.stride + 1 < count {
                self.stride + 1
            } else {
                1
            };
            pull_pairs(balls, self.stride, weight);
        }
        for (axis, &edge) in EDGES.iter().enumerate() {
            glide(balls, axis, edge);
        }
    }

    /// The top left corner of each ball, on the screen.
    pub fn corners<'a>(&self, room: &'a mut [Point; MAX_BALLS]) -> &'a [Point] {
        let corners = &mut room[..self.len()];
        for (corner, [x, y]) in corners.iter_mut().zip(&self.balls) {
            corner.x = (x.position >> POSITION_BITS) + (WIDTH / 2 - RADIUS);
            corner.y = (y.position >> POSITION_BITS) + (HEIGHT / 2 - RADIUS);
        }
        corners
    }
}

/// Pulls each ball and the one `stride` further on together. `weight` is the strength, times 512.
#[inline(never)]
fn pull_pairs(balls: &mut [Ball], stride: u16, weight: u32) {
    let balls = core::cell::Cell::from_mut(balls).as_slice_of_cells();
    let mut partners = balls.iter().skip(stride.into());
    let mut wrapped = balls.iter();
    for ball in balls {
        let Some(partner) = partners.next().or_else(|| wrapped.next()) else {
            break;
        };
        let ([mut x, mut y], [mut other_x, mut other_y]) = (ball.get(), partner.get());
        let dx = (other_x.position - x.position) >> POSITION_BITS;
        let dy = (other_y.position - y.position) >> POSITION_BITS;
        let square = mul(dx, dx) + mul(dy, dy);
        if square <= REACH * REACH {
            continue;
        }
        // Within 6% of the distance, which is near enough for a pull.
        let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
        let distance = across.max(down) + across.min(down) / 4 + across.min(down) / 16;
        let cube = mul_unsigned((square >> 4) as u16, distance) >> 8;
        // The change of speed for each pixel of `dx`, in 1/1024 of a speed's unit.
        let (pull, _) = div_rem(weight, cube as u16);
        let kick = |delta: i16| ((mul(delta, pull as i16) + 512) >> 10) as i16;
        x.speed += kick(dx);
        other_x.speed -= kick(dx);
        y.speed += kick(dy);
        other_y.speed -= kick(dy);
        ball.set([x, y]);
        partner.set([other_x, other_y]);
    }
}

/// Moves the balls along one axis, and keeps the swarm as a whole still and centred.
#[inline(never)]
fn glide(balls: &mut [Ball], axis: usize, edge: i16) {
    let axis = axis % 2;
    let (mut positions, mut speeds) = (0, 0);
    for ball in &*balls {
        positions += i32::from(ball[axis].position);
        speeds += i32::from(ball[axis].speed);
    }
    let count = (balls.len() as i16).max(1);
    let (recentring, drift) = (div(positions >> 6, count), div(speeds, count));
    for ball in balls {
        let Axis { position, speed } = &mut ball[axis];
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
