//! A raycaster in 80 columns, with textured walls and sprites. The arrows walk; until then it looks
//! round by itself.

#![no_std]
#![no_main]

use ti89::draw::tile_numbers;
use ti89::effects::{Canvas, Texture};
use ti89::heap::OutOfMemory;
use ti89::math::{cos, div, div_rem, mul, mul_unsigned, sin};
use ti89::sprite::Sprite;
use ti89::{Calculator, Key, Keys, Point, Shade, Size};

static ROCK: &Sprite = ti89::include_sprite!("examples/art/rock.png");
static MAP: [[u8; 16]; 10] = tile_numbers(
    b" #=",
    [
        b"################",
        b"#      =       #",
        b"#      =   ##  #",
        b"#          ##  #",
        b"#      =       #",
        b"#  ==  ====  ==#",
        b"#  ==      #   #",
        b"#          #   #",
        b"#    #         #",
        b"################",
    ],
);
/// Places are in 256ths of a cell.
const ROCKS: [Point; 4] = [
    Point::new(1400, 500),
    Point::new(1500, 1150),
    Point::new(500, 1000),
    Point::new(2400, 900),
];
/// The screen's distance from the eye, in rows. A column is two of those wide.
const FOCUS: i16 = 80;

type View = Canvas<80, 100>;

struct Player {
    place: Point,
    heading: u8,
    has_moved: bool,
}

fn wall_at(place: Point) -> u8 {
    MAP[(place.y >> 8) as usize][(place.x >> 8) as usize]
}

impl Player {
    /// One cell ahead.
    fn ahead(&self) -> Point {
        Point::new(cos(self.heading).to_bits(), sin(self.heading).to_bits())
    }

    fn step(&mut self, keys: Keys) {
        let (turn, walk) = (keys.horizontal(), -keys.vertical());
        self.has_moved |= turn != 0 || walk != 0;
        let turn = if self.has_moved { 2 * turn } else { 1 };
        self.heading = self.heading.wrapping_add_signed(turn as i8);
        let ahead = self.ahead() * walk;
        for stride in [Point::new(ahead.x >> 4, 0), Point::new(0, ahead.y >> 4)] {
            if wall_at(self.place + stride * 4) == 0 {
                self.place += stride;
            }
        }
    }
}

/// Where a ray crosses the lines of the grid along one axis, as distances ahead of the player.
struct Crossings {
    next: u16,
    between: u16,
    /// What each adds to a cell's index.
    cells: i8,
}

impl Crossings {
    /// The ray moves by `slope` 4096ths for each cell ahead.
    #[inline(always)]
    fn new(place: i16, slope: i16, cells: i8) -> Self {
        let between = div_rem(1 << 20, slope.unsigned_abs().max(64)).0;
        let (to_line, cells) = match slope < 0 {
            true => (place & 255, -cells),
            false => (256 - (place & 255), cells),
        };
        let next = (mul_unsigned(to_line as u16, between) >> 8) as u16;
        Self {
            next,
            between,
            cells,
        }
    }
}

/// Draws the walls, and notes how far away each column's is.
#[inline(never)]
fn draw_walls(view: &mut View, walls: &[[Texture; 2]; 2], player: &Player, depths: &mut [i16; 80]) {
    let (Point { x, y }, ahead) = (player.place, player.ahead() * 16);
    let aside = Point::new(-ahead.y / (FOCUS / 2), ahead.x / (FOCUS / 2));
    let mut ray = ahead - aside * 40;
    for (column, depth) in (0..).zip(depths) {
        let (mut across, mut down) = (Crossings::new(x, ray.x, 1), Crossings::new(y, ray.y, 16));
        let mut cell = (y >> 8) as u8 * 16 + (x >> 8) as u8;
        let (wall, distance, is_side) = loop {
            let is_side = across.next < down.next;
            let distance;
            if is_side {
                (distance, cell) = (across.next, cell.wrapping_add_signed(across.cells));
                across.next += across.between;
            } else {
                (distance, cell) = (down.next, cell.wrapping_add_signed(down.cells));
                down.next += down.between;
            }
            match MAP.as_flattened()[usize::from(cell)] {
                0 => {}
                wall => break (wall, distance as i16, is_side),
            }
        };
        let (start, slope) = if is_side { (y, ray.y) } else { (x, ray.x) };
        let along = start + (mul(distance, slope) >> 12) as i16;
        let height = div(256 * i32::from(FOCUS), distance.max(1));
        let texture = &walls[usize::from(wall == 2)][usize::from(is_side)];
        view.draw_column(column, 50 - height / 2, height, texture, along >> 3);
        (*depth, ray) = (distance, ray + aside);
    }
}

/// Draws the rocks from the farthest on, each in the columns where no wall is nearer.
fn draw_rocks(view: &mut View, rock: &Texture, player: &Player, depths: &[i16; 80]) {
    let ahead = player.ahead();
    let along = |to: Point, way: Point| ((mul(to.x, way.x) + mul(to.y, way.y)) >> 8) as i16;
    let mut rocks = ROCKS.map(|rock| rock - player.place);
    for drawn in 0..rocks.len() {
        for other in drawn + 1..rocks.len() {
            if along(rocks[other], ahead) > along(rocks[drawn], ahead) {
                rocks.swap(drawn, other);
            }
        }
        let (depth, aside) = (
            along(rocks[drawn], ahead),
            along(rocks[drawn], Point::new(-ahead.y, ahead.x)),
        );
        if depth < 96 {
            continue;
        }
        // A rock is half as high as a wall, and stands on the floor.
        let height = div(128 * i32::from(FOCUS), depth);
        let (width, middle) = ((height / 2).max(1), 40 + div(mul(aside, FOCUS / 2), depth));
        let (left, step) = (
            middle - width / 2,
            div(256 * i32::from(rock.size().width), width),
        );
        for column in left.max(0)..(left + width).min(80) {
            if depth < depths[column as usize] {
                view.draw_column(column, 50, height, rock, ((column - left) * step) >> 8);
            }
        }
    }
}

/// A wall's texture, and the same a gray darker for the walls that face sideways.
fn wall(calc: &Calculator, level: fn(Point) -> u8) -> Result<[Texture; 2], OutOfMemory> {
    let darkened = |by| {
        Texture::from_fn(calc, Size::new(32, 32), |at| {
            Some(Shade::from_level(level(at) + by))
        })
    };
    Ok([darkened(0)?, darkened(1)?])
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let bricks = |Point { x, y }| 1 + u8::from(y & 7 == 0 || (x + (y & 8)) & 15 < 2);
    let panels = |Point { x, y }| 2 * u8::from(!(3..29).contains(&x) || y % 16 < 2);
    let (walls, rock) = (
        [wall(&calc, bricks)?, wall(&calc, panels)?],
        Texture::new(&calc, ROCK)?,
    );
    let (mut view, mut depths) = (View::new(&calc)?, [0; 80]);
    let mut player = Player {
        place: Point::new(800, 900),
        heading: 200,
        has_moved: false,
    };
    let mut display = calc.display();
    loop {
        for keys in display.steps() {
            if keys.pressed(Key::Escape) {
                return Ok(());
            }
            player.step(keys);
        }
        let (ceiling, floor) = view.rows_mut().split_at_mut(50);
        ceiling.as_flattened_mut().fill(Shade::Black);
        floor.as_flattened_mut().fill(Shade::White);
        draw_walls(&mut view, &walls, &player, &mut depths);
        draw_rocks(&mut view, &rock, &player, &depths);
        display.show(|frame| frame.draw_canvas(&view, 0, 1));
    }
}
