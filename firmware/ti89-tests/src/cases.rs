//! Thousands of drawing calls: at every alignment, at the edges, at random, and at the extremes.

use ti89::math::Random;
use ti89::{Point, Rect, Tone};

use crate::calls::{Band, Call};

/// Takes each case of a group.
pub type Each<'a> = &'a mut dyn FnMut(Call);

/// Coordinates and sizes at which arithmetic tends to overflow.
const EXTREMES: [i16; 12] = [
    i16::MIN,
    -32767,
    -32700,
    -16384,
    -1,
    0,
    1,
    160,
    16384,
    32700,
    32766,
    i16::MAX,
];

/// An extreme number, any number, or one near the screen.
fn wild(random: &mut Random) -> i16 {
    match random.below(4) {
        0 | 1 => EXTREMES[usize::from(random.below(EXTREMES.len() as u16))],
        2 => random.next_u16() as i16,
        _ => random.between(-20, 180),
    }
}

fn wild_point(random: &mut Random) -> Point {
    Point::new(wild(random), wild(random))
}

/// A point at most `margin` pixels off the screen.
fn point(random: &mut Random, margin: i16) -> Point {
    Point::new(
        random.between(-margin, 159 + margin),
        random.between(-margin, 99 + margin),
    )
}

/// A clip rectangle: usually a window, and sometimes a band, a sliver or nothing.
pub fn clip(random: &mut Random) -> Rect {
    let corner = point(random, 0) - Point::new(40, 30);
    let window = Rect::new(
        corner.x,
        corner.y,
        random.between(1, 140),
        random.between(1, 90),
    );
    match random.below(12) {
        0 => Rect {
            x: 0,
            width: 160,
            ..window
        },
        1 => Rect::new(corner.x + 40, 0, random.between(0, 9), 100),
        2 => Rect::new(wild(random), wild(random), wild(random), wild(random)),
        _ => window,
    }
}

/// One time in eight a [`clip`], and otherwise the screen.
pub fn rare_clip(random: &mut Random) -> Rect {
    match random.below(8) {
        0 => clip(random),
        _ => Rect::SCREEN,
    }
}

/// Positions that put something `size` pixels square just inside, across and just beyond each edge
/// and corner.
pub fn around_edges(size: i16, visit: &mut dyn FnMut(Point)) {
    let along = |end: i16| {
        [
            -size,
            1 - size,
            -1,
            0,
            37,
            end - size,
            end - size + 1,
            end - 1,
            end,
        ]
    };
    for y in along(100) {
        for x in along(160) {
            visit(Point::new(x, y));
        }
    }
}

pub fn rectangles(random: &mut Random, each: Each) {
    each(Call::Clear);
    // There is a loop for each width in words.
    for x in 0..16 {
        for words in 0..10 {
            let width = words * 16 + random.between(1, 16) - x;
            each(Call::FillRect(Rect::new(x, 97, width, 3)));
            each(Call::FillDithered(Rect::new(x, x, width, 5), Tone::new(21)));
        }
    }
    for height in [0, 1, 9, 10, 11, 20, 99, 100, 101] {
        each(Call::FillRect(Rect::new(0, height % 3 - 1, 160, height)));
    }
    let mut every_call = |rect: Rect, random: &mut Random| {
        each(Call::FillRect(rect));
        each(Call::OutlineRect(rect));
        each(Call::Vline(rect.top_left(), rect.height));
        each(Call::FillDithered(rect, Tone::new(random.below(51) as u8)));
    };
    for x in 16..32 {
        for width in [0, 1, 2, 16, 17] {
            every_call(Rect::new(x, x, width, (x + width) % 10), random);
        }
    }
    around_edges(19, &mut |at| {
        every_call(Rect::new(at.x, at.y, 19, 19), random)
    });
    every_call(Rect::SCREEN, random);
    every_call(Rect::new(-1, -1, 162, 102), random);
    for _ in 0..100 {
        let (at, size) = (wild_point(random), wild_point(random));
        every_call(Rect::new(at.x, at.y, size.x, size.y), random);
    }
}

pub fn horizontal_lines(random: &mut Random, each: Each) {
    for x in 0..16 {
        for words in 0..10 {
            let length = words * 16 + random.between(1, 16) - x;
            each(Call::Hline(Point::new(x, 40), length));
        }
    }
    around_edges(19, &mut |at| each(Call::Hline(at, 19)));
    for _ in 0..150 {
        each(Call::Hline(Point::new(wild(random), 40), wild(random)));
    }
}

pub fn lines(random: &mut Random, each: Each) {
    let at = Point::new;
    for x in 0..160 {
        each(Call::Line(Point::ZERO, at(x, 99)));
        each(Call::Line(at(159, x % 100), at(x / 100, 99)));
    }
    for x in 16..32 {
        for across in [0, 1, 2, 16, 32, -4] {
            for down in [0, 1, -1, 8] {
                each(Call::Line(at(x, 50), at(x + across, 50 + down)));
            }
        }
    }
    around_edges(5, &mut |corner| {
        each(Call::Line(corner, corner + at(4, 3)));
        each(Call::Line(corner + at(2, 0), corner + at(0, 4)));
    });
    for _ in 0..200 {
        for margin in [0, 3, 100, 330] {
            each(Call::Line(point(random, margin), point(random, margin)));
        }
        let (from, through) = (wild_point(random), point(random, 0));
        each(Call::Line(from, wild_point(random)));
        each(Call::Line(from, through + through - from));
    }
}

