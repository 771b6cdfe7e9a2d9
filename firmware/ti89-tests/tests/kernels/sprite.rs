//! Holds the sprite kernels' assembly equal to their plain bodies.

#![no_std]
#![no_main]

use ti89::math::Random;
use ti89::sprite::{
    Flip, Hitmask, Mode, Packed, Palette, Preshifted, SheetBuf, Sprite, SpriteBuf, SpriteStore,
};
use ti89::{Calculator, Frame, Point, Rect, Shade, Size, include_sheet};
use ti89_tests::Twins;

const MODES: [Mode; 4] = [Mode::Masked, Mode::Opaque, Mode::Or, Mode::Xor];
const FLIPS: [Flip; 4] = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];

fn pick<T: Copy>(random: &mut Random, choices: [T; 4]) -> T {
    choices[usize::from(random.below(4))]
}

/// Sprites of one to four strips. They are solid, or have a slanted edge and an empty row, or are
/// only specks.
fn samples(calc: &Calculator) -> [SpriteBuf; 8] {
    let mut random = Random::new(68);
    [
        (1, 1, 0),
        (7, 9, 1),
        (16, 17, 0),
        (16, 5, 1),
        (27, 6, 1),
        (32, 19, 0),
        (61, 7, 1),
        (40, 11, 2),
    ]
    .map(|(width, height, kind)| {
        let mut sprite = SpriteBuf::new(calc, Size::new(width, height)).unwrap();
        sprite.paint(&mut |at| {
            let is_opaque = match kind {
                0 => true,
                1 => at.x >= at.y && at.y != 3,
                _ => random.below(20) == 0,
            };
            is_opaque.then_some(Shade::from_level(random.next_u16() as u8))
        });
        sprite
    })
}

/// Half of these cross an edge of the screen, or just miss it.
fn place(random: &mut Random, size: Size) -> Point {
    let mut along = |side: i16, limit: i16| match random.below(8) {
        0 => random.between(-side, 0),
        1 => random.between(limit - side, limit),
        _ => random.between(0, limit - side),
    };
    Point::new(along(size.width, 160), along(size.height, 100))
}

type Job<'a> = &'a dyn Fn(&mut Frame, &Sprite, Point, &mut Random);

fn agree(calc: &Calculator, count: u16, job: Job) {
    let mut twins = Twins::new(calc);
    for sprite in &samples(calc) {
        twins.agree(count, &mut |frame, random| {
            // Several at a time, since comparing frames takes longer than drawing.
            for _ in 0..4 {
                job(frame, sprite, place(random, sprite.size()), random);
            }
            0
        });
    }
}

#[ti89::test(seconds = 60)]
fn compact(calc: Calculator) {
    agree(&calc, 30, &|frame, sprite, at, random| {
        frame.draw_sprite_with(sprite, at, pick(random, MODES))
    });
}

#[ti89::test(seconds = 60)]
fn preshifted(calc: Calculator) {
    let mut twins = Twins::new(&calc);
    for sprite in &samples(&calc) {
        for mode in MODES {
            twins.agree(1, &mut |frame, random| {
                let prepared = Preshifted::with_mode(&calc, sprite, mode).unwrap();
                for _ in 0..24 {
                    frame.draw_preshifted(&prepared, place(random, sprite.size()));
                }
                0
            });
        }
    }
}

#[ti89::test(seconds = 60)]
fn translucent(calc: Calculator) {
    agree(&calc, 4, &|frame, sprite, at, random| {
        frame.draw_translucent(sprite, at, random.between(1, 7) as u8)
    });
}

#[ti89::test(seconds = 60)]
fn remapped(calc: Calculator) {
    agree(&calc, 3, &|frame, sprite, at, random| {
        let shades = [(); 4].map(|()| Shade::from_level(random.next_u16() as u8));
        frame.draw_remapped(sprite, at, Palette::new(shades))
    });
}

#[ti89::test(seconds = 60)]
fn flipped(calc: Calculator) {
    agree(&calc, 4, &|frame, sprite, at, random| {
        frame.draw_flipped(sprite, at, pick(random, FLIPS))
    });
}

#[ti89::test(seconds = 60)]
fn scaled(calc: Calculator) {
    agree(&calc, 5, &|frame, sprite, at, random| {
        let size = Size::new(random.between(1, 50), random.between(1, 20));
        frame.draw_scaled_with(sprite, Rect::at(at, size), pick(random, FLIPS), Mode::Xor)
    });
}

#[ti89::test(seconds = 60)]
fn collision(calc: Calculator) {
    let (mut twins, sprites) = (Twins::new(&calc), samples(&calc));
    let masks = sprites
        .each_ref()
        .map(|it| Hitmask::new(&calc, it).unwrap());
    let mut found = [0; 2];
    twins.agree(60, &mut |_, random| {
        (0..16).fold(0, |answers, _| {
            let [a, b] = [(); 2].map(|()| usize::from(random.below(8)));
            let (size, other) = (sprites[a].size(), sprites[b].size());
            let x = random.between(-other.width, size.width);
            let at = Point::new(x, random.between(-other.height, size.height));
            let compact = sprites[a].collides(Point::ZERO, &sprites[b], at);
            let prepared = masks[a].collides(Point::ZERO, &masks[b], at);
            found[usize::from(compact)] += 1;
            answers << 2 | u32::from(compact) << 1 | u32::from(prepared)
        })
    });
    assert!(found[0] > 400 && found[1] > 400, "{found:?}");
}

#[ti89::test(seconds = 60)]
fn unpacking(calc: Calculator) {
    static ART: [Packed<SheetBuf>; 3] = [
        include_sheet!("../ti89/examples/art/walk.gif", compressed),
        include_sheet!("../ti89/examples/art/tiles.png", compressed),
        // Noise, which runs out.
        Packed::new(b"\0\x21\0\x14\0\x02\xff\xfe\x89\x89\xbe\xef\x12"),
    ];
    let mut twins = Twins::new(&calc);
    for packed in &ART {
        twins.agree(1, &mut |frame, _| {
            let sheet = packed.unpack(&calc).unwrap();
            for index in 0..sheet.len() {
                let x = index as i16 * packed.size().width;
                frame.draw_sprite(sheet.frame(index), Point::new(x, 0));
            }
            0
        });
    }
}

#[ti89::test]
fn collision_at_extreme_places(calc: Calculator) {
    const PLACES: [i16; 6] = [i16::MIN, -32766, -4097, 3, 32760, i16::MAX];
    let [.., sprite, _, _] = &samples(&calc);
    let mask = Hitmask::new(&calc, sprite).unwrap();
    let places = || {
        PLACES
            .into_iter()
            .flat_map(|x| PLACES.map(|y| Point::new(x, y)))
    };
    for (a, b) in places().flat_map(|a| places().map(move |b| (a, b))) {
        let expected = a.x.abs_diff(b.x) < 32 && a.y.abs_diff(b.y) < 19;
        assert_eq!(sprite.collides(a, sprite, b), expected);
        assert_eq!(mask.collides(a, &mask, b), expected);
    }
}

#[ti89::test(seconds = 60)]
fn stored(calc: Calculator) {
    let mut twins = Twins::new(&calc);
    for sprite in &samples(&calc) {
        twins.agree(2, &mut |frame, random| {
            let mut store = SpriteStore::new(&calc, 12_000).unwrap();
            store.prepare(sprite);
            store.draw_many(
                frame,
                sprite,
                [(); 16].map(|()| place(random, sprite.size())),
            );
            0
        });
    }
}
