//! Torus: a shaded ring turns through 60 frames, stretched to any size.
//!
//! Stored, the frames would fill the whole program. A quarter of the turn is rendered while the
//! torus spins up, and the rest is those frames in a mirror.

mod render;

use render::{SIZE, WORDS};
use ti89::{
    Calculator, Frame, HEIGHT, Rect, Shade, Size, WIDTH,
    heap::{Buffer, OutOfMemory},
    math::sin,
    sprite::{Flip, SheetBuf},
};

use crate::knobs::{Knobs, OVER_HOME, TORUS_HEIGHT, TORUS_WIDTH};

const FRAMES: u16 = 60;
/// Steps for which each frame is shown.
const FRAME_DELAY: u16 = 2;
const KEPT: u16 = FRAMES / 4 + 1;

/// The kept frame that stands for `frame` of the turn, and which way round.
fn pose(frame: u16) -> (u16, Flip) {
    static FLIPS: [Flip; 4] = [Flip::None, Flip::Both, Flip::Vertical, Flip::Horizontal];
    let (quarter, within) = (frame / (FRAMES / 4), frame % (FRAMES / 4));
    let index = if quarter % 2 == 0 {
        within
    } else {
        FRAMES / 4 - within
    };
    (index, FLIPS[usize::from(quarter % 4)])
}

/// In 256ths of a turn.
fn turn(frame: u16) -> u8 {
    (frame * (64 * 256 / FRAMES + 1) / 64) as u8
}

/// The frames, and room to render them in.
pub struct Art {
    sheet: SheetBuf,
    room: Buffer<[i16; WORDS]>,
    /// How many frames are ready.
    rendered: u16,
    /// How far the turn has fallen behind the clock by waiting for them, in frames.
    lag: u16,
}

impl Art {
    /// Takes 34 KB of the heap.
    pub fn load(calc: &Calculator) -> Result<Self, OutOfMemory> {
        let mut art = Self {
            sheet: SheetBuf::new(calc, Size::new(SIZE, SIZE), KEPT)?,
            room: Buffer::zeroed(calc)?,
            rendered: 0,
            lag: 0,
        };
        render::prepare(&mut art.room);
        Ok(art)
    }

    /// The frame to show when `due` is. It is an earlier one while some are not rendered.
    fn reach(&mut self, due: u16) -> u16 {
        if due < self.lag {
            // The clock has started again.
            self.lag = 0;
        }
        if self.rendered < KEPT && due - self.lag >= self.rendered {
            render::render(turn(self.rendered), &mut self.room);
            let room = &*self.room;
            (self.sheet.frame_mut(self.rendered))
                .paint(&mut move |pixel| render::shade(room, pixel));
            self.lag = due - self.rendered;
            self.rendered += 1;
        }
        due - self.lag
    }
}

/// Draws the scene, `clock` steps after it came on.
#[inline(never)]
pub fn draw(clock: u16, knobs: &Knobs, art: &mut Art, frame: &mut Frame, calc: &Calculator) {
    let (index, flip) = pose(art.reach(clock / FRAME_DELAY));
    let (width, height) = (
        i16::from(knobs[TORUS_WIDTH]),
        i16::from(knobs[TORUS_HEIGHT]),
    );
    let mut area = Rect::new(
        WIDTH / 2 - 4 * width,
        HEIGHT / 2 - 4 * height,
        8 * width,
        8 * height,
    );
    if knobs[OVER_HOME] == 0 {
        frame.clear(Shade::White);
    } else {
        frame.copy_launch_screen(calc);
        area.x += sway(clock);
        area.y += sway(clock << 1) >> 1;
    }
    frame.draw_scaled(art.sheet.frame(index), area, flip);
}

/// Up to 32 pixels either way.
#[inline(never)]
fn sway(clock: u16) -> i16 {
    sin(clock as u8).to_bits() >> 3
}

#[cfg(test)]
mod tests;
