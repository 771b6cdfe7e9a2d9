//! Sprites and the screen as plain pixels, and the cases that the tests share.

#![allow(dead_code, reason = "each test program uses a part")]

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

const GUARD_BYTES: usize = 64;
const DARK_BYTES: usize = 3840;
const LONGS: usize = (size_of::<Frame>() + 2 * GUARD_BYTES) / 4;

/// A frame of noise between guards, and a copy of all that for the model to draw on.
pub struct Screen {
    drawn: Buffer<[u32; LONGS]>,
    expected: Buffer<[u32; LONGS]>,
    noise: Buffer<[u32; LONGS]>,
}

impl Screen {
    pub fn new(calc: &Calculator) -> Self {
        let [drawn, expected, noise] = [(); 3].map(|()| Buffer::zeroed(calc).unwrap());
        let mut screen = Self {
            drawn,
            expected,
            noise,
        };
        let mut random = Random::new(89);
        (screen.noise)
            .fill_with(|| u32::from(random.next_u16()) << 16 | u32::from(random.next_u16()));
        screen.drawn.copy_from_slice(&*screen.noise);
        screen.expected.copy_from_slice(&*screen.noise);
        screen
    }

    pub fn frame(&mut self) -> &mut Frame {
        // SAFETY: a frame is only words, and fits between the guards.
        unsafe { &mut *self.drawn.as_mut_ptr().byte_add(GUARD_BYTES).cast() }
    }

    /// Draws with `draw`, and checks that this changed just the pixels of `area`, each to what
    /// `level` makes of its place in the area and its old level. Returns whether it did.
    #[must_use]
    #[inline(never)]
    pub fn check(
        &mut self,
        area: Rect,
        draw: &dyn Fn(&mut Frame),
        level: &dyn Fn(i16, i16, u8) -> u8,
    ) -> bool {
        draw(self.frame());
        let on_screen = |start: i16, length: i16, limit: i32| {
            let end = (i32::from(start) + i32::from(length)).clamp(0, limit);
            start.max(0)..end as i16
        };
        let rows = on_screen(area.y, area.height, 100);
        // SAFETY: longs are only bytes.
        let bytes: &mut [u8; LONGS * 4] = unsafe { &mut *self.expected.as_mut_ptr().cast() };
        for y in rows.clone() {
            for x in on_screen(area.x, area.width, 160) {
                let (light, bit) = (GUARD_BYTES + (y * 30 + x / 8) as usize, 0x80 >> (x % 8));
                let dark = light + DARK_BYTES;
                let under =
                    u8::from(bytes[light] & bit != 0) + 2 * u8::from(bytes[dark] & bit != 0);
                let change = under ^ level(x - area.x, y - area.y, under);
                bytes[light] ^= if change & 1 != 0 { bit } else { 0 };
                bytes[dark] ^= if change & 2 != 0 { bit } else { 0 };
            }
        }
        let is_right = equal(&self.drawn, &self.expected);
        if !rows.is_empty() {
            for plane in [GUARD_BYTES, GUARD_BYTES + DARK_BYTES] {
                let [start, end] = [rows.start, rows.end].map(|y| (plane + y as usize * 30) / 4);
                self.drawn[start..=end].copy_from_slice(&self.noise[start..=end]);
                self.expected[start..=end].copy_from_slice(&self.noise[start..=end]);
            }
        }
        is_right
    }
}

/// Several times as fast as `==`, which goes by bytes.
#[inline(never)]
fn equal(a: &[u32; LONGS], b: &[u32; LONGS]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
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
