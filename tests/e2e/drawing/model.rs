//! What each drawing call means, in wide arithmetic and one pixel at a time.

use super::font::lay_out;
use super::screen::{ALL, Screen, Span};

type Point = (i64, i64);

/// Follows the program's records.
#[derive(Default)]
pub struct Model {
    /// What each call starts from.
    noise: Screen,
    shade: i64,
    /// The image, glyph or text in use.
    data: Vec<u8>,
    cells: Vec<u8>,
    pub cases: usize,
}

impl Model {
    pub fn take(&mut self, name: &str, arguments: &[i64], data: &[u8]) {
        match (name, arguments) {
            ("noise", _) => self.noise = Screen(data.to_vec()),
            ("shade", &[shade]) => self.shade = shade,
            ("data", _) => self.data = data.to_vec(),
            ("cells", _) => self.cells = data.to_vec(),
            ("set_cell", &[columns, x, y, tile]) => {
                if let Some(index) = self.cell_index(columns, x, y) {
                    self.cells[index] = tile as u8;
                }
            }
            ("pixel", &[x, y, level]) => {
                assert_eq!(level, self.noise.get(x, y).unwrap_or(-1), "({x}, {y})")
            }
            ("text_end", &[x, y, end_x, end_y, width]) => {
                let layout = lay_out(str::from_utf8(data).unwrap());
                let end = [x + layout.end.0, y + layout.end.1].map(|n| i64::from(n as i16));
                assert_eq!(([end_x, end_y], width), (end, layout.width));
            }
            _ => {
                self.cases += 1;
                let mut screen = self.noise.clone();
                self.draw(&mut screen, name, arguments);
                if let Some(difference) = screen.difference(data) {
                    panic!("{name} {arguments:?} in shade {}: {difference}", self.shade);
                }
            }
        }
    }

    fn draw(&self, screen: &mut Screen, name: &str, arguments: &[i64]) {
        let shade = self.shade;
        let old = |x, y| self.noise.get(x, y);
        match (name, arguments) {
            ("unchanged", _) => {}
            ("pixels", _) => arguments
                .chunks(2)
                .for_each(|at| screen.set(at[0], at[1], shade)),
            ("fill_rect", &[x, y, w, h]) => {
                screen.paint(span(x, w), span(y, h), |_, _| Some(shade))
            }
            ("outline_rect", &[x, y, w, h]) => screen.paint(span(x, w), span(y, h), |i, j| {
                (i == x || i == x + w - 1 || j == y || j == y + h - 1).then_some(shade)
            }),
            ("fill_dithered", &[x, y, w, h, darkness]) => {
                screen.paint(span(x, w), span(y, h), |x, y| {
                    Some(dither(darkness.min(48), x, y))
                });
            }
            ("line", &[ax, ay, bx, by]) => line(screen, (ax, ay), (bx, by), shade),
            ("fill_circle" | "outline_circle", &[cx, cy, r]) => {
                let inside = |x: i64, y: i64| {
                    4 * ((x - cx) * (x - cx) + (y - cy) * (y - cy)) < (2 * r + 1) * (2 * r + 1)
                };
                let is_filled = name == "fill_circle";
                screen.paint(cx - r..=cx + r, cy - r..=cy + r, |x, y| {
                    let is_inner = || {
                        inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1)
                    };
                    (inside(x, y) && (is_filled || !is_inner())).then_some(shade)
                });
            }
            ("fill_triangle" | "outline_triangle", &[ax, ay, bx, by, cx, cy]) => {
                let (a, b, c) = ((ax, ay), (bx, by), (cx, cy));
                let edges = [(a, b), (b, c), (c, a)];
                match name {
                    "fill_triangle" => triangle(screen, edges, shade),
                    _ => edges
                        .into_iter()
                        .for_each(|(from, to)| line(screen, from, to, shade)),
                }
            }
            ("glyph", &[x, y]) => screen.paint(span(x, 8), span(y, 8), |i, j| {
                (self.bit(j - y, i - x) == 1).then_some(shade)
            }),
            ("text", &[x, y]) => text(screen, str::from_utf8(&self.data).unwrap(), (x, y), shade),
            ("number", &[high, low]) => text(screen, &join(high, low).to_string(), (0, 0), shade),
            ("fade", &[amount]) => screen.paint(ALL, ALL, |x, y| {
                let amount = amount.min(16);
                Some(dither(old(x, y)? * (16 - amount) + shade * amount, x, y))
            }),
            ("map_tones", tones) => screen.paint(ALL, ALL, |x, y| {
                Some(dither(tones[old(x, y)? as usize], x, y))
            }),
            ("scroll", &[dx, dy]) => screen.paint(ALL, ALL, |x, y| old(x - dx, y - dy).or(Some(0))),
            ("background" | "layer", &[width, height, top, rows, dx, dy]) => {
                let words = if name == "layer" { 3 } else { 2 };
                screen.paint(ALL, span(top, rows), |x, y| {
                    let (x, y) = (
                        (x + dx).rem_euclid(width),
                        (y - top + dy).rem_euclid(height),
                    );
                    let plane = |n| self.bit(2 * ((x / 16 * height + y) * words + n), x % 16);
                    (words == 2 || plane(2) == 1).then(|| plane(0) + 2 * plane(1))
                });
            }
            ("tiles", &[size, columns, left, top]) => {
                screen.paint(ALL, ALL, |x, y| {
                    self.map_pixel(size, columns, x - left * size, y - top * size)
                });
            }
            ("scroller", &[size, columns, dx, dy]) => {
                let (width, height) = (size * columns, size * self.cells.len() as i64 / columns);
                screen.paint(ALL, ALL, |x, y| {
                    self.map_pixel(
                        size,
                        columns,
                        (x + dx).rem_euclid(width),
                        (y + dy).rem_euclid(height),
                    )
                });
            }
            ("eg_clear", &[luma]) => screen.paint(ALL, ALL, |_, _| Some(3 - luma)),
            ("eg_solid" | "eg_contiguous" | "eg_pixel", _) => {
                let [x, y, w, h, colors] =
                    [0, 2, 4, 6, 8].map(|n| join(arguments[n], arguments[n + 1]));
                let (w, h) = (w & 0xffff_ffff, h & 0xffff_ffff);
                match name {
                    "eg_pixel" => screen.set(x, y, 3 - shade),
                    "eg_solid" => screen.paint(span(x, w), span(y, h), |_, _| Some(3 - shade)),
                    _ => screen.paint(span(x, w), span(y, h), |i, j| {
                        let n = (j - y).checked_mul(w)?.checked_add(i - x)?;
                        (n < colors).then_some(3 - ((n ^ n >> 3) & 3))
                    }),
                }
            }
            _ => panic!("there is no model of {name} {arguments:?}"),
        }
    }

    /// Pixel `x` of the row of data that starts at `byte`.
    fn bit(&self, byte: i64, x: i64) -> i64 {
        i64::from(self.data[(byte + x / 8) as usize] >> (7 - x % 8) & 1)
    }

    fn cell_index(&self, columns: i64, x: i64, y: i64) -> Option<usize> {
        let index = y * columns + x;
        (0 <= x && x < columns && 0 <= y && index < self.cells.len() as i64)
            .then_some(index as usize)
    }

    fn map_pixel(&self, size: i64, columns: i64, x: i64, y: i64) -> Option<i64> {
        let cell = self.cell_index(columns, x.div_euclid(size), y.div_euclid(size))?;
        let start = i64::from(self.cells[cell]) * size * size / 4;
        let start = start.min(self.data.len() as i64 - size * size / 4);
        let row = start + y % size * size / 4;
        Some(self.bit(row, x % size) + 2 * self.bit(row + size / 8, x % size))
    }
}

