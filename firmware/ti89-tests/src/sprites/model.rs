//! Sprites and the screen as plain pixels, and the cases that the tests share.

use ti89::heap::Buffer;
use ti89::math::{Random, div_rem, mul, mul_unsigned};
use ti89::sprite::{Flip, Mode, Sprite, SpriteBuf};
use ti89::{Calculator, Frame, Point, Rect, Shade, Size};

pub const MODES: [Mode; 4] = [Mode::Masked, Mode::Opaque, Mode::Or, Mode::Xor];
pub const FLIPS: [Flip; 4] = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];
pub const EXTREMES: [i16; 7] = [i16::MIN, -32767, -4097, 3, 4096, 32760, i16::MAX];

/// Which pixels of a made-up sprite are opaque.
#[derive(Clone, Copy, Debug)]
pub enum Outline {
    Square,
    Disc,
    /// One pixel in so many is transparent.
    Holes(u16),
    /// One pixel in so many is opaque.
    Specks(u16),
}

/// A made-up sprite, both as the engine keeps it and as a list of pixels.
pub struct Sample {
    pub sprite: SpriteBuf,
    size: Size,
    /// 0 for transparent, or the level plus 1.
    pixels: Buffer<[u8]>,
}

impl Sample {
    pub fn new(calc: &Calculator, width: i16, height: i16, outline: Outline) -> Self {
        let size = Size::new(width, height);
        let mut random = Random::new((width as u16).wrapping_mul(131) ^ height as u16);
        let mut pixels = Buffer::<[u8]>::zeroed_slice(calc, mul(width, height) as usize).unwrap();
        let mut sprite = SpriteBuf::new(calc, size).unwrap();
        let mut next = pixels.iter_mut();
        sprite.paint(&mut |at| {
            let is_opaque = match outline {
                Outline::Square => true,
                Outline::Disc => {
                    let (x, y) = (
                        (2 * at.x + 1 - width) * height,
                        (2 * at.y + 1 - height) * width,
                    );
                    mul(x, x) + mul(y, y) <= mul(width * height, width * height)
                }
                Outline::Holes(each) => random.below(each) != 0,
                Outline::Specks(each) => random.below(each) == 0,
            };
            let level = random.below(4) as u8;
            *next.next().unwrap() = if is_opaque { level + 1 } else { 0 };
            is_opaque.then_some(Shade::from_level(level))
        });
        Self {
            sprite,
            size,
            pixels,
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn level(&self, x: i16, y: i16) -> Option<u8> {
        self.pixels[mul(y, self.size.width) as usize + x as usize].checked_sub(1)
    }

    /// A pixel of the sprite when flipped and then scaled to `size`.
    pub fn scaled(&self, size: Size, flip: Flip, x: i16, y: i16) -> Option<u8> {
        if self.size.is_empty() {
            return None;
        }
        let under_centre = |place: i16, old: i16, new: i16, is_flipped: bool| {
            let twice = mul_unsigned(2 * place as u16 + 1, old as u16);
            let place = div_rem(twice, 2 * new as u16).0 as i16;
            if is_flipped { old - 1 - place } else { place }
        };
        let across = matches!(flip, Flip::Horizontal | Flip::Both);
        let down = matches!(flip, Flip::Vertical | Flip::Both);
        self.level(
            under_centre(x, self.size.width, size.width, across),
            under_centre(y, self.size.height, size.height, down),
        )
    }
}

/// Checks a sprite's size and pixels, and that its words hold no stray bits.
#[track_caller]
pub fn assert_sprite(sprite: &Sprite, size: Size, level: &dyn Fn(i16, i16) -> Option<u8>) {
    assert_eq!(sprite.size(), size);
    // SAFETY: a sprite is laid out as `Sprite::from_words` says.
    let words: &[u16] = unsafe {
        core::slice::from_raw_parts((&raw const *sprite).cast(), size_of_val(sprite) / 2)
    };
    let mut cells = words[3..].chunks(3);
    for left in (0..size.width).step_by(16) {
        for y in 0..size.height {
            let mut expected = [0; 3];
            for x in left..size.width.min(left + 16) {
                if let Some(level) = level(x, y) {
                    let bit = 0x8000 >> (x - left);
                    expected[0] |= if level & 1 != 0 { bit } else { 0 };
                    expected[1] |= if level & 2 != 0 { bit } else { 0 };
                    expected[2] |= bit;
                }
            }
            assert!(words[2] == 0 || expected[2] == 0xffff, "wrongly solid");
            assert_eq!(cells.next(), Some(&expected[..]), "{size:?} at {left},{y}");
        }
    }
}

/// The level that a sprite's pixel leaves over `under`.
pub fn combine(mode: Mode, over: Option<u8>, under: u8) -> u8 {
    match mode {
        Mode::Masked => over.unwrap_or(under),
        Mode::Opaque => over.unwrap_or(0),
        Mode::Or => over.unwrap_or(0) | under,
        Mode::Xor => over.unwrap_or(0) ^ under,
    }
}

/// A frame between guards, as words.
type Words = [u16; size_of::<Frame>() / 2 + 2 * GUARD_WORDS];
const GUARD_WORDS: usize = 64;

/// A frame of noise to draw on.
pub struct Screen {
    noise: Words,
    random: Random,
}

fn frame_in(words: &mut Words) -> &mut Frame {
    // SAFETY: a frame is only 16-bit integers, and fits between the guards.
    unsafe { &mut *words[GUARD_WORDS..].as_mut_ptr().cast() }
}

impl Screen {
    pub fn new() -> Self {
        let (mut noise, mut random) = ([0; _], Random::new(89));
        for y in 0..100 {
            for row in frame_in(&mut noise).row_mut(y).unwrap() {
                row.fill_with(|| random.next_u16());
            }
        }
        Self { noise, random }
    }

    pub fn frame(&mut self) -> &mut Frame {
        frame_in(&mut self.noise)
    }

    /// Whether `draw` changes just the pixels of `area`, each to what `level` makes of its place in
    /// the area and its old level. It tries the whole screen, and a clip rectangle that is near.
    #[must_use]
    pub fn check(
        &mut self,
        area: Rect,
        draw: &dyn Fn(&mut Frame),
        level: &dyn Fn(i16, i16, u8) -> u8,
    ) -> bool {
        let [x, y, width, height] = [(-20, 20), (-9, 3), (0, 50), (0, 16)]
            .map(|(low, high)| self.random.between(low, high));
        let near = Rect::at(area.top_left() + Point::new(x, y), Size::new(width, height));
        [Rect::SCREEN, near].into_iter().all(|clip| {
            let (mut drawn, mut expected) = (self.noise, self.noise);
            frame_in(&mut drawn).clipped(clip, draw);
            let shown = area
                .intersection(clip)
                .and_then(|it| it.intersection(Rect::SCREEN));
            let (shown, frame) = (shown.unwrap_or_default(), frame_in(&mut expected));
            for y in shown.y..shown.y + shown.height {
                for at in (shown.x..shown.x + shown.width).map(|x| Point::new(x, y)) {
                    let level = level(at.x - area.x, y - area.y, frame.pixel(at).unwrap() as u8);
                    frame.set_pixel(at, Shade::from_level(level));
                }
            }
            drawn == expected
        })
    }
}

/// A place at each of the 16 alignments.
pub fn alignments() -> impl Iterator<Item = Point> {
    (0..16).map(|shift| Point::new(32 + shift, 3 * shift))
}

/// Places just inside, across and just beyond every edge and corner.
pub fn edges(size: Size) -> impl Iterator<Item = Point> {
    let along = |side: i16, limit: i16| {
        let inside = limit - side;
        [-side, 1 - side, -1, 0, inside, inside + 1, limit - 1, limit]
    };
    let xs = along(size.width, 160);
    (along(size.height, 100).into_iter()).flat_map(move |y| xs.map(|x| Point::new(x, y)))
}

/// Every column at which it crosses the left or the right edge.
pub fn crossings(size: Size) -> impl Iterator<Item = Point> {
    let xs = (-size.width..=0).chain(160 - size.width..=160);
    xs.map(|x| Point::new(x, x & 63))
}

pub fn extremes() -> impl Iterator<Item = Point> {
    (EXTREMES.into_iter()).flat_map(|y| EXTREMES.map(|x| Point::new(x, y)))
}
