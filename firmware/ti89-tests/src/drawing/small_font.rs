//! Text, straight from the font's drawing. `é` stands for the accented letters, which the sampler
//! picture shows in full.

use std::sync::LazyLock;

const DRAWING: &str = include_str!("../../../ti89/src/draw/font.txt");

/// Where text puts its pixels, where its pen ends, and how wide it is.
pub struct Layout {
    pub pixels: Vec<(i64, i64)>,
    pub end: (i64, i64),
    pub width: i64,
}

pub fn lay_out(text: &str) -> Layout {
    static ROWS: LazyLock<Vec<&str>> = LazyLock::new(|| DRAWING.split_whitespace().collect());
    let (mut pixels, mut x, mut y, mut width) = (Vec::new(), 0, 0, 0);
    for character in text.chars().filter(|&character| character != '\r') {
        if character == '\n' {
            (x, y) = (0, y + 8);
            continue;
        }
        let pieces = match character {
            ' '..='~' => vec![character as usize],
            'é' => vec![2, 15],
            _ => vec![127],
        };
        let mut advance = if character == ' ' { 3 } else { 0 };
        for (piece, row) in pieces
            .iter()
            .flat_map(|piece| (0..7).map(move |row| (piece, row)))
        {
            for (column, _) in ROWS[(piece / 16 * 7 + row) * 16 + piece % 16].match_indices('#') {
                pixels.push((x + column as i64, y + row as i64));
                advance = advance.max(column as i64 + 2);
            }
        }
        x += advance;
        width = x.max(width);
    }
    Layout {
        pixels,
        end: (x, y),
        width,
    }
}
