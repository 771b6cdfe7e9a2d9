//! `core::fmt` for integers, text and derived `Debug`.

#![no_std]
#![no_main]

use core::time::Duration;

use cases::edges;
use probe::{each, opaque, pairs, text};

probe::cases!(integers, padding, strings, derived);

fn integers() {
    each(edges!(i8), |n| text!("{n} {n:#04x} {n:b} {:o}", n as u8));
    each(edges!(i16), |n| text!("{n:+} {:X} {:5}", n, n as u16));
    each(edges!(i32), |n| text!("{n:011} {} {n:e}", n as u32));
    each(edges!(i64), |n| text!("{n} {} {n:#x}", n as u64));
    each(edges!(i128), |n| text!("{n} {} {n:x}", n as u128));
}

fn padding() {
    pairs(
        &[0, 1, 6, 13],
        &[0, 2, 9],
        |width: usize, precision: usize| {
            text!(
                "[{0:<width$}|{0:*^width$}|{1:é>width$.precision$}]",
                -42,
                "gräy"
            );
        },
    );
}

fn strings() {
    each(&["", "plain", "tab\t\"é\u{0}\u{301}\u{1F600}"], |s| {
        text!("{s} {s:?} {:?}", s.chars().last())
    });
    text!(
        "{} {:?} {}",
        opaque(true),
        opaque(()),
        opaque(b"a\xFF\n").escape_ascii()
    );
}

fn derived() {
    #[derive(Debug)]
    #[allow(dead_code)]
    enum Event<'a> {
        Quit,
        Key(char, bool),
        Move {
            by: (i16, i16),
            path: &'a [Option<u8>],
        },
    }
    for event in opaque([
        Event::Quit,
        Event::Key('\'', true),
        Event::Move {
            by: (-1, 2),
            path: &[None, Some(3)],
        },
    ]) {
        text!("{event:?}");
        text!("{event:#?}");
    }
    text!(
        "{:?} {:?} {:02x?}",
        opaque(Duration::from_micros(1_500_250)),
        opaque(1u8..=4),
        opaque([1u8, 0xAB])
    );
}
