//! What a scene is, and what the demo hands it.

use ti89::{Calculator, Frame, Shade, Tone, heap::OutOfMemory, math::Random};

use crate::knobs::{Knob, Knobs};

/// A scene's state, which is plain data: the step changes it from the interrupt, and each picture
/// is drawn from a copy.
pub trait Scene: Copy + Default {
    /// Its name in the menu.
    const NAME: &str;
    /// What its keys change: Up and Down the first, Left and Right the second, + and - the third.
    /// F1 lists them.
    const KNOBS: &[Knob] = &[];

    /// What it keeps in the heap while it is on.
    type Art;

    /// Makes the art. The last scene's is freed by then.
    fn load(calc: &Calculator) -> Result<Self::Art, OutOfMemory>;

    /// Runs before the first step, each time that the scene comes on.
    fn start(&mut self, _random: &mut Random) {}

    /// Moves it on, 25.6 times a second.
    fn step(&mut self, tick: &mut Tick);

    /// Draws one picture, over whatever `frame` held.
    fn draw(&self, art: &mut Self::Art, frame: &mut Frame, view: &View);
}

/// What a step has to go by.
pub struct Tick<'a> {
    pub knobs: Knobs,
    pub counts: Counts,
    pub random: &'a mut Random,
}

/// The engine's running counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Interrupts that counted.
    pub ticks: u16,
    /// All interrupts.
    pub raw_ticks: u16,
}

/// What a picture has to go by.
pub struct View<'a> {
    pub knobs: Knobs,
    pub calc: &'a Calculator,
    pub fps: u16,
    /// The frame does not hold what the scene last drew in it.
    pub is_spoiled: bool,
}

#[cfg(test)]
impl<'a> Tick<'a> {
    pub fn new(knobs: Knobs, random: &'a mut Random) -> Self {
        Self {
            knobs,
            counts: Counts::default(),
            random,
        }
    }
}

/// [`Frame::fade`], on the loop that the fade scene links anyway.
#[inline(never)]
pub fn fade(frame: &mut Frame, toward: Shade, amount: u8) {
    if amount != 0 {
        frame.map_tones(Tone::faded(toward, amount));
    }
}
