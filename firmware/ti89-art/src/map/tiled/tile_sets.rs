//! Puts Tiled's tile sets into the library.

use std::collections::BTreeMap;

use tiled::{Properties, PropertyValue, Tileset};

use crate::map::library::{Cut, Library, Tile};
use crate::shades::Colour;

/// The flag of a tile that has shapes in Tiled's collision editor.
const COLLISION: &str = "collision";

/// From a tile's number in its set to its place in the library.
pub type Numbers = BTreeMap<u32, usize>;

pub fn add(set: &Tileset, library: &mut Library) -> Result<Numbers, String> {
    add_tiles(set, library).map_err(|cause| format!("tile set {:?}: {cause}", set.name))
}

fn add_tiles(set: &Tileset, library: &mut Library) -> Result<Numbers, String> {
    let mut tiles = pictures(set, library)?;
    let numbers: Numbers = tiles.keys().copied().zip(library.tiles.len()..).collect();
    for (number, data) in set.tiles() {
        let Some(tile) = tiles.get_mut(&number) else {
            continue;
        };
        library
            .declared_flags
            .extend(declared_flags(&data.properties));
        tile.marks.extend(marks(&data.properties));
        if data.collision.is_some() {
            library.declared_flags.insert(COLLISION.into());
            tile.marks.push(COLLISION.into());
        }
        if !data.user_type.is_empty() {
            tile.names.push(data.user_type.clone());
            tile.marks.push(data.user_type.clone());
        }
        for frame in data.animation.iter().flatten() {
            let missing = || {
                format!(
                    "tile {number} is animated with tile {}, which does not exist",
                    frame.tile_id
                )
            };
            tile.frames.push((
                *numbers.get(&frame.tile_id).ok_or_else(missing)?,
                frame.duration,
            ));
        }
    }
    library.add_set(
        &format!("from tile {}", library.tiles.len()),
        &set.name,
        tiles,
    );
    Ok(numbers)
}

fn pictures(set: &Tileset, library: &mut Library) -> Result<BTreeMap<u32, Tile>, String> {
    let mut open =
        |image: &tiled::Image| library.image(&image.source, image.transparent_colour.map(rgb));
    if let Some(image) = &set.image {
        let cut = Cut {
            tile: (set.tile_width, set.tile_height),
            spacing: set.spacing,
            margin: set.margin,
        };
        return Ok((0..).zip(cut.tiles(&open(image)?, false)?).collect());
    }
    let mut tiles = BTreeMap::new();
    for (number, data) in set.tiles() {
        if let (Some(image), Some(part)) = (&data.image, data.image_rect) {
            let image = open(image)?;
            let [x, y, width, height] =
                [part.x, part.y, part.width, part.height].map(i32::unsigned_abs);
            let side = |given: u32, whole: u32| if given == 0 { whole } else { given.min(whole) };
            let size = (side(width, image.width()), side(height, image.height()));
            tiles.insert(number, Tile::new(image, (x, y), size));
        }
    }
    Ok(tiles)
}

/// The names of the properties that are true or false.
pub fn declared_flags(properties: &Properties) -> impl Iterator<Item = String> {
    let bools = properties
        .iter()
        .filter(|(_, value)| matches!(value, PropertyValue::BoolValue(_)));
    bools.map(|(name, _)| name.clone())
}

/// The name of each property that is true, and `name=value` for strings and whole numbers.
pub fn marks(properties: &Properties) -> impl Iterator<Item = String> {
    properties.iter().filter_map(|(name, value)| match value {
        PropertyValue::BoolValue(true) => Some(name.clone()),
        PropertyValue::IntValue(number) => Some(format!("{name}={number}")),
        PropertyValue::StringValue(text) => Some(format!("{name}={text}")),
        _ => None,
    })
}

pub fn rgb(colour: tiled::Color) -> Colour {
    [colour.red, colour.green, colour.blue]
}
