//! Printing floats.

#![no_std]
#![no_main]

use cases::float_edges;
use probe::{each, text};

probe::cases!(shortest, fixed);

fn shortest() {
    each(float_edges!(f32), |x| text!("{x:?}"));
    each(float_edges!(f64), |x| text!("{x:?}"));
}

fn fixed() {
    each(float_edges!(f32), |x| text!("{x:+09.3}"));
}
