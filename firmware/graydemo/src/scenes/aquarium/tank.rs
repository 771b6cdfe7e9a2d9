//! How the fish, the bubbles and the water move.

use ti89::{HEIGHT, WIDTH, math::Random};

use crate::body::{Body, FRACTION_BITS, UNIT, Walls, between, random_speed, walls};

/// The most fish and bubbles together.
pub const MAX_SWIMMERS: usize = 40;
/// The bubble's kind. Fish are 0 to 3.
pub const BUBBLE: u8 = 4;

/// Where the middle of a new swimmer's left edge may be.
static WATER: Walls = walls(0, 6, WIDTH - 8, HEIGHT - 6);

/// What decides a swimmer's sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// Which picture.
    pub kind: u8,
    /// In pixels, or 0 until the swimmer is first made.
    pub width: u8,
    /// The pictures face right.
    pub faces_left: bool,
    /// In eighths.
    pub opacity: u8,
}

impl Look {
    /// A number that is the same for looks that can share a sprite.
    pub fn shape(&self) -> u16 {
        u16::from_be_bytes([2 * self.kind + u8::from(self.faces_left), self.width])
    }
}

/// A fish or a bubble.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swimmer {
    /// The middle of its left edge.
    pub body: Body,
    /// Its sprite.
    pub look: Look,
}

impl Swimmer {
    fn step_fish(&mut self, random: &mut Random) {
        let Self { body, look } = self;
        let x = body.pixel().x;
        if look.width != 0 && x <= WIDTH && x >= -i16::from(look.width) {
            return;
        }
        let is_first = look.width == 0;
        body.scatter(&WATER, random);
        let width = between(6, 48, random);
        let speed = random_speed(6, random);
        *look = Look {
            kind: between(0, 3, random) as u8,
            width: width as u8,
            faces_left: speed < 0,
            opacity: 8,
        };
        let [x, y] = &mut body.0;
        (x.speed, y.speed) = (speed, 0);
        // The tank starts full. Later fish swim in from the side.
        if !is_first {
            x.position = if speed < 0 { WIDTH } else { -width } << FRACTION_BITS;
        }
    }

    fn step_bubble(&mut self, random: &mut Random) {
        let Self { body, look } = self;
        if look.opacity == 0 {
            let is_first = look.width == 0;
            body.scatter(&WATER, random);
            look.kind = BUBBLE;
            look.width = between(5, 12, random) as u8;
            // Even eighths are the quickest to draw.
            look.opacity = 2 * between(1, 3, random) as u8;
            let [x, y] = &mut body.0;
            (x.speed, y.speed) = (0, -y.speed.abs());
            if !is_first {
                y.position = (HEIGHT + 6) << FRACTION_BITS;
            }
        } else if body.0[1].position < 5 << FRACTION_BITS {
            // It pops: it stops, swells and thins away.
            body.0[1].speed = 0;
            body.0[0].position -= 1 << FRACTION_BITS;
            look.width += 2;
            look.opacity /= 2;
        }
    }
}

/// Everything in the tank.
#[derive(Clone, Copy)]
pub struct Tank {
    /// How far the background has drifted.
    pub current: Body,
    /// A fish, a bubble, a fish and so on, from back to front.
    swimmers: [Swimmer; MAX_SWIMMERS],
}

impl Default for Tank {
    fn default() -> Self {
        Self {
            current: Body::default(),
            swimmers: [Swimmer::default(); MAX_SWIMMERS],
        }
    }
}

fn in_use(pairs: i8) -> usize {
    (2 * usize::from(pairs as u8)).min(MAX_SWIMMERS)
}

impl Tank {
    /// Those that are in the tank now.
    pub fn swimmers(&self, pairs: i8) -> &[Swimmer] {
        &self.swimmers[..in_use(pairs)]
    }

    /// Moves everything on by one step.
    #[inline(never)]
    pub fn step(&mut self, pairs: i8, random: &mut Random) {
        for axis in &mut self.current.0 {
            // Each changes about every five seconds.
            if axis.speed == 0 || between(0, 127, random) == 0 {
                axis.speed = between(-UNIT / 2, UNIT / 2, random);
            }
        }
        self.current.glide();
        for (index, swimmer) in self.swimmers[..in_use(pairs)].iter_mut().enumerate() {
            swimmer.body.glide();
            if index % 2 == 0 {
                swimmer.step_fish(random);
            } else {
                swimmer.step_bubble(random);
            }
        }
    }
}
