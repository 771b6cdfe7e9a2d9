//! Compressed, turned and animated art, and art from bytes that cannot be trusted.

use std::vec::Vec;

use ti89::draw::{BackgroundBuf, LayerBuf, TileMap, TileSetBuf};
use ti89::math::Random;
use ti89::sprite::{
    Animation, BadArt, Flip, Packed, Preshifted, Sheet, SheetBuf, Sprite, SpriteBuf, Unpacked,
};
use ti89::test::calculator;
use ti89::{Frame, Point, Size, include_animation, include_sheet, include_sprite};
use ti89_art::{Art, Picture, Recipe, compress};

use super::model::assert_sprite;

static SHIP: &Sprite = include_sprite!("../ti89/examples/art/ship.png");
static WALK: &Sheet = include_sheet!("../ti89/examples/art/walk.gif");

#[track_caller]
fn assert_same(found: &Sprite, expected: &Sprite) {
    let level = |x, y| expected.pixel(Point::new(x, y)).map(|shade| shade as u8);
    assert_sprite(found, expected.size(), &level);
}

/// Runs and noise, so that both coders find some repeats.
fn picture(random: &mut Random, width: usize, height: usize) -> Picture {
    let (mut pixel, calm) = (None, 1 + random.below(400));
    let pixels = (0..width * height).map(|_| {
        if random.below(calm) == 0 {
            pixel = (random.below(5) as u8).checked_sub(1);
        }
        pixel
    });
    Picture {
        width,
        height,
        pixels: pixels.collect(),
    }
}

#[test]
fn both_forms_lose_nothing() {
    let mut random = Random::new(3);
    for (width, height, count) in [
        (1, 1, 1),
        (40, 1, 9),
        (16, 16, 3),
        (33, 7, 2),
        (160, 100, 1),
    ]
    .repeat(4)
    {
        let frames = Vec::from_iter((0..count).map(|_| picture(&mut random, width, height)));
        let (small, fast) = (
            compress::compress(&frames),
            compress::compress_fast(&frames),
        );
        for packed in [Packed::<SheetBuf, _>::new(&small), Packed::fast(&fast)] {
            let sheet = packed.unpack(&calculator()).unwrap();
            assert_eq!(sheet.len(), count);
            for (frame, index) in frames.iter().zip(0..) {
                assert_same(
                    sheet.frame(index),
                    Sprite::from_words(&frame.sprite_words()),
                );
            }
        }
    }
}

fn walk_file() -> Vec<u8> {
    let bytes = include_bytes!("../../../ti89/examples/art/walk.gif");
    compress::art_file(&Art::read(bytes, &Recipe::default()).unwrap().pictures)
}

#[test]
fn a_file_of_art_unpacks_only_to_a_type_that_suits_it() {
    let file = walk_file();
    let sheet = Packed::<SheetBuf, _>::from_bytes(&file)
        .unwrap()
        .unpack(&calculator())
        .unwrap();
    assert_same(sheet.frame(5), WALK.frame(5));
    assert_eq!(
        Packed::<SpriteBuf, _>::from_bytes(&file).err(),
        Some(BadArt::WrongShape)
    );
}

#[test]
fn every_cut_and_every_changed_byte_is_an_error() {
    let (file, mut random) = (walk_file(), Random::new(14));
    for place in 0..file.len() {
        let expected = Some(if place < 4 {
            BadArt::NotArt
        } else {
            BadArt::Damaged
        });
        let mut changed = file.clone();
        changed[place] ^= random.between(1, 255) as u8;
        for bytes in [&changed, &file[..place]] {
            assert_eq!(
                Packed::<SheetBuf, _>::from_bytes(bytes).err(),
                expected,
                "{place}"
            );
        }
    }
}

