//! Imported images on the calculator, and reference pictures of scaling and translucency.

#![no_std]
#![no_main]

use ti89::draw::{Background, TileMap, TileSet};
use ti89::heap::Buffer;
use ti89::sprite::{Animation, Flip, Hitmask, Sheet, Sprite, SpriteBuf, Unpacked};
use ti89::test::assert_picture;
use ti89::{Calculator, Frame, Point, Rect, Shade, Size};
use ti89::{include_background, include_layer, include_sheet, include_sprite, include_tiles};

static SHIP: &Sprite = include_sprite!("../ti89/examples/art/ship.png");
static ROCK: &Sprite = include_sprite!("../ti89/examples/art/rock.png");
static TILES: &Sprite = include_sprite!("../ti89/examples/art/tiles.png");

fn points(size: Size) -> impl Iterator<Item = Point> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| Point::new(x, y)))
}

#[track_caller]
fn assert_same(a: &Sprite, b: &Sprite) {
    assert_eq!(a.size(), b.size());
    assert_eq!(
        points(a.size()).find(|&at| a.pixel(at) != b.pixel(at)),
        None
    );
}

#[ti89::test]
fn a_sprite_has_the_pixels_of_its_file(calc: Calculator) {
    let plain = include_sprite!("../ti89-macros/src/import/samples/indexed.png");
    let packed = include_sprite!("../ti89-macros/src/import/samples/indexed.png", compressed);
    assert_eq!(plain.size(), Size::new(10, 4));
    for (at, letter) in points(plain.size()).zip("wld#..wld###dd..llww.w.l.d.#.w#dlw#dlw#d".bytes())
    {
        let level = b"wld#".iter().position(|&it| it == letter);
        assert_eq!(plain.pixel(at).map(|shade| shade as usize), level);
    }
    assert_same(plain, &packed.unpack(&calc).unwrap());
}

#[ti89::test(seconds = 30)]
fn compression_loses_nothing(calc: Calculator) {
    let plain: &Sheet = include_sheet!("../ti89/examples/art/walk.gif");
    let packed = include_sheet!("../ti89/examples/art/walk.gif", compressed);
    let unpacked = packed.unpack(&calc).unwrap();
    assert_eq!((plain.len(), unpacked.len()), (6, 6));
    for index in 0..6 {
        assert_same(plain.frame(index), unpacked.frame(index));
    }
    let rows = include_sheet!("../ti89/examples/art/tiles.png", frame = (40, 1));
    let packed = include_sheet!(
        "../ti89/examples/art/tiles.png",
        frame = (40, 1),
        compressed
    );
    let unpacked = packed.unpack(&calc).unwrap();
    for index in 0..32 {
        assert_same(rows.frame(index), unpacked.frame(index));
    }
    let wide = include_sprite!("../graydemo/art/tiger.png", compressed);
    assert_same(
        include_sprite!("../graydemo/art/tiger.png"),
        &wide.unpack(&calc).unwrap(),
    );
}

/// Checks that `draw` puts the tiles' image, or its first `size` pixels, at the top left.
#[track_caller]
fn assert_shows_tiles(calc: &Calculator, size: Size, draw: &dyn Fn(&mut Frame)) {
    let frame = &mut *Buffer::<Frame>::zeroed(calc).unwrap();
    draw(frame);
    let differs = |&at: &Point| frame.pixel(at) != TILES.pixel(at).or(Some(Shade::White));
    assert_eq!(points(size).find(differs), None);
}

#[ti89::test(seconds = 30)]
fn scenery_shows_its_image(calc: Calculator) {
    let backgrounds = include_background!("../ti89/examples/art/tiles.png", compressed);
    let unpacked = backgrounds.unpack(&calc).unwrap();
    let plain: Background = include_background!("../ti89/examples/art/tiles.png");
    for background in [plain, unpacked.get()] {
        assert_shows_tiles(&calc, TILES.size(), &|frame| {
            frame.draw_background(&background, 0, 100, Point::ZERO)
        });
    }
    let layers = include_layer!("../ti89/examples/art/tiles.png", compressed);
    let unpacked = layers.unpack(&calc).unwrap();
    let plain = include_layer!("../ti89/examples/art/tiles.png");
    for layer in [plain, unpacked.get(), TILES.as_layer()] {
        assert_shows_tiles(&calc, TILES.size(), &|frame| {
            frame.draw_layer(&layer, 0, 100, Point::ZERO)
        });
    }
}

