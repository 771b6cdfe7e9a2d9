//! Steer the ship with the arrows, and keep clear of the rock. ESC quits.

#![no_std]
#![no_main]

use ti89::sprite::Sprite;
use ti89::{Calculator, Frame, HEIGHT, Key, Point, Rect, Shade, Step, WIDTH, defmt};

static SHIP: &Sprite = ti89::include_sprite!("art/ship.png");

/// All that changes. Each picture is drawn from a copy of it.
#[derive(Clone)]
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
}

#[ti89::main]
fn main(calc: Calculator) {
    defmt::info!("starting on {}", calc.hardware());
    let mut game = Game::NEW;
    let mut display = calc.display();
    // A step every 8 ticks: 32 a second on every model, however slow the drawing.
    display.set_period(8);
    display.run(&mut game, play, |game, frame, _| draw(game, frame));
}

fn play(game: &mut Game, step: &mut Step<Game>) {
    game.steer(Point::new(
        2 * step.keys.horizontal(),
        2 * step.keys.vertical(),
    ));
    game.rock.y += 2;
    if game.rock.y >= HEIGHT {
        game.rock = Rect::new(game.ship.x, -12, 12, 12);
    }
    if game.rock.overlaps(Rect::at(game.ship, SHIP.size())) {
        defmt::info!("hit at {}", game.ship);
        game.over = true;
        step.replace(game_over);
    }
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

fn game_over(game: &mut Game, step: &mut Step<Game>) {
    if step.keys.pressed(Key::Enter) {
        *game = Game::NEW;
        step.replace(play);
    } else if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

fn draw(game: &Game, frame: &mut Frame) {
    frame.clear(Shade::White);
    frame.fill_rect(Rect::new(0, 90, WIDTH, 10), Shade::Light);
    frame.fill_rect(game.rock, Shade::Dark);
    frame.draw_sprite(SHIP, game.ship);
    if game.over {
        frame.draw_text("Game over. Press ENTER", Point::new(30, 40), Shade::Black);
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
        ti89::test::assert_picture(&calc, "tests/start.png", |frame| draw(&Game::NEW, frame));
    }
}
