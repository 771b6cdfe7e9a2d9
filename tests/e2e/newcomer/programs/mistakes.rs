//! Makes the mistake whose number is the run's argument.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;
use core::hint::black_box;

#[inline(never)]
fn huge_local() {
    black_box(&mut [0u8; 20_000]);
}

#[ti89::main]
fn main(calc: ti89::Calculator) {
    let mut list = Vec::<u32>::new();
    match ti89::channel::argument() {
        Some(0) => huge_local(),
        Some(1) => (calc.display()).run(&mut list, |list, _| list.push(1), |_, _, _| {}),
        Some(2) => loop {
            black_box(&mut list).push(1);
        },
        _ => black_box(&mut list)[0] = 1,
    }
}
