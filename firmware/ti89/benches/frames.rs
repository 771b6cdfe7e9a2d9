//! Whole pictures, drawn as the manual teaches. `frames.json` has what ExtGraph takes for them.
//!
//! Each row is the mean of 64 pictures on two frames that take turns, after 256 that fill the store.
//! The sprites are ellipses, at new random places in each picture. A `_cold` row is the mean of
//! eight pictures from an empty store.

#![no_std]
#![no_main]

mod sprite_jobs;

use core::hint::black_box;

use sprite_jobs::{Name, Outline, sample};
use ti89::channel::measure;
use ti89::draw::{Backdrop, StatusBar, TileMap, TileScroller, TileSet};
use ti89::heap::{Buffer, OutOfMemory};
use ti89::math::Random;
use ti89::sprite::{Flip, Palette, SheetBuf, Sprite, SpriteStore};
use ti89::{Calculator, Frame, Point, Rect, Shade, Size};

type Outcome = Result<(), OutOfMemory>;

const STORE_BYTES: u16 = 44_000;

#[ti89::main]
fn main(calc: Calculator) -> Outcome {
    let mut random = Random::new(1);
    let mut words = Buffer::<[u16]>::zeroed_slice(&calc, 16 * 32)?;
    let mut cells = Buffer::<[u8]>::zeroed_slice(&calc, 64 * 16)?;
    words.fill_with(|| random.next_u16());
    cells.fill_with(|| random.below(16) as u8);
    let map = TileMap::new(TileSet::new(16, &words), 64, &cells[..]);
    let small_tiles = TileMap::new(TileSet::new(8, &words), 64, &cells[..]);

    let large = &frames(&calc, Size::new(16, 16), 12)?;
    let small = &frames(&calc, Size::new(8, 8), 4)?;
    let wide = &frames(&calc, Size::new(24, 20), 6)?;
    let job = |name, store_bytes, overhang| Job {
        calc: &calc,
        name,
        store_bytes,
        overhang,
    };

    job("frame_scroller", STORE_BYTES, 0).scroller(large, map, Point::new(1, 0))?;
    job("scroller_down", STORE_BYTES, 0).scroller(large, map, Point::new(0, 1))?;
    job("scroller_diagonal_8x8", STORE_BYTES, 0).scroller(large, small_tiles, Point::new(2, -1))?;
    job("frame_shooter", STORE_BYTES, 0).shooter(small)?;
    job("shooter_edges", STORE_BYTES, 8).shooter(small)?;
    job("shooter_no_store", 0, 0).shooter(small)?;
    job("frame_room", STORE_BYTES, 0).room(large, map)?;
    job("room_24x20", STORE_BYTES, 0).room(wide, map)?;
    job("room_edges", STORE_BYTES, 16).room(large, map)?;
    job("room_small_store", 12_000, 0).room(large, map)
}

fn frames(calc: &Calculator, size: Size, count: u16) -> Result<SheetBuf, OutOfMemory> {
    let (first, mut sheet) = (
        sample(calc, size, Outline::Disc)?,
        SheetBuf::new(calc, size, count)?,
    );
    for index in 0..count {
        sheet.frame_mut(index).flip_from(&first, Flip::None);
        sheet.frame_mut(index).remap(Palette::cycled(index as u8));
    }
    Ok(sheet)
}

struct Job<'a> {
    calc: &'a Calculator,
    name: &'a str,
    store_bytes: u16,
    /// How far sprites may reach over the edges.
    overhang: i16,
}

/// A sprite's current frame and its place.
type Actor<'a> = (&'a Sprite, Point);

impl Job<'_> {
    fn scroller(&self, sheet: &SheetBuf, map: TileMap, speed: Point) -> Outcome {
        let mut scroller = TileScroller::new(self.calc, map)?.with_rows(8..100);
        let mut bar = StatusBar::new(self.calc, 0..8)?;
        let (mut camera, mut pictures) = (Point::ZERO, 0_u16);
        self.run::<20>(sheet, &mut |frame, sprites, actors| {
            (camera, pictures) = (camera + speed, pictures + 1);
            scroller.draw(frame, camera);
            for &(sprite, at) in actors {
                sprites.draw(frame, sprite, at);
            }
            let score = 1000 + pictures / 8;
            bar.draw(frame, score, |frame| {
                frame.fill_rect(Rect::new(0, 0, 160, 8), Shade::White);
                let end = frame.draw_text("Lives 3 Pts ", Point::new(2, 0), Shade::Black);
                frame.draw_number(score, end, Shade::Black);
            });
        })
    }

    fn shooter(&self, sheet: &SheetBuf) -> Outcome {
        self.run::<100>(sheet, &mut |frame, sprites, actors| {
            frame.clear(Shade::White);
            for kind in actors.as_chunks::<25>().0 {
                sprites.draw_many(frame, kind[0].0, kind.iter().map(|actor| actor.1));
            }
        })
    }

    fn room(&self, sheet: &SheetBuf, map: TileMap) -> Outcome {
        let mut room = Backdrop::new(self.calc)?;
        self.run::<12>(sheet, &mut |frame, sprites, actors| {
            room.restore(frame, |frame| frame.draw_tiles(&map, Point::ZERO));
            for &(sprite, at) in actors {
                room.draw(frame, sprites, sprite, at);
            }
        })
    }

    fn run<'a, const COUNT: usize>(
        &self,
        sheet: &'a SheetBuf,
        draw: &mut dyn FnMut(&mut Frame, &mut SpriteStore<'a>, &[Actor<'a>; COUNT]),
    ) -> Outcome {
        let mut frames = [
            Buffer::<Frame>::zeroed(self.calc)?,
            Buffer::zeroed(self.calc)?,
        ];
        let mut sprites = SpriteStore::new(self.calc, self.store_bytes)?;
        let (mut random, overhang) = (Random::new(7), self.overhang);
        let mut actors = [(sheet.frame(0), Point::ZERO); COUNT];
        let cold = Name::new(&[self.name, "_cold"]);
        for picture in 0..256 + 64 {
            for (actor, index) in actors.iter_mut().zip(0..) {
                let x = random.between(-overhang, 143 + overhang);
                let at = Point::new(x, random.between(8 - overhang, 83 + overhang));
                *actor = (sheet.frame(index * sheet.len() / COUNT as u16), at);
            }
            let (frame, actors) = (&mut *frames[picture % 2], black_box(&actors));
            let mut draw = || draw(frame, &mut sprites, actors);
            match picture {
                // The first picture in each frame paints the scenery.
                2..10 => measure(cold.text(), draw),
                256.. => measure(self.name, draw),
                _ => draw(),
            }
        }
        Ok(())
    }
}