fn span(start: i64, length: i64) -> Span {
    start..=start + length - 1
}

fn join(high: i64, low: i64) -> i64 {
    high << 16 | low & 0xffff
}

/// Bayer's ordered dither, from its recursive definition.
fn dither(darkness: i64, x: i64, y: i64) -> i64 {
    let rank = |x: i64, y: i64| [[0, 2], [3, 1]][y as usize & 1][x as usize & 1];
    darkness / 16 + i64::from(4 * rank(x, y) + rank(x / 2, y / 2) < darkness % 16)
}

fn text(screen: &mut Screen, text: &str, at: Point, shade: i64) {
    for (x, y) in lay_out(text).pixels {
        screen.set(at.0 + x, at.1 + y, shade);
    }
}

/// The nearest pixel at each step of the longer axis. Halves go away from the end that is first
/// along that axis.
fn line(screen: &mut Screen, a: Point, b: Point, shade: i64) {
    let is_steep = (b.1 - a.1).abs() >= (b.0 - a.0).abs();
    let turn = |(x, y): Point| if is_steep { (y, x) } else { (x, y) };
    let (a, b) = (turn(a).min(turn(b)), turn(a).max(turn(b)));
    let (major, minor) = ((b.0 - a.0).max(1), b.1 - a.1);
    for along in a.0.max(0)..=b.0.min(159) {
        let aside = (2 * (along - a.0) * minor.abs() + major) / (2 * major);
        let (x, y) = turn((along, a.1 + aside * minor.signum()));
        screen.set(x, y, shade);
    }
}

/// In each row, everything between the pixels nearest to the edges. Halves go to the left.
fn triangle(screen: &mut Screen, edges: [(Point, Point); 3], shade: i64) {
    for y in 0..100 {
        let crossings = edges.into_iter().filter_map(|(a, b)| {
            let (top, bottom) = if a.1 <= b.1 { (a, b) } else { (b, a) };
            let rows = (bottom.1 - top.1).max(1);
            let x = top.0 + (2 * (y - top.1) * (bottom.0 - top.0) + rows - 1).div_euclid(2 * rows);
            (top.1 <= y && y <= bottom.1).then_some(x)
        });
        if let (Some(left), Some(right)) = (crossings.clone().min(), crossings.max()) {
            screen.paint(left..=right, y..=y, |_, _| Some(shade));
        }
    }
}
