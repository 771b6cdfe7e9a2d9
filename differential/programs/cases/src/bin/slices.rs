//! Sorting, searching and rearranging slices.

#![no_std]
#![no_main]

use probe::{Aligned, bytes, each, opaque, out, pairs};

probe::cases!(sorting, selecting, rearranging, time);

const LENGTHS: &[usize] = &[0, 1, 2, 7, 20, 21, 33, 100];

fn sorting() {
    pairs(LENGTHS, &[0, 1], |length, at: usize| {
        let mut noise = Aligned::<104>::noise(length as u16).0;
        let mut records: [(i16, [u8; 3]); 100] =
            core::array::from_fn(|n| (noise[n] as i8 as i16 / 16, [noise[n + 1], 0, n as u8]));
        records[..length].sort_unstable_by(|a, b| b.cmp(a));
        out(&records[..length]);
        let sorted = &mut noise[at..][..length];
        sorted.sort_unstable();
        bytes(sorted);
        out((
            sorted.is_sorted(),
            sorted.binary_search(&100).is_ok(),
            sorted.partition_point(|&n| n < 128),
        ));
    });
}

fn selecting() {
    each(LENGTHS, |length| {
        let mut values = Aligned::<100>::noise(9)
            .0
            .map(|byte| (byte as i64 - 128) << 30);
        out(*values[..length].select_nth_unstable(length / 2).1);
    });
}

fn rearranging() {
    pairs(&[5, 24, 61], &[0, 1, 5, 30], |length: usize, by: usize| {
        let mut triples: [[u8; 3]; 61] = core::array::from_fn(|n| [n as u8, 1, !n as u8]);
        let mut longs: [u32; 61] = core::array::from_fn(|n| n as u32 * 0x0101_0101);
        triples[..length].rotate_left(by);
        longs[..length].rotate_right(by);
        let (front, back) = longs.split_at_mut(30);
        front[..by].swap_with_slice(&mut back[..by]);
        triples[by..].reverse();
        bytes(triples.as_flattened());
        out(longs);
    });
}

fn time() {
    use core::time::Duration;
    pairs(
        &[0, 999, 86_400_123, u64::MAX],
        &[0, 3, 1000],
        |millis, factor| {
            let time = Duration::from_millis(millis) + opaque(Duration::from_nanos(999_999));
            out((
                time.as_micros(),
                time.as_secs_f32(),
                time.checked_mul(factor).map(|t| t.as_nanos()),
            ));
            out((time / factor).subsec_nanos());
        },
    );
}
