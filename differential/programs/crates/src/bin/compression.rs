//! Compression: miniz_oxide and lz4_flex.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::boxed::Box;

use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags::*};
use probe::{Aligned, bytes, each, out};

probe::cases!(inflate, lz4);

/// Some numbered lines, in a zlib stream with dynamic Huffman codes.
const PACKED: &[u8] = b"\
    \x78\xDA\x75\x90\x49\x0E\xC3\x20\x0C\x45\xF7\x39\x05\x47\xC0\xC6\x8C\xB7\x21\x85\x74\x59\x89\
    \x4D\xD5\xDB\x17\x61\xA7\x0A\xA2\xD9\x58\xE0\xE1\x7F\x3F\xB7\xD7\x5B\xE9\xA4\xF4\xD6\xFA\x03\
    \x92\x7A\xB6\xFC\x51\x54\xC6\x17\xE5\x3B\x02\x18\x1A\x49\x73\x4D\x8E\x80\xBB\x1D\x15\x5A\x2A\
    \x22\xC6\xE2\x36\x29\x1F\xB8\xD3\x49\x67\x2E\xAC\xE9\xAF\x93\x75\x67\xF7\xB0\xC8\xF5\x15\x58\
    \x2A\xFE\x77\x82\x60\x79\x14\x3A\x11\x54\x60\x71\x38\xA9\x90\x1C\xDB\xC3\x04\xD6\xD7\x17\xFA\
    \x15\xCD\x60\x91\x91\x1B\x38\x93\x0F\x71\xE9\x78\x64\xB2\xF8\xBB\xDF\x21\xB5\x68\x4F\x88\xD6\
    \x55\x69\x5C\x21\x1D\x78\x51\xBC\xA1\x74\x8F\xC8\x3B\xA1\x1E\x17\x65\x03\x3C\x29\x03\x65\x29\
    \x4F\x94\x11\x22\xCB\xE2\x4A\x19\x0F\x28\xDB\x17\xB8\x27\x9D\xA3";

fn inflate() {
    // SAFETY: all zeros is the decompressor's starting state, which is too large for the stack.
    let mut state: Box<DecompressorOxide> = unsafe { Box::new_zeroed().assume_init() };
    // Whole, cut off, and damaged.
    each(
        &[
            (0, PACKED.len(), 0),
            (1, PACKED.len(), 0),
            (1, 90, 0),
            (0, PACKED.len(), 8),
        ],
        |(at, length, flip)| {
            let (mut input, mut output) = (Aligned([0; 300]), [0; 700]);
            input.0[at..][..PACKED.len()].copy_from_slice(PACKED);
            input.0[100] ^= flip;
            state.init();
            let flags = TINFL_FLAG_PARSE_ZLIB_HEADER | TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
            let (status, _, written) =
                decompress(&mut state, &input.0[at..][..length], &mut output, 0, flags);
            out(status as i8);
            bytes(&output[..written]);
        },
    );
}

/// The packed bytes depend on the machine's word size, so only the round trip is compared.
fn lz4() {
    let noise = Aligned::<40>::noise(1).0;
    let text: [u8; 600] = core::array::from_fn(|at| noise[at % 13 + at / 50]);
    each(&[0, 1, 300], |from: usize| {
        let packed = lz4_flex::compress_prepend_size(&text[from..]);
        out(packed.len() < text[from..].len() / 2 + 60);
        out(lz4_flex::decompress_size_prepended(&packed).ok().as_deref());
    });
}
