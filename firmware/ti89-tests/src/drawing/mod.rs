//! Every drawing call on the PC, against a model that goes pixel by pixel. `tests/kernels` holds
//! the calculator's assembly equal to what runs here.

mod effects;
mod embedded_graphics;
mod field;
mod model;
mod screen;
mod small_font;
mod text;

use crate::cases::{self, Each};
use crate::charts;
use ti89::draw::{Snapshot, text_width};
use ti89::heap::Buffer;
use ti89::math::Random;
use ti89::{Digits, Frame, Point, Rect, Shade};

use screen::{ALL, Rig};
use ti89::test::calculator;

fn check(least_cases: usize, group: impl FnOnce(&mut Random, Each)) {
    let (mut rig, mut count) = (Rig::new(), 0);
    group(&mut Random::new(7), &mut |call| {
        let (shade, end) = (
            Shade::from_level((count + count / 4) as u8),
            std::cell::Cell::new(None),
        );
        rig.check(
            &format_args!("{call:?} in {shade:?}"),
            |frame| end.set(call.draw(frame, shade)),
            |screen| assert_eq!(end.get(), model::draw(screen, call, shade as i64)),
        );
        count += 1;
    });
    assert!(count >= least_cases, "only {count} cases ran");
}

#[test]
fn rectangles() {
    check(1380, cases::rectangles);
    check(390, cases::horizontal_lines);
}

#[test]
fn lines() {
    check(2000, cases::lines);
}

#[test]
fn circles() {
    check(500, cases::circles);
}

#[test]
fn triangles() {
    check(1000, cases::triangles);
}

#[test]
fn pixels_and_text() {
    check(800, cases::pixels_and_text);
    check(8, cases::many_pixels);
}

#[test]
fn fades_and_scrolling() {
    check(120, cases::whole_screen);
}

#[test]
fn backgrounds_and_layers() {
    check(240, |random, each| {
        cases::backgrounds(random, &mut [0; _], each)
    });
}

#[test]
fn copies_and_snapshots() {
    let mut snapshot = Buffer::<Snapshot>::zeroed(&calculator()).unwrap();
    let (mut rig, mut source) = (Rig::new(), screen::noise(2));
    source.save(&mut snapshot);
    for _ in 0..10 {
        let level = |x, y| {
            source
                .pixel(Point::new(x as i16, y as i16))
                .map(|it| it as i64)
        };
        let model = |screen: &mut screen::Screen| screen.paint(ALL, ALL, level);
        rig.check(&"copy_from", |frame| frame.copy_from(&source), model);
        rig.check(&"restore", |frame| frame.restore(&snapshot), model);
    }
    source.restore(&snapshot);
    assert!(screen::words(&source) == screen::words(&screen::noise(2)));
}

#[test]
fn a_clip_within_a_clip_leaves_what_they_share() {
    let (mut found, mut expected) = (screen::noise(3), screen::noise(3));
    let (outer, inner) = (Rect::new(21, 10, 50, 50), Rect::new(27, 40, 90, 90));
    found.clipped(outer, |frame| {
        frame.clipped(inner, |frame| frame.fade(Shade::Black, 16));
        assert_eq!(frame.clip_rect(), outer);
        frame.hline(Point::new(0, 12), 160, Shade::Dark);
    });
    expected.fill_rect(Rect::new(27, 40, 44, 20), Shade::Black);
    expected.hline(Point::new(21, 12), 50, Shade::Dark);
    assert!(screen::words(&found) == screen::words(&expected));
}

#[test]
fn a_clip_shows_part_of_the_same_sprites() {
    use ti89::sprite::{Flip, Preshifted, Sprite};
    static ROCK: &Sprite = ti89::include_sprite!("../ti89/examples/art/rock.png");
    let (mut rig, shifted) = (Rig::new(), Preshifted::new(&calculator(), ROCK).unwrap());
    let mut random = Random::new(5);
    for case in 0..200 {
        let at = Point::new(random.between(-30, 160), random.between(-30, 100));
        let draw = |frame: &mut Frame| match case % 4 {
            0 => frame.draw_sprite(ROCK, at),
            1 => frame.draw_preshifted(&shifted, at),
            2 => frame.draw_flipped(ROCK, at, Flip::Both),
            _ => frame.draw_scaled(ROCK, Rect::new(at.x, at.y, 70, 45), Flip::None),
        };
        let mut whole = screen::noise(1);
        draw(&mut whole);
        let level = |x, y| Some(whole.pixel(Point::new(x as i16, y as i16))? as i64);
        rig.check(&case, draw, |screen| screen.paint(ALL, ALL, level));
    }
}

#[test]
fn text_is_as_wide_as_its_widest_line() {
    for text in ["", "\n", "Hi\r\nthere", "café\n\u{1f980}\t!"] {
        assert_eq!(i64::from(text_width(text)), small_font::lay_out(text).width);
    }
    assert_eq!(&*Digits::padded(u32::MAX, u8::MAX), "4294967295");
}

#[test]
fn the_pictures_are_those_of_the_calculator() {
    charts::assert_fades(&calculator());
    charts::assert_sampler(&calculator());
}

#[test]
#[should_panic(expected = "pixels differ from")]
fn another_picture_fails() {
    let folder = std::env::current_exe().unwrap();
    let copy = folder
        .with_file_name("another-picture.png")
        .display()
        .to_string();
    std::fs::copy("tests/pictures/fade-0.png", &copy).unwrap();
    ti89::test::assert_frame(&Frame::WHITE, &copy);
}
