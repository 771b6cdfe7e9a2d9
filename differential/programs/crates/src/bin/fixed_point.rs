//! Fixed point: fixed.

#![no_std]
#![no_main]

use cases::edges;
use fixed::types::{I8F8, I16F16, I32F32, U0F16};
use probe::{each, out, pairs, text};

probe::cases!(arithmetic, conversions);

fn arithmetic() {
    macro_rules! of {
        ($($fixed:ident $int:ident),*) => {$(
            pairs(edges!($int), edges!($int), |a, b| {
                let (a, b) = ($fixed::from_bits(a), $fixed::from_bits(b));
                out((a.saturating_mul(b).to_bits(), a.wrapping_add(b).to_bits()));
                out(a.checked_div(b).map($fixed::to_bits));
            });
            each(edges!($int), |a| {
                let a = $fixed::from_bits(a);
                out((a.checked_sqrt().map($fixed::to_bits), a.wrapping_round().to_bits()));
            });
        )*};
    }
    of!(I8F8 i16, I16F16 i32, I32F32 i64);
}

fn conversions() {
    each(edges!(i32), |bits| {
        let x = I16F16::from_bits(bits);
        out((
            x.to_num::<f32>(),
            x.saturating_to_num::<i8>(),
            U0F16::wrapping_from_num(x).to_bits(),
        ));
        out(I8F8::saturating_from_num(bits as f32 / 1000.0).to_bits());
        text!("{x} {x:.2}");
    });
}
