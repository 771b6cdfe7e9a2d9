//! The built-in font, packed at compile time from its drawing in `font.txt`.
//!
//! The drawing has the characters from the space to `~`, then the box that stands for all others:
//! twelve to a band, each 5x7 and drawn from the left. A character uses its first six rows or its
//! last six.

const COUNT: usize = 96;
const PER_BAND: usize = 12;

/// Pixels across the widest character.
pub(super) const CELL_WIDTH: u32 = 5;
/// Rows from the top of a capital to the bottom of a descender.
pub(super) const CELL_HEIGHT: usize = 7;

static CHARACTERS: [Character; COUNT] = pack(include_bytes!("font.txt"));

/// Six rows of five bits, from the high end. The lowest bit moves them down by a row.
#[derive(Clone, Copy)]
pub(super) struct Character(pub u32);

impl Character {
    /// The character that starts with this byte of UTF-8, if one does.
    #[inline(always)]
    pub(super) fn starting_with(byte: u8) -> Option<Self> {
        let index = usize::from(byte.wrapping_sub(b' ').min(COUNT as u8 - 1));
        (byte & 0xc0 != 0x80 && byte != b'\r').then(|| CHARACTERS[index])
    }

    #[inline(always)]
    pub(super) fn first_row(self) -> usize {
        self.0 as usize & 1
    }

    /// Pixels from its left edge to the next character's.
    #[inline(always)]
    pub(super) fn advance(self) -> i16 {
        const SPACE: i16 = 3;
        let mut column = 0x0842_1084;
        let mut advance = CELL_WIDTH as i16 + 1;
        if self.0 == 0 {
            return SPACE;
        }
        while self.0 & column == 0 {
            column <<= 1;
            advance -= 1;
        }
        advance
    }
}

const fn pack(drawing: &[u8]) -> [Character; COUNT] {
    const WIDTH: usize = CELL_WIDTH as usize;
    let mut cells = [0_u64; COUNT];
    let (mut at, mut pixels) = (0, 0);
    while at < drawing.len() {
        if matches!(drawing[at], b'#' | b'.') {
            let band = pixels / (WIDTH * PER_BAND * CELL_HEIGHT);
            let cell = &mut cells[band * PER_BAND + pixels / WIDTH % PER_BAND];
            *cell = *cell << 1 | (drawing[at] == b'#') as u64;
            pixels += 1;
        }
        at += 1;
    }
    assert!(pixels == COUNT * WIDTH * CELL_HEIGHT);

    let mut characters = [Character(0); COUNT];
    let mut n = 0;
    while n < COUNT {
        let cell = cells[n];
        let descends = cell % (1 << WIDTH) != 0;
        assert!(!descends || cell >> 30 == 0, "a character has seven rows");
        characters[n].0 = if descends {
            cell << 2 | 1
        } else {
            cell >> WIDTH << 2
        } as u32;
        n += 1;
    }
    characters
}
