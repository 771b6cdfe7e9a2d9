//! Imported fonts against their image, and wrapping against a model that goes word by word.

use ti89::draw::{Align, BuiltInFont, Font, TextBox, Typeface, VerticalAlign, text_width};
use ti89::math::Random;
use ti89::sprite::Sprite;
use ti89::{Frame, Point, Rect, Shade, include_font, include_sprite};

use super::screen::{Rig, span, words};
use crate::cases::around_edges;

static IMAGE: &Sprite = include_sprite!("../ti89/examples/art/bold.png");
static NARROW: Font = include_font!("../ti89/examples/art/bold.png", frame = (8, 11));
/// Each character is a 3x4 block of the other font's, and there are gaps between their numbers.
static WIDE: Font = include_font!(
    "../ti89/examples/art/bold.png",
    frame = (32, 33),
    cells = "aé€bz🦀cd"
);

fn check_font(font: &Font, (width, height): (i16, i16), text: &str, cell: fn(char) -> i16) {
    let (mut rig, mut shade) = (Rig::new(), 0);
    let mut check = |at: Point| {
        shade = (shade + 1) % 4;
        let draw = |frame: &mut Frame| {
            let end = frame.draw_text_in(font, text, at, Shade::from_level(shade));
            let lines = text.lines().count() as i16;
            let last = text.lines().last().unwrap().chars().count() as i16;
            assert_eq!(end, at + Point::new(last * width, (lines - 1) * height));
        };
        rig.check(&format_args!("{at:?}"), draw, |screen| {
            for (row, line) in (0..).zip(text.lines()) {
                for (column, character) in (0..).zip(line.chars()) {
                    let (to, across) = (at + Point::new(column * width, row * height), 128 / width);
                    let from = Point::new(
                        cell(character) % across * width,
                        cell(character) / across * height,
                    );
                    screen.paint(span(to.x, width), span(to.y, height), |x, y| {
                        let pixel = IMAGE.pixel(from + Point::new(x as i16, y as i16) - to);
                        (pixel == Some(Shade::Black)).then_some(shade.into())
                    });
                }
            }
        });
    };
    around_edges(height, &mut check);
    (-20..165).for_each(|x| check(Point::new(x, 30)));
    [i16::MIN, 32000]
        .into_iter()
        .for_each(|far| check(Point::new(far, far)));
}

#[test]
fn a_font_draws_the_cells_of_its_image() {
    check_font(&NARROW, (8, 11), "Wig, M\r\n~jq!", |it| it as i16 - 32);
    check_font(&WIDE, (32, 33), "a€🦀\nzéd", |it| {
        "aé€bz🦀cd".chars().position(|cell| cell == it).unwrap() as i16
    });
}

#[test]
fn what_a_font_lacks_is_a_box() {
    assert!(WIDE.has('€') && !WIDE.has('e') && !WIDE.has('\0') && !WIDE.has(char::MAX));
    let (mut found, mut expected) = (Frame::WHITE, Frame::WHITE);
    let end = found.draw_text_in(&NARROW, "é", Point::ZERO, Shade::Black);
    expected.outline_rect(Rect::new(0, 0, 6, 11), Shade::Black);
    assert!(words(&found) == words(&expected));
    assert_eq!((end.x, NARROW.width("é\r\n")), (7, 7));
}

#[test]
fn the_built_in_font_measures_as_it_draws() {
    for character in ('\0'..='\u{17f}')
        .chain(['\u{7ff}', '€', '🦀'])
        .filter(|&it| it != '\n')
    {
        let (text, mut frame) = (character.to_string(), Frame::WHITE);
        let width = frame.draw_text(&text, Point::ZERO, Shade::Black).x;
        assert_eq!(
            [text_width(&text), BuiltInFont.width(&text)],
            [width; 2],
            "{character:?}"
        );
    }
}

