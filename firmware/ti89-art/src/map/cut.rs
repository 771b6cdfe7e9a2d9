//! Finds what lies in each cell of a level.

use std::collections::HashMap;

use super::level::{Flip, Layer, Level, Stamp, about_layer};
use super::library::Library;
use crate::shades::Colour;

/// Far more than could come down to a tile set's 256, and few enough to draw in a moment.
const MAX_STACKS: usize = 4096;
/// Sixteen full layers of the largest map.
pub const MAX_PIECES: usize = 1 << 20;

/// All that lies in a cell.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Stack {
    pub background: Option<Colour>,
    /// From the back.
    pub pieces: Vec<Piece>,
    pub flags: u16,
    /// Which of the recipe's `tiles` it holds, so that it stays apart from tiles that look like it.
    pub name: Option<usize>,
}

/// The part of a stamp that is in a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    pub tile: usize,
    /// The pixel of the stamp at the cell's top left.
    pub corner: (i64, i64),
    pub flip: Flip,
    pub tint: [u8; 4],
}

/// Some layers as one.
pub struct Sheet {
    /// For errors.
    pub layer_names: Vec<String>,
    /// Each cell's place among the cutter's stacks.
    pub cells: Vec<usize>,
}

pub struct Sheets {
    pub columns: usize,
    pub ground: Sheet,
    pub layers: Vec<Sheet>,
}

pub struct Cutter<'a> {
    pub library: &'a Library,
    pub size: usize,
    /// Each different one, once.
    pub stacks: Vec<Stack>,
    /// The stacks that get the first numbers: the empty one, and then the recipe's `tiles`.
    pub first_opaque: Vec<usize>,
    pub first_transparent: Vec<usize>,
    places: HashMap<Stack, usize>,
    flags: &'a [String],
    /// The flags of each tile in the library.
    tile_flags: Vec<u16>,
    names: &'a [String],
    /// The tile that has each name.
    named: Vec<usize>,
}

impl<'a> Cutter<'a> {
    pub fn new(
        library: &'a Library,
        flags: &'a [String],
        names: &'a [String],
        size: usize,
    ) -> Result<Self, String> {
        let find = |name: &String| {
            let place = library
                .tiles
                .iter()
                .position(|tile| tile.names.contains(name));
            let place = place.ok_or_else(|| {
                format!("it has no tile {name:?}: give a tile's class, or its set and number as \"cave:12\"")
            })?;
            match library.tiles[place].size(Flip::default()) == (size as i64, size as i64) {
                true => Ok(place),
                false => Err(format!(
                    "the tile {name:?} is not one cell of {size}x{size}"
                )),
            }
        };
        Ok(Self {
            library,
            size,
            stacks: Vec::new(),
            first_opaque: Vec::new(),
            first_transparent: Vec::new(),
            places: HashMap::new(),
            flags,
            tile_flags: library
                .tiles
                .iter()
                .map(|tile| bits(flags, &tile.marks))
                .collect(),
            names,
            named: names.iter().map(find).collect::<Result<_, _>>()?,
        })
    }

    /// Merges the layers into the ground, but for those named in `apart`.
    pub fn cut(&mut self, level: &Level, apart: &[String]) -> Result<Sheets, String> {
        level.check(self.size)?;
        if self.stacks.is_empty() {
            self.first_opaque = self.first_stacks(level.background);
            self.first_transparent = self.first_stacks(None);
        }
        let members = |sheet: Option<&String>| {
            // A layer's own name counts before its groups'.
            let owner = |layer: &Layer| {
                layer
                    .names()
                    .filter_map(|name| apart.iter().find(|it| *it == name))
                    .last()
            };
            Vec::from_iter(level.layers.iter().filter(|layer| owner(layer) == sheet))
        };
        let ground = members(None);
        if let Some(layer) = ground
            .iter()
            .find(|layer| layer.has_parallax && layer.is_visible)
        {
            let advice = "it has parallax, so it cannot be part of the ground: \
                          name it in `layers = [...]` or in `skip = [...]`";
            return Err(about_layer(&layer.name, advice));
        }
        let ground = self.merge(level, &ground, true)?;
        let layers = apart
            .iter()
            .map(|name| self.merge(level, &members(Some(name)), false));
        Ok(Sheets {
            layers: layers.collect::<Result<_, _>>()?,
            columns: (level.size.0 as usize).div_ceil(self.size),
            ground,
        })
    }

