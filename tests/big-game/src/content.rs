//! The game's data. The build script writes it out, and the tests know from it what to expect.

const LEVEL_BYTES: usize = 15_001;

pub fn levels(is_huge: bool) -> Vec<Vec<u8>> {
    let mut seed = 89_u32;
    let mut byte = |_| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 24) as u8
    };
    let count = if is_huge { 24 } else { 4 };
    Vec::from_iter((0..count).map(|_| (0..LEVEL_BYTES).map(&mut byte).collect()))
}

/// As a table of `&str` with its relocations, even the addresses of these would pass the limit.
pub fn dialogue() -> Vec<String> {
    Vec::from_iter((0..2100).map(|line| format!("Line {line}.")))
}
