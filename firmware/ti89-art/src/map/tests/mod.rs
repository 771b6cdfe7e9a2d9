mod ldtk;
mod tiled;
mod tiled_itself;

use std::path::PathBuf;

use image::{Rgba, RgbaImage};

use super::{Map, Recipe, World};

/// A folder with `tiles.png`, which has these tiles of 8x8 with a margin and a spacing of 1:
///
/// | 0 | 1 | 2 | 3 | 4 |
/// |---|---|---|---|---|
/// | Light | Dark | Black | Clear, with black at (1, 0) | White |
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(
            tempfile::Builder::new()
                .prefix("mes cartes é&")
                .tempdir()
                .unwrap(),
        );
        let pixel = |x: u32, y: u32| match (x / 9, x % 9, y % 9) {
            (_, 0, _) | (_, _, 0) => Rgba([255, 0, 255, 255]),
            (3, 2, 1) => Rgba([0, 0, 0, 255]),
            (3, _, _) => Rgba([0; 4]),
            (tile, _, _) => {
                let level = [170, 85, 0, 0, 255][tile as usize];
                Rgba([level, level, level, 255])
            }
        };
        RgbaImage::from_fn(46, 10, pixel)
            .save(folder.path("tiles.png"))
            .unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn read(&self, text: &str, recipe: &Recipe) -> Result<World, String> {
        World::read(&[&self.write("map", text)], recipe).map_err(|error| error.cause)
    }
}

fn names(list: &[&str]) -> Vec<String> {
    list.iter().map(|&name| name.into()).collect()
}

fn ground_level(world: &World, map: &Map, x: usize, y: usize) -> u8 {
    let side = world.opaque.pictures[0].width;
    let tile = map.ground[y / side * map.columns + x / side];
    world.opaque.pictures[usize::from(tile)].pixels[y % side * side + x % side].unwrap()
}

/// The gray in the middle of each cell of the first map's ground.
fn ground(world: &World) -> Vec<u8> {
    let (map, side) = (&world.maps[0], world.opaque.pictures[0].width);
    let level = |cell| {
        ground_level(
            world,
            map,
            cell % map.columns * side + 4,
            cell / map.columns * side + 4,
        )
    };
    (0..map.ground.len()).map(level).collect()
}

fn ground_flags(world: &World) -> Vec<u16> {
    let cells = world.maps[0].ground.iter();
    cells
        .map(|&tile| world.opaque.flags[usize::from(tile)])
        .collect()
}

/// As `name = value`, with commas between.
fn listed(properties: &super::Properties) -> String {
    Vec::from_iter(
        properties
            .iter()
            .map(|(name, value)| format!("{name} = {value:?}")),
    )
    .join(", ")
}
