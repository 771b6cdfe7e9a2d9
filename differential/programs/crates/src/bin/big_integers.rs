//! Arithmetic of any length: num-bigint.

#![no_std]
#![no_main]

use num_bigint::BigUint;
use probe::{Aligned, bytes, pairs};

probe::cases!(arithmetic);

fn arithmetic() {
    let noise = Aligned::<90>::noise(1).0;
    pairs(&[1, 9, 50], &[3, 8, 33], |a, b| {
        let (a, b) = (
            BigUint::from_bytes_be(&noise[..a]),
            BigUint::from_bytes_le(&noise[51..][..b]),
        );
        let square = &a * &a + (&b << 37u8);
        for result in [&square / &b, &square % &b, square - a] {
            bytes(&result.to_bytes_be());
        }
    });
}
