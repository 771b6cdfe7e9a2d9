//! Every way of drawing a sprite, at every kind of place.

use std::cell::RefCell;
use std::vec::Vec;

use ti89::sprite::{Flip, Mode, Palette, Preshifted, SpriteBuf, SpriteStore};
use ti89::test::calculator;
use ti89::{Calculator, Frame, Point, Rect, Shade, Size};

use super::model::{
    EXTREMES, FLIPS, MODES, Outline, Sample, Screen, alignments, assert_sprite, combine, crossings,
    edges, extremes,
};

/// Visits samples from empty to larger than the screen, each with the places to try it at.
pub fn for_cases(
    calc: &Calculator,
    visit: &mut dyn FnMut(&Sample, &mut dyn Iterator<Item = Point>),
) {
    let sample = |width, height, outline| Sample::new(calc, width, height, outline);
    for (width, height) in [(0, 0), (0, 5), (5, 0)] {
        let places = [(0, 0), (-1, -1), (160, 100), (159, 99), (3, i16::MIN)];
        let places = &mut places.into_iter().map(|(x, y)| Point::new(x, y));
        visit(&sample(width, height, Outline::Square), places);
    }
    for (width, height, outline) in [
        (1, 1, Outline::Square),
        (8, 2, Outline::Square),
        (16, 2, Outline::Holes(3)),
        (25, 3, Outline::Specks(30)),
        (32, 2, Outline::Square),
        (65, 2, Outline::Holes(40)),
        (50, 3, Outline::Specks(20)),
    ] {
        visit(&sample(width, height, outline), &mut alignments());
    }
    let small = sample(19, 3, Outline::Holes(4));
    visit(&small, &mut edges(small.size()).chain(extremes()));
    let wide = sample(35, 1, Outline::Square);
    visit(&wide, &mut crossings(wide.size()));
    let tall = sample(37, 35, Outline::Disc);
    let places = [(43, 7), (-9, -17), (131, 81)];
    visit(
        &tall,
        &mut places.into_iter().map(|(x, y)| Point::new(x, y)),
    );
}

fn compact(calc: &Calculator, mode: Mode) {
    let screen = &mut Screen::new();
    for_cases(calc, &mut |sample, places| {
        for at in places {
            let is_right = screen.check(
                Rect::at(at, sample.size()),
                &|frame| frame.draw_sprite_with(&sample.sprite, at, mode),
                &|x, y, under| combine(mode, sample.level(x, y), under),
            );
            assert!(is_right, "{:?} at {at:?}", sample.size());
        }
    });
}

fn check_preshifted(
    calc: &Calculator,
    screen: &mut Screen,
    sample: &Sample,
    mode: Mode,
    places: &mut dyn Iterator<Item = Point>,
) {
    let prepared = Preshifted::with_mode(calc, &sample.sprite, mode).unwrap();
    assert_eq!(prepared.size(), sample.size());
    for at in places {
        let is_right = screen.check(
            Rect::at(at, sample.size()),
            &|frame| frame.draw_preshifted(&prepared, at),
            &|x, y, under| combine(mode, sample.level(x, y), under),
        );
        assert!(is_right, "{:?} at {at:?}, {mode:?}", sample.size());
    }
}

fn preshifted(calc: &Calculator, mode: Mode) {
    let screen = &mut Screen::new();
    for_cases(calc, &mut |sample, places| {
        check_preshifted(calc, screen, sample, mode, places)
    });
}

macro_rules! each_mode {
    ($($name:ident: $test:ident, $mode:ident;)*) => {$(
        #[test]
        fn $name() {
            let calc = calculator();
            $test(&calc, Mode::$mode);
        }
    )*};
}

each_mode! {
    compact_masked: compact, Masked;
    compact_opaque: compact, Opaque;
    compact_or: compact, Or;
    compact_xor: compact, Xor;
    preshifted_masked: preshifted, Masked;
    preshifted_opaque: preshifted, Opaque;
    preshifted_or: preshifted, Or;
    preshifted_xor: preshifted, Xor;
}

#[test]
fn preshifted_kernels_start_at_every_row() {
    let calc = calculator();
    let screen = &mut Screen::new();
    for height in [1, 5, 15, 16, 17] {
        let sample = Sample::new(&calc, 32, height, Outline::Square);
        for mode in [Mode::Masked, Mode::Or, Mode::Xor] {
            let places = [Point::new(16, 100 - height), Point::new(127, 0)];
            check_preshifted(&calc, screen, &sample, mode, &mut places.into_iter());
        }
    }
}

