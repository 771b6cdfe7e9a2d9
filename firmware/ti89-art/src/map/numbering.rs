//! Draws each stack in the four grays, and gives those that come out the same one number.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use image::{Pixel, Rgba, RgbaImage};

use super::cut::{Cutter, Sheet, Stack};
use crate::picture::Picture;
use crate::shades::{self, Colour, Colours};
use crate::warnings;

/// The engine's clock.
const TICKS_PER_SECOND: u64 = 256;
/// What the engine counts a round of an animation in: 65,535 ticks.
const MAX_MILLISECONDS: u64 = 255_000;
const MAX_FRAMES: usize = 256;
/// Of all the stacks together.
const MAX_IMAGES: usize = 8192;

/// A set of up to 256 tiles.
#[derive(Default)]
pub struct Tiles {
    /// By number. Tile 0 is that of an empty cell.
    pub pictures: Vec<Picture>,
    /// By number.
    pub flags: Vec<u16>,
    /// By rising number.
    pub animations: Vec<TileAnimation>,
}

/// A tile that shows as others in turn.
#[derive(Debug, PartialEq)]
pub struct TileAnimation {
    /// The number that the cells have.
    pub tile: u8,
    /// The number to show, and for how many 256ths of a second.
    pub frames: Vec<(u8, u16)>,
}

/// All that tells one tile from another.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Look {
    /// Each with its ticks. A still tile has one, with none.
    frames: Vec<(Picture, u16)>,
    flags: u16,
    name: Option<usize>,
}

pub struct Numbering {
    pub opaque: Numbers,
    pub transparent: Numbers,
    pub warnings: Vec<String>,
}

pub struct Numbers {
    pub tiles: Tiles,
    /// One for each of the cutter's stacks.
    looks: Rc<[Look]>,
    by_stack: Vec<Option<u8>>,
    by_look: HashMap<Look, u8>,
    by_picture: HashMap<Picture, u8>,
}

impl Numbering {
    pub fn new(cutter: &Cutter, colours: &Colours) -> Result<Self, String> {
        let timelines = cutter.stacks.iter().map(|stack| timeline(cutter, stack));
        let timelines: Vec<_> = timelines.collect::<Result<_, _>>()?;
        if timelines.iter().map(Vec::len).sum::<usize>() > MAX_IMAGES {
            return Err("its animated tiles need more than 256 different tiles".into());
        }
        // The tile sets' whole palette, so that a colour's gray does not change with the map.
        let pieces = cutter.stacks.iter().flat_map(|stack| &stack.pieces);
        let palette = cutter
            .library
            .palette(&pieces.map(|piece| piece.tile).collect());
        let mut images = vec![RgbaImage::from_fn(palette.len() as u32, 1, |x, _| {
            palette[x as usize]
        })];
        for (stack, timeline) in cutter.stacks.iter().zip(&timelines) {
            images.extend(timeline.iter().map(|&(time, _)| draw(cutter, stack, time)));
        }
        let pictures = shades::to_pictures(&images, colours);
        let warnings = [
            warnings::missed_key(&images, colours),
            warnings::lost_colour(&images, &pictures, colours),
        ];
        let warnings = warnings.into_iter().flatten().collect();

        // An editor's backdrop is seldom of the art's palette, and must not push the art's grays aside.
        let gray_of = |[red, green, blue]: Colour| {
            let colour = Rgba([red, green, blue, 255]);
            let alone = || {
                shades::to_pictures(&[RgbaImage::from_pixel(1, 1, colour)], colours)[0].pixels[0]
            };
            let known = palette.iter().position(|&it| it == colour);
            known.map_or_else(alone, |place| pictures[0].pixels[place])
        };
        let backgrounds: BTreeSet<_> = cutter
            .stacks
            .iter()
            .filter_map(|stack| stack.background)
            .collect();
        let grays: HashMap<_, _> = backgrounds
            .into_iter()
            .map(|it| (it, gray_of(it)))
            .collect();
        let mut pictures = pictures.into_iter().skip(1);
        let look = |(stack, timeline): (&Stack, Vec<(u64, u16)>)| {
            let gray = stack.background.and_then(|colour| grays[&colour]);
            let frames =
                timeline
                    .iter()
                    .zip(pictures.by_ref())
                    .map(|(&(_, ticks), mut picture)| {
                        picture
                            .pixels
                            .iter_mut()
                            .for_each(|pixel| *pixel = pixel.or(gray));
                        (picture, ticks)
                    });
            Look::new(frames, stack)
        };
        let looks: Rc<[Look]> = cutter.stacks.iter().zip(timelines).map(look).collect();
        let on_white = looks.iter().cloned().map(Look::on_white).collect();
        let too_many = || "its `tiles` need more than 256 different tiles".to_string();
        Ok(Self {
            opaque: Numbers::new(on_white, &cutter.first_opaque).ok_or_else(too_many)?,
            transparent: Numbers::new(looks, &cutter.first_transparent).ok_or_else(too_many)?,
            warnings,
        })
    }
}

impl Look {
    fn new(frames: impl Iterator<Item = (Picture, u16)>, stack: &Stack) -> Self {
        let mut frames = Vec::from_iter(frames);
        if frames.iter().all(|(picture, _)| *picture == frames[0].0) {
            frames.truncate(1);
            frames[0].1 = 0;
        }
        Self {
            frames,
            flags: stack.flags,
            name: stack.name,
        }
    }

    fn on_white(mut self) -> Self {
        let pixels = self
            .frames
            .iter_mut()
            .flat_map(|(picture, _)| &mut picture.pixels);
        pixels.for_each(|pixel| *pixel = pixel.or(Some(0)));
        self
    }
}

