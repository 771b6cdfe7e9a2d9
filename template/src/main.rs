//! Steer the ship with the arrows, and keep clear of the rock. ESC quits.

#![no_std]
#![no_main]

use ti89::sprite::Sprite;
use ti89::{Calculator, Frame, HEIGHT, Key, Keys, Point, Rect, Shade, WIDTH, defmt};

static SHIP: &Sprite = ti89::include_sprite!("art/ship.png");

/// All that changes.
struct Game {
    ship: Point,
    rock: Rect,
    over: bool,
}

impl Game {
    const NEW: Self = Self {
        ship: Point::new(72, 80),
        rock: Rect::new(20, 10, 12, 12),
        over: false,
    };

    fn steer(&mut self, by: Point) {
        let size = SHIP.size();
        self.ship.x = (self.ship.x + by.x).clamp(0, WIDTH - size.width);
        self.ship.y = (self.ship.y + by.y).clamp(0, HEIGHT - size.height);
    }

    fn step(&mut self, keys: Keys) {
        if self.over {
            if keys.pressed(Key::Enter) {
                *self = Self::NEW;
            }
            return;
        }
        self.steer(Point::new(2 * keys.horizontal(), 2 * keys.vertical()));
        self.rock.y += 2;
        if self.rock.y >= HEIGHT {
            self.rock = Rect::new(self.ship.x, -12, 12, 12);
        }
        if self.rock.overlaps(Rect::at(self.ship, SHIP.size())) {
            defmt::info!("hit at {}", self.ship);
            self.over = true;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Shade::White);
        frame.fill_rect(Rect::new(0, 90, WIDTH, 10), Shade::Light);
        frame.fill_rect(self.rock, Shade::Dark);
        frame.draw_sprite(SHIP, self.ship);
        if self.over {
            frame.draw_text("Game over. Press ENTER", Point::new(30, 40), Shade::Black);
        }
    }
}

#[ti89::main]
fn main(calc: Calculator) {
    defmt::info!("starting on {}", calc.hardware());
    let mut game = Game::NEW;
    let mut display = calc.display();
    // A step every 8 ticks: 32 a second on every model, however slow the drawing.
    display.set_period(8);
    loop {
        for keys in display.steps() {
            if keys.pressed(Key::Escape) {
                return;
            }
            game.step(keys);
        }
        display.show(|frame| game.draw(frame));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[ti89::test]
    fn the_ship_stays_on_the_screen() {
        let mut game = Game::NEW;
        game.steer(Point::new(-500, -500));
        assert_eq!(game.ship, Point::new(0, 0));
    }

    #[ti89::test]
    fn the_first_picture_is_right(calc: Calculator) {
        ti89::test::assert_picture(&calc, "tests/start.png", |frame| Game::NEW.draw(frame));
    }
}
