//! Parsing numbers, and searching text.

#![no_std]
#![no_main]

use probe::{Aligned, each, out, pairs};

probe::cases!(integers, floats, utf8, searching);

fn integers() {
    let texts = &[
        "",
        "0",
        "-1",
        "+127",
        "128",
        "65535",
        "-2147483649",
        "18446744073709551615",
        "7f",
        "1 ",
    ];
    each(texts, |text| {
        out((
            text.parse::<i8>().ok(),
            text.parse::<u16>().ok(),
            text.parse::<i32>().ok(),
        ));
        out((
            text.parse::<u64>().ok(),
            i128::from_str_radix(text, 16).ok(),
        ));
    });
}

fn floats() {
    let texts = &[
        "0.1",
        "-1e-320",
        "3.141592653589793238",
        "1e309",
        "9007199254740993.0000000001",
        "nan",
        "1e",
        ".5",
    ];
    each(texts, |text| out(text.parse::<f64>().ok()));
}

fn utf8() {
    let samples: &[&[u8]] = &[
        b"only ASCII, and long enough to be read a word at a time",
        "défilé de 灰色 et de \u{1F600}, assez long lui aussi pour cela".as_bytes(),
        b"valid for quite a while, then \xED\xA0\x80",
        b"cut \xE2\x82",
    ];
    pairs(samples, &[0, 1, 2, 3], |sample, at: usize| {
        let mut buffer = Aligned([0; 80]);
        let place = &mut buffer.0[at..][..sample.len()];
        place.copy_from_slice(sample);
        match core::str::from_utf8(place) {
            Ok(text) => out((
                text.chars().count(),
                text.is_ascii(),
                text.chars().rev().nth(30),
                text.encode_utf16().count(),
            )),
            Err(error) => out((error.valid_up_to(), error.error_len())),
        }
    });
}

fn searching() {
    let text = "  the gray fox, the grayer föx; and the grayest  ";
    pairs(
        &[0, 1, 2, 3],
        &["gray", "ö", "the grayest", "grey", ""],
        |from: usize, needle| {
            let text = &text[from..];
            out((
                text.find(needle),
                text.rfind(needle),
                text.find(';'),
                text.rfind('f'),
            ));
            out((
                text.split(needle).nth(1),
                text.trim(),
                text.split_whitespace().count(),
            ));
        },
    );
}
