//! Holds the drawing kernels' assembly equal to their plain bodies.

#![no_std]
#![no_main]

use ti89::{Calculator, Shade};
use ti89_tests::Twins;

#[ti89::test]
fn whole_rows(calc: Calculator) {
    Twins::new(&calc).agree(4, &mut |frame, random| {
        frame.clear(Shade::from_level(random.next_u16() as u8));
        0
    });
}
