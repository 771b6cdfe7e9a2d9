//! Runs a job on the kernels' assembly and on their plain bodies.

use core::hint::black_box;

use ti89::channel::measure;
use ti89::heap::{Buffer, Zeroable};
use ti89::math::Random;
use ti89::{Calculator, Frame, plainly};

/// A frame and the memory round it, in words.
const WORDS: usize = size_of::<Frame>() / 2 + 2 * GUARD_WORDS;
const GUARD_WORDS: usize = 64;

#[repr(C)]
struct Guarded {
    before: [u16; GUARD_WORDS],
    frame: Frame,
    after: [u16; GUARD_WORDS],
}

// SAFETY: a frame of zeros is white, and the guards are words.
unsafe impl Zeroable for Guarded {}

impl Guarded {
    fn pairs(&self) -> &[[u16; 2]; WORDS / 2] {
        // SAFETY: it is only integers, with no padding, and has that size.
        unsafe { &*(&raw const *self).cast() }
    }
}

/// Two frames of the same noise.
pub struct Twins {
    frames: [Buffer<Guarded>; 2],
    noise: Buffer<Frame>,
    random: Random,
}

impl Twins {
    /// # Panics
    /// If the heap is full.
    pub fn new(calc: &Calculator) -> Self {
        let (mut noise, mut random) = (Buffer::<Frame>::zeroed(calc).unwrap(), Random::new(89));
        for y in 0..ti89::HEIGHT {
            for row in noise.row_mut(y).unwrap() {
                row.fill_with(|| random.next_u16());
            }
        }
        let frames = [(); 2].map(|()| Buffer::zeroed(calc).unwrap());
        Self {
            frames,
            noise,
            random,
        }
    }

    /// Runs `job` both ways with the same random numbers, `count` times, each on fresh noise. What
    /// it draws and what it returns must be the same.
    #[track_caller]
    pub fn agree(&mut self, count: u16, job: &mut dyn FnMut(&mut Frame, &mut Random) -> u32) {
        for case in 0..count {
            let [fast, plain] = &mut self.frames;
            fast.frame.copy_from(&self.noise);
            plainly(|| plain.frame.copy_from(&self.noise));
            let found = job(&mut fast.frame, &mut self.random.clone());
            let expected = plainly(|| job(&mut plain.frame, &mut self.random));
            let is_same = (fast.pairs().iter().zip(plain.pairs())).all(|(a, b)| a == b);
            assert!(is_same && found == expected, "case {case} differs");
        }
    }
}

/// Measures `job` as `name`, and on the plain bodies as `plain_name`.
#[inline(never)]
pub fn time_both(name: &str, plain_name: &str, job: &mut dyn FnMut()) {
    let job = black_box(job);
    measure(name, &mut *job);
    plainly(|| measure(plain_name, job));
}
