//! What `include_map!` gives when told `compressed`.

use super::imported::Map;
use super::layer::TileLayer;
use crate::calculator::Calculator;
use crate::draw::TileSetBuf;
use crate::draw::tiles::{Layout, TileGrid, TileMap};
use crate::heap::{Buffer, OutOfMemory};
use crate::kernels::sprite::lz4;
use crate::sprite::{SheetBuf, Unpacked};

/// A [`Map`] whose cells and tiles are compressed. Its ground and its layers must be loaded before
/// they are used, with the same line as for any map: `LEVEL.ground().load(&calc)?`.
///
/// The cells are freed with what `load` gives. The tiles are unpacked once for all the maps of a
/// macro, and stay until the program ends.
pub type PackedMap = Map<PackedGrid<TileSetBuf>, PackedGrid<SheetBuf>>;

/// The ground or a layer of a [`PackedMap`], before it is loaded.
pub type PackedGrid<Art> = TileGrid<'static, &'static Unpacked<Art>, PackedCells>;

/// The compressed cells of a [`PackedGrid`].
#[derive(Clone, Copy, Debug, defmt::Format)]
pub struct PackedCells {
    block: &'static [u8],
    count: u16,
}

/// For the macros: `block` is `count` cells in LZ4.
pub const fn packed_grid<Art>(
    art: &'static Unpacked<Art>,
    tile_size: i16,
    columns: i16,
    block: &'static [u8],
    count: u16,
) -> PackedGrid<Art> {
    TileGrid {
        art,
        cells: PackedCells { block, count },
        layout: Layout::new(columns, tile_size),
    }
}

impl PackedCells {
    fn unpack(&self, calc: &Calculator) -> Result<Buffer<[u8]>, OutOfMemory> {
        let mut cells = Buffer::zeroed_slice(calc, self.count.into())?;
        let is_whole = lz4::decode(self.block, &mut cells);
        debug_assert!(is_whole, "only the macros make these");
        Ok(cells)
    }
}

impl PackedGrid<TileSetBuf> {
    /// Unpacks it into the heap.
    pub fn load(&self, calc: &Calculator) -> Result<TileMap<'static, Buffer<[u8]>>, OutOfMemory> {
        Ok(TileGrid {
            art: self.art.load(calc)?.get(),
            cells: self.cells.unpack(calc)?,
            layout: self.layout,
        })
    }
}

impl PackedGrid<SheetBuf> {
    /// Unpacks it into the heap.
    pub fn load(&self, calc: &Calculator) -> Result<TileLayer<'static, Buffer<[u8]>>, OutOfMemory> {
        Ok(TileGrid {
            art: self.art.load(calc)?,
            cells: self.cells.unpack(calc)?,
            layout: self.layout,
        })
    }
}
