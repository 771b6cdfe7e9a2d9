//! Both kinds of collision test.

use ti89::sprite::{Hitmask, SpriteBuf};
use ti89::test::calculator;
use ti89::{Calculator, Point, Shade, Size};

use super::model::{Outline, Sample, extremes};

struct Body {
    sample: Sample,
    mask: Hitmask,
    /// The opaque pixels, of which there are few.
    points: ([Point; 64], usize),
}

impl Body {
    fn new(calc: &Calculator, width: i16, height: i16, one_in: u16) -> Self {
        let sample = Sample::new(calc, width, height, Outline::Specks(one_in));
        let (mut points, mut count) = ([Point::ZERO; 64], 0);
        for y in 0..height {
            for x in (0..width).filter(|&x| sample.level(x, y).is_some()) {
                points[count] = Point::new(x, y);
                count += 1;
            }
        }
        Self {
            mask: Hitmask::new(calc, &sample.sprite).unwrap(),
            sample,
            points: (points, count),
        }
    }

    /// Checks both tests in both orders, and returns whether the bodies touch.
    fn check(&self, at: Point, other: &Self, other_at: Point) -> bool {
        let Size { width, height } = other.sample.size();
        let expected = self.points.0[..self.points.1].iter().any(|point| {
            let x = i32::from(at.x) + i32::from(point.x) - i32::from(other_at.x);
            let y = i32::from(at.y) + i32::from(point.y) - i32::from(other_at.y);
            (0..width.into()).contains(&x)
                && (0..height.into()).contains(&y)
                && other.sample.level(x as i16, y as i16).is_some()
        });
        let (sprite, other_sprite) = (&self.sample.sprite, &other.sample.sprite);
        let found = [
            sprite.collides(at, other_sprite, other_at),
            other_sprite.collides(other_at, sprite, at),
            self.mask.collides(at, &other.mask, other_at),
            other.mask.collides(other_at, &self.mask, at),
        ];
        assert_eq!(
            found, [expected; 4],
            "{at:?}, {width}x{height} at {other_at:?}"
        );
        expected
    }
}

#[test]
fn every_offset() {
    let calc = calculator();
    let body = |(width, height, one_in)| Body::new(&calc, width, height, one_in);
    for (a, b) in [
        ((1, 1, 1), (16, 2, 2)),
        ((16, 5, 6), (9, 3, 3)),
        ((15, 10, 14), (14, 9, 12)),
        ((17, 2, 4), (32, 9, 9)),
        ((50, 3, 12), (35, 2, 6)),
    ] {
        let (a, b) = (body(a), body(b));
        let (mut hits, mut misses) = (0, 0);
        for y in -b.sample.size().height..=a.sample.size().height {
            for x in -b.sample.size().width..=a.sample.size().width {
                match a.check(Point::new(-3, 2), &b, Point::new(x - 3, y + 2)) {
                    true => hits += 1,
                    false => misses += 1,
                }
            }
        }
        assert!(
            hits > 8 && misses > 8,
            "the samples are too dense or too thin"
        );
    }
}

#[test]
fn extreme_places_and_sizes() {
    let calc = calculator();
    let (block, empty) = (Body::new(&calc, 20, 3, 1), Body::new(&calc, 0, 3, 1));
    let flat = Body::new(&calc, 3, 0, 1);
    for at in extremes() {
        for other in [
            at,
            Point::new(i16::MIN, i16::MIN),
            Point::new(i16::MAX, i16::MAX),
        ] {
            block.check(at, &block, other);
        }
        assert!(!block.check(at, &empty, at) && !block.check(at, &flat, at));
        assert!(!block.check(at, &empty, at + Point::new(1, 1)));
    }
}

#[test]
fn one_pixel_of_sprites_larger_than_the_screen() {
    let calc = calculator();
    let mut sprite = SpriteBuf::new(&calc, Size::new(170, 110)).unwrap();
    let (near, far) = (Point::new(1, 0), Point::new(169, 109));
    sprite.set_pixel(near, Some(Shade::White));
    sprite.set_pixel(far, Some(Shade::White));
    let mask = Hitmask::new(&calc, &sprite).unwrap();
    for (offset, expected) in [
        (Point::ZERO, true),
        (far - near, true),
        (Point::new(1, 0), false),
        (Point::new(0, 1), false),
        (far - near - Point::new(1, 0), false),
    ] {
        assert_eq!(sprite.collides(Point::ZERO, &sprite, offset), expected);
        assert_eq!(mask.collides(offset, &mask, Point::ZERO), expected);
    }
}

#[test]
fn a_lone_pixel_is_found_in_every_row() {
    let calc = calculator();
    let size = Size::new(40, 35);
    let mut block = SpriteBuf::new(&calc, size).unwrap();
    block.paint(&mut |_| Some(Shade::White));
    let block_mask = Hitmask::new(&calc, &block).unwrap();
    for y in 0..size.height {
        let mut dot = SpriteBuf::new(&calc, size).unwrap();
        dot.set_pixel(Point::new(y + 5, y), Some(Shade::White));
        let dot_mask = Hitmask::new(&calc, &dot).unwrap();
        // The block's top or bottom row is on the pixel, or just misses it.
        for top in [0, y, y + 1, y - size.height, y - size.height + 1] {
            let at = Point::new(3, top);
            let expected = (top..top + size.height).contains(&y);
            assert_eq!(dot.collides(Point::ZERO, &block, at), expected);
            assert_eq!(dot_mask.collides(Point::ZERO, &block_mask, at), expected);
        }
    }
}
