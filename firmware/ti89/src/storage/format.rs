//! The bytes of a stored variable, after its size word.

use super::Error;

const CUSTOM_DATA_TAG: u8 = 0xF8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, defmt::Format)]
pub(super) struct Format {
    pub version: u8,
    trailer: [u8; 7],
}

impl Format {
    /// The checksum, the version and the trailer.
    pub const OVERHEAD: usize = 10;

    pub const fn new(kind: &str, version: u8) -> Self {
        let mut rest = kind.as_bytes();
        while let [b'A'..=b'Z' | b'0'..=b'9', tail @ ..] = rest {
            rest = tail;
        }
        let (&[a, b, c, d], []) = (kind.as_bytes(), rest) else {
            panic!("a variable's kind is four capitals or digits");
        };
        Self {
            version,
            trailer: [0, a, b, c, d, 0, CUSTOM_DATA_TAG],
        }
    }

    /// The version and the program's bytes.
    pub fn decode<'a>(&self, stored: &'a [u8]) -> Result<(u8, &'a [u8]), Error> {
        let (body, trailer) = stored.split_last_chunk::<7>().ok_or(Error::Foreign)?;
        if !same(trailer, &self.trailer) {
            return Err(Error::Foreign);
        }
        let &[high, low, version, ref bytes @ ..] = body else {
            return Err(Error::Damaged);
        };
        if checksum(version, bytes) != u16::from_be_bytes([high, low]) {
            Err(Error::Damaged)
        } else if version > self.version {
            Err(Error::Newer)
        } else {
            Ok((version, bytes))
        }
    }

    /// Fills `stored`, which is [`Self::OVERHEAD`] longer than `bytes`.
    pub fn encode(&self, bytes: &[u8], stored: &mut [u8]) {
        if let Some(([high, low, version, body @ ..], trailer)) = stored.split_last_chunk_mut::<7>()
        {
            [*high, *low] = checksum(self.version, bytes).to_be_bytes();
            *version = self.version;
            copy(bytes, body);
            copy(&self.trailer, trailer);
        }
    }
}

/// Copies as many bytes as both have.
// Out of line, like `same`: the compiler would gather short slices into longs, byte by byte.
#[inline(never)]
pub(super) fn copy(from: &[u8], to: &mut [u8]) {
    let length = from.len().min(to.len());
    to[..length].copy_from_slice(&from[..length]);
}

#[inline(never)]
pub(super) fn same(left: &[u8], right: &[u8]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(a, b)| a == b)
}

#[inline(never)]
fn checksum(version: u8, bytes: &[u8]) -> u16 {
    let add = |sum: u16, &byte: &u8| sum.rotate_left(3).wrapping_add(byte.into());
    bytes.iter().fold(add(0x89, &version), add)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format::new("GAME", 1);
    /// Variables like this one are on calculators, so it must always load.
    const VERSION_1: &[u8] = b"\x13\x05\x01\x12\x34\0GAME\0\xF8";

    #[test]
    fn the_stored_sample_is_read_and_written() {
        assert_eq!(FORMAT.decode(VERSION_1), Ok((1, &[0x12, 0x34][..])));
        let mut stored = [0xAA; 2 + Format::OVERHEAD];
        FORMAT.encode(&[0x12, 0x34], &mut stored);
        assert_eq!(stored, VERSION_1);
    }

    #[test]
    fn every_change_of_one_byte_is_noticed() {
        for place in 0..VERSION_1.len() {
            for change in 1..=255 {
                let mut stored = VERSION_1.to_vec();
                stored[place] ^= change;
                let expected = if place < 5 {
                    Error::Damaged
                } else {
                    Error::Foreign
                };
                assert_eq!(FORMAT.decode(&stored), Err(expected));
            }
        }
    }

    #[test]
    fn a_cut_variable_is_refused() {
        for cut in 1..=VERSION_1.len() {
            assert!(FORMAT.decode(&VERSION_1[cut..]).is_err());
            assert!(FORMAT.decode(&VERSION_1[..cut - 1]).is_err());
        }
    }

    #[test]
    fn older_versions_load_and_newer_ones_do_not() {
        assert_eq!(Format::new("GAME", 2).decode(VERSION_1).unwrap().0, 1);
        assert_eq!(Format::new("GAME", 0).decode(VERSION_1), Err(Error::Newer));
    }
}
