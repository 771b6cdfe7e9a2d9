//! Structs, enums, unions and arrays: as arguments, as results and in memory.

#![no_std]
#![no_main]

use core::mem::{self, MaybeUninit};
use core::num::{NonZeroU8, NonZeroU32};

use cases::edges;
use probe::{Value, each, opaque, out, pairs};

probe::cases!(
    scalar_pairs,
    big_returns,
    many_arguments,
    arguments_are_copies,
    enums,
    niches,
    discriminants,
    unions,
    nested_arrays,
    swaps,
    derived_order,
    large_frames,
    c_convention,
    unsized_tails,
);

fn scalar_pairs() {
    #[inline(never)]
    fn flip<A, B>((a, b): (A, B)) -> (B, A) {
        opaque(());
        (b, a)
    }
    each(edges!(i64), |n| {
        let twice: fn(&u16) -> (u16, u16) = |&word| (word, word);
        out(opaque(twice)(&(n as u16)));
        out(flip((n as u8, n as i32)));
        out(flip((n, n < 0)));
        out(flip((n as i16, n as i128 * 3)));
        out(flip((n as f32, n as f64)));
        out(flip((&n, n as u16)));
        out(opaque(flip as fn(_) -> _)((n as i8, !n)));
    });
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Record {
    flag: bool,
    wide: u128,
    small: i8,
    words: [i16; 21],
    long: u64,
    bytes: [u8; 5],
}

impl Record {
    #[inline(never)]
    fn new(seed: i16) -> Self {
        Self {
            flag: seed < 0,
            wide: (seed as u128) << 70,
            small: seed as i8,
            words: core::array::from_fn(|index| seed.wrapping_mul(index as i16)),
            long: seed as u64,
            bytes: [seed as u8, 1, 2, 3, (seed >> 8) as u8],
        }
    }
}

impl Value for Record {
    fn emit(&self) {
        (
            self.flag, self.wide, self.small, self.words, self.long, self.bytes,
        )
            .emit();
    }
}

fn big_returns() {
    #[inline(never)]
    fn crossed(a: Record, b: Record) -> Result<(Record, Record), Record> {
        if a.flag {
            Err(Record {
                words: b.words,
                ..a
            })
        } else {
            Ok((b, a))
        }
    }
    each(edges!(i16), |n| {
        let mut record = Record::new(n);
        out(crossed(record, Record::new(!n)));
        // The result lands on its own argument.
        record = crossed(Record::new(5), record).map_or(record, |(a, _)| a);
        out(record);
    });
}

fn many_arguments() {
    #[inline(never)]
    #[allow(clippy::too_many_arguments)]
    fn list(
        a: i8,
        b: u64,
        c: &u16,
        d: bool,
        e: u16,
        f: i128,
        g: &str,
        h: i32,
        i: u8,
        j: &i8,
        k: i16,
    ) -> i64 {
        out((a, b, c, d, e, f));
        out((g, h, i, j, k));
        a as i64 + k as i64
    }
    let through_pointer =
        opaque(list as fn(i8, u64, &u16, bool, u16, i128, &str, i32, u8, &i8, i16) -> i64);
    each(edges!(i32), |n| {
        let (word, byte, text) = (n as u16, n as i8, &"abc"[(n & 1) as usize..]);
        out(list(
            byte,
            n as u64,
            &word,
            n > 0,
            !word,
            n.into(),
            text,
            n,
            word as u8,
            &byte,
            n as i16,
        ));
        out(through_pointer(
            -1,
            2,
            &3,
            true,
            word,
            -6,
            "seven",
            !n,
            0x99,
            &-10,
            byte.into(),
        ));
    });
}

fn arguments_are_copies() {
    #[inline(never)]
    fn spoil(mut record: Record, original: &Record) -> i16 {
        record.words.reverse();
        opaque(&mut record).words[0] ^ original.words[1]
    }
    each(&[3, -77], |n| {
        let record = Record::new(n);
        out((spoil(record, &record), record));
    });
}

fn enums() {
    #[derive(Clone, Copy)]
    enum Shape {
        Nothing,
        Dot(u8),
        Line { from: (i16, i16), to: (i16, i16) },
        Scaled(f32, bool),
        Far(i64),
        Named([u8; 7], Option<u16>),
    }
    #[inline(never)]
    fn next(shape: Shape, n: i16) -> Shape {
        match shape {
            Shape::Nothing => Shape::Dot(n as u8),
            Shape::Dot(x @ ..0x80) => Shape::Line {
                from: (x.into(), n),
                to: (n, -1),
            },
            Shape::Dot(x) => Shape::Far((x as i64) << 40),
            Shape::Line { from, to } => Shape::Scaled(from.0 as f32 / 4.0, to.0 < to.1),
            Shape::Scaled(x, flag) => Shape::Named([x as u8; 7], flag.then_some(n as u16)),
            Shape::Far(x) => Shape::Scaled((x >> 38) as f32, true),
            Shape::Named(name, Some(x)) if x > 9 => Shape::Far(name[6].into()),
            Shape::Named(..) => Shape::Nothing,
        }
    }
    each(edges!(i16), |n| {
        let mut shape = Shape::Nothing;
        for _ in 0..7 {
            shape = next(shape, n);
            match shape {
                Shape::Nothing => out(0u8),
                Shape::Dot(x) => out(x),
                Shape::Line { from, to } => out((from, to)),
                Shape::Scaled(x, flag) => out((x, flag)),
                Shape::Far(x) => out(x),
                Shape::Named(name, x) => out((name, x)),
            }
        }
    });
}

fn niches() {
    each(edges!(u32), |n| {
        out(opaque(NonZeroU32::new(n)).map(NonZeroU32::get));
        out(opaque((n != 1).then(|| NonZeroU8::new(n as u8))).map(|n| n.map(NonZeroU8::get)));
        out(opaque(
            (n > 0).then(|| (n > 1).then(|| (n > 2).then_some(n > 3))),
        ));
        out(opaque((n != 2).then(|| char::from_u32(n))));
        out(opaque((n & 1 == 0).then_some(&n)));
        out(opaque(if n < 3 { Err(n as u8) } else { Ok("text") }));
    });
}

fn discriminants() {
    #[derive(Clone, Copy, Debug)]
    #[repr(i8)]
    enum Small {
        Low = -128,
        Minus = -1,
        High = 127,
    }
    #[derive(Clone, Copy, Debug)]
    #[repr(i64)]
    enum Wide {
        Low = i64::MIN,
        Middle = 1 << 32,
        High = i64::MAX,
    }
    pairs(
        &[Small::Low, Small::Minus, Small::High],
        &[Wide::Low, Wide::Middle, Wide::High],
        |a, b| {
            out((a as i32, a as u16, b as i128));
            out(match (a, b) {
                (Small::Low, Wide::High) => 1u8,
                (Small::Minus, _) => 2,
                (_, Wide::Middle) => 3,
                _ => 4,
            });
        },
    );
}

fn unions() {
    #[derive(Clone, Copy)]
    union Pun {
        float: f64,
        bits: u64,
        bytes: [u8; 8],
    }
    each(edges!(u64), |n| {
        let mut pun = opaque(Pun {
            bits: (n >> 2).to_be(),
        });
        // SAFETY: every field takes any bits.
        unsafe {
            pun.bytes[1] ^= 0x55;
            out(pun.bytes);
            pun.float = n as f64;
            out(pun.bits);
        }
        let mut slots = [MaybeUninit::<(u8, u32)>::uninit(); 4];
        slots[n as usize % 4].write((n as u8, !n as u32));
        // SAFETY: that slot was just written.
        out(unsafe { opaque(slots)[n as usize % 4].assume_init() });
    });
}

fn nested_arrays() {
    let mut grid = [[[(0u8, 0i32); 3]; 5]; 7];
    pairs(&[0, 3, 6, 7], &[0, 4, 2, 5], |x: usize, y: usize| {
        grid[x][y][(x + y) % 3] = (x as u8, -(y as i32));
        grid[6 - x][4 - y] = grid[x][y];
        grid.swap(x, y);
    });
    out(grid);
}

/// Values that trade places in a loop need their copies made in parallel.
fn swaps() {
    each(&[0, 1, 2, 7], |turns: u8| {
        let (mut a, mut b, mut c) = opaque((1u16, 2u16, 3u16));
        let (mut x, mut y) = opaque((1u64 << 40, 5u64));
        let (mut first, mut second) = (Record::new(1), Record::new(-2));
        let mut before = 0;
        for _ in 0..turns {
            before = a;
            (a, b, c) = (b, c, a);
            (x, y) = (y, x.wrapping_add(y));
            mem::swap(&mut first, opaque(&mut second));
        }
        out((a, b, c, before, x, y, first));
    });
}

fn derived_order() {
    pairs(&[0, 1, -1, 256], &[0, 1, -1, 256], |a, b| {
        let (a, b) = (Record::new(a), Record::new(b));
        out((
            a == b,
            a.cmp(&b),
            a.words.cmp(&b.words),
            a.bytes.cmp(&b.bytes),
        ));
    });
}

/// Offsets past the 8 bits of an indexed address.
fn large_frames() {
    each(&[0, 127, 128, 999], |at: usize| {
        let (mut words, mut bytes, mut longs) = ([1u16; 1000], [2u8; 1001], [3u32; 500]);
        words[at] = 0xBEEF;
        bytes[at + 1] = 0xA5;
        longs[at / 2] = 0xDEAD_0000;
        opaque((&mut words, &mut bytes, &mut longs));
        out((
            words[999 - at],
            words[at],
            bytes[at],
            bytes[at + 1],
            longs[at / 2],
            longs[499],
        ));
    });
}

fn c_convention() {
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Small(u8, u8, u8);
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Large(i16, f64, [u32; 3]);
    #[inline(never)]
    extern "C" fn mix(a: i8, mut small: Small, b: u16, mut large: Large, c: u64) -> Large {
        small.1 ^= a as u8;
        large.2[1] ^= c as u32;
        out((opaque(&small).1, small.0, small.2));
        Large(a as i16 ^ b as i16, -opaque(&large).1, large.2)
    }
    #[inline(never)]
    extern "C" fn narrow(small: Small) -> Small {
        Small(small.2, small.0, small.1)
    }
    let through_pointer = opaque(mix as extern "C" fn(i8, Small, u16, Large, u64) -> Large);
    each(&[1, -100], |n: i8| {
        let (small, large) = (narrow(Small(n as u8, 2, 3)), Large(4, n.into(), [6, 7, 8]));
        for result in [
            mix(n, small, 0x8001, large, n as u64),
            through_pointer(n, small, 9, large, 1),
        ] {
            out((
                result.0,
                result.1,
                result.2,
                opaque(&large).2,
                opaque(&small).1,
            ));
        }
    });
}

fn unsized_tails() {
    struct Tagged<T: ?Sized>(u8, T);
    let values: [&Tagged<dyn Value>; 3] =
        [&Tagged(1, 2u8), &Tagged(3, 4.5f64), &Tagged(6, [7u16; 3])];
    for value in opaque(values) {
        out((value.0, &value.1));
    }
    let slice: &Tagged<[u32]> = opaque(&Tagged(9, [10, 11]));
    out((slice.0, &slice.1, size_of_val(&slice.1)));
}
