//! Collision by box and pixel for pixel, tested in the scene callback. The arrows move the ship.

#![no_std]
#![no_main]

use ti89::heap::OutOfMemory;
use ti89::sprite::{Hitmask, Sprite};
use ti89::{Calculator, Key, Point, Shade, Step, include_sprite};

static SHIP: &Sprite = include_sprite!("examples/art/ship.png");
static ROCK: &Sprite = include_sprite!("examples/art/rock.png");
const ROCK_AT: Point = Point::new(76, 40);

#[derive(Clone)]
struct Flight<'a> {
    ship: Point,
    /// `SHIP.collides(..)` gives the same answers with no heap, more slowly.
    masks: &'a [Hitmask; 2],
    verdict: &'static str,
}

fn step<'a>(flight: &mut Flight<'a>, step: &mut Step<Flight<'a>>) {
    flight.ship += Point::new(step.keys.horizontal(), step.keys.vertical());
    let [ship, rock] = flight.masks;
    flight.verdict = if ship.collides(flight.ship, rock, ROCK_AT) {
        "Crash!"
    } else if SHIP.bounds(flight.ship).overlaps(ROCK.bounds(ROCK_AT)) {
        "Only the boxes touch."
    } else {
        "All clear."
    };
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut flight = Flight {
        ship: Point::new(58, 31),
        masks: &[Hitmask::new(&calc, SHIP)?, Hitmask::new(&calc, ROCK)?],
        verdict: "",
    };
    calc.display().run(&mut flight, step, |flight, frame, _| {
        frame.clear(Shade::White);
        for (sprite, at) in [(ROCK, ROCK_AT), (SHIP, flight.ship)] {
            frame.outline_rect(sprite.bounds(at), Shade::Light);
            frame.draw_sprite(sprite, at);
        }
        frame.draw_text(flight.verdict, Point::new(4, 4), Shade::Black);
    });
    Ok(())
}
