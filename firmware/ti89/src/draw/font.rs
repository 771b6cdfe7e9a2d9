//! The built-in font, packed at compile time from its drawing in `font.txt`.
//!
//! The drawing has 128 pieces, sixteen to a band, each 5x7 and drawn from the left. A piece uses its
//! first six rows or its last six. The first 32 are the accents and letters of [`PIECES`]. Then
//! come the characters from the space to `~`, and the box that stands for those that it lacks.

use crate::kernels::draw::text::{CELL_HEIGHT, CELL_WIDTH, CHARACTERS, DESCENDS, SmallFont};

const PER_BAND: usize = 16;
const SPACE_ADVANCE: u8 = 3;

/// The byte that draws the box.
pub(super) const BOX: u8 = 0x7f;

pub(super) static ASCII: SmallFont<CHARACTERS> = pack(PIECES.len());
pub(super) static ACCENTED: SmallFont<{ PIECES.len() }> = pack(0);

/// The first pieces: no accent, six accents, the short letters that go under them, and others.
const PIECES: [char; 32] = [
    ' ', '`', '´', '^', '~', '¨', '˚', 'A', 'E', 'I', 'N', 'O', 'U', 'Y', 'a', 'e', 'i', 'n', 'o',
    'u', 'y', 'Æ', 'æ', 'Ç', 'ç', 'Ø', 'ø', 'ß', 'Œ', 'œ', '¡', '¿',
];

/// The characters from `À` to `ÿ`: for each, its letter and its accent. A space is one that the
/// font lacks.
const LATIN: &str = "A`A´A^A~A¨A˚Æ Ç E`E´E^E¨I`I´I^I¨  N~O`O´O^O~O¨  Ø U`U´U^U¨Y´  ß \
                     a`a´a^a~a¨a˚æ ç e`e´e^e¨i`i´i^i¨  n~o`o´o^o~o¨  ø u`u´u^u¨y´  y¨";

/// For each of those, the accent's piece times 32 plus the letter's.
static RECIPES: [u8; 64] = {
    let (mut recipes, mut n, mut rest) = ([0; 64], 0, LATIN.as_bytes());
    while let [first, after @ ..] = rest {
        let character;
        (character, rest) = match after {
            [second, after @ ..] if *first >= 0x80 => (two_bytes(*first, *second), after),
            _ => (*first as u16, after),
        };
        recipes[n / 2] |= piece(character) << (n % 2 * 5);
        n += 1;
    }
    assert!(n == 2 * recipes.len());
    recipes
};

/// The character that two bytes of UTF-8 stand for.
const fn two_bytes(first: u8, second: u8) -> u16 {
    (first as u16 & 0x1f) << 6 | second as u16 & 0x3f
}

const fn piece(character: u16) -> u8 {
    let mut n = 0;
    while PIECES[n] as u16 != character {
        n += 1;
    }
    n as u8
}

/// A character's two bytes of UTF-8, as one number.
pub(super) const fn utf8(character: char) -> u16 {
    0xc080 | (character as u16) >> 6 << 8 | character as u16 & 0x3f
}

/// Whether a byte that is not printable ASCII starts a character that shows.
#[inline(always)]
pub(super) fn starts_character(byte: u8) -> bool {
    !matches!(byte, b'\n' | b'\r' | 0x80..0xc0)
}

/// The characters of [`ACCENTED`] that draw what starts with `first`, if it has them: an accent,
/// and a letter for the same place.
#[inline(always)]
pub(super) fn accented(first: u8, after: &[u8]) -> Option<(u8, u8)> {
    const OTHERS: [(u16, u8); 5] = [
        (utf8('Œ'), piece('Œ' as u16)),
        (utf8('œ'), piece('œ' as u16)),
        (utf8('¡'), piece('¡' as u16)),
        (utf8('¿'), piece('¿' as u16)),
        (utf8('Ÿ'), piece('¨' as u16) << 5 | piece('Y' as u16)),
    ];
    let second = *after.first()?;
    let recipe = match first {
        0xc3 => RECIPES[usize::from(second % 64)],
        _ => {
            (OTHERS
                .iter()
                .find(|other| other.0 == u16::from_be_bytes([first, second])))?
            .1
        }
    };
    (recipe != 0).then_some((b' ' + recipe / 32, b' ' + recipe % 32))
}

/// A font of the pieces from `first` on.
const fn pack<const COUNT: usize>(first: usize) -> SmallFont<COUNT> {
    const ALL: usize = PIECES.len() + CHARACTERS;
    const WIDTH: usize = CELL_WIDTH as usize;
    let drawing = include_bytes!("font.txt");
    let mut cells = [[0_u32; CELL_HEIGHT]; ALL];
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
    assert!(pixels == ALL * WIDTH * CELL_HEIGHT);

    let mut font = SmallFont {
        advances: [0; CHARACTERS],
        shapes: [0; COUNT],
    };
    let mut n = 0;
    while n < COUNT {
        let (descends, [a, b, c, d, e, f]) = match cells[first + n] {
            [rows @ .., 0] => (0, rows),
            [0, rows @ ..] => (DESCENDS, rows),
            _ => panic!("a piece has seven rows"),
        };
        font.shapes[n] = a << 27 | c << 22 | e << 17 | b << 11 | d << 6 | f << 1;
        font.advances[n] = match n {
            0 => SPACE_ADVANCE,
            _ => descends + (CELL_WIDTH - (a | b | c | d | e | f).trailing_zeros()) as u8 + 1,
        };
        n += 1;
    }
    font
}
