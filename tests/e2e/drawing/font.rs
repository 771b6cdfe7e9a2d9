//! Text, straight from the font's drawing.

const DRAWING: &str = include_str!("../../../firmware/ti89/src/draw/font.txt");

/// Where text puts its pixels, where its pen ends, and how wide it is.
pub struct Layout {
    pub pixels: Vec<(i64, i64)>,
    pub end: (i64, i64),
    pub width: i64,
}

pub fn lay_out(text: &str) -> Layout {
    let rows: Vec<_> = DRAWING.split_whitespace().collect();
    let (mut pixels, mut x, mut y, mut width) = (Vec::new(), 0, 0, 0);
    for character in text.chars().filter(|&character| character != '\r') {
        if character == '\n' {
            (x, y) = (0, y + 8);
            continue;
        }
        let index = if matches!(character, ' '..='~') {
            character as usize - 32
        } else {
            95
        };
        let mut advance = if character == ' ' { 3 } else { 0 };
        for row in 0..7 {
            for (column, _) in rows[(index / 12 * 7 + row) * 12 + index % 12].match_indices('#') {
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