#[test]
fn sprites_larger_than_the_screen() {
    let calc = calculator();
    let screen = &mut Screen::new();
    let sample = Sample::new(&calc, 179, 117, Outline::Holes(9));
    for at in [Point::new(-7, -9), Point::new(-150, 90)] {
        assert!(screen.check(
            Rect::at(at, sample.size()),
            &|frame| frame.draw_sprite(&sample.sprite, at),
            &|x, y, under| sample.level(x, y).unwrap_or(under),
        ));
    }
    assert!(Preshifted::new(&calc, &sample.sprite).is_err());
    for (width, height) in [(160, 2), (190, 3), (3, 100), (3, 130)] {
        let sample = Sample::new(&calc, width, height, Outline::Holes(50));
        let places = [Point::ZERO, Point::new(1, 1), Point::new(-1, -21)];
        check_preshifted(
            &calc,
            screen,
            &sample,
            Mode::Masked,
            &mut places.into_iter(),
        );
    }
}

#[test]
fn the_last_pixel_of_the_largest_sprite() {
    let calc = calculator();
    let screen = &mut Screen::new();
    let mut sprite = SpriteBuf::new(&calc, Size::new(48, 3630)).unwrap();
    sprite.set_pixel(Point::new(47, 3629), Some(Shade::Dark));
    let (at, pixel) = (Point::new(5, -3620), Rect::new(52, 9, 1, 1));
    let draws: [&dyn Fn(&mut Frame); 3] = [
        &|frame| frame.draw_sprite(&sprite, at),
        &|frame| frame.draw_remapped(&sprite, at, Palette::IDENTITY),
        &|frame| frame.draw_flipped(&sprite, pixel.top_left(), Flip::Both),
    ];
    for draw in draws {
        screen.frame().set_pixel(pixel.top_left(), Shade::Light);
        assert!(screen.check(pixel, draw, &|_, _, _| Shade::Dark as u8));
    }
}

#[test]
fn translucency_is_the_weighted_mean_on_average() {
    let calc = calculator();
    let (mut sprite, at) = (
        SpriteBuf::new(&calc, Size::new(20, 2)).unwrap(),
        Point::new(-3, 7),
    );
    for (over, under) in (0..16).map(|both| (both / 4, both % 4)) {
        sprite.paint(&mut |_| Some(Shade::from_level(over)));
        for eighths in 0..=9 {
            let mut frame = Frame::WHITE;
            frame.clear(Shade::from_level(under));
            frame.draw_translucent(&sprite, at, eighths);
            let level = |index: i16| {
                frame
                    .pixel(Point::new(12 + index % 4, 7 + index / 4))
                    .unwrap() as u8
            };
            let weight = eighths.min(8);
            assert_eq!(
                (0..8).map(level).sum::<u8>(),
                weight * over + (8 - weight) * under
            );
        }
    }
}

#[test]
fn remapped() {
    let calc = calculator();
    let screen = &mut Screen::new();
    let mut bits = 0_u8;
    for_cases(&calc, &mut |sample, places| {
        for at in places {
            bits = bits.wrapping_add(1);
            let shades = [0, 2, 4, 6].map(|place| Shade::from_level(bits >> place));
            let is_right = screen.check(
                Rect::at(at, sample.size()),
                &|frame| frame.draw_remapped(&sample.sprite, at, Palette::new(shades)),
                &|x, y, under| (sample.level(x, y)).map_or(under, |it| shades[it as usize] as u8),
            );
            assert!(is_right, "{:?} at {at:?}, {shades:?}", sample.size());
        }
    });
}

fn check_scaled(screen: &mut Screen, sample: &Sample, area: Rect, flip: Flip, mode: Mode) {
    let is_right = screen.check(
        area,
        &|frame| frame.draw_scaled_with(&sample.sprite, area, flip, mode),
        &|x, y, under| combine(mode, sample.scaled(area.size(), flip, x, y), under),
    );
    assert!(
        is_right,
        "{:?} to {area:?}, {flip:?}, {mode:?}",
        sample.size()
    );
}

#[test]
fn scaled() {
    let calc = calculator();
    let screen = &mut Screen::new();
    let mut count = 0;
    for_cases(&calc, &mut |sample, places| {
        for at in places {
            count += 1;
            let size = match count % 3 {
                0 => sample.size(),
                1 => Size::new(23, 4),
                _ => Size::new(7, 2),
            };
            let (flip, mode) = (FLIPS[count % 4], MODES[count / 4 % 4]);
            check_scaled(screen, sample, Rect::at(at, size), flip, mode);
        }
    });
}

#[test]
fn scaled_to_extreme_sizes() {
    let calc = calculator();
    let screen = &mut Screen::new();
    let sample = Sample::new(&calc, 21, 13, Outline::Holes(5));
    for start in EXTREMES {
        for length in EXTREMES.into_iter().chain([0, -1]) {
            let flip = FLIPS[(start ^ length) as usize % 4];
            for area in [
                Rect::new(start, 98, length, 2),
                Rect::new(158, start, 2, length),
            ] {
                check_scaled(screen, &sample, area, flip, Mode::Masked);
            }
        }
    }
    let area = Rect::new(-32700, -32730, i16::MAX, i16::MAX);
    check_scaled(screen, &sample, area, Flip::Both, Mode::Masked);
}

