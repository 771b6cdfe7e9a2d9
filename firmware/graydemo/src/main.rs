//! Metaballs and sprite effects in four grays.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use graydemo::scenes::metaballs::{self, Art, Swarm};
use ti89::{Calculator, Key, Step, heap::OutOfMemory, math::Random};

fn step(swarm: &mut Swarm, step: &mut Step<Swarm>) {
    swarm.step();
    if step.keys.pressed(Key::Escape) {
        step.quit();
    }
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let mut art = Art::load(&calc)?;
    let mut swarm = Swarm::EMPTY;
    swarm.scatter(40, &mut Random::new(1));
    calc.display()
        .run(&mut swarm, step, |swarm, frame, picture| {
            metaballs::draw(swarm, &mut art, frame, picture.buffer());
        });
    Ok(())
}
