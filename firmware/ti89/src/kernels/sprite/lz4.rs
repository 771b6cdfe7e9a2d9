//! The decoder of LZ4 blocks.

use core::cell::Cell;

/// Fills `to` from a block, and returns whether it was a block of just that length. Any bytes are
/// safe to give it.
#[inline(never)]
#[must_use]
pub fn decode(from: &[u8], to: &mut [u8]) -> bool {
    sequences(from, to).is_some()
}

/// Each sequence is bytes as they are, then a repeat of earlier ones, which the last leaves out.
#[inline(always)]
fn sequences(mut from: &[u8], to: &mut [u8]) -> Option<()> {
    // Cells, since a repeat may overlap the bytes that it repeats.
    let all = Cell::from_mut(to).as_slice_of_cells();
    let mut rest = all;
    loop {
        let token = *from.split_off_first()?;
        let count = length(token >> 4, &mut from)?.into();
        for (new, &byte) in rest
            .split_off(..count)?
            .iter()
            .zip(from.split_off(..count)?)
        {
            new.set(byte);
        }
        let Some((&distance, later)) = from.split_first_chunk() else {
            return (rest.is_empty() && from.is_empty()).then_some(());
        };
        from = later;
        let start = (all.len() - rest.len()).checked_sub(u16::from_le_bytes(distance).into())?;
        let count = usize::from(length(token & 15, &mut from)?) + 4;
        for (new, old) in rest.split_off(..count)?.iter().zip(all.get(start..)?) {
            new.set(old.get());
        }
    }
}

/// A length of 15 goes on in the following bytes, up to one that is not 255.
#[inline(always)]
fn length(nibble: u8, from: &mut &[u8]) -> Option<u16> {
    let (mut length, mut goes_on) = (u16::from(nibble), nibble == 15);
    while goes_on {
        let byte = *from.split_off_first()?;
        (length, goes_on) = (length.checked_add(byte.into())?, byte == 255);
    }
    Some(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn a_repeat_may_overlap_itself() {
        let (block, mut to) = (b"\x2fab\x02\0\x01\x10!", [0; 23]);
        assert!(decode(block, &mut to));
        assert_eq!(&to, b"ababababababababababab!");
        assert!(!decode(block, &mut to[..22]) && !decode(block, &mut [0; 24]));
    }

    #[test]
    fn noise_stays_within_the_room() {
        let mut random = Random::new(4);
        for _ in 0..20_000 {
            let block =
                [(); 12].map(|()| [0, 1, 2, 15, 0x11, 0xf0, 255][usize::from(random.below(7))]);
            let (mut to, room) = ([0xee; 80], usize::from(random.below(40)));
            let _ = decode(&block[..random.below(13).into()], &mut to[20..20 + room]);
            assert!(
                to[..20]
                    .iter()
                    .chain(&to[20 + room..])
                    .all(|&byte| byte == 0xee)
            );
        }
    }
}
