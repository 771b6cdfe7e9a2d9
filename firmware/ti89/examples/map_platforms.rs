//! A body that runs and jumps through a map, takes its coins, and is followed by the camera. The
//! arrows move it. It needs the `maps` feature.

#![no_std]
#![no_main]

use ti89::heap::{Buffer, OutOfMemory};
use ti89::map::{Body, Camera, Map, MapView, TileMap};
use ti89::math::Fixed32;
use ti89::sprite::Sheet;
use ti89::{Calculator, Frame, Key, Keys, Point, Rect, Shade, Size};

static MEADOW: Map = ti89::include_map!("examples/art/meadow.tmx");
static WALK: &Sheet = ti89::include_sheet!("examples/art/walk.gif");
const SOLID: u16 = MEADOW.flag("solid");
const PLATFORM: u16 = MEADOW.flag("platform");
const COIN: u16 = MEADOW.flag("coin");
const GRAVITY: Fixed32 = Fixed32::ratio(1, 2);
const JUMP: Fixed32 = Fixed32::from_int(-7);
const BAR: i16 = 8;

struct Game {
    map: TileMap<'static, Buffer<[u8]>>,
    hero: Body,
    camera: Camera,
    coins: u16,
}

impl Game {
    fn new(calc: &Calculator) -> Result<Self, OutOfMemory> {
        let map = MEADOW.ground().load(calc)?.with_outside(SOLID);
        let under_bar = Rect::new(0, BAR, 160, 100 - BAR);
        Ok(Self {
            hero: Body::new(MEADOW.object("hero").unwrap().bounds),
            camera: (Camera::new(map.pixel_size()).with_view(under_bar))
                .with_slack(Size::new(12, 8)),
            coins: 0,
            map,
        })
    }

    fn step(&mut self, keys: Keys) {
        self.hero.velocity.x = Fixed32::ratio(5, 2) * keys.horizontal();
        self.hero.velocity.y += GRAVITY;
        let contacts = self.hero.advance_on_platforms(&self.map, SOLID, PLATFORM);
        if contacts.below && keys.held(Key::Up) {
            self.hero.velocity.y = JUMP;
        }
        let middle = self.hero.bounds().center();
        let cell = self.map.cell_at(middle);
        if self.map.flags(cell) & COIN != 0 {
            self.map.set(cell, 0);
            self.coins += 1;
        }
        self.camera.follow(middle);
    }

    fn draw(&self, frame: &mut Frame, view: &mut MapView<'static>) {
        view.draw(frame, &self.map, self.camera.position());
        let at = self.hero.position.floor();
        let stride = WALK.frame(at.x as u16 / 5 % 6);
        frame.draw_sprite(stride, self.camera.to_screen(at) - Point::new(3, 0));
        frame.fill_rect(Rect::new(0, 0, 160, BAR), Shade::Black);
        let end = frame.draw_text("Coins ", Point::new(2, 1), Shade::White);
        frame.draw_number(self.coins, end, Shade::White);
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut game = Game::new(&calc)?;
    let mut view = MapView::new(&calc)?.with_rows(BAR..100);
    let mut display = calc.display();
    loop {
        for keys in display.steps() {
            if keys.pressed(Key::Escape) {
                return Ok(());
            }
            game.step(keys);
        }
        game.map.set_time(display.ticks());
        display.show(|frame| game.draw(frame, &mut view));
    }
}
