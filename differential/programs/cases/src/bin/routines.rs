//! The runtime's memory routines, at every length and parity.

#![no_std]
#![no_main]

use core::ffi::CStr;

use probe::{Aligned, bytes, each, opaque, out, pairs};

probe::cases!(
    copy,
    overlapping,
    fill,
    compare,
    word_slices,
    long_runs,
    string_length
);

const OFFSETS: &[usize] = &[0, 1, 2, 3];
const SIZE: usize = 320;

/// Every length up to 140, then those around the next sizes of an unrolled loop.
fn lengths() -> impl Iterator<Item = usize> {
    (0..=140).chain(189..195).chain(250..=262).map(opaque)
}

/// Runs `code` on a fresh buffer for each length, and reports it with the bytes on either side.
fn at_every_length(code: &dyn Fn(&mut [u8], usize)) {
    let fresh = Aligned::<SIZE>::noise(1);
    for length in lengths() {
        let mut buffer = fresh;
        code(&mut buffer.0[8..], length);
        bytes(&buffer.0[..length + 56]);
    }
}

fn copy() {
    let source = Aligned::<SIZE>::noise(2);
    pairs(OFFSETS, OFFSETS, |from, to| {
        at_every_length(&|buffer, length| {
            buffer[to..][..length].copy_from_slice(&source.0[from..][..length])
        });
    });
}

fn overlapping() {
    let offsets = &[0, 1, 2, 3, 4, 35, 36];
    pairs(offsets, offsets, |from, to| {
        at_every_length(&|buffer, length| buffer.copy_within(from..from + length, to));
    });
}

fn fill() {
    pairs(OFFSETS, &[0, 0x7F, 0xA5], |at, byte| {
        at_every_length(&|buffer, length| buffer[at..][..length].fill(byte));
    });
}

fn compare() {
    let original = Aligned::<SIZE>::noise(3);
    pairs(OFFSETS, OFFSETS, |left_at, right_at| {
        let mut other = Aligned([0; SIZE]);
        other.0[right_at..][..300].copy_from_slice(&original.0[left_at..][..300]);
        for length in lengths() {
            let left = &original.0[left_at..][..length];
            // The last place is just past the end, where a difference must not count.
            for changed in [
                0,
                length / 2,
                length.saturating_sub(2),
                length.saturating_sub(1),
                length,
            ] {
                other.0[right_at + changed] ^= 0x80;
                let right = &other.0[right_at..][..length];
                out((left.cmp(right) as i8) << 1 | (opaque(left) == right) as i8);
                other.0[right_at + changed] ^= 0x80;
            }
        }
    });
}

/// Copies that are known to be aligned may take other routines.
fn word_slices() {
    let fresh: [u16; 80] = core::array::from_fn(|at| at as u16 * 0x0301);
    pairs(&[0, 1, 6], &[0, 1, 5], |from: usize, to: usize| {
        for length in (0..70).map(opaque) {
            let (mut moved, mut copied, mut cleared) = (fresh, [0; 80], fresh);
            moved.copy_within(from..from + length, to);
            copied[to..][..length].copy_from_slice(&fresh[from..][..length]);
            cleared[to..][..length].fill(0);
            out([moved, copied, cleared].map(|words| digest(words.iter().copied())));
        }
    });
}

fn digest(values: impl Iterator<Item = u16>) -> u32 {
    values.fold(0, |sum: u32, value| {
        sum.rotate_left(1).wrapping_add(value.into())
    })
}

/// Lengths past the 15 bits of a signed word.
fn long_runs() {
    static mut LARGE: Aligned<36_000> = Aligned([0; _]);
    // SAFETY: nothing else uses the static.
    let large = unsafe { &mut (*opaque(&raw mut LARGE)).0 };
    pairs(
        &[0, 1],
        &[32_767, 32_768, 35_001],
        |at: usize, length: usize| {
            probe::fill_with_noise(large, 4);
            large.copy_within(at..at + length, 6);
            large.copy_within(9..9 + length, at);
            out(digest(large.iter().map(|&byte| byte.into())));
            large[at..][..length].fill(0x3C);
            out(digest(large.iter().map(|&byte| byte.into())));
            out((
                large[at..][..length - 2].cmp(&large[at + 2..][..length - 2]),
                large[at..][..length] == large[at + 2..][..length],
            ));
        },
    );
}

fn string_length() {
    each(OFFSETS, |at| {
        for length in lengths() {
            let mut buffer = Aligned([0x80; SIZE]);
            buffer.0[at + length] = 0;
            // SAFETY: the buffer holds a zero after that offset.
            out(unsafe { CStr::from_ptr(opaque(buffer.0[at..].as_ptr().cast())) }.count_bytes());
        }
    });
}
