//! Cryptographic hashing: sha2.

#![no_std]
#![no_main]

use probe::{Aligned, bytes, pairs};
use sha2::{Digest, Sha256, Sha512};

probe::cases!(digests);

fn digests() {
    let noise = Aligned::<300>::noise(1);
    pairs(
        &[0, 1],
        &[0, 3, 55, 56, 64, 129, 299],
        |at: usize, length| {
            let data = &noise.0[at..][..length];
            bytes(&Sha256::digest(data));
            bytes(
                &Sha512::new()
                    .chain_update(&data[..length / 3])
                    .chain_update(data)
                    .finalize(),
            );
        },
    );
}
