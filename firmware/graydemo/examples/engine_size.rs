//! A game with next to no rules, so that its size is the engine's: the display, keys, a scroller,
//! sprites, rectangles in several shades, text, numbers, unpacking and a save. Its art and map take
//! 672 bytes.
//!
//! It keeps to what the first release had, so that the two can be compared.

#![no_std]
#![no_main]

use ti89::draw::{TileMap, TileScroller, TileSet};
use ti89::heap::OutOfMemory;
use ti89::sprite::{Packed, Sprite, SpriteBuf};
use ti89::storage::Variable;
use ti89::{Calculator, Key, Point, Rect, Shade, Step};

static TILES: TileSet = ti89::include_tiles!("../ti89/examples/art/tiles.png", size = 16);
static SHIP: &Sprite = ti89::include_sprite!("../ti89/examples/art/ship.png");
static ROCK: Packed<SpriteBuf> = ti89::include_sprite!("../ti89/examples/art/rock.png", compressed);
static CELLS: [[u8; 14]; 7] = ti89::draw::tile_numbers(
    b" c\"#x",
    [
        b" c      c     ",
        b"    c       c ",
        b"      x       ",
        b"     ###  \"\"  ",
        b"  x      \"##x ",
        b"\"\"\"\"\"\"\"\"\"###\"\"",
        b"##############",
    ],
);

const BEST: Variable = Variable::new("sizebest", "SIZE", 1);

#[derive(Clone, Copy)]
struct Game {
    camera: Point,
    score: u16,
}

fn step(game: &mut Game, step: &mut Step<Game>) {
    game.camera += Point::new(step.keys.horizontal(), step.keys.vertical());
    game.score += u16::from(step.keys.pressed(Key::Enter));
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut best = [0; 2];
    let _ = BEST.load(&calc, &mut best);
    let rock = ROCK.unpack(&calc)?;
    let mut scroller = TileScroller::new(&calc, TileMap::new(TILES, 14, CELLS.as_flattened()))?;
    let mut game = Game {
        camera: Point::ZERO,
        score: u16::from_be_bytes(best),
    };
    calc.display().run(&mut game, step, |game, frame, _| {
        scroller.draw(frame, game.camera);
        frame.draw_sprite(&rock, Point::new(100, 40) - game.camera);
        frame.draw_sprite(SHIP, Point::new(68, 43));
        frame.fill_rect(Rect::new(0, 0, 160, 9), Shade::White);
        frame.outline_rect(Rect::new(100, 1, 52, 7), Shade::Black);
        let gauge = Rect::new(101, 2, game.score as i16 & 31, 5);
        frame.fill_rect(gauge, Shade::from_level(game.score as u8));
        let end = frame.draw_text("Score ", Point::new(2, 1), Shade::Dark);
        frame.draw_number(game.score, end, Shade::Black);
    });
    let _ = BEST.save(&calc, &game.score.to_be_bytes());
    Ok(())
}
