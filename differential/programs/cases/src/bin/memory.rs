//! Packed, unaligned and volatile access, and pointer arithmetic, at odd and even addresses.

#![no_std]
#![no_main]

use core::ptr;

use probe::{Aligned, bytes, each, opaque, out, pairs};

/// The middle of a long is a word at an odd address.
fn middle_of_a_long() {
    #[inline(never)]
    fn pixel(position: &i32) -> i16 {
        (*position >> 8) as i16
    }
    #[inline(never)]
    fn is_small(position: &u32) -> bool {
        *position & 0x00FF_FF00 == 0
    }
    #[inline(never)]
    fn place(position: &mut u32, pixel: u16) {
        *position = *position & 0xFF00_00FF | u32::from(pixel) << 8;
    }
    each(&[0x1234_5678u32, 0xFF00_00FF, 0x0080_0000], |mut value| {
        out((pixel(opaque(&(value as i32))), is_small(opaque(&value))));
        place(opaque(&mut value), opaque(0xABCD));
        out(value);
    });
}

fn single_bits() {
    #[inline(never)]
    fn change(bytes: &mut [u8; 7], number: u8) {
        bytes[0] |= 1 << (number % 8);
        bytes[1] &= !(1 << (number % 8));
        bytes[2] ^= 1 << (number % 8);
        bytes[3] |= 0x80 >> (number % 8);
        bytes[4] &= !(0x80 >> (number % 8));
        bytes[5] ^= 0x80 >> (number % 8);
        bytes[6] |= 1u8.unbounded_shl(number.into());
    }
    probe::pairs(&[0, 0xFF, 0x35], &[0, 1, 7, 8, 13, 255], |byte, number| {
        let mut bytes = [byte; 7];
        change(opaque(&mut bytes), number);
        out(bytes);
    });
}

/// Up to 16 longs are copied or filled by entering a run of moves part of the way through.
fn runs_of_words() {
    #[inline(never)]
    fn check<const N: usize>() {
        let (mut to, from) = (
            [0x1111u16; 36],
            core::array::from_fn::<_, 36, _>(|at| at as u16),
        );
        opaque(&mut to)[1..=N].copy_from_slice(&opaque(&from)[..N]);
        out(&to[..]);
        opaque(&mut to)[1..=N].fill(0xA5A5);
        out(&to[..]);
    }
    check::<11>();
    check::<12>();
    check::<32>();
    check::<33>();
    check::<34>();
}

probe::cases!(
    middle_of_a_long,
    single_bits,
    runs_of_words,
    unaligned,
    byte_orders,
    neighbouring_bytes,
    middles_of_longs,
    fixed_copies,
    packed_structs,
    packed_to_two,
    byte_structs,
    byte_loops,
    volatile,
    aliasing,
    pointers,
    realigned,
);

const OFFSETS: &[usize] = &[0, 1, 2, 3];

/// Runs `code` on a buffer at each offset, and reports all of the buffer.
#[inline(never)]
fn at_each_offset(code: fn(&mut [u8; 40])) {
    each(OFFSETS, |at| {
        let mut buffer = Aligned::<48>::noise(5);
        opaque(code)(buffer.0[at + 2..].first_chunk_mut().unwrap());
        bytes(&buffer.0);
    });
}

fn unaligned() {
    macro_rules! of {
        ($($int:ident)*) => {$(
            at_each_offset(|buffer| {
                let place = buffer.as_mut_ptr().cast::<$int>();
                // SAFETY: two of the widest integers fit in the buffer.
                unsafe {
                    let value = $int::from_be(place.read_unaligned());
                    out(value);
                    place.add(1).write_unaligned(value.wrapping_mul(3).to_le());
                    place.write_unaligned((0x0102_0304_0506_0708_u64 as $int).to_be());
                }
            });
        )*};
    }
    of!(u16 i32 u64 u128);
    at_each_offset(|buffer| {
        let start = buffer.as_mut_ptr();
        // SAFETY: each value is read back from where it was written, inside the buffer.
        unsafe {
            start.cast::<f64>().write_unaligned(opaque(1.5));
            start.add(9).cast::<f32>().write_unaligned(opaque(-0.1));
            start.add(13).cast::<&str>().write_unaligned(opaque("text"));
            let start = opaque(start);
            out((
                start.cast::<f64>().read_unaligned(),
                start.add(9).cast::<f32>().read_unaligned(),
            ));
            out(start.add(13).cast::<&str>().read_unaligned());
        }
        buffer.fill(0);
    });
}

/// GCC would like to merge these into word accesses.
fn byte_orders() {
    at_each_offset(|b| out((b[0] as u16) << 8 | b[1] as u16));
    at_each_offset(|b| {
        out((b[0] as u32) << 24 | (b[1] as u32) << 16 | (b[2] as u32) << 8 | b[3] as u32)
    });
    at_each_offset(|b| out(u32::from_le_bytes([b[0], b[1], b[2], b[3]])));
    at_each_offset(|b| {
        out((
            i16::from_be_bytes([b[4], b[5]]),
            u64::from_be_bytes(*b.first_chunk().unwrap()),
        ))
    });
    at_each_offset(|b| {
        let value = opaque(0x1234_5678u32);
        (b[0], b[1], b[2], b[3]) = (
            (value >> 24) as u8,
            (value >> 16) as u8,
            (value >> 8) as u8,
            value as u8,
        );
        b[4..8].copy_from_slice(&value.to_le_bytes());
    });
}

