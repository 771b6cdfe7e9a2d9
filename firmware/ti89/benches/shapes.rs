//! The jobs for which `shapes.json` has ExtGraph's figures. `sweep.rs` times the rest.
//!
//! Each job runs in a function of its own, to which positions and sizes come as unknown values.
//! The shade is a constant, as it is in most programs.

#![no_std]
#![no_main]

mod call;

use call::time;
use ti89::draw::{Glyph, Snapshot, TileMap, TileScroller, TileSet};
use ti89::heap::{Buffer, OutOfMemory};
use ti89::{Calculator, Frame, Point, Rect, Shade};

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
    }
    pixels(frame);
    scenery(&calc, frame)
}

fn whole_screen(calc: &Calculator, frame: &mut Frame) -> Result<(), OutOfMemory> {
    let snapshot = Buffer::<Snapshot>::zeroed(calc)?;
    time("clear", frame, Shade::White, |f, &shade| f.clear(shade));
    time("copy", frame, &*snapshot, |f, snapshot| f.restore(snapshot));
    time("scroll", frame, Point::new(-1, 0), |f, &by| f.scroll(by));
    Ok(())
}

fn shapes(frame: &mut Frame, x: i16) {
    static GLYPH: Glyph = Glyph::new([0x18, 0x3c, 0x66, 0x66, 0x7e, 0x66, 0x66, 0x81]);
    let at = Point::new;
    for (name, rect) in [
        ("rect10", Rect::new(x, 40, 10, 10)),
        ("rect50x30", Rect::new(x, 40, 50, 30)),
        ("rect160x100", Rect::SCREEN),
    ] {
        time(name, frame, rect, |f, &rect| f.fill_rect(rect, DARK));
    }
    time("hline", frame, (at(x, 40), 100), |f, &(start, length)| {
        f.hline(start, length, DARK)
    });
    for (name, ends) in [
        ("line", (at(0, 0), at(159, 99))),
        ("line20", (at(x, 40), at(x + 19, 50))),
    ] {
        time(name, frame, ends, |f, &(from, to)| f.line(from, to, DARK));
    }
    time(
        "disc",
        frame,
        (at(x + 32, 50), 20),
        |f, &(center, radius)| f.fill_circle(center, radius, DARK),
    );
    let corners = [at(x, 10), at(x + 60, 30), at(x + 20, 70)];
    time("triangle", frame, corners, |f, &corners| {
        f.fill_triangle(corners, DARK)
    });
    time("glyph", frame, (&GLYPH, at(x, 40)), |f, &(glyph, at)| {
        f.draw_glyph(glyph, at, Shade::Black)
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
    let mut words = Buffer::<[u16]>::zeroed_slice(calc, 16 * 32)?;
    let mut cells = Buffer::<[u8]>::zeroed_slice(calc, 64 * 16)?;
    for row in words.chunks_mut(2) {
        row.copy_from_slice(&peer.pixels());
    }
    cells.fill_with(|| peer.next() as u8 & 15);

    let tiles = TileSet::new(16, &words);
    let screen = TileMap::new(tiles, 10, &cells[..10 * 6]);
    time("tiles", frame, (screen, Point::ZERO), |f, (map, at)| {
        f.draw_tiles(map, *at)
    });
    let mut scroller = TileScroller::new(calc, TileMap::new(tiles, 64, &cells[..]))?;
    scroller.draw(frame, Point::ZERO);
    for x in 1..=64 {
        time("tilemap", frame, Point::new(x, 0), |f, &camera| {
            scroller.draw(f, camera)
        });
    }
    Ok(())
}
