//! Maps from Tiled and LDtk, cut into the engine's tiles.
//!
//! A reader turns a file into a `Level` of pictures stamped at any pixel. `cut` finds what lies in
//! each cell, and `numbering` makes one tile of each different thing.

mod cut;
mod ldtk;
mod level;
mod library;
mod numbering;
mod objects;
#[cfg(test)]
mod tests;
mod tiled;

use std::path::{Path, PathBuf};

use crate::shades::Colours;
use cut::Cutter;
use level::{Layer, Level};
use library::Library;
pub use numbering::{TileAnimation, Tiles};
pub use objects::{Object, Properties, Value};

/// What to take from the files, and how.
#[derive(Default)]
pub struct Recipe {
    /// The one LDtk level to take. Without it, all are taken.
    pub level: Option<String>,
    /// The layers or groups that stay apart, and transparent. The others make up the ground.
    pub layers: Vec<String>,
    /// The layers or groups to leave out.
    pub skip: Vec<String>,
    /// The flags, from the lowest bit. Without it, those that the files declare, by name.
    pub flags: Option<Vec<String>>,
    /// Tiles that get the numbers from 1 on, whether a map uses them or not.
    pub tiles: Vec<String>,
    /// The side of a tile. Without it, the larger of 8 and 16 that divides the editor's grid.
    pub size: Option<usize>,
    /// How colours become grays.
    pub colours: Colours,
}

/// Maps that share their tiles and flags.
pub struct World {
    /// At least one.
    pub maps: Vec<Map>,
    /// The names of the flags, from the lowest bit.
    pub flags: Vec<String>,
    /// The tiles of the grounds.
    pub opaque: Tiles,
    /// The tiles of the layers that stay apart.
    pub transparent: Tiles,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// What has probably not come out as its author meant.
    pub warnings: Vec<String>,
}

/// A Tiled map or an LDtk level.
pub struct Map {
    /// The file's name without its ending, or the level's.
    pub name: String,
    /// Tiles across.
    pub columns: usize,
    /// Tile numbers, row by row.
    pub ground: Vec<u8>,
    /// The same for each of the recipe's `layers`.
    pub layers: Vec<Vec<u8>>,
    /// Layer by layer from the back, in the file's order.
    pub objects: Vec<Object>,
    /// Its own, and those of its layers.
    pub properties: Properties,
}

/// What is wrong, and with which of the files that were given.
#[derive(Debug)]
pub struct Error {
    /// The file's place in the list.
    pub file: usize,
    /// The cause, to print after the file's name.
    pub cause: String,
}

impl World {
    /// Reads one or more .tmx, .tmj or .ldtk files. Their contents tell the format.
    pub fn read(paths: &[&Path], recipe: &Recipe) -> Result<Self, Error> {
        let blame = |file| move |cause| Error { file, cause };
        let mut library = Library::new(recipe.colours.key);
        let mut levels = Vec::new();
        for (file, path) in paths.iter().enumerate() {
            let found = read_levels(path, recipe, &mut library).map_err(blame(file))?;
            levels.extend(found.into_iter().map(|level| (file, level)));
        }
        let all = || levels.iter().map(|(_, level)| level);
        check_layer_names(recipe, all()).map_err(blame(0))?;
        let flags = library.flags(recipe.flags.as_deref()).map_err(blame(0))?;
        let size = recipe
            .size
            .or(all().map(Level::tile_size).min())
            .unwrap_or(8);
        let mut cutter = Cutter::new(&library, &flags, &recipe.tiles, size).map_err(blame(0))?;

        let mut sheets = Vec::new();
        for (file, level) in &levels {
            let cut = cutter.cut(level, &recipe.layers);
            sheets.push(cut.map_err(|cause| blame(*file)(level.about(&cause)))?);
        }
        let mut numbers = numbering::Numbering::new(&cutter, &recipe.colours).map_err(blame(0))?;
        let mut maps = Vec::new();
        for ((file, level), sheets) in levels.iter().zip(sheets) {
            let mut make = || {
                let layers = sheets
                    .layers
                    .iter()
                    .map(|sheet| numbers.transparent.number(sheet));
                Ok(Map {
                    name: level.name.clone(),
                    columns: sheets.columns,
                    ground: numbers.opaque.number(&sheets.ground)?,
                    layers: layers.collect::<Result<_, String>>()?,
                    objects: level.objects.clone(),
                    properties: level.properties.clone(),
                })
            };
            maps.push(make().map_err(|cause: String| blame(*file)(level.about(&cause)))?);
        }
        Ok(Self {
            maps,
            opaque: numbers.opaque.tiles,
            transparent: numbers.transparent.tiles,
            warnings: numbers.warnings,
            files: library.files(),
            flags,
        })
    }
}

fn read_levels(path: &Path, recipe: &Recipe, library: &mut Library) -> Result<Vec<Level>, String> {
    let text = library.text(path)?;
    if ldtk::is_ldtk(&text) {
        ldtk::read(path, &text, recipe.level.as_deref(), &recipe.skip, library)
    } else if recipe.level.is_some() {
        Err("only an LDtk file has levels".into())
    } else {
        Ok(vec![tiled::read(path, &text, &recipe.skip, library)?])
    }
}

fn check_layer_names<'a>(
    recipe: &Recipe,
    levels: impl Iterator<Item = &'a Level>,
) -> Result<(), String> {
    let (mut drawn, mut all) = (Vec::new(), Vec::new());
    for level in levels {
        drawn.extend(level.layers.iter().flat_map(Layer::names));
        all.extend(level.layer_names.iter().map(String::as_str));
    }
    for (wanted, mut known, kind) in [
        (&recipe.layers, drawn, "tile layer"),
        (&recipe.skip, all, "layer"),
    ] {
        if let Some(name) = wanted.iter().find(|name| !known.contains(&name.as_str())) {
            known.sort_unstable();
            known.dedup();
            return Err(format!("it has no {kind} {name:?}; there are {known:?}"));
        }
    }
    Ok(())
}
