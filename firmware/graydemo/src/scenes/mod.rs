//! One module a scene, each with its state, its step and its drawing.

pub mod aquarium;
pub mod billiards;
pub mod fade;
pub mod logos;
pub mod metaballs;
pub mod runner;
pub mod timing;
pub mod torus;

use ti89::{Calculator, Frame, Picture, Point, Shade, heap::OutOfMemory, math::Random};

use crate::{
    knobs::{self, Knobs},
    pictures::Pictures,
};

/// A scene, in the order of the digit keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its module")]
pub enum Scene {
    #[default]
    Metaballs,
    Logos,
    Fade,
    Torus,
    Aquarium,
    Billiards,
    Runner,
    Timing,
}

impl Scene {
    /// The scene `places` further on, going round from the last to the first.
    pub fn after(self, places: u8) -> Self {
        match (self as u8).wrapping_add(places) % 8 {
            0 => Self::Metaballs,
            1 => Self::Logos,
            2 => Self::Fade,
            3 => Self::Torus,
            4 => Self::Aquarium,
            5 => Self::Billiards,
            6 => Self::Runner,
            _ => Self::Timing,
        }
    }
}

/// The states of all scenes. Only the one on show moves.
#[derive(Clone, Copy)]
pub struct Stage {
    /// Steps since the scene came on. It is all the state that the fade and the torus need.
    pub clock: u16,
    /// How many the swarm was scattered with.
    balls: i8,
    swarm: metaballs::Swarm,
    logos: logos::Logos,
    aquarium: aquarium::Aquarium,
    billiards: billiards::Billiards,
    runner: runner::Runner,
    timing: timing::Timing,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            clock: 0,
            balls: 0,
            swarm: metaballs::Swarm::EMPTY,
            logos: Default::default(),
            aquarium: Default::default(),
            billiards: Default::default(),
            runner: Default::default(),
            timing: Default::default(),
        }
    }
}

impl Stage {
    /// Places everything that moves.
    pub fn start(&mut self, random: &mut Random) {
        self.logos.scatter(random);
        self.billiards.scatter(random);
    }

    /// Moves `scene` on by one step.
    pub fn step(
        &mut self,
        scene: Scene,
        knobs: &Knobs,
        counts: timing::Counts,
        random: &mut Random,
    ) {
        self.clock = self.clock.wrapping_add(1);
        match scene {
            Scene::Metaballs => {
                if self.balls != knobs[knobs::BALLS] {
                    self.balls = knobs[knobs::BALLS];
                    self.swarm.scatter(self.balls as u16, random);
                }
                self.swarm.step();
            }
            Scene::Logos | Scene::Fade => self.logos.step(),
            Scene::Torus => {}
            Scene::Aquarium => self.aquarium.step(knobs, random),
            Scene::Billiards => self.billiards.step(),
            Scene::Runner => self.runner.step(knobs),
            Scene::Timing => self.timing.step(self.clock, counts),
        }
    }
}

/// What the scene on show keeps in the heap.
pub(crate) enum Art {
    /// There was no room for it.
    Missing,
    Metaballs(metaballs::Art),
    Logos(logos::Art),
    Fade(logos::Art),
    Torus(torus::Art),
    Aquarium(aquarium::Art),
    Billiards,
    Runner(Pictures),
    Timing,
}

impl Art {
    /// Frees the old art, and then loads that of `scene` if there is room.
    #[inline(never)]
    pub fn load(&mut self, calc: &Calculator, scene: Scene) {
        *self = Self::Missing;
        let _ = self.try_load(calc, scene);
    }

    fn try_load(&mut self, calc: &Calculator, scene: Scene) -> Result<(), OutOfMemory> {
        *self = match scene {
            Scene::Metaballs => Self::Metaballs(metaballs::Art::load(calc)?),
            Scene::Logos => Self::Logos(logos::Art::load(calc)?),
            Scene::Fade => Self::Fade(logos::Art::load(calc)?),
            Scene::Torus => Self::Torus(torus::Art::load(calc)?),
            Scene::Aquarium => Self::Aquarium(aquarium::Art::load(calc)?),
            Scene::Billiards => Self::Billiards,
            Scene::Runner => Self::Runner(Pictures::unpack(calc, &runner::PICTURES)?),
            Scene::Timing => Self::Timing,
        };
        Ok(())
    }

    pub fn draw(
        &mut self,
        calc: &Calculator,
        stage: &Stage,
        knobs: &Knobs,
        frame: &mut Frame,
        picture: &Picture,
    ) {
        match self {
            Self::Missing => {
                frame.clear(Shade::White);
                frame.draw_text("Not enough memory", Point::new(36, 46), Shade::Black);
            }
            Self::Metaballs(art) => metaballs::draw(&stage.swarm, art, frame, picture.buffer()),
            Self::Logos(art) => logos::draw(&stage.logos, art, frame),
            Self::Fade(art) => fade::draw(stage.clock, &stage.logos, art, frame),
            Self::Torus(art) => torus::draw(stage.clock, knobs, art, frame, calc),
            Self::Aquarium(art) => aquarium::draw(&stage.aquarium, knobs, art, frame),
            Self::Billiards => billiards::draw(&stage.billiards, frame),
            Self::Runner(art) => runner::draw(&stage.runner, art, frame),
            Self::Timing => {
                timing::draw(&stage.timing, knobs, frame, calc.hardware(), picture.fps())
            }
        }
    }

    /// Says that something else has drawn in that frame, for a scene that erases only its own.
    pub fn spoil(&mut self, buffer: usize) {
        if let Self::Metaballs(art) = self {
            art.forget(buffer);
        }
    }
}