#[ti89::test(seconds = 30)]
fn tiles_are_numbered_in_reading_order(calc: Calculator) {
    let large = include_tiles!("../ti89/examples/art/tiles.png", compressed);
    let small = include_tiles!("../ti89/examples/art/tiles.png", size = 8, compressed);
    let unpacked = [large, small].map(|tiles| tiles.unpack(&calc).unwrap());
    let sets: [TileSet; 4] = [
        include_tiles!("../ti89/examples/art/tiles.png"),
        include_tiles!("../ti89/examples/art/tiles.png", size = 8),
        unpacked[0].get(),
        unpacked[1].get(),
    ];
    let numbers: [u8; 256] = core::array::from_fn(|number| number as u8);
    for set in sets {
        let columns = TILES.size().width / set.tile_size();
        let map = TileMap::new(set, columns, &numbers[..set.count().into()]);
        assert_shows_tiles(&calc, TILES.size(), &|frame| {
            frame.draw_tiles(&map, Point::ZERO)
        });
    }
}

#[ti89::test]
fn scaling_picture(calc: Calculator) {
    assert_picture(&calc, "tests/pictures/sprite-scaling.png", |frame| {
        frame.clear(Shade::White);
        for (area, flip) in [
            (Rect::new(2, 2, 12, 7), Flip::None),
            (Rect::new(18, 2, 24, 14), Flip::None),
            (Rect::new(46, 2, 37, 21), Flip::Horizontal),
            (Rect::new(87, 2, 72, 14), Flip::Vertical),
            (Rect::new(2, 22, 17, 50), Flip::Both),
            (Rect::new(24, 28, 72, 42), Flip::None),
            (Rect::new(90, 45, 130, 76), Flip::Horizontal),
        ] {
            frame.draw_scaled(SHIP, area, flip);
        }
    });
}

#[ti89::test]
fn translucency_picture(calc: Calculator) {
    assert_picture(&calc, "tests/pictures/sprite-translucency.png", |frame| {
        for level in 0..4 {
            let band = Rect::new(0, 25 * i16::from(level), 160, 25);
            frame.fill_dithered(band, Shade::from_level(level));
        }
        for eighths in 1..=8 {
            let place = i16::from(eighths - 1);
            let at = Point::new(6 + 40 * (place % 4), 11 + 50 * (place / 4));
            frame.draw_translucent(ROCK, at, eighths);
        }
    });
}

#[ti89::test]
fn the_callback_can_use_unpacked_art_and_hitmasks(calc: Calculator) {
    static ART: Unpacked<SpriteBuf> = Unpacked::new(include_sprite!(
        "../ti89/examples/art/rock.png",
        compressed = fast
    ));
    type State<'a> = (&'a Hitmask, [bool; 2]);
    fn step<'a>((mask, hits): &mut State<'a>, step: &mut ti89::Step<State<'a>>) {
        let (at, other) = (Point::ZERO, Point::new(3, 3));
        *hits = [
            ART.collides(at, &ART, other),
            mask.collides(at, mask, other),
        ];
        step.quit();
    }
    assert_same(ART.load(&calc).unwrap(), ROCK);
    let mut state = (&Hitmask::new(&calc, &ART).unwrap(), [false; 2]);
    calc.display().run(&mut state, step, |_, _, _| {});
    assert_eq!(state.1, [true; 2]);
}

#[ti89::test]
fn an_animation_keeps_time_at_any_period(calc: Calculator) {
    let mut display = calc.display();
    for (period, steps) in [(4, 64), (32, 8)] {
        display.set_period(period);
        let mut second = Animation::timed(&[(0, 300), (1, 700)]).once();
        let taken = (1..).find(|_| (second.step(), second.is_finished()).1);
        assert_eq!(taken, Some(steps));
    }
}
