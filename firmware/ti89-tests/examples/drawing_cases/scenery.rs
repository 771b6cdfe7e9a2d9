//! Cases for the calls that cover the screen.

use ti89::draw::{Background, Layer, Snapshot, TileMap, TileScroller, TileSet};
use ti89::heap::{Buffer, OutOfMemory};
use ti89::{Calculator, Frame, Point, Shade, Tone};

use crate::rig::{Rig, send};

pub fn whole_screen(rig: &mut Rig, calc: &Calculator) -> Result<(), OutOfMemory> {
    let mut snapshot = Buffer::<Snapshot>::zeroed(calc)?;
    let mut other = Buffer::<Frame>::zeroed(calc)?;
    for level in 0..4 {
        rig.shade = Shade::from_level(level);
        rig.case("fill_rect", &[0, 0, 160, 100], &mut |f, shade| {
            f.clear(shade)
        });
        rig.case("unchanged", &[], &mut |f, shade| {
            f.save(&mut snapshot);
            f.clear(shade);
            f.restore(&snapshot);
        });
        rig.case("unchanged", &[], &mut |f, shade| {
            other.copy_from(f);
            f.clear(shade);
            f.copy_from(&other);
        });
    }
    for amount in (0..=17).chain([255]) {
        for toward in [Shade::White, Shade::Black, rig.shade] {
            rig.shade = toward;
            rig.case("fade", &[amount], &mut |f, toward| {
                f.fade(toward, amount as u8)
            });
        }
    }
    for _ in 0..12 {
        let darkness = [(); 4].map(|()| rig.between(0, 48));
        rig.case("map_tones", &darkness, &mut |f, _| {
            f.map_tones(darkness.map(|n| Tone::new(n as u8)))
        });
    }
    let far = [
        i16::MIN,
        -160,
        -159,
        -100,
        -99,
        -33,
        -32,
        32,
        33,
        99,
        100,
        159,
        160,
        i16::MAX,
    ];
    for by in (-17..=17).chain(far) {
        for by in [Point::new(by, 0), Point::new(by / 9, by)] {
            rig.case("scroll", &[by.x, by.y], &mut |f, _| f.scroll(by));
        }
    }
    Ok(())
}

fn random_words(
    rig: &mut Rig,
    calc: &Calculator,
    count: usize,
) -> Result<Buffer<[u16]>, OutOfMemory> {
    let mut words = Buffer::<[u16]>::zeroed_slice(calc, count)?;
    // Layers treat empty and full words apart.
    words.fill_with(|| [0, !0, rig.word(), rig.word()][rig.between(0, 3) as usize]);
    send("data", &[], &words);
    Ok(words)
}

pub fn backgrounds(rig: &mut Rig, calc: &Calculator) -> Result<(), OutOfMemory> {
    for (width, height) in [(16, 1), (48, 7), (160, 100), (208, 130)] {
        let count = (width / 16 * height) as usize;
        let words = random_words(rig, calc, 3 * count)?;
        let background = Background::new(width, height, &words[..2 * count]);
        let layer = Layer::new(width, height, &words);
        for n in 0..40 {
            let (top, rows, scroll) = match n {
                0..16 => (
                    rig.between(-9, 99),
                    12,
                    Point::new(n - 24, rig.between(-200, 200)),
                ),
                16 => (0, 100, Point::ZERO),
                17 => (-32700, i16::MAX, Point::new(i16::MIN, i16::MAX)),
                18..22 => (n - 20, 101, rig.wild_point()),
                _ => (rig.wild(), rig.wild(), rig.wild_point()),
            };
            let arguments = &[width, height, top, rows, scroll.x, scroll.y];
            rig.case("background", arguments, &mut |f, _| {
                f.draw_background(&background, top, rows, scroll)
            });
            rig.case("layer", arguments, &mut |f, _| {
                f.draw_layer(&layer, top, rows, scroll)
            });
        }
    }
    Ok(())
}

pub fn tiles(rig: &mut Rig, calc: &Calculator) -> Result<(), OutOfMemory> {
    for (size, count, columns, rows) in [
        (16, 9, 13, 9),
        (8, 256, 23, 17),
        (16, 256, 1, 2),
        (8, 9, 3, 1),
    ] {
        let words = random_words(rig, calc, (size * size / 8 * count) as usize)?;
        let mut cells = Buffer::<[u8]>::zeroed_slice(calc, (columns * rows) as usize)?;
        // One number more than the set has.
        cells.fill_with(|| rig.between(0, count) as u8);
        send("cells", &[], &cells);
        let map = TileMap::new(TileSet::new(size, &words), columns, &mut cells[..]);
        for n in 0..24 {
            let at = match n {
                0 => Point::ZERO,
                1..16 => Point::new(
                    rig.between(-columns, 160 / size),
                    rig.between(-rows, 100 / size + 1),
                ),
                16 => Point::new(160 / size - 1, 100 / size),
                _ => rig.wild_point(),
            };
            rig.case("tiles", &[size, columns, at.x, at.y], &mut |f, _| {
                f.draw_tiles(&map, at)
            });
        }
        scroll_about(rig, &mut TileScroller::new(calc, map)?, size);
    }
    Ok(())
}

fn scroll_about(rig: &mut Rig, scroller: &mut TileScroller<&mut [u8]>, size: i16) {
    let map = scroller.map().size();
    let mut camera = Point::new(-9, -9);
    for n in 0..90 {
        camera = match n {
            0..18 => camera + Point::new(1, 1),
            18..34 => rig.near(camera, 12),
            34..44 => rig.near(camera, 170),
            // Past the end of the cache's slide, both ways.
            44..60 => camera + Point::new(149, 31),
            60..76 => camera - Point::new(157, 29),
            76 => Point::new(i16::MAX - 1, i16::MIN + 1),
            77..80 => camera + Point::new(1, -1),
            _ => rig.wild_point(),
        };
        if n % 3 == 0 {
            let cell = Point::new(rig.between(-1, map.width), rig.between(-1, map.height));
            let tile = rig.between(0, 8);
            match n % 5 {
                0 => scroller.map_mut().set(cell, tile as u8),
                _ => scroller.set(cell, tile as u8),
            }
            send("set_cell", &[map.width, cell.x, cell.y, tile], &[0_u8; 0]);
        }
        rig.case(
            "scroller",
            &[size, map.width, camera.x, camera.y],
            &mut |f, _| scroller.draw(f, camera),
        );
    }
}
