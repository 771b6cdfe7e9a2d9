//! Renders a torus as a ring of overlapping spheres, 16 pixels at a time.
//!
//! Where neighbouring spheres overlap, the lighter pixel wins, which melts them into a smooth tube.
//! A shade is held as one bit for each gray that it is at least as light as, so that is an OR. Only
//! the near side of the ring has to hide the far side, and it does so by erasing first.

use ti89::{
    Calculator, Point,
    heap::{Buffer, OutOfMemory},
    math::{cos, sin},
    sprite::Sprite,
};

/// The width and height of a frame.
pub const SIZE: i16 = 64;
const ROWS: usize = SIZE as usize;
const STRIPS: usize = ROWS / 16;

const RING_RADIUS: i16 = 21;
const TUBE_RADIUS: i16 = 10;
const ACROSS: usize = 2 * TUBE_RADIUS as usize;
/// The spheres in half of the ring. The others lie opposite.
const BEADS: usize = 22;
/// From one sphere to the next, and how far the ring leans back, in 256ths of a turn.
const SPACING: u8 = 6;
const TILT: u8 = 24;

/// 16 pixels of a row, as four words: opaque and at least dark, then at least light and white.
type Cell = [u32; 2];
/// A sphere, in the three strips of 16 columns that it can touch.
type Stamp = [[Cell; ACROSS]; 3];
/// One for each column of a strip, with each of the two checkerboards that dither it.
type Stamps = [[Stamp; 16]; 2];
/// Strip by strip, as a sprite is.
type Canvas = [Cell; STRIPS * ROWS];
/// A header, and the cells as [`Sprite::from_words`] takes them.
type Words = [[u16; 3]; 1 + STRIPS * ROWS];

/// Takes 17 KB of the heap.
pub struct Renderer {
    stamps: Buffer<Stamps>,
    words: Buffer<Words>,
    /// What `words` shows.
    turn: Option<u8>,
}

impl Renderer {
    pub fn new(calc: &Calculator) -> Result<Self, OutOfMemory> {
        let mut stamps = Buffer::zeroed(calc)?;
        prepare(&mut stamps);
        Ok(Self {
            stamps,
            words: Buffer::zeroed(calc)?,
            turn: None,
        })
    }

    /// The torus, turned about the vertical by `turn` 256ths.
    pub fn sprite(&mut self, turn: u8) -> &Sprite {
        if self.turn.replace(turn) != Some(turn) {
            render(turn, &self.stamps, &mut self.words);
        }
        Sprite::from_words(self.words.as_flattened())
    }
}

/// How light a sphere is, lit from the top left: 0 outside it, and in halves of a gray from 2 for
/// black to 8 for white. `x` and `y` are in half pixels from its centre.
fn lightness(x: i16, y: i16) -> u16 {
    const RIM: i16 = 4 * TUBE_RADIUS * TUBE_RADIUS;
    let from_center = x * x + y * y;
    let from_highlight = (x + 7) * (x + 7) + (y + 7) * (y + 7);
    let mut darkness = (from_highlight >> 5).min((from_highlight + from_center + 224) / 192);
    if from_center >= RIM {
        return 0;
    } else if from_center >= RIM - 70 {
        darkness = darkness.max(5);
    }
    8 - darkness.min(6) as u16
}

#[inline(never)]
fn prepare(stamps: &mut Stamps) {
    /// A cell that is all transparent, and then all of each gray from black to white.
    static GRAYS: [Cell; 5] = [[0, 0], [!0 << 16, 0], [!0, 0], [!0, !0 << 16], [!0, !0]];
    const EDGE: i16 = ACROSS as i16 - 1;
    for y in 0..ACROSS {
        for x in 0..ACROSS {
            let lightness = lightness(2 * x as i16 - EDGE, 2 * y as i16 - EDGE);
            for (board, stamps) in stamps.iter_mut().enumerate() {
                let gray = &GRAYS[(usize::from(lightness) + (x + y + board) % 2) / 2];
                if lightness != 0 {
                    plot(stamps, x, y, gray);
                }
            }
        }
    }
}

