//! The built-in font, packed at compile time from its drawing in `font.txt`.
//!
//! The drawing has the characters from the space to `~`, then the box that stands for all others:
//! twelve to a band, each 5x7 and drawn from the left. A character uses its first six rows or its
//! last six.

const COUNT: usize = 96;
const PER_BAND: usize = 12;
const SPACE_ADVANCE: u8 = 3;

/// Pixels across the widest character.
pub(super) const CELL_WIDTH: u32 = 5;
/// Rows from the top of a capital to the bottom of a descender.
pub(super) const CELL_HEIGHT: usize = 7;

/// The byte that draws the box.
pub(super) const BOX: u8 = 0x7f;
/// Added to the advance of a character that starts a row down.
pub(super) const DESCENDS: u8 = 0x80;

pub(super) static FONT: Font = Font::pack(include_bytes!("font.txt"));

/// The characters from the space to [`BOX`].
#[repr(C)]
pub(super) struct Font {
    /// Pixels from a character's left edge to the next one's, and [`DESCENDS`].
    pub advances: [u8; COUNT],
    /// Six rows of five bits: the even ones from the top of the high half, and the odd ones from
    /// the top of the low half.
    pub shapes: [u32; COUNT],
}

/// The character of the font that stands for this byte of UTF-8, if one does.
#[inline(always)]
pub(super) fn character(byte: u8) -> Option<u8> {
    match byte {
        b' '..=BOX => Some(byte),
        b'\n' | b'\r' | 0x80..0xc0 => None,
        _ => Some(BOX),
    }
}

/// Pixels from the left edge of a [`character`] to the next one's.
#[inline(always)]
pub(super) fn advance(character: u8) -> i16 {
    (FONT.advances[usize::from(character - b' ')] & !DESCENDS).into()
}

impl Font {
    const fn pack(drawing: &[u8]) -> Self {
        const WIDTH: usize = CELL_WIDTH as usize;
        let mut cells = [[0_u32; CELL_HEIGHT]; COUNT];
        let (mut at, mut pixels) = (0, 0);
        while at < drawing.len() {
            if matches!(drawing[at], b'#' | b'.') {
                let line = pixels / (WIDTH * PER_BAND);
                let cell = &mut cells[line / CELL_HEIGHT * PER_BAND + pixels / WIDTH % PER_BAND];
                let row = &mut cell[line % CELL_HEIGHT];
                *row = *row << 1 | (drawing[at] == b'#') as u32;
                pixels += 1;
            }
            at += 1;
        }
        assert!(pixels == COUNT * WIDTH * CELL_HEIGHT);

        let mut font = Self {
            advances: [SPACE_ADVANCE; COUNT],
            shapes: [0; COUNT],
        };
        let mut n = 1;
        while n < COUNT {
            let (descends, [a, b, c, d, e, f]) = match cells[n] {
                [rows @ .., 0] => (0, rows),
                [0, rows @ ..] => (DESCENDS, rows),
                _ => panic!("a character has seven rows"),
            };
            font.shapes[n] = a << 27 | c << 22 | e << 17 | b << 11 | d << 6 | f << 1;
            let width = CELL_WIDTH - (a | b | c | d | e | f).trailing_zeros();
            font.advances[n] = descends + width as u8 + 1;
            n += 1;
        }
        font
    }
}
