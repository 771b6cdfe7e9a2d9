//! Float functions: libm and micromath.

#![no_std]
#![no_main]

use cases::float_edges;
use micromath::F32;
use probe::{each, out, pairs};

probe::cases!(single, double, approximate);

fn single() {
    each(float_edges!(f32), |x| {
        out((
            libm::sinf(x),
            libm::expf(x),
            libm::logf(x),
            libm::sqrtf(x),
            libm::floorf(x),
            libm::roundf(x),
        ));
        out((libm::atan2f(x, 0.3), libm::powf(x, 1.7)));
    });
}

fn double() {
    each(float_edges!(f64), |x| {
        out((
            libm::cos(x),
            libm::exp(x),
            libm::sqrt(x),
            libm::ceil(x),
            libm::fma(x, 0.1, -3.0),
        ))
    });
}

fn approximate() {
    pairs(&[0.01, 0.5, 1.0, 3.7, 100.0], &[-2.5, 0.25], |x, y| {
        let (x, y) = (F32(x), F32(y));
        out([x.sin(), x.invsqrt(), x.ln(), y.exp(), y.atan2(x), y.floor()].map(|result| result.0));
    });
}