/// Sets a pixel of the sphere in each of `stamps`, where it lies one column further right.
#[inline(never)]
fn plot(stamps: &mut [Stamp; 16], x: usize, y: usize, &[low, high]: &Cell) {
    const LEFT: u32 = 0x8000_8000;
    let (mut index, mut pixel) = (x / 16 * ACROSS + y, LEFT >> (x % 16));
    for stamp in stamps {
        let cell = &mut stamp.as_flattened_mut()[index];
        cell[0] |= low & pixel;
        cell[1] |= high & pixel;
        pixel >>= 1;
        if pixel as u16 == 0x8000 {
            (index, pixel) = (index + ACROSS, LEFT);
        }
    }
}

#[inline(never)]
fn render(turn: u8, stamps: &Stamps, words: &mut Words) {
    let canvas = &mut [[0; 2]; STRIPS * ROWS];
    // Of each two opposite spheres, the nearer: its place and its nearness, in eighths of a pixel.
    let mut beads = [(Point::ZERO, 0); BEADS];
    let mut angle = 0;
    for bead in &mut beads {
        let center = rotate(Point::new(8 * RING_RADIUS, 0), angle);
        let Point { x: y, y: z } = rotate(Point::new(center.y, 0), TILT);
        let Point { x, y: z } = rotate(Point::new(center.x, z), turn);
        *bead = if z < 0 {
            (Point::new(-x, -y), -z)
        } else {
            (Point::new(x, y), z)
        };
        angle += SPACING;
    }
    for &(at, _) in &beads {
        apply(Point::ZERO - at, stamps, canvas, lighten);
    }
    // Those near the ends erase nothing, so that the two halves melt together there.
    for &(at, nearness) in beads.iter().step_by(2) {
        if nearness > 8 * TUBE_RADIUS {
            apply(at, stamps, canvas, erase);
        }
    }
    for &(at, _) in &beads {
        apply(at, stamps, canvas, lighten);
    }

    let [header, cells @ ..] = words;
    *header = [SIZE as u16, SIZE as u16, 0];
    for (words, &mut [low, high]) in cells.iter_mut().zip(canvas) {
        let (opaque, dark, light, white) = (
            (low >> 16) as u16,
            low as u16,
            (high >> 16) as u16,
            high as u16,
        );
        *words = [opaque ^ dark ^ light ^ white, opaque ^ light, opaque];
    }
}

/// By `angle` 256ths of a turn.
#[inline(never)]
pub fn rotate(Point { x, y }: Point, angle: u8) -> Point {
    let (sin, cos) = (sin(angle), cos(angle));
    Point::new(cos.scale(x) - sin.scale(y), sin.scale(x) + cos.scale(y))
}

/// Has `paint` bring each strip of the sphere at `center` onto the canvas.
#[inline(never)]
fn apply(
    center: Point,
    stamps: &Stamps,
    canvas: &mut Canvas,
    paint: fn(&mut [Cell; ACROSS], &[Cell; ACROSS]),
) {
    let corner = |center: i16| (((center + 4) >> 3) + SIZE / 2 - TUBE_RADIUS) as u16;
    let (x, y) = (corner(center.x), corner(center.y));
    let stamp = &stamps[usize::from((x + y) % 2)][usize::from(x % 16)];
    let mut start = x / 16 * SIZE as u16 + y;
    for strip in stamp
        .iter()
        .take(usize::from((x % 16 + ACROSS as u16).div_ceil(16)))
    {
        if let Some(cells) = canvas
            .get_mut(start.into()..)
            .and_then(<[_]>::first_chunk_mut)
        {
            paint(cells, strip);
        }
        start += SIZE as u16;
    }
}

fn lighten(cells: &mut [Cell; ACROSS], strip: &[Cell; ACROSS]) {
    // Two rows at a time, since the loop costs as much as a word.
    let (cells, strip) = (cells.as_chunks_mut().0, strip.as_chunks().0);
    for ([a, b], [from_a, from_b]) in cells.iter_mut().zip(strip) {
        a[0] |= from_a[0];
        a[1] |= from_a[1];
        b[0] |= from_b[0];
        b[1] |= from_b[1];
    }
}

fn erase(cells: &mut [Cell; ACROSS], strip: &[Cell; ACROSS]) {
    for (cell, from) in cells.iter_mut().zip(strip) {
        let opaque = from[0] >> 16;
        let kept = !(opaque << 16 | opaque);
        cell[0] &= kept;
        cell[1] &= kept;
    }
}

#[cfg(test)]
mod tests;
