//! Numbers and bytes as text: itoa, ryu and base64.

#![no_std]
#![no_main]

use base64::{Engine, prelude::BASE64_STANDARD};
use cases::{edges, float_edges};
use probe::{Aligned, bytes, each, out, pairs};

probe::cases!(with_itoa, with_ryu, with_base64);

fn with_itoa() {
    each(edges!(i128), |n| {
        let mut buffer = itoa::Buffer::new();
        out(buffer.format(n));
        out(buffer.format(n as u64));
        out(buffer.format(n as i16));
    });
}

fn with_ryu() {
    each(float_edges!(f32), |x| out(ryu::Buffer::new().format(x)));
    each(float_edges!(f64), |x| out(ryu::Buffer::new().format(x)));
}

fn with_base64() {
    let noise = Aligned::<100>::noise(1);
    pairs(&[0, 1], &[0, 1, 2, 3, 40, 98], |at: usize, length| {
        let (mut text, mut back) = ([0; 140], [0; 110]);
        let written = BASE64_STANDARD
            .encode_slice(&noise.0[at..][..length], &mut text[at..])
            .unwrap();
        bytes(&text[at..][..written]);
        let read = BASE64_STANDARD
            .decode_slice(&text[at..][..written], &mut back[at..])
            .unwrap();
        bytes(&back[at..][..read]);
        out(BASE64_STANDARD
            .decode_slice(&text[at + 1..][..written], &mut back)
            .is_ok());
    });
}