#[test]
fn noise_with_a_right_checksum_is_refused_or_harmless() {
    const SIDES: [u16; 12] = [0, 1, 8, 16, 17, 32, 48, 100, 4096, 4097, 0x8000, 0xffff];
    let (calc, mut random, mut unpacked) = (calculator(), Random::new(41), [0; 4]);
    let frame = &mut { Frame::WHITE };
    for _ in 0..600 {
        let [width, height] = [(); 2].map(|()| SIDES[usize::from(random.below(12))]);
        let frames = [0, 1, 1, 1, 3, 0xffff][usize::from(random.below(6))];
        let mut image = [width, height, frames].map(u16::to_be_bytes).concat();
        image.extend((0..random.below(40)).map(|_| random.next_u16() as u8));
        let file = &compress::sealed(&image);
        let at = Point::new(random.between(-40, 170), random.between(-40, 110));
        macro_rules! try_as {
            ($index:literal, $art:ident: $kind:ty => $draw:expr) => {
                if let Ok(Ok($art)) =
                    Packed::<$kind, _>::from_bytes(file).map(|it| it.unpack(&calc))
                {
                    $draw;
                    unpacked[$index] += 1;
                }
            };
        }
        try_as!(0, sheet: SheetBuf => {
            frame.draw_flipped(sheet.frame(2), at, Flip::Both);
            Preshifted::new(&calc, sheet.frame(0)).inspect(|it| frame.draw_preshifted(it, at)).ok()
        });
        try_as!(1, art: BackgroundBuf => frame.draw_background(&art.get(), 0, 100, at));
        try_as!(2, art: LayerBuf => frame.draw_layer(&art.get(), 0, 100, at));
        try_as!(3, art: TileSetBuf => frame.draw_tiles(&TileMap::new(art.get(), 2, [0, 255]), Point::ZERO));
    }
    assert!(unpacked.iter().all(|&count| count > 9), "{unpacked:?}");
}

#[test]
fn a_static_is_unpacked_once() {
    static ART: Unpacked<SpriteBuf> =
        Unpacked::new(include_sprite!("../ti89/examples/art/ship.png", compressed));
    assert!(std::panic::catch_unwind(|| ART.size()).is_err());
    let first = ART.load(&calculator()).unwrap();
    assert!(std::ptr::eq(first, ART.load(&calculator()).unwrap()));
    assert_same(&ART, SHIP);
}

#[test]
fn importing_turns_as_the_engine_does() {
    let mut turned = SpriteBuf::new(&calculator(), Size::new(38, 38)).unwrap();
    turned.turn_from(SHIP, -1);
    assert_same(
        include_sprite!("../ti89/examples/art/ship.png", turned = -90),
        &turned,
    );

    let turns = include_sheet!("../ti89/examples/art/ship.png", turns = 8);
    assert_eq!(turns.len(), 8);
    for index in 0..8 {
        let (angle, center) = (32 * index as u8, Point::new(40, 40));
        let [mut imported, mut drawn] = [Frame::WHITE; 2];
        let size = turns.frame(index).size();
        imported.draw_sprite(
            turns.frame(index),
            center - Point::new(size.width / 2, size.height / 2),
        );
        drawn.draw_rotated(SHIP, center, angle);
        let pixels = (0..80 * 80).map(|index| Point::new(index % 80, index / 80));
        let differ = pixels
            .filter(|&at| imported.pixel(at) != drawn.pixel(at))
            .count();
        // Off the quarters, their sines differ in the last bits.
        assert!(
            differ <= if index % 2 == 0 { 0 } else { 6 },
            "{differ} pixels at {angle}"
        );
    }
}

#[test]
fn an_animation_shows_the_frame_that_its_time_has_come_to() {
    const CUES: [(u16, u16); 4] = [(7, 100), (2, 5), (9, 333), (2, 20)];
    for shown in [1, 6, u32::MAX] {
        let mut animation = Animation::timed(&CUES).stopping_after(shown);
        let cues = CUES.iter().cycle().take(shown.min(900) as usize);
        let timeline =
            Vec::from_iter(cues.flat_map(|&(frame, time)| std::iter::repeat_n(frame, time.into())));
        for step in 0..2000 {
            let expected = timeline.get(step * 10_000 / 256);
            assert_eq!(Some(&animation.frame()), expected.or(timeline.last()));
            assert_eq!(animation.is_finished(), expected.is_none());
            animation.step();
        }
    }
}

#[test]
fn an_animation_comes_from_its_file() {
    let bytes = include_bytes!("../../../ti89/examples/art/walk.gif");
    let times = Art::read(bytes, &Recipe::default())
        .unwrap()
        .timing
        .milliseconds;
    let cues = Vec::from_iter((0..).zip(times.iter().map(|&time| time as u16)));
    assert_eq!(cues.len(), 6);
    assert_eq!(
        include_animation!("../ti89/examples/art/walk.gif"),
        Animation::timed(cues.leak())
    );
}
