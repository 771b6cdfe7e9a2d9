//! Every way of drawing a sprite, at every kind of place.

#![no_std]
#![no_main]

mod model;

use ti89::sprite::{Flip, Mode, Palette, Preshifted, SpriteBuf};
use ti89::{Calculator, Frame, Point, Rect, Shade, Size};

use crate::model::{
    EXTREMES, FLIPS, MODES, Outline, Sample, Screen, alignments, combine, crossings, edges,
    extremes,
};

/// Visits samples from empty to larger than the screen, each with the places to try it at.
fn for_cases(calc: &Calculator, visit: &mut dyn FnMut(&Sample, &mut dyn Iterator<Item = Point>)) {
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
    let screen = &mut Screen::new(calc);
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
    let screen = &mut Screen::new(calc);
    for_cases(calc, &mut |sample, places| {
        check_preshifted(calc, screen, sample, mode, places)
    });
}

macro_rules! each_mode {
    ($($name:ident: $test:ident, $mode:ident;)*) => {$(
        #[ti89::test(seconds = 60)]
        fn $name(calc: Calculator) {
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

#[ti89::test(seconds = 60)]
fn preshifted_kernels_start_at_every_row(calc: Calculator) {
    let screen = &mut Screen::new(&calc);
    for height in [1, 5, 15, 16, 17] {
        let sample = Sample::new(&calc, 32, height, Outline::Square);
        for mode in [Mode::Masked, Mode::Or, Mode::Xor] {
            let places = [Point::new(16, 100 - height), Point::new(127, 0)];
            check_preshifted(&calc, screen, &sample, mode, &mut places.into_iter());
        }
    }
}

#[ti89::test(seconds = 60)]
fn sprites_larger_than_the_screen(calc: Calculator) {
    let screen = &mut Screen::new(&calc);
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

#[ti89::test(seconds = 60)]
fn the_last_pixel_of_the_largest_sprite(calc: Calculator) {
    let screen = &mut Screen::new(&calc);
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

#[ti89::test(seconds = 60)]
fn translucent(calc: Calculator) {
    const DITHER: [[u8; 4]; 2] = [[0, 4, 1, 5], [6, 2, 7, 3]];
    let screen = &mut Screen::new(&calc);
    let mut count = 0_u16;
    for_cases(&calc, &mut |sample, places| {
        for at in places {
            count += 1;
            let eighths = [0, 1, 2, 3, 4, 5, 6, 7, 8, 255, 3][usize::from(count % 11)];
            let is_right = screen.check(
                Rect::at(at, sample.size()),
                &|frame| frame.draw_translucent(&sample.sprite, at, eighths),
                &|x, y, under| {
                    let (weight, over) = (eighths.min(8), sample.level(x, y).unwrap_or(under));
                    let dither = DITHER[(at.y + y) as usize % 2][(at.x + x) as usize % 4];
                    (weight * over + (8 - weight) * under + dither) / 8
                },
            );
            assert!(is_right, "{:?} at {at:?}, {eighths}", sample.size());
        }
    });
}

#[ti89::test(seconds = 60)]
fn remapped(calc: Calculator) {
    let screen = &mut Screen::new(&calc);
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

#[ti89::test(seconds = 60)]
fn scaled(calc: Calculator) {
    let screen = &mut Screen::new(&calc);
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

#[ti89::test(seconds = 60)]
fn scaled_to_extreme_sizes(calc: Calculator) {
    let screen = &mut Screen::new(&calc);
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

#[ti89::test(seconds = 60)]
fn flipped(calc: Calculator) {
    let screen = &mut Screen::new(&calc);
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

#[ti89::test(seconds = 60)]
fn grabbing(calc: Calculator) {
    let screen = &mut Screen::new(&calc);
    let frame: &Frame = screen.frame();
    for_cases(&calc, &mut |sample, places| {
        let mut copy = SpriteBuf::new(&calc, sample.size()).unwrap();
        for at in places {
            copy.grab(frame, at);
            crate::model::assert_sprite(&copy, sample.size(), &|x, y| {
                let point = Point::new(at.x.checked_add(x)?, at.y.checked_add(y)?);
                frame.pixel(point).map(|shade| shade as u8)
            });
        }
    });
}
