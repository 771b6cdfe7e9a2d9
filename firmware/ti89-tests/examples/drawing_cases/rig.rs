//! A frame of noise between guards, and the records that describe each call.

use ti89::heap::{Buffer, OutOfMemory, Zeroable};
use ti89::math::Random;
use ti89::{Calculator, Frame, Point, Shade, channel};

const GUARD_WORDS: usize = 64;

/// Coordinates and sizes at which arithmetic tends to overflow.
const EXTREMES: [i16; 12] = [
    i16::MIN,
    -32767,
    -32700,
    -16384,
    -1,
    0,
    1,
    160,
    16384,
    32700,
    32766,
    i16::MAX,
];

#[repr(C)]
struct Guarded {
    before: [u16; GUARD_WORDS],
    frame: Frame,
    after: [u16; GUARD_WORDS],
}

// SAFETY: it is only words.
unsafe impl Zeroable for Guarded {}

impl Guarded {
    fn words(&mut self) -> &mut [u16] {
        // SAFETY: it is only words, and any values are valid.
        unsafe { core::slice::from_raw_parts_mut((&raw mut *self).cast(), size_of::<Self>() / 2) }
    }
}

pub struct Rig {
    memory: Buffer<Guarded>,
    noise: Buffer<Frame>,
    random: Random,
    /// Changes with every call.
    pub shade: Shade,
}

/// Sends a named list of numbers, and then some data.
pub fn send<T>(name: &str, arguments: &[i16], data: &[T]) {
    fn bytes<T>(values: &[T]) -> &[u8] {
        // SAFETY: only slices of integers are sent.
        unsafe { core::slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
    }
    for record in [name.as_bytes(), bytes(arguments), bytes(data)] {
        channel::result(record);
    }
}

impl Rig {
    pub fn new(calc: &Calculator) -> Result<Self, OutOfMemory> {
        let mut rig = Self {
            memory: Buffer::zeroed(calc)?,
            noise: Buffer::zeroed(calc)?,
            random: Random::new(89),
            shade: Shade::White,
        };
        rig.memory.words().fill_with(|| rig.random.next_u16());
        rig.noise.copy_from(&rig.memory.frame);
        send("noise", &[], rig.memory.words());
        Ok(rig)
    }

    /// Makes one call on fresh noise, and reports it.
    pub fn case(&mut self, name: &str, arguments: &[i16], call: &mut dyn FnMut(&mut Frame, Shade)) {
        self.memory.frame.copy_from(&self.noise);
        call(&mut self.memory.frame, self.shade);
        send("shade", &[self.shade as i16], &[0_u8; 0]);
        send(name, arguments, self.memory.words());
        self.shade = Shade::from_level(self.between(0, 3) as u8);
    }

    pub fn between(&mut self, low: i16, high: i16) -> i16 {
        self.random.between(low, high)
    }

    pub fn word(&mut self) -> u16 {
        self.random.next_u16()
    }

    /// An extreme number, any number, or one near the screen.
    pub fn wild(&mut self) -> i16 {
        match self.between(0, 3) {
            0 | 1 => EXTREMES[usize::from(self.random.below(EXTREMES.len() as u16))],
            2 => self.word() as i16,
            _ => self.between(-20, 180),
        }
    }

    pub fn wild_point(&mut self) -> Point {
        Point::new(self.wild(), self.wild())
    }

    /// A point at most `margin` pixels off the screen.
    pub fn point(&mut self, margin: i16) -> Point {
        Point::new(
            self.between(-margin, 159 + margin),
            self.between(-margin, 99 + margin),
        )
    }

    pub fn near(&mut self, point: Point, reach: i16) -> Point {
        point + Point::new(self.between(-reach, reach), self.between(-reach, reach))
    }
}

/// Positions that put something `size` pixels square just inside, across and just beyond each edge
/// and corner.
pub fn around_edges(size: i16, visit: &mut dyn FnMut(Point)) {
    let along = |limit: i16| {
        [
            -size,
            1 - size,
            -1,
            0,
            37,
            limit - size,
            limit - size + 1,
            limit - 1,
            limit,
        ]
    };
    for y in along(100) {
        for x in along(160) {
            visit(Point::new(x, y));
        }
    }
}
