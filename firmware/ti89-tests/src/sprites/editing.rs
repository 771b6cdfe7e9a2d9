//! Making and changing sprites in the heap.

use ti89::sprite::{Flip, MAX_SIDE, Palette, SheetBuf, SpriteBuf};
use ti89::test::calculator;
use ti89::{Calculator, Point, Shade, Size};

use super::model::{EXTREMES, FLIPS, Outline, Sample, assert_sprite, extremes};

/// Checks that `change`, done to the middle frame of a sheet of noise, leaves its neighbours alone.
fn in_a_sheet(calc: &Calculator, room: Size, change: &dyn Fn(&mut ti89::sprite::Sprite)) {
    let noise = Sample::new(calc, room.width, room.height, Outline::Holes(2));
    let mut sheet = SheetBuf::new(calc, room, 3).unwrap();
    for index in 0..3 {
        sheet.frame_mut(index).flip_from(&noise.sprite, Flip::None);
    }
    change(sheet.frame_mut(1));
    for index in [0, 2] {
        assert_sprite(sheet.frame(index), room, &|x, y| noise.level(x, y));
    }
}

#[test]
fn pixels_are_set_and_read() {
    let calc = calculator();
    let sample = Sample::new(&calc, 35, 6, Outline::Holes(3));
    assert_sprite(&sample.sprite, sample.size(), &|x, y| sample.level(x, y));
    let mut copy = Sample::new(&calc, 35, 6, Outline::Square).sprite;
    for at in extremes().filter(|&at| at != Point::new(3, 3)) {
        copy.set_pixel(at, Some(Shade::Black));
        assert_eq!(copy.pixel(at), None);
    }
    for y in -1..=6 {
        for x in -1..=35 {
            copy.set_pixel(Point::new(x, y), sample.sprite.pixel(Point::new(x, y)));
        }
    }
    assert_sprite(&copy, sample.size(), &|x, y| sample.level(x, y));
}

#[test]
fn a_hole_in_a_solid_sprite_is_mirrored() {
    let calc = calculator();
    let mut sample = Sample::new(&calc, 16, 1, Outline::Square);
    let mut mirror = SpriteBuf::new(&calc, sample.size()).unwrap();
    sample.sprite.set_pixel(Point::ZERO, None);
    mirror.flip_from(&sample.sprite, Flip::Horizontal);
    assert_sprite(&mirror, sample.size(), &|x, _| {
        sample.level(15 - x, 0).filter(|_| x != 15)
    });
}

#[test]
fn scaling() {
    let calc = calculator();
    let mut scaled = SpriteBuf::new(&calc, Size::new(70, 40)).unwrap();
    let mut flips = FLIPS.into_iter().cycle();
    for (width, height) in [
        (0, 0),
        (1, 1),
        (7, 3),
        (16, 16),
        (33, 9),
        (300, 2),
        (2, 300),
    ] {
        let sample = Sample::new(&calc, width, height, Outline::Holes(4));
        for (width, height) in [
            (0, 4),
            (4, 0),
            (1, 1),
            (5, 37),
            (16, 2),
            (17, 3),
            (32, 8),
            (70, 2),
            (33, 9),
        ] {
            let (size, flip) = (Size::new(width, height), flips.next().unwrap());
            scaled.scale_from(&sample.sprite, size, flip);
            assert_sprite(&scaled, size, &|x, y| sample.scaled(size, flip, x, y));
        }
    }
}

#[test]
fn mirroring() {
    let calc = calculator();
    let mut mirror = SpriteBuf::new(&calc, Size::new(48, 20)).unwrap();
    let odd_widths = (0..=17).chain([31, 33, 47]).map(|width| (width, 2));
    for (width, height) in odd_widths.chain([(16, 0), (16, 1), (16, 33), (32, 16), (48, 19)]) {
        for outline in [Outline::Square, Outline::Holes(3)] {
            let sample = Sample::new(&calc, width, height, outline);
            let size = sample.size();
            for flip in FLIPS {
                mirror.flip_from(&sample.sprite, flip);
                assert_sprite(&mirror, size, &|x, y| sample.scaled(size, flip, x, y));
            }
        }
    }
}

#[test]
fn a_sprite_never_outgrows_its_memory() {
    let calc = calculator();
    let sample = Sample::new(&calc, 40, 9, Outline::Holes(4));
    in_a_sheet(&calc, Size::new(20, 4), &|sprite| {
        let wanted = Size::new(40, 10);
        sprite.scale_from(&sample.sprite, wanted, Flip::None);
        assert_sprite(sprite, Size::new(40, 2), &|x, y| {
            sample.scaled(wanted, Flip::None, x, y)
        });
        sprite.flip_from(&sample.sprite, Flip::Both);
        assert_eq!(sprite.size(), Size::new(0, 0));
        for width in EXTREMES {
            for height in EXTREMES {
                sprite.scale_from(&sample.sprite, Size::new(width, height), Flip::Both);
                sprite.reset(Size::new(width, height));
                assert_sprite(sprite, sprite.size(), &|_, _| None);
                sprite.paint(&mut |_| Some(Shade::Black));
            }
        }
    });
}

