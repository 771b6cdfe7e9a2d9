//! The LCD as character cells, each of two pixels, one above the other.

use std::fmt::Write;

use crate::Picture;

/// The screen shrunk to fit, as colours of the 256 that nearly every terminal has.
#[derive(Default)]
pub(super) struct Cells {
    pub columns: usize,
    /// The upper and the lower colour of each cell.
    colors: Vec<(u8, u8)>,
}

impl Cells {
    /// Keeps the picture's shape. It is enlarged only by whole numbers, so that it stays crisp.
    pub(super) fn fit(picture: &Picture, columns: usize, rows: usize) -> Self {
        let widest = columns.min(2 * rows * picture.width / picture.height);
        let width = match widest / picture.width {
            0 => widest.max(1),
            scale => scale * picture.width,
        };
        let height = (width * picture.height / picture.width).max(2) & !1;
        // The screen's pixels under dot `index` of `count`.
        let under = |index: usize, count: usize, all: usize| {
            let start = index * all / count;
            start..((index + 1) * all / count).max(start + 1)
        };
        let color = |x: usize, y: usize| {
            let (xs, ys) = (
                under(x, width, picture.width),
                under(y, height, picture.height),
            );
            let area = xs.len() * ys.len();
            let dots = ys.flat_map(|y| &picture.pixels[y * picture.width..][xs.clone()]);
            gray(dots.map(|&darkness| usize::from(darkness)).sum::<usize>() / area)
        };
        let cell = |index: usize| {
            let (x, y) = (index % width, index / width * 2);
            (color(x, y), color(x, y + 1))
        };
        Self {
            columns: width,
            colors: (0..width * height / 2).map(cell).collect(),
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.colors.len() / self.columns.max(1)
    }

    /// Appends the escape sequences that turn `old` into these cells. Only changes are sent, for
    /// the sake of slow links.
    pub(super) fn draw_over(&self, old: &Self, out: &mut String) {
        let (mut cursor, mut ink, mut paper) = (None, None, None);
        for (index, &(upper, lower)) in self.colors.iter().enumerate() {
            if old.columns == self.columns && old.colors.get(index) == Some(&(upper, lower)) {
                continue;
            }
            let (row, column) = (index / self.columns, index % self.columns);
            if cursor.replace((row, column + 1)) != Some((row, column)) {
                let _ = write!(out, "\x1b[{};{}H", row + 1, column + 1);
            }
            if paper.replace(lower) != Some(lower) {
                let _ = write!(out, "\x1b[48;5;{lower}m");
            }
            if upper != lower && ink.replace(upper) != Some(upper) {
                let _ = write!(out, "\x1b[38;5;{upper}m");
            }
            out.push(if upper == lower { ' ' } else { '▀' });
        }
        if cursor.is_some() {
            out.push_str("\x1b[0m");
        }
    }
}

/// Colours 232 to 255 are a ramp from black to white.
fn gray(darkness: usize) -> u8 {
    255 - ((darkness * 23 + 127) / 255) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stripes() -> Picture {
        Picture {
            width: 160,
            height: 100,
            pixels: (0..16_000).map(|i| (i / 160 % 4 * 85) as u8).collect(),
        }
    }

    #[test]
    fn the_picture_fits_any_terminal() {
        for (columns, rows) in [(0, 0), (1, 1), (80, 19), (159, 50), (200, 55), (400, 120)] {
            let cells = Cells::fit(&stripes(), columns, rows);
            assert!(cells.columns <= columns.max(1) && cells.rows() <= rows.max(1));
        }
        let exact = Cells::fit(&stripes(), 200, 55);
        assert_eq!((exact.columns, exact.rows()), (160, 50));
        assert_eq!(
            (exact.colors[0], exact.colors[160]),
            ((255, 247), (240, 232))
        );
    }

    #[test]
    fn only_changed_cells_are_sent() {
        let mut picture = stripes();
        let before = Cells::fit(&picture, 160, 50);
        picture.pixels[4 * 160 + 7] = 255;
        let mut sent = String::new();
        Cells::fit(&picture, 160, 50).draw_over(&before, &mut sent);
        assert_eq!(sent, "\x1b[3;8H\x1b[48;5;247m\x1b[38;5;232m▀\x1b[0m");
    }
}