pub fn circles(random: &mut Random, each: Each) {
    let at = Point::new;
    let mut circle = |center, radius| {
        each(Call::FillCircle(center, radius));
        each(Call::OutlineCircle(center, radius));
    };
    for radius in -1..=52 {
        circle(at(60 + radius % 19, 50), radius);
    }
    for x in 32..48 {
        for radius in [0, 1, 7, 8, 9, 20] {
            circle(at(x, 30), radius);
        }
        circle(at(x + 111, 98), 1);
        circle(at(x - 40, 139 - x), 17);
    }
    around_edges(13, &mut |corner| circle(corner + at(6, 6), 6));
    for _ in 0..20 {
        circle(point(random, 60), random.between(0, 130));
        circle(wild_point(random), wild(random));
    }
    for (x, y) in [
        (-32700, 50),
        (32767, 3),
        (80, -32720),
        (99, 32767),
        (-23100, -23100),
    ] {
        circle(at(x, y), i16::MAX);
    }
    circle(at(i16::MIN, i16::MIN), i16::MAX);
}

pub fn triangles(random: &mut Random, each: Each) {
    let at = Point::new;
    let mut triangle = |corners| each(Call::FillTriangle(corners));
    for x in 0..16 {
        triangle([at(x, 10), at(x + 60, 30), at(x + 20, 70)]);
        triangle([at(x, 0), at(159, x & 1), at(159 - x, 99)]);
        triangle([at(159 - x, 0), at(0, 99), at(159, 99 - (x & 1))]);
        triangle([at(x, 5), at(x + 30, 5), at(x + 9, 5)]);
        triangle([at(x, 5), at(x + 30, 25), at(x + 15, 15)]);
        triangle([at(x, 5); 3]);
    }
    around_edges(9, &mut |p| {
        triangle([p + at(3, 0), p + at(8, 5), p + at(0, 8)])
    });
    for _ in 0..120 {
        for margin in [0, 0, 40, 400] {
            each(Call::FillTriangle([(); 3].map(|()| point(random, margin))));
        }
        for reach in [2, 12] {
            let center = point(random, 0);
            let near =
                |()| center + at(random.between(-reach, reach), random.between(-reach, reach));
            each(Call::FillTriangle([(); 3].map(near)));
        }
        each(Call::FillTriangle([(); 3].map(|()| wild_point(random))));
        each(Call::OutlineTriangle([(); 3].map(|()| point(random, 40))));
    }
}

pub fn pixels_and_text(random: &mut Random, each: Each) {
    let mut small_things = |at, random: &mut Random| {
        each(Call::Pixel(at));
        each(Call::Glyph(
            [(); 8].map(|()| random.next_u16() as u8 | 0x81),
            at,
        ));
        each(Call::Text("Wg|é\nj, M", at));
    };
    for x in -17..17 {
        small_things(Point::new(x, 3 + x % 3), random);
        small_things(Point::new(x + 148, 92), random);
    }
    around_edges(8, &mut |at| small_things(at, random));
    for _ in 0..60 {
        small_things(wild_point(random), random);
        small_things(point(random, 0), random);
    }
    let texts = [
        "",
        "\n\n",
        " !\"#$%&'()*+,-./0123456789:;<=>?\n@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_\r\n\
         `abcdefghijklmnopqrstuvwxyz{|}~",
        "café \u{1f980}\t\0\x7f×Ω!",
        "A line that is a good deal longer than the screen is wide, and then some",
    ];
    for (x, text) in (-2..).zip(texts) {
        each(Call::Text(text, Point::new(x, 41)));
    }
    for number in [0, 9, 10, -1, 65_535, 65_536, 655_360, i32::MAX, i32::MIN] {
        each(Call::Number(number, Point::new(50, 40)));
    }
}

pub fn many_pixels(random: &mut Random, each: Each) {
    for count in [0, 1, 2, 40, 100, 100, 100, 100] {
        let points = [(); 100].map(|()| match random.below(10) {
            0 => wild_point(random),
            _ => point(random, 2),
        });
        each(Call::Pixels(&points[..count]));
    }
}

pub fn whole_screen(random: &mut Random, each: Each) {
    for amount in (0..=17).chain([255]) {
        each(Call::Fade(amount));
    }
    for _ in 0..6 {
        each(Call::MapTones(
            [(); 4].map(|()| Tone::new(random.below(49) as u8)),
        ));
    }
    let far = [32, 33, 99, 100, 159, 160, i16::MAX];
    for by in (0..=17).chain(far).flat_map(|by| [by, !by]) {
        each(Call::Scroll(Point::new(by, 0)));
        each(Call::Scroll(Point::new(by / 9, by)));
    }
}

/// `words` is room for the largest picture.
pub fn backgrounds(random: &mut Random, words: &mut [u16; 3 * 13 * 130], each: Each) {
    // Layers treat empty and full words apart.
    words.fill_with(|| [0, !0, random.next_u16(), random.next_u16()][usize::from(random.below(4))]);
    for (width, height) in [(16, 1), (48, 7), (160, 100), (208, 130)] {
        for n in 0..30 {
            let (top, rows, scroll) = match n {
                0..16 => (
                    random.between(-9, 99),
                    12,
                    Point::new(n - 24, random.between(-200, 200)),
                ),
                16 => (0, 100, Point::ZERO),
                17 => (-32700, i16::MAX, Point::new(i16::MIN, i16::MAX)),
                18..22 => (n - 20, 101, wild_point(random)),
                _ => (wild(random), wild(random), wild_point(random)),
            };
            let band = |planes: i16| Band {
                words: &words[..(width / 16 * height * planes) as usize],
                width,
                height,
                top,
                rows,
                scroll,
            };
            each(Call::Background(band(2)));
            each(Call::Layer(band(3)));
        }
    }
}
