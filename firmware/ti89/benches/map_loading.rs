//! Loading imported maps of 320 and of 20,480 cells, plain and compressed.

#![no_std]
#![no_main]

use ti89::channel::measure;
use ti89::heap::OutOfMemory;
use ti89::map::{Map, PackedMap};
use ti89::{Calculator, include_map, include_maps};

static PLAIN: Map = include_map!("examples/art/meadow.tmx");
static PACKED: &[PackedMap] =
    include_maps!("examples/art/meadow.tmx", "benches/plains.tmx", compressed);

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    measure("map-load", || PLAIN.ground().load(&calc))?;
    measure("map-unpack-first", || PACKED[0].ground().load(&calc))?;
    measure("map-unpack-small", || PACKED[0].ground().load(&calc))?;
    measure("map-unpack-large", || PACKED[1].ground().load(&calc))?;
    measure("map-object", || {
        core::hint::black_box(&PLAIN).object("none")
    });
    Ok(())
}