impl Numbers {
    fn new(looks: Rc<[Look]>, first: &[usize]) -> Option<Self> {
        let mut numbers = Self {
            tiles: Tiles::default(),
            by_stack: vec![None; looks.len()],
            by_look: HashMap::new(),
            by_picture: HashMap::new(),
            looks: looks.clone(),
        };
        // All of them before any of their frames.
        let added: Option<Vec<u8>> = first
            .iter()
            .map(|&stack| numbers.add(&looks[stack]))
            .collect();
        for (number, &stack) in added?.into_iter().zip(first) {
            numbers.animate(number, &looks[stack])?;
        }
        Some(numbers)
    }

    pub fn number(&mut self, sheet: &Sheet) -> Result<Vec<u8>, String> {
        let numbers: Option<_> = sheet
            .cells
            .iter()
            .map(|&stack| self.number_of(stack))
            .collect();
        numbers.ok_or_else(|| sheet.too_many_tiles())
    }

    fn number_of(&mut self, stack: usize) -> Option<u8> {
        if self.by_stack[stack].is_none() {
            let look = &self.looks.clone()[stack];
            self.by_stack[stack] = self.by_look.get(look).copied().or_else(|| {
                let number = self.add(look)?;
                self.animate(number, look).map(|()| number)
            });
        }
        self.by_stack[stack]
    }

    fn add(&mut self, look: &Look) -> Option<u8> {
        let number = self.push(&look.frames[0].0, look.flags)?;
        self.by_look.insert(look.clone(), number);
        Some(number)
    }

    fn animate(&mut self, tile: u8, look: &Look) -> Option<()> {
        if look.frames.len() > 1 {
            let mut frames = Vec::new();
            for (picture, ticks) in &look.frames {
                let known = self.by_picture.get(picture).copied();
                frames.push((known.or_else(|| self.push(picture, 0))?, *ticks));
            }
            self.tiles.animations.push(TileAnimation { tile, frames });
        }
        Some(())
    }

    fn push(&mut self, picture: &Picture, flags: u16) -> Option<u8> {
        let number = self.tiles.pictures.len().try_into().ok()?;
        self.tiles.pictures.push(picture.clone());
        self.tiles.flags.push(flags);
        self.by_picture.entry(picture.clone()).or_insert(number);
        Some(number)
    }
}

/// For each frame of a stack, the millisecond at which it starts and its ticks. A round ends when
/// all of the stack's animations do.
fn timeline(cutter: &Cutter, stack: &Stack) -> Result<Vec<(u64, u16)>, String> {
    let tiles = stack
        .pieces
        .iter()
        .map(|piece| &cutter.library.tiles[piece.tile]);
    let animated = Vec::from_iter(tiles.filter(|tile| period(&tile.frames) > 0));
    let too_long = || {
        format!(
            "the animations of {:?} in one cell take over {MAX_MILLISECONDS} ms or {MAX_FRAMES} frames to \
             come round; keep a layer apart with `layers = [...]`",
            Vec::from_iter(animated.iter().filter_map(|tile| tile.names.first()))
        )
    };
    let mut round = 1;
    for own in animated.iter().map(|tile| period(&tile.frames)) {
        let mut multiples = (own..=MAX_MILLISECONDS).step_by(own as usize);
        round = multiples
            .find(|time| time % round == 0)
            .ok_or_else(too_long)?;
    }
    let mut starts = BTreeSet::from([0, round]);
    for tile in &animated {
        let mut time = 0;
        for &(_, milliseconds) in tile.frames.iter().cycle() {
            time += u64::from(milliseconds);
            if time >= round {
                break;
            }
            if starts.insert(time) && starts.len() > MAX_FRAMES + 1 {
                return Err(too_long());
            }
        }
    }
    // Rounding the moments, not the lengths, keeps the errors from adding up.
    let tick = |time: u64| ((time * TICKS_PER_SECOND + 500) / 1000) as u16;
    let spans = starts.iter().zip(starts.iter().skip(1));
    let mut frames = Vec::from_iter(spans.map(|(&start, &end)| (start, tick(end) - tick(start))));
    frames.retain(|&(_, ticks)| ticks > 0);
    Ok(if frames.is_empty() {
        vec![(0, 0)]
    } else {
        frames
    })
}

fn period(frames: &[(usize, u32)]) -> u64 {
    frames
        .iter()
        .map(|&(_, milliseconds)| u64::from(milliseconds))
        .sum()
}

/// Without its background.
fn draw(cutter: &Cutter, stack: &Stack, time: u64) -> RgbaImage {
    let tiles = &cutter.library.tiles;
    let mut image = RgbaImage::new(cutter.size as u32, cutter.size as u32);
    for piece in &stack.pieces {
        let frames = &tiles[piece.tile].frames;
        let mut left = time.checked_rem(period(frames)).unwrap_or(0);
        let frame = frames.iter().find(|&&(_, milliseconds)| {
            left.checked_sub(milliseconds.into())
                .map(|rest| left = rest)
                .is_none()
        });
        let tile = &tiles[frame.map_or(piece.tile, |&(tile, _)| tile)];
        for (x, y, below) in image.enumerate_pixels_mut() {
            let (x, y) = (piece.corner.0 + i64::from(x), piece.corner.1 + i64::from(y));
            if let Some(above) = tile.pixel(x, y, piece.flip) {
                let tinted =
                    |part: u8, tint: u8| ((u16::from(part) * u16::from(tint) + 127) / 255) as u8;
                below.blend(&above.map2(&Rgba(piece.tint), tinted));
            }
        }
    }
    image
}
