//! What each drawing call means, in wide arithmetic and one pixel at a time.

use crate::calls::{Band, Call};

use super::screen::{ALL, Screen, span};
use super::small_font::lay_out;

type Point = (i64, i64);

fn wide(point: ti89::Point) -> Point {
    (point.x.into(), point.y.into())
}

/// Paints what `call` should, and gives the point that it should return.
pub fn draw(screen: &mut Screen, call: Call, shade: i64) -> Option<ti89::Point> {
    let (old, solid) = (screen.clone(), |_, _| Some(shade));
    let edges =
        |[a, b, c]: [ti89::Point; 3]| [(a, b), (b, c), (c, a)].map(|(a, b)| (wide(a), wide(b)));
    match call {
        Call::Clear => screen.paint(ALL, ALL, solid),
        Call::FillRect(it) => screen.paint(span(it.x, it.width), span(it.y, it.height), solid),
        Call::Hline(at, length) => screen.paint(span(at.x, length), span(at.y, 1), solid),
        Call::Vline(at, length) => screen.paint(span(at.x, 1), span(at.y, length), solid),
        Call::OutlineRect(it) => {
            let (across, down) = (span(it.x, it.width), span(it.y, it.height));
            screen.paint(across.clone(), down.clone(), |x, y| {
                let is_edge = [across.start(), across.end()].contains(&&x)
                    || [down.start(), down.end()].contains(&&y);
                is_edge.then_some(shade)
            });
        }
        Call::FillDithered(it, tone) => {
            let rule = |x, y| Some(dither(tone.darkness().into(), x, y));
            screen.paint(span(it.x, it.width), span(it.y, it.height), rule);
        }
        Call::Line(from, to) => line(screen, wide(from), wide(to), shade),
        Call::FillCircle(center, r) => circle(screen, wide(center), r.into(), true, shade),
        Call::OutlineCircle(center, r) => circle(screen, wide(center), r.into(), false, shade),
        Call::FillTriangle(corners) => triangle(screen, edges(corners), shade),
        Call::OutlineTriangle(corners) => {
            (edges(corners).into_iter()).for_each(|(from, to)| line(screen, from, to, shade));
        }
        Call::Pixel(at) => screen.set(at.x.into(), at.y.into(), shade),
        Call::Pixels(points) => {
            (points.iter()).for_each(|at| screen.set(at.x.into(), at.y.into(), shade));
        }
        Call::Glyph(rows, at) => screen.paint(span(at.x, 8), span(at.y, 8), |x, y| {
            (rows[(y - wide(at).1) as usize] << (x - wide(at).0) >= 0x80).then_some(shade)
        }),
        Call::Text(words, at) => return Some(text(screen, words, wide(at), shade)),
        Call::Number(number, at) => {
            return Some(text(screen, &number.to_string(), wide(at), shade));
        }
        Call::Fade(amount) => screen.paint(ALL, ALL, |x, y| {
            let amount = i64::from(amount.min(16));
            Some(dither(
                old.get(x, y)? * (16 - amount) + shade * amount,
                x,
                y,
            ))
        }),
        Call::MapTones(tones) => screen.paint(ALL, ALL, |x, y| {
            Some(dither(
                tones[old.get(x, y)? as usize].darkness().into(),
                x,
                y,
            ))
        }),
        Call::Scroll(by) => screen.paint(ALL, ALL, |x, y| {
            old.get(x - wide(by).0, y - wide(by).1).or(Some(0))
        }),
        Call::Background(it) => band(screen, it, 2),
        Call::Layer(it) => band(screen, it, 3),
    }
    None
}

fn circle(screen: &mut Screen, (cx, cy): Point, r: i64, is_filled: bool, shade: i64) {
    let inside = |x: i64, y: i64| {
        4 * ((x - cx) * (x - cx) + (y - cy) * (y - cy)) < (2 * r + 1) * (2 * r + 1)
    };
    screen.paint(cx - r..=cx + r, cy - r..=cy + r, |x, y| {
        let is_inner =
            || inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1);
        (inside(x, y) && (is_filled || !is_inner())).then_some(shade)
    });
}

fn band(screen: &mut Screen, band: Band, planes: i64) {
    let (height, (dx, dy)) = (i64::from(band.height), wide(band.scroll));
    screen.paint(ALL, span(band.top, band.rows), |x, y| {
        let x = (x + dx).rem_euclid(band.width.into());
        let y = (y - i64::from(band.top) + dy).rem_euclid(height);
        let row = &band.words[((x / 16 * height + y) * planes) as usize..];
        let plane = |n: usize| i64::from(row[n] >> (15 - x % 16) & 1);
        (planes == 2 || plane(2) == 1).then(|| plane(0) + 2 * plane(1))
    });
}

/// Bayer's ordered dither, from its recursive definition.
fn dither(darkness: i64, x: i64, y: i64) -> i64 {
    let rank = |x: i64, y: i64| [[0, 2], [3, 1]][y as usize & 1][x as usize & 1];
    darkness / 16 + i64::from(4 * rank(x, y) + rank(x / 2, y / 2) < darkness % 16)
}

fn text(screen: &mut Screen, text: &str, at: Point, shade: i64) -> ti89::Point {
    let layout = lay_out(text);
    for (x, y) in layout.pixels {
        screen.set(at.0 + x, at.1 + y, shade);
    }
    ti89::Point::new((at.0 + layout.end.0) as i16, (at.1 + layout.end.1) as i16)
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