#[test]
fn remapping() {
    let calc = calculator();
    let sample = Sample::new(&calc, 19, 2, Outline::Holes(5));
    let mut copy = SpriteBuf::new(&calc, sample.size()).unwrap();
    for bits in 0..=255_u8 {
        copy.flip_from(&sample.sprite, Flip::None);
        copy.remap(Palette::new(
            [0, 2, 4, 6].map(|place| Shade::from_level(bits >> place)),
        ));
        assert_sprite(&copy, sample.size(), &|x, y| {
            Some(bits >> (2 * sample.level(x, y)?) & 3)
        });
    }
    for level in 0..4 {
        let after = |palette: Palette| palette.get(Shade::from_level(level as u8)) as i8;
        for by in -5..=5 {
            assert_eq!(after(Palette::brightened(by)), (level - by).clamp(0, 3));
            assert_eq!(after(Palette::cycled(by as u8)), (level + by) & 3);
        }
        assert_eq!(after(Palette::INVERTED), 3 - level);
    }
}

#[test]
fn thinning() {
    let calc = calculator();
    const RANKS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    for sixteenths in (0..=17).chain([255]) {
        let mut sample = Sample::new(&calc, 32, 5, Outline::Square);
        sample.sprite.thin(sixteenths);
        assert_sprite(&sample.sprite, sample.size(), &|x, y| {
            (sample.level(x, y)).filter(|_| RANKS[y as usize % 4][x as usize % 4] < sixteenths)
        });
    }
}

#[test]
fn a_sheet_gives_its_last_frame_for_any_later_index() {
    let calc = calculator();
    let mut sheet = SheetBuf::new(&calc, Size::new(2, 2), 3).unwrap();
    sheet
        .frame_mut(u16::MAX)
        .set_pixel(Point::ZERO, Some(Shade::Dark));
    let corners = [0, 1, 2, 3].map(|index| sheet.frame(index).pixel(Point::ZERO));
    assert_eq!(corners, [None, None, Some(Shade::Dark), Some(Shade::Dark)]);
    assert_eq!(sheet.len(), 3);
    assert_eq!(SheetBuf::new(&calc, Size::new(2, 2), 0).unwrap().len(), 1);
}

#[test]
fn too_much_is_an_error() {
    let calc = calculator();
    for (width, height) in [
        (MAX_SIDE + 1, 1),
        (1, i16::MAX),
        (MAX_SIDE, MAX_SIDE),
        (1000, 200),
    ] {
        assert!(SpriteBuf::new(&calc, Size::new(width, height)).is_err());
    }
    assert!(SheetBuf::new(&calc, Size::new(16, 16), u16::MAX).is_err());
    let empty = SpriteBuf::new(&calc, Size::new(-5, i16::MIN)).unwrap();
    assert_eq!(empty.size(), Size::new(0, 0));
}

#[test]
fn quarter_turns_are_exact() {
    let calc = calculator();
    let [mut turned, mut rotated] =
        [(); 2].map(|()| SpriteBuf::new(&calc, Size::new(48, 48)).unwrap());
    for (width, height) in [(0, 3), (3, 0), (1, 1), (16, 16), (5, 18), (35, 7), (33, 48)] {
        let sample = Sample::new(&calc, width, height, Outline::Holes(4));
        for quarters in -4..=4_i8 {
            let sideways = Size::new(height, width);
            let size = if quarters % 2 == 0 {
                sample.size()
            } else {
                sideways
            };
            let level = |x, y| match quarters.rem_euclid(4) {
                0 => sample.level(x, y),
                1 => sample.level(y, height - 1 - x),
                2 => sample.level(width - 1 - x, height - 1 - y),
                _ => sample.level(width - 1 - y, x),
            };
            turned.turn_from(&sample.sprite, quarters);
            rotated.rotate_from(&sample.sprite, (quarters as u8).wrapping_mul(64));
            assert_sprite(&turned, size, &level);
            assert_sprite(&rotated, size, &level);
        }
    }
    let tall = Sample::new(&calc, 9, 40, Outline::Square);
    in_a_sheet(&calc, Size::new(20, 4), &|sprite| {
        sprite.turn_from(&tall.sprite, 1);
        assert_eq!(sprite.size(), Size::new(0, 0));
        sprite.rotate_from(&tall.sprite, 64);
        assert_eq!(sprite.size(), Size::new(40, 2));
    });
}
