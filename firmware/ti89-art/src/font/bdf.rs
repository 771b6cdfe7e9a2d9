//! Adobe's Glyph Bitmap Distribution Format: lines of a keyword and some numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::glyph::{Face, Glyph};

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub fn is_bdf(bytes: &[u8]) -> bool {
    let start = without_mark(bytes).trim_ascii_start();
    start.starts_with(b"STARTFONT") || start.starts_with(b"COMMENT")
}

/// What the lines so far have said of the font and of the present character.
#[derive(Default)]
struct Reader {
    glyphs: BTreeMap<char, Glyph>,
    font_box: [i32; 4],
    ascent: Option<i32>,
    descent: Option<i32>,
    /// Whether its numbers above 127 are some other code's than Unicode's.
    is_foreign: bool,
    font_advance: Option<i32>,
    is_in_character: bool,
    character: Option<char>,
    advance: Option<i32>,
    /// Width, height, left and bottom, with y upward.
    glyph_box: [i32; 4],
    rows: Option<Vec<Vec<u8>>>,
}

pub fn read(bytes: &[u8], wanted: &BTreeSet<char>) -> Result<Face, String> {
    let text = String::from_utf8_lossy(without_mark(bytes)).replace("\r\n", "\n");
    let mut reader = Reader::default();
    for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
        if line == "ENDFONT" {
            let [_, height, _, bottom] = reader.font_box;
            return Ok(Face {
                glyphs: reader.glyphs,
                ascent: reader.ascent.unwrap_or(height + bottom),
                descent: reader.descent.unwrap_or(-bottom),
            });
        }
        (reader.take(line, wanted)).map_err(|cause| format!("line {number}: {cause}"))?;
    }
    Err("it ends before its ENDFONT".into())
}

impl Reader {
    fn take(&mut self, line: &str, wanted: &BTreeSet<char>) -> Result<(), String> {
        let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let code = rest.trim().trim_matches('"').to_ascii_uppercase();
        match (keyword, &mut self.rows) {
            ("" | "COMMENT", _) => {}
            ("ENDCHAR", _) => self.finish()?,
            (_, Some(rows)) => rows.push(digits(keyword)?),
            ("FONTBOUNDINGBOX", _) => self.font_box = numbers(rest)?,
            ("FONT_ASCENT", _) => [self.ascent] = numbers(rest)?.map(Some),
            ("FONT_DESCENT", _) => [self.descent] = numbers(rest)?.map(Some),
            ("CHARSET_REGISTRY", _) => {
                self.is_foreign |= !matches!(&*code, "ISO10646" | "ISO8859" | "UNICODE")
            }
            ("CHARSET_ENCODING", _) => self.is_foreign |= !matches!(&*code, "0" | "1"),
            ("STARTCHAR", _) => {
                (self.is_in_character, self.character) = (true, None);
                (self.advance, self.glyph_box) = (self.font_advance, self.font_box);
            }
            ("ENCODING", _) => {
                let number = rest
                    .split_whitespace()
                    .next()
                    .and_then(|it| it.parse().ok());
                self.character = number
                    .and_then(char::from_u32)
                    .filter(|it| wanted.contains(it));
                if self.is_foreign && self.character.is_some_and(|it| !it.is_ascii()) {
                    return Err(
                        "only ASCII can come from a font that is not in Unicode or Latin-1".into(),
                    );
                }
            }
            ("DWIDTH", _) if self.is_in_character => [self.advance] = numbers(rest)?.map(Some),
            ("DWIDTH", _) => [self.font_advance] = numbers(rest)?.map(Some),
            ("BBX", _) => self.glyph_box = numbers(rest)?,
            ("BITMAP", _) if self.character.is_some() => self.rows = Some(Vec::new()),
            _ => {}
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), String> {
        let Some(character) = self.character.take() else {
            return Ok(());
        };
        let (rows, [width, height, left, bottom]) =
            (self.rows.take().unwrap_or_default(), self.glyph_box);
        let size = (width.max(0) as usize, height.max(0) as usize);
        if size.0 != 0 && (rows.len() != size.1 || rows.iter().any(|row| 4 * row.len() < size.0)) {
            return Err(format!(
                "the BITMAP of {character:?} does not fill its BBX of {width}x{height}"
            ));
        }
        let is_set = |x: usize, y: usize| rows[y][x / 4] & 8 >> (x % 4) != 0;
        let advance = self.advance.unwrap_or(left + width);
        let glyph = Glyph::from_fn((left, -bottom - height), size, advance, is_set)?;
        self.glyphs.insert(character, glyph);
        Ok(())
    }
}

/// The first `N` numbers of `text`.
fn numbers<const N: usize>(text: &str) -> Result<[i32; N], String> {
    let numbers = text
        .split_whitespace()
        .take(N)
        .map(|it| it.parse::<i16>().map(i32::from));
    let numbers = numbers.collect::<Result<Vec<_>, _>>().ok();
    (numbers.and_then(|it| it.try_into().ok())).ok_or_else(|| format!("expected {N} numbers"))
}

fn digits(row: &str) -> Result<Vec<u8>, String> {
    let digits = row.chars().map(|it| Some(it.to_digit(16)? as u8));
    (digits.collect::<Option<_>>())
        .ok_or_else(|| "expected a row in hexadecimal, or ENDCHAR".into())
}
