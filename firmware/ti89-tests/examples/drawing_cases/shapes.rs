//! Cases for shapes, pixels and text.

use ti89::draw::{Glyph, text_width};
use ti89::{Digits, Frame, Point, Rect, Shade, Tone};

use crate::rig::{Rig, around_edges, send};

const SHADES: [Shade; 4] = [Shade::White, Shade::Light, Shade::Dark, Shade::Black];

fn fill_rect(rig: &mut Rig, rect: Rect) {
    let Rect {
        x,
        y,
        width,
        height,
    } = rect;
    rig.case("fill_rect", &[x, y, width, height], &mut |f, shade| {
        f.fill_rect(rect, shade)
    });
}

fn every_rectangle_call(rig: &mut Rig, rect: Rect) {
    let (
        Rect {
            x,
            y,
            width,
            height,
        },
        at,
    ) = (rect, rect.top_left());
    let darkness = rig.between(0, 50);
    fill_rect(rig, rect);
    rig.case("outline_rect", &[x, y, width, height], &mut |f, shade| {
        f.outline_rect(rect, shade)
    });
    rig.case("fill_rect", &[x, y, width, 1], &mut |f, shade| {
        f.hline(at, width, shade)
    });
    rig.case("fill_rect", &[x, y, 1, height], &mut |f, shade| {
        f.vline(at, height, shade)
    });
    rig.case(
        "fill_dithered",
        &[x, y, width, height, darkness],
        &mut |f, _| {
            f.fill_dithered(rect, Tone::new(darkness as u8));
        },
    );
}

pub fn rectangles(rig: &mut Rig) {
    // Each shade has a loop for each width in words.
    for shade in SHADES {
        for x in 0..16 {
            for words in 0..10 {
                let width = words * 16 + rig.between(1, 16) - x;
                rig.shade = shade;
                fill_rect(rig, Rect::new(x, 97, width, 3));
                rig.shade = shade;
                rig.case("fill_rect", &[x, 0, width, 1], &mut |f, shade| {
                    f.hline(Point::new(x, 0), width, shade)
                });
            }
        }
    }
    for x in 16..32 {
        for width in [0, 1, 2, 15, 16, 17, 33] {
            every_rectangle_call(rig, Rect::new(x, x, width, (x + width) % 10));
        }
    }
    around_edges(19, &mut |at| {
        every_rectangle_call(rig, Rect::new(at.x, at.y, 19, 19))
    });
    for height in [0, 1, 9, 10, 11, 20, 99, 100, 101] {
        fill_rect(rig, Rect::new(0, height % 3 - 1, 160, height));
    }
    every_rectangle_call(rig, Rect::SCREEN);
    every_rectangle_call(rig, Rect::new(-1, -1, 162, 102));
    for _ in 0..150 {
        let rect = Rect::new(rig.wild(), rig.wild(), rig.wild(), rig.wild());
        every_rectangle_call(rig, rect);
    }
}

fn line(rig: &mut Rig, a: Point, b: Point) {
    rig.case("line", &[a.x, a.y, b.x, b.y], &mut |f, shade| {
        f.line(a, b, shade)
    });
}

pub fn lines(rig: &mut Rig) {
    for x in 0..160 {
        line(rig, Point::ZERO, Point::new(x, 99));
        line(rig, Point::new(159, x % 100), Point::new(x / 100, 99));
    }
    for x in 16..32 {
        for (across, down) in [
            (0, 0),
            (1, 0),
            (0, 1),
            (1, 1),
            (2, 1),
            (2, -1),
            (16, 0),
            (32, 1),
            (-4, 8),
        ] {
            line(rig, Point::new(x, 50), Point::new(x + across, 50 + down));
        }
    }
    around_edges(5, &mut |at| {
        line(rig, at, at + Point::new(4, 3));
        line(rig, at + Point::new(2, 0), at + Point::new(0, 4));
    });
    for _ in 0..300 {
        for margin in [0, 3, 100, 330] {
            let (a, b) = (rig.point(margin), rig.point(margin));
            line(rig, a, b);
        }
        let (a, b, through) = (rig.wild_point(), rig.wild_point(), rig.point(0));
        line(rig, a, b);
        line(rig, a, through + through - a);
    }
}

fn circle(rig: &mut Rig, center: Point, radius: i16) {
    let arguments = &[center.x, center.y, radius];
    rig.case("fill_circle", arguments, &mut |f, shade| {
        f.fill_circle(center, radius, shade)
    });
    rig.case("outline_circle", arguments, &mut |f, shade| {
        f.outline_circle(center, radius, shade)
    });
}

pub fn circles(rig: &mut Rig) {
    for radius in -1..=52 {
        circle(rig, Point::new(60 + radius % 19, 50), radius);
    }
    for x in 32..48 {
        for radius in [0, 1, 7, 8, 9, 20] {
            circle(rig, Point::new(x, 30), radius);
        }
        circle(rig, Point::new(x + 111, 98), 1);
        circle(rig, Point::new(x - 40, 139 - x), 17);
    }
    around_edges(13, &mut |at| circle(rig, at + Point::new(6, 6), 6));
    for _ in 0..20 {
        let (center, radius) = (rig.point(60), rig.between(0, 130));
        circle(rig, center, radius);
        let (center, radius) = (rig.wild_point(), rig.wild());
        circle(rig, center, radius);
    }
    for (x, y) in [
        (-32700, 50),
        (32767, 3),
        (80, -32720),
        (99, 32767),
        (-23100, -23100),
        (-32768, -32768),
    ] {
        circle(rig, Point::new(x, y), i16::MAX);
    }
}

