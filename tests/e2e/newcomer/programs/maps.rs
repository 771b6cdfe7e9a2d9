#![no_std]
#![no_main]

use ti89::heap::{Buffer, OutOfMemory};
use ti89::map::{Map, MapView, PackedMap};
use ti89::{Calculator, Frame, Point, Rect, defmt};

static LEVELS: &[Map] = ti89::include_maps!("art/meadow.tmx", "art/meadow.tmx", layers = ["coins"], tiles = ["meadow:2"],);
static PACKED: PackedMap = ti89::include_map!("art/meadow.tmx", layers = ["coins"], tiles = ["meadow:2"], compressed);
const COIN: u16 = PACKED.flag("coin");
const BRICK: u8 = LEVELS[0].tile("meadow:2");

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let level = &LEVELS[1];
    assert_eq!((level.name(), level.objects().len()), ("meadow", 3));
    assert_eq!(level.object("hero").unwrap().bounds, Rect::new(36, 72, 10, 24));
    let (ground, coins) = (level.ground().load(&calc)?, level.layer("coins"));
    assert_eq!(ground.get(Point::new(11, 3)), Some(BRICK));
    assert_eq!(coins.flags(Point::new(3, 2)), COIN);

    let mut frame = Buffer::<Frame>::zeroed(&calc)?;
    MapView::new(&calc)?.draw(&mut frame, &ground, Point::ZERO);
    frame.draw_tile_layer(&coins, Point::ZERO);

    let mut unpacked = Buffer::<Frame>::zeroed(&calc)?;
    let packed_ground = PACKED.ground().load(&calc)?;
    MapView::new(&calc)?.draw(&mut unpacked, &packed_ground, Point::ZERO);
    unpacked.draw_tile_layer(&PACKED.layer("coins").load(&calc)?, Point::ZERO);
    assert!(packed_ground.cells() == ground.cells());
    assert!((0..100).all(|y| unpacked.row(y) == frame.row(y)));

    let sign = level.objects().nth(1).unwrap();
    let (says, flags) = (sign.properties.text("says").unwrap(), ground.flags(Point::new(0, 6)));
    defmt::info!("{}, flags {}, corner {}", says, flags, frame.pixel(Point::ZERO));
    Ok(())
}
