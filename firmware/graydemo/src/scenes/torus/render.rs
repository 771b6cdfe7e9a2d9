//! Renders a torus as a ring of overlapping spheres, through a depth buffer.

use ti89::{
    Point, Shade, Tone,
    math::{cos, sin, sqrt},
};

/// The width and height of a frame.
pub const SIZE: i16 = 64;
const PIXELS: usize = (SIZE * SIZE) as usize;

const RING_RADIUS: i16 = 21;
const TUBE_RADIUS: i16 = 10;
const ACROSS: usize = 2 * TUBE_RADIUS as usize;
/// From one sphere to the next, and how far the ring leans back, in 256ths of a turn.
const SPACING: u8 = 8;
const TILT: u8 = 24;

/// A word holds a nearness, in eighths of a pixel, above six bits of tone. So the greater of two
/// words is the one to show, and 0 is the background.
const TONES: i16 = 64;

/// The words of [`Room`].
pub const WORDS: usize = PIXELS + ACROSS * ACROSS;
/// The depth buffer, then one sphere.
pub type Room = [i16; WORDS];

/// Gets `room` ready for [`render`].
pub fn prepare(room: &mut Room) {
    const EDGE: i16 = ACROSS as i16 - 1;
    const RIM: i16 = 4 * TUBE_RADIUS * TUBE_RADIUS;
    // In half pixels from the centre.
    let (mut x, mut y) = (-EDGE, -EDGE);
    for word in &mut room[PIXELS..] {
        let from_center = x * x + y * y;
        *word = if from_center < RIM {
            // The light comes from the viewer, so that a mirrored frame is still lit rightly.
            sqrt(((RIM - from_center) as u16 * 16).into()) as i16 * TONES + (from_center >> 3)
        } else {
            i16::MIN
        };
        x += 2;
        if x > EDGE {
            (x, y) = (-EDGE, y + 2);
        }
    }
}

/// Fills the depth buffer with the torus, turned about the vertical by `turn` 256ths.
pub fn render(turn: u8, room: &mut Room) {
    let (depths, sphere) = room.split_at_mut(PIXELS);
    depths.fill(0);
    for bead in 0..256 / u16::from(SPACING) {
        // In eighths of a pixel.
        let center = rotate(Point::new(8 * RING_RADIUS, 0), bead as u8 * SPACING);
        let Point { x: y, y: z } = rotate(Point::new(center.y, 0), TILT);
        let Point { x, y: z } = rotate(Point::new(center.x, z), turn);
        let corner = |center: i16| ((center + 4) >> 3) + SIZE / 2 - TUBE_RADIUS;
        let start = usize::from((corner(y) * SIZE + corner(x)) as u16) % PIXELS;
        add_sphere(&mut depths[start..], sphere, (z + 8 * SIZE / 2) * TONES);
    }
}

/// The shade that [`render`] gave a pixel.
pub fn shade(room: &Room, pixel: Point) -> Option<Shade> {
    let word = room[usize::from((pixel.y * SIZE + pixel.x) as u16) % PIXELS];
    (word != 0).then(|| Tone::new(word as u8 % TONES as u8).shade_at(pixel))
}

#[inline(never)]
fn rotate(Point { x, y }: Point, angle: u8) -> Point {
    let (sin, cos) = (sin(angle), cos(angle));
    Point::new(cos.scale(x) - sin.scale(y), sin.scale(x) + cos.scale(y))
}

#[inline(never)]
fn add_sphere(mut depths: &mut [i16], mut sphere: &[i16], nearness: i16) {
    while let Some((heights, rest)) = sphere.split_first_chunk::<ACROSS>()
        && let Some((row, below)) = depths.split_first_chunk_mut::<{ SIZE as usize }>()
    {
        // Four at a time, since the loop costs as much as a pixel.
        for (words, heights) in row
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .zip(heights.as_chunks::<4>().0)
        {
            let mut keep_nearer = |place: usize| {
                if nearness + heights[place] > words[place] {
                    words[place] = nearness + heights[place];
                }
            };
            keep_nearer(0);
            keep_nearer(1);
            keep_nearer(2);
            keep_nearer(3);
        }
        (depths, sphere) = (below, rest);
    }
}
