//! What `include_map!` gives.

use super::layer::TileLayer;
use super::objects::{Object, ObjectRecord, Objects, Properties, Value};
use crate::calculator::Calculator;
use crate::draw::tiles::{TileGrid, TileMap};
use crate::heap::{Buffer, OutOfMemory};

/// A Tiled map or an LDtk level, from [`include_map!`](crate::include_map).
///
/// What is looked up by name can be a `const`. Then a wrong name is a compile error, and the names
/// cost no bytes.
///
/// ```
/// # fn demo(calc: ti89::Calculator, level: &ti89::map::Map) -> Result<(), ti89::heap::OutOfMemory> {
/// let mut ground = level.ground().load(&calc)?;
/// let door = level.object("exit").unwrap();
/// ground.set(ground.cell_at(door.bounds.center()), level.tile("open"));
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Map<Ground = TileMap<'static>, Layer: 'static = TileLayer<'static>> {
    ground: Ground,
    layers: &'static [Layer],
    names: &'static Names,
    contents: Contents,
}

/// What the maps of one macro share.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Names {
    pub layers: &'static [&'static str],
    pub flags: &'static [&'static str],
    pub tiles: &'static [&'static str],
}

/// All of a map but its tiles.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Contents {
    pub name: &'static str,
    pub texts: &'static [&'static str],
    pub objects: &'static [ObjectRecord],
    pub object_properties: &'static [(u16, Value)],
    pub properties: &'static [(u16, Value)],
}

impl<Ground: Copy, Layer: Copy> Map<Ground, Layer> {
    #[doc(hidden)]
    pub const fn new(
        ground: Ground,
        layers: &'static [Layer],
        names: &'static Names,
        contents: Contents,
    ) -> Self {
        Self {
            ground,
            layers,
            names,
            contents,
        }
    }

    /// The file's name without its ending, or the LDtk level's.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.contents.name
    }

    /// The tile layers as one opaque map, but for those that the macro's `layers` keeps apart.
    #[must_use]
    pub const fn ground(&self) -> Ground {
        self.ground
    }

    /// One of the macro's `layers`.
    ///
    /// # Panics
    /// If it is not one.
    #[must_use]
    pub const fn layer(&self, name: &str) -> Layer {
        self.layers
            [place(self.names.layers, name).expect("that is not one of the macro's `layers`")]
    }

    /// The bit of a flag.
    ///
    /// # Panics
    /// If there is no such flag.
    #[must_use]
    pub const fn flag(&self, name: &str) -> u16 {
        1 << place(self.names.flags, name).expect("the map has no such flag")
    }

    /// The number of one of the macro's `tiles`, in the ground and in every layer.
    ///
    /// # Panics
    /// If it is not one.
    #[must_use]
    pub const fn tile(&self, name: &str) -> u8 {
        1 + place(self.names.tiles, name).expect("that is not one of the macro's `tiles`") as u8
    }

    /// Its objects.
    #[must_use]
    pub fn objects(&self) -> Objects {
        Objects {
            records: self.contents.objects.iter(),
            properties: Properties {
                texts: self.contents.texts,
                list: self.contents.object_properties,
            },
        }
    }

    /// The first object of that name.
    #[must_use]
    pub fn object(&self, name: &str) -> Option<Object> {
        self.objects().find(|object| object.name == name)
    }

    /// Its own properties, and those of each Tiled layer as `layer.property`.
    #[must_use]
    pub const fn properties(&self) -> Properties {
        Properties {
            texts: self.contents.texts,
            list: self.contents.properties,
        }
    }
}

impl<'a, Art: Copy> TileGrid<'a, Art, &[u8]> {
    /// A copy with its cells in the heap, which the game can change.
    pub fn load(&self, calc: &Calculator) -> Result<TileGrid<'a, Art, Buffer<[u8]>>, OutOfMemory> {
        let mut cells = Buffer::zeroed_slice(calc, self.cells.len())?;
        cells.copy_from_slice(self.cells);
        let Self { art, layout, .. } = *self;
        Ok(TileGrid { art, cells, layout })
    }
}

/// `==` on strings is not `const`.
const fn place(names: &[&str], wanted: &str) -> Option<usize> {
    let mut place = 0;
    while place < names.len() {
        let (mut own, mut wanted) = (names[place].as_bytes(), wanted.as_bytes());
        while let ([a, own_rest @ ..], [b, wanted_rest @ ..]) = (own, wanted)
            && *a == *b
        {
            (own, wanted) = (own_rest, wanted_rest);
        }
        if own.is_empty() && wanted.is_empty() {
            return Some(place);
        }
        place += 1;
    }
    None
}