fn neighbouring_bytes() {
    at_each_offset(|b| (b[0], b[1], b[2], b[3]) = (1, 2, 3, 4));
    at_each_offset(|b| (b[0], b[1], b[2], b[3]) = (0, 0, 0, 0));
    at_each_offset(|b| (b[0], b[1], b[2], b[3]) = (b[8], b[9], b[10], b[11]));
    at_each_offset(|b| (b[0], b[1]) = (b[0] | 0x0F, b[1] | 0xF0));
    at_each_offset(|b| (b[0], b[1]) = (b[1], b[0]));
    at_each_offset(|b| out(b[0] == 1 && b[1] == 2));
    at_each_offset(|b| out((b[0] == b[2]) & (b[1] == b[3])));
    at_each_offset(|b| out(matches!(b, [b'G', b'I', b'F', b'8', ..]) || b.starts_with(b"BM")));
}

/// GCC would like to reach these as a word at an odd address.
fn middles_of_longs() {
    static mut LONG: u32 = 0;
    extern "C" fn on_the_stack(long: u32) -> u32 {
        long >> 8 & 0xFFFF
    }
    let uses: [fn(&mut u32, u16) -> u32; _] = [
        |long, _| *long >> 8 & 0xFFFF,
        |long, _| (*long >> 8) as i16 as u32,
        |long, word| ((*long >> 8) as u16).wrapping_add(word).into(),
        |long, word| ((*long >> 8) as i16 as i32 * word as i16 as i32) as u32,
        |long, _| (*long & 0x00FF_FF00 == 0).into(),
        |long, _| (*long & 0x00FF_FF00 == 0x0034_5600).into(),
        |long, word| core::mem::replace(long, *long & 0xFF00_00FF | u32::from(word) << 8) & 1,
        |long, word| {
            *long = *long & 0xFF00_00FF | u32::from(word) << 8;
            0
        },
        |long, _| {
            *long &= 0xFF00_00FF;
            0
        },
        |long, _| opaque(on_the_stack as extern "C" fn(u32) -> u32)(*long),
        // SAFETY: nothing else uses the static.
        |_, _| unsafe { LONG >> 8 & 0xFFFF },
    ];
    each(&[0x1234_5678, 0xFF00_00FF, 0x0080_0100], |value| {
        // SAFETY: as above.
        unsafe { LONG = value };
        for code in opaque(uses) {
            let mut long = value;
            out((code(&mut long, 0x9ABC), long));
        }
    });
}

fn fixed_copies() {
    fn of<const N: usize>() {
        at_each_offset(|b| b[..N].fill(0));
        at_each_offset(|b| b[..N].fill(opaque(0xC3)));
        at_each_offset(|b| b[..N].copy_from_slice(&b"the quick brown fox!"[..N]));
        at_each_offset(|b| b.copy_within(..N, 20));
        at_each_offset(|b| b.copy_within(..N, 1));
        at_each_offset(|b| b.copy_within(2..N + 2, 0));
        at_each_offset(|b| {
            let (low, high) = b.split_at_mut(19);
            out((low[..N] == high[..N], low[..N].cmp(&high[..N])));
            core::mem::swap::<[u8; N]>(
                low.first_chunk_mut().unwrap(),
                high.first_chunk_mut().unwrap(),
            );
        });
    }
    for of in [
        of::<2>, of::<3>, of::<4>, of::<6>, of::<8>, of::<13>, of::<16>,
    ] {
        of();
    }
}

fn packed_structs() {
    #[derive(Clone, Copy, PartialEq)]
    #[repr(C, packed)]
    struct Header {
        tag: u8,
        length: u16,
        offset: i32,
        scale: f32,
        id: u64,
        words: [i16; 2],
    }
    #[inline(never)]
    fn grown(mut header: Header) -> Header {
        header.length += 0x101;
        header.offset *= -3;
        header.id <<= 9;
        header.words[1] ^= header.words[0];
        header
    }
    let first = Header {
        tag: 1,
        length: 0x2FF,
        offset: -70_000,
        scale: 0.5,
        id: 0x12_3456_789A,
        words: [5, -6],
    };
    let mut headers = [first; 4];
    each(OFFSETS, |at| {
        headers[at] = grown(headers[(at + 3) % 4]);
        let header = opaque(&mut headers[at]);
        header.scale += header.tag as f32;
        header.tag += 1;
        out((
            header.tag,
            header.length,
            header.offset,
            header.scale,
            header.id,
            header.words,
            *header == first,
        ));
    });
}

fn packed_to_two() {
    #[derive(Clone, Copy)]
    #[repr(C, packed(2))]
    struct Entry(u8, f64, u8, u128);
    let mut entries = [Entry(1, 2.0, 3, 4 << 90); 4];
    each(OFFSETS, |at| {
        let entry = opaque(&mut entries[at]);
        entry.1 *= at as f64;
        entry.3 += at as u128;
        out((entry.0, entry.1, entry.2, entry.3));
    });
}

