//! Edge values, and the cases that every integer and float type shares.

#![no_std]

mod floats;
mod integers;

/// The values of an integer type at which carries, signs and word boundaries change.
#[macro_export]
macro_rules! edges {
    ($int:ty) => {{
        const HALF: u32 = <$int>::BITS / 2;
        const TOP: u32 = <$int>::BITS - 1;
        const EDGES: [$int; 26] = {
            let patterns: [i128; 26] = [
                0,
                1,
                2,
                3,
                10,
                -1,
                -2,
                -10,
                0x7F,
                0x80,
                0x7FFF,
                0x8000,
                0xFFFF,
                0x1_0000,
                -0x8000,
                (1 << HALF) - 1,
                1 << HALF,
                (1 << HALF) + 1,
                -(1 << HALF),
                !(-1 << TOP),
                -1 << TOP,
                (-1 << TOP) + 1,
                0x5555_5555_5555_5555_5555_5555_5555_5555,
                0x0123_4567_89AB_CDEF_0F1E_2D3C_4B5A_6978,
                -0x1357_9BDF_2468_ACE0_7E6D_5C4B_3A29_1807,
                0x7654_3210_FEDC_BA98_1357_9BDF_2468_ACE1 >> (128 - 3 * HALF / 2),
            ];
            let mut edges = [0; 26];
            let mut index = 0;
            while index < edges.len() {
                edges[index] = patterns[index] as $int;
                index += 1;
            }
            edges
        };
        &EDGES
    }};
}

/// Zeros, subnormals, ties, the limits of each integer type, infinities and a NaN.
#[macro_export]
macro_rules! float_edges {
    ($float:ident) => {
        &[
            0.0,
            -0.0,
            1.0,
            -1.0,
            0.5,
            -0.75,
            1.5,
            2.5,
            0.1,
            3.0,
            -7.3e-5,
            127.9,
            -128.9,
            255.5,
            256.0,
            32767.5,
            -32769.0,
            65535.9,
            16777217.0,
            2147483520.0,
            2147483647.5,
            -2147483904.0,
            4294967295.5,
            9.223372036854776e18,
            -9.3e18,
            1.8446744073709552e19,
            1.7014118346046923e38,
            -1.8e38,
            1.0 + $float::EPSILON,
            $float::MIN_POSITIVE,
            $float::from_bits(1),
            -$float::from_bits(0x0012_3457),
            $float::MAX,
            $float::MIN,
            $float::INFINITY,
            $float::NEG_INFINITY,
            $float::NAN,
        ] as &[$float; _]
    };
}

/// Reports a value cast to every integer type.
#[macro_export]
macro_rules! out_as_integers {
    ($value:expr) => {{
        let value = $value;
        probe::out((value as u8, value as i8, value as u16, value as i16));
        probe::out((value as u32, value as i32, value as u64, value as i64));
        probe::out((value as u128, value as i128));
    }};
}
