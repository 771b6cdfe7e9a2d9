//! Billiards: nine spheres and a star bounce off the walls, and off each other pixel for pixel.

use ti89::{
    Calculator, Frame, HEIGHT, Rect, Shade, WIDTH, heap::OutOfMemory, include_sprite, math::Random,
    sprite::Sprite,
};

use crate::{
    body::{Body, FRACTION_BITS, Walls, walls},
    scene::{Scene, Tick, View},
};

// Not compressed, so that the step can test them without the heap.
static BALL: &Sprite = include_sprite!("art/ball.png");
static STAR: &Sprite = include_sprite!("art/star.png");

const SIZE: i16 = 16;
const RAIL: i16 = 3;
const COUNT: usize = 10;
static WALLS: Walls = walls(RAIL, RAIL, WIDTH - RAIL - SIZE, HEIGHT - RAIL - SIZE);

/// Where the star, which comes first, and the spheres are.
#[derive(Clone, Copy, Default)]
pub struct Billiards([Body; COUNT]);

fn sprite(index: usize) -> &'static Sprite {
    if index == 0 { STAR } else { BALL }
}

impl Scene for Billiards {
    const NAME: &str = "Billiards";

    type Art = ();

    fn load(_: &Calculator) -> Result<(), OutOfMemory> {
        Ok(())
    }

    /// Any that overlap soon part.
    fn start(&mut self, random: &mut Random) {
        for body in &mut self.0 {
            body.scatter(&WALLS, random);
        }
    }

    #[inline(never)]
    fn step(&mut self, _: &mut Tick) {
        for index in 0..COUNT {
            self.heed_first_hit(index);
        }
        for body in &mut self.0 {
            body.bounce(&WALLS);
        }
    }

    fn draw(&self, (): &mut (), frame: &mut Frame, _: &View) {
        frame.clear(Shade::Black);
        let cloth = Rect::new(RAIL, RAIL, WIDTH - 2 * RAIL, HEIGHT - 2 * RAIL);
        frame.fill_dithered(cloth, Shade::Dark);
        for (index, body) in self.0.iter().enumerate() {
            frame.draw_sprite(sprite(index), body.pixel());
        }
    }
}

impl Billiards {
    fn heed_first_hit(&mut self, index: usize) {
        for other in 0..COUNT {
            let (body, obstacle) = (&self.0[index], &self.0[other]);
            let x = obstacle.0[0].position - body.0[0].position;
            let y = obstacle.0[1].position - body.0[1].position;
            let boxes_meet = x.abs().max(y.abs()) < SIZE << FRACTION_BITS;
            if boxes_meet
                && other != index
                && sprite(index).collides(body.pixel(), sprite(other), obstacle.pixel())
            {
                // Only an approach is reversed, so that two which still overlap go on parting.
                self.0[index].0[0].recoil(x);
                self.0[index].0[1].recoil(y);
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests;