fn triangle(rig: &mut Rig, corners: [Point; 3]) {
    let [a, b, c] = corners;
    let arguments = &[a.x, a.y, b.x, b.y, c.x, c.y];
    rig.case("fill_triangle", arguments, &mut |f, shade| {
        f.fill_triangle(corners, shade)
    });
    if rig.between(0, 7) == 0 {
        rig.case("outline_triangle", arguments, &mut |f, shade| {
            f.outline_triangle(corners, shade)
        });
    }
}

pub fn triangles(rig: &mut Rig) {
    let at = Point::new;
    for x in 0..16 {
        triangle(rig, [at(x, 10), at(x + 60, 30), at(x + 20, 70)]);
        triangle(rig, [at(x, 0), at(159, x & 1), at(159 - x, 99)]);
        triangle(rig, [at(159 - x, 0), at(0, 99), at(159, 99 - (x & 1))]);
        triangle(rig, [at(x, 5), at(x + 30, 5), at(x + 9, 5)]);
        triangle(rig, [at(x, 5), at(x + 30, 25), at(x + 15, 15)]);
        triangle(rig, [at(x, 5); 3]);
    }
    around_edges(9, &mut |p| {
        triangle(rig, [p + at(3, 0), p + at(8, 5), p + at(0, 8)])
    });
    for _ in 0..150 {
        for margin in [0, 0, 40, 400] {
            let corners = [(); 3].map(|()| rig.point(margin));
            triangle(rig, corners);
        }
        for reach in [2, 12] {
            let center = rig.point(0);
            let corners = [(); 3].map(|()| rig.near(center, reach));
            triangle(rig, corners);
        }
        let corners = [(); 3].map(|()| rig.wild_point());
        triangle(rig, corners);
    }
}

fn small_things(rig: &mut Rig, at: Point) {
    rig.case("pixels", &[at.x, at.y], &mut |f, shade| {
        f.set_pixel(at, shade)
    });
    let rows = [(); 8].map(|()| rig.word() as u8 | 0x81);
    send("data", &[], &rows);
    rig.case("glyph", &[at.x, at.y], &mut |f, shade| {
        f.draw_glyph(&Glyph::new(rows), at, shade)
    });
    text(rig, "Wg|\nj, M", at);
}

fn text(rig: &mut Rig, text: &str, at: Point) {
    send("data", &[], text.as_bytes());
    rig.case("text", &[at.x, at.y], &mut |f, shade| {
        let end = f.draw_text(text, at, shade);
        send(
            "text_end",
            &[at.x, at.y, end.x, end.y, text_width(text)],
            text.as_bytes(),
        );
    });
}

pub fn pixels_and_text(rig: &mut Rig) {
    for x in -17..17 {
        for y in [3, 4, 5] {
            small_things(rig, Point::new(x, y));
        }
        small_things(rig, Point::new(x + 148, 92));
    }
    around_edges(8, &mut |at| small_things(rig, at));
    for _ in 0..60 {
        let at = rig.wild_point();
        small_things(rig, at);
    }
    for count in [0, 1, 2, 40, 100, 100, 100, 100, 100, 100, 100, 100] {
        let points = [(); 100].map(|()| {
            if rig.between(0, 9) == 0 {
                rig.wild_point()
            } else {
                rig.point(2)
            }
        });
        let flat = points.map(|point| [point.x, point.y]);
        rig.case("pixels", flat[..count].as_flattened(), &mut |f, shade| {
            f.set_pixels(&points[..count], shade)
        });
    }
    rig.case("unchanged", &[], &mut |f: &mut Frame, _| {
        let read = |at: Point| {
            send(
                "pixel",
                &[at.x, at.y, f.pixel(at).map_or(-1, |shade| shade as i16)],
                &[0_u8; 0],
            )
        };
        around_edges(1, &mut { read });
        (-3..163).for_each(|x| read(Point::new(x, x % 100)));
        read(Point::new(i16::MIN, i16::MAX));
    });
    for (x, words) in [
        "",
        "\n\n",
        " !\"#$%&'()*+,-./0123456789:;<=>?\n@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_\r\n`abcdefghijklmnopqrstuvwxyz{|}~",
        "caf\u{e9} \u{1f980}\t\0\x7f!",
        "A line that is a good deal longer than the screen is wide, and then some",
    ].into_iter().enumerate() {
        text(rig, words, Point::new(3 - x as i16, 11));
    }
    for number in [
        0,
        9,
        10,
        -1,
        65_535,
        65_536,
        655_360,
        1_000_000_000,
        i32::MAX,
        i32::MIN,
    ] {
        rig.case(
            "number",
            &[(number >> 16) as i16, number as i16],
            &mut |f, shade| {
                f.draw_number(core::hint::black_box(number), Point::ZERO, shade);
            },
        );
    }
    let digits = Digits::padded(core::hint::black_box(u32::MAX), u8::MAX);
    assert_eq!(&*digits, "4294967295");
}
