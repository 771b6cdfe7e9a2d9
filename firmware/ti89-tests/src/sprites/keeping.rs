//! What keeps parts of a picture from one frame to the next.

use std::cell::Cell;

use ti89::draw::{Backdrop, StatusBar};
use ti89::math::Random;
use ti89::sprite::SpriteStore;
use ti89::test::calculator;
use ti89::{Frame, Point, Rect, Shade};

use super::model::{EXTREMES, Outline, Sample, Screen};

fn same(a: &Frame, b: &Frame) -> bool {
    (0..100).all(|y| a.row(y) == b.row(y))
}

#[test]
fn a_backdrop_wipes_whatever_was_marked_in_any_number_of_frames() {
    let (mut picture, mut random) = (Screen::new(), Random::new(5));
    let samples = [(17, 9), (8, 16), (30, 5)]
        .map(|(width, height)| Sample::new(&calculator(), width, height, Outline::Square));
    let mut store = SpriteStore::new(&calculator(), 30_000).unwrap();
    for count in 1..=3 {
        let mut backdrop = Backdrop::new(&calculator()).unwrap();
        let (mut frames, mut paints) = ([Frame::WHITE; 3], 0);
        for number in 0..200 {
            let frame = &mut frames[number % count];
            if number == 100 {
                picture
                    .frame()
                    .fill_rect(Rect::new(9, 9, 70, 70), Shade::Dark);
                backdrop.forget();
            }
            backdrop.restore(frame, |frame| {
                frame.copy_from(picture.frame());
                paints += 1;
            });
            assert!(
                same(frame, picture.frame()),
                "picture {number} of {count} frames"
            );
            for _ in 0..random.below(16) {
                let [x, y, width, height] =
                    [(-30, 170), (-30, 110), (-2, 40), (-2, 120)].map(|(low, high)| {
                        match random.below(30) {
                            0 => EXTREMES[usize::from(random.below(7))],
                            _ => random.between(low, high),
                        }
                    });
                frame.fill_rect(Rect::new(x, y, width, height), Shade::Light);
                backdrop.mark(Rect::new(x, y, width, height));
                if width % 4 == 0 {
                    let (sprite, at) = (&samples[height as usize % 3].sprite, Point::new(y, x));
                    let mut expected = Frame::WHITE;
                    expected.copy_from(frame);
                    expected.draw_sprite(sprite, at);
                    backdrop.draw(frame, &mut store, sprite, at);
                    assert!(same(frame, &expected));
                }
            }
        }
        assert_eq!(paints, 2);
    }
}

#[test]
fn a_status_bar_is_painted_only_when_its_value_changes() {
    for rows in [0..8, 93..120, -5..1, 40..40] {
        let (mut bar, paints) = (
            StatusBar::new(&calculator(), rows.clone()).unwrap(),
            Cell::new(0),
        );
        let area = Rect::new(0, rows.start, 160, rows.end - rows.start);
        for level in [1, 1, 1, 2, 2, 1] {
            let paint = |frame: &mut Frame| frame.fill_rect(area, Shade::from_level(level));
            let (mut drawn, mut expected) = (Screen::new(), Screen::new());
            bar.draw(drawn.frame(), level, |frame| {
                paint(frame);
                paints.set(paints.get() + 1);
            });
            paint(expected.frame());
            assert!(same(drawn.frame(), expected.frame()));
        }
        assert_eq!(paints.get(), 3);
    }
}
