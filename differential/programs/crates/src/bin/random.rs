//! Random numbers: rand, with rand_xoshiro and rand_pcg.

#![no_std]
#![no_main]

use probe::{bytes, each, out};
use rand::distr::Bernoulli;
use rand::seq::SliceRandom;
use rand::{Rng, RngCore, SeedableRng};

probe::cases!(generators);

fn generators() {
    each(&[0, 0x0123_4567_89AB_CDEF], |seed| {
        sample(&mut rand_xoshiro::Xoshiro128StarStar::seed_from_u64(seed));
        sample(&mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed));
        sample(&mut rand_pcg::Pcg32::seed_from_u64(seed));
        sample(&mut rand_pcg::Pcg64::seed_from_u64(seed));
    });
}

fn sample(random: &mut dyn RngCore) {
    for _ in 0..20 {
        out((
            random.random::<u128>(),
            random.random::<f32>(),
            random.random::<f64>(),
            random.random::<char>(),
        ));
        out((
            random.random_range(-5i8..100),
            random.random_range(0..u64::MAX / 3),
            random.random_range(-1.0f32..=2.0),
        ));
        out(random.sample(Bernoulli::new(0.3).unwrap()));
    }
    let mut deck = [0; 53];
    random.fill_bytes(&mut deck[1..]);
    deck.shuffle(random);
    bytes(&deck);
}
