//! Shapes, text, fades and backgrounds. `shapes.json` has ExtGraph's figures for the same jobs.
//!
//! Each job runs in a function of its own, to which positions and sizes come as unknown values.
//! The shade is a constant, as it is in most programs.

#![no_std]
#![no_main]

mod call;

use call::time;
use ti89::channel::measure;
use ti89::draw::{Background, Glyph, Layer, Snapshot, TileMap, TileScroller, TileSet};
use ti89::heap::{Buffer, OutOfMemory};
use ti89::{Calculator, Frame, Point, Rect, Shade, Tone};

const DARK: Shade = Shade::Dark;

/// The generator that the peer's jobs are defined with.
struct Peer(u32);

impl Peer {
    fn next(&mut self) -> u16 {
        self.0 = self.0.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        (self.0 >> 16) as u16
    }

    /// The light and the dark word of 16 random pixels.
    fn pixels(&mut self) -> [u16; 2] {
        (0..16).fold([0, 0], |[light, dark], _| {
            let level = self.next();
            [light << 1 | level & 1, dark << 1 | level >> 1 & 1]
        })
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let frame = &mut *Buffer::<Frame>::zeroed(&calc)?;
    whole_screen(&calc, frame)?;
    for x in 32..48 {
        shapes(frame, x);
        text(frame, x);
    }
    pixels(frame);
    scenery(&calc, frame)
}

fn whole_screen(calc: &Calculator, frame: &mut Frame) -> Result<(), OutOfMemory> {
    let mut snapshot = Buffer::<Snapshot>::zeroed(calc)?;
    let other = Buffer::<Frame>::zeroed(calc)?;
    time("clear", frame, Shade::White, |f, &shade| f.clear(shade));
    time("copy", frame, &*snapshot, |f, snapshot| f.restore(snapshot));
    time("copy-frame", frame, &*other, |f, other| f.copy_from(other));
    measure("save", || frame.save(&mut snapshot));
    for (name, by) in [
        ("scroll", Point::new(-1, 0)),
        ("scroll-right", Point::new(1, 0)),
        ("scroll-up", Point::new(0, -1)),
        ("scroll-by-7", Point::new(-7, 0)),
    ] {
        time(name, frame, by, |f, &by| f.scroll(by));
    }
    for amount in 1..=Tone::STEPS {
        time("fade", frame, amount, |f, &amount| {
            f.fade(Shade::White, amount)
        });
    }
    time("dither160x100", frame, Rect::SCREEN, |f, &rect| {
        f.fill_dithered(rect, Tone::new(21))
    });
    time("rect160x100", frame, Rect::SCREEN, |f, &rect| {
        f.fill_rect(rect, DARK)
    });
    Ok(())
}

fn shapes(frame: &mut Frame, x: i16) {
    let at = Point::new;
    for (name, rect) in [
        ("rect10", Rect::new(x, 40, 10, 10)),
        ("rect50x30", Rect::new(x, 40, 50, 30)),
        ("rect3x61", Rect::new(x, 20, 3, 61)),
        ("rect111x7", Rect::new(x, 40, 111, 7)),
        ("rect50x30-clipped", Rect::new(x - 64, -15, 50, 30)),
    ] {
        time(name, frame, rect, |f, &rect| f.fill_rect(rect, DARK));
    }
    let rect = Rect::new(x, 40, 50, 30);
    time("rect50x30-outline", frame, rect, |f, &rect| {
        f.outline_rect(rect, DARK)
    });
    time("dither50x30", frame, rect, |f, &rect| {
        f.fill_dithered(rect, Tone::new(21))
    });
    for (name, length) in [("hline", 100), ("hline9", 9)] {
        time(name, frame, (at(x, 40), length), |f, &(start, length)| {
            f.hline(start, length, DARK)
        });
    }
    time("vline60", frame, (at(x, 20), 60), |f, &(start, length)| {
        f.vline(start, length, DARK)
    });
    for (name, ends) in [
        ("line", (at(0, 0), at(159, 99))),
        ("line20", (at(x, 40), at(x + 19, 50))),
        ("line-steep", (at(x, 0), at(x + 37, 99))),
        ("line-clipped", (at(x - 200, -90), at(300, 170))),
    ] {
        time(name, frame, ends, |f, &(from, to)| f.line(from, to, DARK));
    }
    for (name, disc) in [
        ("disc", (at(x + 32, 50), 20)),
        ("disc3", (at(x, 50), 3)),
        ("disc45", (at(x + 32, 50), 45)),
        ("disc-clipped", (at(x - 40, 50), 20)),
    ] {
        time(name, frame, disc, |f, &(center, radius)| {
            f.fill_circle(center, radius, DARK)
        });
    }
    time(
        "circle",
        frame,
        (at(x + 32, 50), 20),
        |f, &(center, radius)| f.outline_circle(center, radius, DARK),
    );
    for (name, corners) in [
        ("triangle", [at(x, 10), at(x + 60, 30), at(x + 20, 70)]),
        ("triangle9", [at(x, 10), at(x + 9, 13), at(x + 2, 18)]),
        (
            "triangle-wide",
            [at(x - 30, 40), at(x + 110, 30), at(x + 20, 55)],
        ),
        (
            "triangle-clipped",
            [at(x - 60, 10), at(x, 30), at(x - 40, 70)],
        ),
    ] {
        time(name, frame, corners, |f, &corners| {
            f.fill_triangle(corners, DARK)
        });
    }
}

fn text(frame: &mut Frame, x: i16) {
    static GLYPH: Glyph = Glyph::new([0x18, 0x3c, 0x66, 0x66, 0x7e, 0x66, 0x66, 0x81]);
    for (name, x) in [("glyph", x), ("glyph-clipped", -4)] {
        time(
            name,
            frame,
            (&GLYPH, Point::new(x, 40)),
            |f, &(glyph, at)| f.draw_glyph(glyph, at, Shade::Black),
        );
    }
    let at = Point::new(x, 40);
    time(
        "text20",
        frame,
        ("Sphinx of black jade", at),
        |f, &(text, at)| {
            f.draw_text(text, at, Shade::Black);
        },
    );
    time("number5", frame, (31_416, at), |f, &(number, at)| {
        f.draw_number(number, at, Shade::Black);
    });
}

fn pixels(frame: &mut Frame) {
    let mut peer = Peer(1);
    let points =
        [(); 256].map(|()| Point::new((peer.next() % 160) as i16, (peer.next() % 100) as i16));
    time("pixel", frame, &points[..], |f, points| {
        f.set_pixels(points, DARK)
    });
    time("pixel-singly", frame, &points[..], |f, points| {
        for &point in *points {
            f.set_pixel(point, DARK);
        }
    });
}

fn scenery(calc: &Calculator, frame: &mut Frame) -> Result<(), OutOfMemory> {
    let mut peer = Peer(1);
    let mut words = Buffer::<[u16]>::zeroed_slice(calc, 16 * 48 * 3)?;
    let mut cells = Buffer::<[u8]>::zeroed_slice(calc, 64 * 16)?;
    for row in words[..16 * 32].chunks_mut(2) {
        row.copy_from_slice(&peer.pixels());
    }
    cells.fill_with(|| peer.next() as u8 & 15);
    words[16 * 32..].fill_with(|| peer.next());

    let tiles = TileSet::new(16, &words[..16 * 32]);
    let small_tiles = TileSet::new(8, &words[..16 * 8]);
    for (name, map) in [
        ("tiles", TileMap::new(tiles, 10, &cells[..10 * 6])),
        ("tiles8", TileMap::new(small_tiles, 20, &cells[..20 * 12])),
    ] {
        time(name, frame, (map, Point::ZERO), |f, (map, at)| {
            f.draw_tiles(map, *at)
        });
    }
    for (name, tiles, speed) in [
        ("tilemap", tiles, Point::new(1, 0)),
        ("tilemap-diagonal", tiles, Point::new(-3, 2)),
        ("tilemap8", small_tiles, Point::new(1, 0)),
        ("tilemap-jump", tiles, Point::new(301, 0)),
    ] {
        let mut scroller = TileScroller::new(calc, TileMap::new(tiles, 64, &cells[..]))?;
        let mut camera = Point::ZERO;
        scroller.draw(frame, camera);
        for _ in 0..64 {
            camera += speed;
            time(name, frame, camera, |f, &camera| scroller.draw(f, camera));
        }
    }

    let small = Background::new(32, 32, &words[..2 * 32 * 2]);
    let wide = Background::new(256, 48, &words[..16 * 48 * 2]);
    let layer = Layer::new(256, 48, &words);
    for x in 32..48 {
        let scroll = Point::new(x, 0);
        for (name, background, rows) in [
            ("background32x32", &small, 100),
            ("background48rows", &wide, 48),
        ] {
            time(
                name,
                frame,
                (background, rows, scroll),
                |f, &(background, rows, scroll)| {
                    f.draw_background(background, 0, rows, scroll);
                },
            );
        }
        time(
            "layer48rows",
            frame,
            (&layer, 48, scroll),
            |f, &(layer, rows, scroll)| f.draw_layer(layer, 0, rows, scroll),
        );
    }
    Ok(())
}