#[test]
fn flipped() {
    let calc = calculator();
    let screen = &mut Screen::new();
    let mut flips = FLIPS.into_iter().chain([Flip::Both]).cycle();
    for_cases(&calc, &mut |sample, places| {
        for (at, flip) in places.zip(&mut flips) {
            let is_right = screen.check(
                Rect::at(at, sample.size()),
                &|frame| frame.draw_flipped(&sample.sprite, at, flip),
                &|x, y, under| sample.scaled(sample.size(), flip, x, y).unwrap_or(under),
            );
            assert!(is_right, "{:?} at {at:?}, {flip:?}", sample.size());
        }
    });
}

#[test]
fn grabbing() {
    let calc = calculator();
    let screen = &mut Screen::new();
    let frame: &Frame = screen.frame();
    for_cases(&calc, &mut |sample, places| {
        let mut copy = SpriteBuf::new(&calc, sample.size()).unwrap();
        for at in places {
            copy.grab(frame, at);
            assert_sprite(&copy, sample.size(), &|x, y| {
                let point = Point::new(at.x.checked_add(x)?, at.y.checked_add(y)?);
                frame.pixel(point).map(|shade| shade as u8)
            });
        }
    });
}

#[test]
fn stored_with_any_room() {
    let calc = calculator();
    let screen = &mut Screen::new();
    for bytes in [0, 700, 30_000] {
        for_cases(&calc, &mut |sample, places| {
            let store = RefCell::new(SpriteStore::new(&calc, bytes).unwrap());
            for (count, at) in places.enumerate() {
                match count % 23 {
                    4 => store.borrow_mut().prepare(&sample.sprite),
                    22 => store.borrow_mut().clear(),
                    _ => {}
                }
                let draw = |frame: &mut Frame| match count % 2 {
                    0 => store.borrow_mut().draw(frame, &sample.sprite, at),
                    _ => store.borrow_mut().draw_many(frame, &sample.sprite, [at; 4]),
                };
                let level = |x, y, under| sample.level(x, y).unwrap_or(under);
                assert!(
                    screen.check(Rect::at(at, sample.size()), &draw, &level),
                    "{:?} at {at:?}",
                    sample.size()
                );
            }
        });
    }
}

/// The old pixel under a new one's centre, or `None` if rounding could take either of two.
fn rotated(sample: &Sample, size: Size, angle: u8, x: i16, y: i16) -> Option<Option<u8>> {
    let (sin, cos) = (f64::from(angle) * std::f64::consts::TAU / 256.0).sin_cos();
    let middle = |side: i16| f64::from(side) / 2.0;
    let (x, y) = (
        f64::from(x) + 0.5 - middle(size.width),
        f64::from(y) + 0.5 - middle(size.height),
    );
    let old = sample.size();
    let places = [
        x * cos + y * sin + middle(old.width),
        y * cos - x * sin + middle(old.height),
    ];
    let [x, y] = places.map(|place| place.floor() as i16);
    let is_inside = Rect::at(Point::ZERO, old).contains(Point::new(x, y));
    let is_clear = places
        .iter()
        .all(|place| (place - place.round()).abs() > 0.1);
    is_clear.then(|| is_inside.then(|| sample.level(x, y)).flatten())
}

#[test]
fn rotated_by_every_angle() {
    let calc = calculator();
    let screen = &mut Screen::new();
    let sample = Sample::new(&calc, 21, 12, Outline::Holes(9));
    let mut turned = SpriteBuf::new(&calc, Size::new(33, 33)).unwrap();
    let mut places = edges(Size::new(20, 20))
        .chain(extremes())
        .collect::<Vec<_>>()
        .into_iter()
        .cycle();
    for angle in 0..=255 {
        turned.rotate_from(&sample.sprite, angle);
        let size = sample.sprite.rotated_size(angle);
        let level = |x, y| turned.pixel(Point::new(x, y)).map(|shade| shade as u8);
        assert_sprite(&turned, size, &|x, y| {
            rotated(&sample, size, angle, x, y).unwrap_or(level(x, y))
        });
        // The box leaves nothing out.
        for (x, y) in (-1..=size.width).flat_map(|x| [(x, -1), (x, size.height)]) {
            assert_eq!(rotated(&sample, size, angle, x, y).flatten(), None);
        }
        let area = Rect::at(places.next().unwrap(), size);
        let draw = |frame: &mut Frame| frame.draw_rotated(&sample.sprite, area.center(), angle);
        assert!(
            screen.check(area, &draw, &|x, y, under| level(x, y).unwrap_or(under)),
            "{angle}"
        );
    }
}