fn byte_structs() {
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Pixel(u8, u8, u8, u8, bool);
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Pair(u8, u8);
    #[derive(Clone, Copy, Default)]
    #[repr(C)]
    struct Slot(u8, Pair, Option<u8>, Pixel, u8);
    #[inline(never)]
    fn made(n: u8) -> Slot {
        Slot(
            n,
            Pair(n, !n),
            n.checked_sub(1),
            Pixel(n, 1, 2, 3, n > 1),
            9,
        )
    }
    let mut slots = [Slot::default(); 4];
    pairs(OFFSETS, OFFSETS, |to, from| {
        slots[from] = made((to * 4 + from) as u8);
        let slots = opaque(&mut slots);
        (slots[to].1, slots[to].3) = (slots[from].1, slots[from].3);
        let Slot(a, pair, option, pixel, b) = *opaque(&slots[to]);
        out((
            a,
            pair.1,
            option,
            pixel.0,
            pixel.4,
            b,
            pair == slots[1].1,
            pixel == slots[2].3,
        ));
    });
}

fn byte_loops() {
    at_each_offset(|b| (0..opaque(17)).for_each(|at| b[at] = b[at + 20]));
    at_each_offset(|b| (0..16).for_each(|at| b[at] ^= b[at + 20]));
    at_each_offset(|b| (0..opaque(30)).for_each(|at| b[at + 1] = b[at]));
    at_each_offset(|b| b.iter_mut().take(opaque(9)).for_each(|byte| *byte = 0));
    at_each_offset(|b| b[..opaque(33)].reverse());
    at_each_offset(|b| b.rotate_left(opaque(7)));
    at_each_offset(|b| b.chunks_exact_mut(2).for_each(|pair| pair.swap(0, 1)));
    at_each_offset(|b| b.make_ascii_uppercase());
    at_each_offset(|b| {
        out((
            b.is_ascii(),
            b.contains(&b[33]),
            b.iter().position(|&byte| byte < 20),
        ))
    });
}

fn volatile() {
    macro_rules! of {
        ($($value:expr),*) => {$({
            let mut slots = [$value; 2];
            // SAFETY: both places are those of a local.
            unsafe {
                ptr::write_volatile(&mut slots[1], opaque(ptr::read_volatile(&slots[0])));
                out(ptr::read_volatile(&slots));
            }
        })*};
    }
    of!(
        0x81u8,
        -2i16,
        0x1234_5678u32,
        1u64 << 40,
        -1i128 << 70,
        1.5f32,
        2.5f64,
        true
    );
    of!([1u8, 2, 3], (1u8, 2u32), "text", Some(3u16));
    at_each_offset(|b| {
        let place = b.as_mut_ptr().cast::<[u8; 4]>();
        // SAFETY: both arrays are inside the buffer.
        unsafe { place.add(1).write_volatile(place.read_volatile()) }
    });
}

/// Rust has no rule that values of different types cannot share memory.
fn aliasing() {
    #[inline(never)]
    unsafe fn overwrite(long: *mut u32, word: *mut u16, float: *mut f32) -> (u32, u32) {
        // SAFETY: the caller passes valid pointers.
        unsafe {
            *long = 0x1111_1111;
            (*word, *word.add(1)) = (0x2222, 0x2222);
            let first = *long;
            *float = 1.0;
            (first, *long)
        }
    }
    let mut float = opaque(0f32);
    let place = (&raw mut float).cast::<u32>();
    // SAFETY: all three point at one live local.
    out(unsafe { overwrite(opaque(place), opaque(place.cast()), opaque(place.cast())) });
}

fn pointers() {
    let items = [[1u16, 2, 3]; 9];
    pairs(&[0, 4, 8], &[0, 5, 8], |a: usize, b: usize| {
        let (a, b) = opaque((&raw const items[a], &raw const items[b]));
        // SAFETY: both point into one array.
        out(unsafe { (a.offset_from(b), a.byte_offset_from(b), a.cmp(&b)) });
        let tagged = opaque(a.map_addr(|address| address | 1));
        let exposed = ptr::with_exposed_provenance::<u16>(opaque(b.expose_provenance() + 2));
        // SAFETY: both are back inside the array.
        out(unsafe { (*tagged.map_addr(|address| address & !1), *exposed) });
    });
    let (low, high) = opaque((
        ptr::without_provenance::<u8>(4),
        ptr::without_provenance(0x8000_0000),
    ));
    out((
        low < high,
        opaque(ptr::null::<u8>()).is_null(),
        opaque(&[(); 70_000][..]).iter().len(),
    ));
}

fn realigned() {
    at_each_offset(|b| {
        // SAFETY: any bytes are a valid u64.
        let (head, middle, tail) = unsafe { b.align_to_mut::<u64>() };
        head.fill(1);
        middle.fill(0x0101_0101_0101_0101);
        tail.fill(1);
    });
    at_each_offset(|b| out(b.as_ptr().align_offset(8)));
}