    fn first_stacks(&mut self, background: Option<Colour>) -> Vec<usize> {
        let empty = Stack {
            background,
            ..Stack::default()
        };
        let mut stacks = vec![empty.clone()];
        for (name, &tile) in self.named.iter().enumerate() {
            let mut cell = [empty.clone()];
            self.stamp(&mut cell, 1, &Stamp::new(tile, (0, 0)), Some([1.0; 4]), 0);
            let [stack] = cell;
            let name = Some(name);
            stacks.push(Stack { name, ..stack });
        }
        stacks.into_iter().map(|stack| self.place(stack)).collect()
    }

    fn merge(
        &mut self,
        level: &Level,
        layers: &[&Layer],
        is_ground: bool,
    ) -> Result<Sheet, String> {
        let [columns, rows] =
            [level.size.0, level.size.1].map(|pixels| (pixels as usize).div_ceil(self.size));
        let empty = Stack {
            background: level.background.filter(|_| is_ground),
            ..Stack::default()
        };
        let (mut cells, mut pieces) = (vec![empty; columns * rows], 0);
        for layer in layers {
            // The game draws a layer that it has asked for when it likes, hidden or not.
            let tint = Some(layer.tint).filter(|_| layer.is_visible || !is_ground);
            let flags = bits(self.flags, &layer.marks);
            for stamp in &layer.stamps {
                pieces += self.stamp(&mut cells, columns, stamp, tint, flags);
                if pieces > MAX_PIECES {
                    let cause = format!("with it, tiles cover a cell over {MAX_PIECES} times");
                    return Err(about_layer(&layer.name, cause));
                }
            }
        }
        let sheet = Sheet {
            layer_names: layers.iter().map(|layer| layer.name.clone()).collect(),
            cells: cells.into_iter().map(|stack| self.place(stack)).collect(),
        };
        match self.stacks.len() {
            ..=MAX_STACKS => Ok(sheet),
            _ => Err(sheet.too_many_tiles()),
        }
    }

    /// Adds a stamp to the cells that it touches, and counts them. Without a tint it is not seen.
    fn stamp(
        &self,
        cells: &mut [Stack],
        columns: usize,
        stamp: &Stamp,
        tint: Option<[f32; 4]>,
        flags: u16,
    ) -> usize {
        let (tile, side) = (&self.library.tiles[stamp.tile], self.size as i64);
        let ((left, top), (width, height)) = (stamp.at, tile.size(stamp.flip));
        let touched = |start: i64, length: i64, limit: usize| {
            start.div_euclid(side).max(0)
                ..(start + length + side - 1)
                    .div_euclid(side)
                    .min(limit as i64)
        };
        let tint = tint.map(|[red, green, blue, alpha]| {
            [red, green, blue, alpha * stamp.opacity].map(|part| (part * 255.0).round() as u8)
        });
        let name = self.names.iter().position(|name| tile.names.contains(name));
        let mut count = 0;
        for row in touched(top, height, cells.len() / columns) {
            for column in touched(left, width, columns) {
                let stack = &mut cells[row as usize * columns + column as usize];
                let corner = (column * side - left, row * side - top);
                stack.pieces.extend(tint.map(|tint| Piece {
                    tile: stamp.tile,
                    corner,
                    flip: stamp.flip,
                    tint,
                }));
                let covers_middle = (0..width).contains(&(corner.0 + side / 2))
                    && (0..height).contains(&(corner.1 + side / 2));
                if covers_middle {
                    stack.flags |= flags | self.tile_flags[stamp.tile];
                    stack.name = name.or(stack.name);
                }
                count += 1;
            }
        }
        count
    }

    fn place(&mut self, stack: Stack) -> usize {
        *self.places.entry(stack).or_insert_with_key(|stack| {
            self.stacks.push(stack.clone());
            self.stacks.len() - 1
        })
    }
}

impl Sheet {
    pub fn too_many_tiles(&self) -> String {
        match &self.layer_names[..] {
            [name] => about_layer(
                name,
                "it needs more than 256 different tiles, flipped ones and frames counted",
            ),
            names => format!(
                "layers {names:?}: merged, they need more than 256 different tiles; \
                 keep some apart with `layers = [...]`, or leave some out with `skip = [...]`"
            ),
        }
    }
}

fn bits(flags: &[String], marks: &[String]) -> u16 {
    let places = (0..).zip(flags).filter(|(_, flag)| marks.contains(flag));
    places.map(|(place, _): (u16, _)| 1 << place).sum()
}
