//! The pixels of the shapes that the OS draws, each once, so that inverting works.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, Rectangle};

use super::screen::attribute;

const ROUNDED_BOX: u16 = 0x20;
const DOUBLE_BOX: u16 = 0x40;
const CUT_BOX: u16 = 0x80;
/// The part of a box's attribute that is for its lines.
pub(super) const LINE_BITS: u16 = 0x0F;

const NEIGHBOURS: [Point; 4] = [
    Point::new(1, 0),
    Point::new(-1, 0),
    Point::new(0, 1),
    Point::new(0, -1),
];

/// The pixels of a line, and the attribute to paint them with: AMS shades only steep lines.
pub(super) fn line(from: Point, to: Point, attribute: u16) -> (Vec<Point>, u16) {
    let is_steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
    let points = Line::new(from, to).points();
    match attribute {
        attribute::THICK => {
            let beside = Point::new(is_steep.into(), (!is_steep).into());
            (
                points.flat_map(|at| [at, at + beside]).collect(),
                attribute::NORMAL,
            )
        }
        attribute::SHADE_VERTICAL.. if !is_steep => (points.collect(), attribute::NORMAL),
        _ => (points.collect(), attribute),
    }
}

/// The pixels within `clip` that are inside a shape and have a neighbour that is not.
fn edge(clip: Rectangle, is_inside: impl Fn(Point) -> bool) -> Vec<Point> {
    let is_on_edge =
        |&at: &Point| is_inside(at) && NEIGHBOURS.iter().any(|&to| !is_inside(at + to));
    clip.points().filter(is_on_edge).collect()
}

pub(super) fn ellipse(centre: Point, radii: Point, clip: Rectangle) -> Vec<Point> {
    // In half pixels, so that the edge runs through the middle of the outermost ones.
    let [a, b] = [radii.x, radii.y].map(|radius| 2 * i128::from(radius.abs()) + 1);
    let bounds = Rectangle::with_corners(centre - radii, centre + radii);
    edge(clip.intersection(&bounds), |at| {
        let [x, y] = [at.x - centre.x, at.y - centre.y].map(|offset| 2 * i128::from(offset));
        (x * b).pow(2) + (y * a).pow(2) <= (a * b).pow(2)
    })
}

/// The border of a box, in the style that the upper bits of its attribute choose.
pub(super) fn frame(bounds: Rectangle, style: u16, clip: Rectangle) -> Vec<Point> {
    let far = bounds.bottom_right().unwrap_or(bounds.top_left);
    let is_inside = |at: Point, depth: i32| {
        let (near, far) = (at - bounds.top_left, far - at);
        let (x, y) = (near.x.min(far.x) - depth, near.y.min(far.y) - depth);
        let corner = match style {
            _ if style & CUT_BOX != 0 && near.y <= far.y => 2,
            _ if style & ROUNDED_BOX != 0 => 1,
            _ => 0,
        };
        x >= 0 && y >= 0 && x + y >= corner
    };
    let thickness = if style & DOUBLE_BOX != 0 { 2 } else { 1 };
    let ring = |depth| edge(clip.intersection(&bounds), |at| is_inside(at, depth));
    (0..thickness).flat_map(ring).collect()
}

/// Which side of the line from `from` to `to` a point is on, or 0 for neither.
fn side(from: Point, to: Point, at: Point) -> i64 {
    let (along, across) = (to - from, at - from);
    (i64::from(along.x) * i64::from(across.y) - i64::from(along.y) * i64::from(across.x)).signum()
}

pub(super) fn triangle([a, b, c]: [Point; 3], clip: Rectangle) -> Vec<Point> {
    let (low, high) = (
        a.component_min(b).component_min(c),
        a.component_max(b).component_max(c),
    );
    let is_inside = |&at: &Point| {
        let sides = [side(a, b, at), side(b, c, at), side(c, a, at)];
        !(sides.contains(&1) && sides.contains(&-1))
    };
    let bounds = Rectangle::with_corners(low, high).intersection(&clip);
    bounds.points().filter(is_inside).collect()
}

/// The pixels that are neither below the line `lower` nor above the line `upper`.
pub(super) fn between(lower: [Point; 2], upper: [Point; 2], clip: Rectangle) -> Vec<Point> {
    let side_of = |mut line: [Point; 2], at: Point| {
        line.sort_by_key(|end| end.x);
        (line[0].x..=line[1].x)
            .contains(&at.x)
            .then(|| side(line[0], line[1], at))
    };
    let is_inside = |&at: &Point| {
        matches!(
            (side_of(lower, at), side_of(upper, at)),
            (Some(..=0), Some(0..))
        )
    };
    clip.points().filter(is_inside).collect()
}