/// Fills each line with as many pieces as fit. A piece ends with a word, or a hyphen within one.
fn wrap(text: &str, width: i16) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.split_terminator('\n') {
        loop {
            let fits = |end: &usize| text_width(rest[..*end].trim_end()) <= width;
            let ends = || rest.char_indices().map(|(at, it)| at + it.len_utf8());
            let is_break = |&end: &usize| {
                let (before, after) = rest.split_at(end);
                let after_hyphen = before
                    .strip_suffix('-')
                    .is_some_and(|it| !it.is_empty() && !it.ends_with(' '));
                let after_spaces = before.ends_with(' ') && !before.trim().is_empty();
                after.is_empty() || (after_hyphen || after_spaces) && !after.starts_with(' ')
            };
            let end = (ends().filter(is_break).rfind(fits))
                .or(ends().rfind(fits))
                .or(ends().next())
                .unwrap_or(0);
            lines.push(rest[..end].trim_end());
            // Spaces that follow a cut word go with it.
            rest = if end == 0 || rest[..end].trim().is_empty() {
                &rest[end..]
            } else {
                rest[end..].trim_start()
            };
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

fn prose(random: &mut Random) -> String {
    let pieces = [
        "a",
        "I",
        "to",
        "café",
        "wide",
        "Mmm",
        "-",
        " ",
        " ",
        " ",
        " ",
        "\n",
        "unbreakable",
    ];
    (0..random.below(30))
        .map(|_| pieces[usize::from(random.below(13))])
        .collect()
}

#[test]
fn lines_break_as_late_as_they_can() {
    let mut random = Random::new(3);
    for _ in 0..1500 {
        let (text, width) = (prose(&mut random), random.between(1, 90));
        let text_box = TextBox::new(Rect::new(0, 0, width, 8));
        let lines = wrap(&text, width)
            .into_iter()
            .map(|line| (line, text_width(line)));
        let lines = Vec::from_iter(lines);
        assert_eq!(
            Vec::from_iter(text_box.lines(&text)),
            lines,
            "{text:?} in {width}"
        );
        let windows = text.replace('\n', "\r\n");
        assert_eq!(
            Vec::from_iter(text_box.lines(&windows)),
            lines,
            "{windows:?} in {width}"
        );
    }
}

#[test]
fn a_box_aligns_its_page_and_types_it_in_place() {
    let mut random = Random::new(4);
    for case in 0..300 {
        let (text, letters) = (prose(&mut random), random.below(80));
        let area = Rect::new(9, 20, random.between(12, 120), random.between(1, 50));
        let (across, down) = (case % 3, case / 3 % 3);
        let text_box = (TextBox::new(area).with_letters(letters))
            .with_align([Align::Left, Align::Center, Align::Right][across])
            .with_vertical_align(
                [
                    VerticalAlign::Top,
                    VerticalAlign::Middle,
                    VerticalAlign::Bottom,
                ][down],
            );
        let (mut found, mut expected) = (Frame::WHITE, Frame::WHITE);
        let rest = found.draw_text_box(&text_box, &text, Shade::Dark);
        assert_eq!(
            text_box.split(&text),
            text.split_at(text.len() - rest.len())
        );

        let mut lines = wrap(&text, area.width);
        let later = lines.split_off(lines.len().min((area.height / 8).max(1) as usize));
        assert_eq!(wrap(rest, area.width), later);
        let top = area.y + (((area.height - 8 * lines.len() as i16) * down as i16) >> 1);
        for (y, line) in (top..).step_by(8).zip(lines) {
            let x = area.x + (((area.width - text_width(line)) * across as i16) >> 1);
            let earlier = text[..line.as_ptr().addr() - text.as_ptr().addr()]
                .chars()
                .count();
            let typed = line
                .chars()
                .take(usize::from(letters).saturating_sub(earlier));
            expected.draw_text(&String::from_iter(typed), Point::new(x, y), Shade::Dark);
        }
        assert!(
            words(&found) == words(&expected),
            "{text:?} in {text_box:?}"
        );
    }
}

#[test]
fn an_empty_box_shows_nothing() {
    let mut frame = Frame::WHITE;
    let text_box = TextBox::new(Rect::new(5, 5, 50, 0)).with_font(&NARROW);
    assert_eq!(frame.draw_text_box(&text_box, "Hi", Shade::Black), "Hi");
    assert!(words(&frame) == words(&Frame::WHITE));
}
