//! Drawing compact sprites, strip by strip.

use core::mem::MaybeUninit;

use super::{Cell, Sprite, first_pixels};
use crate::draw::plane::{COLUMNS, DARK, Pair, ROW, clip};
use crate::{Frame, HEIGHT, Point, WIDTH};

/// How a sprite's pixels meet the picture's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, defmt::Format)]
#[repr(u8)]
pub enum Mode {
    /// Opaque pixels replace the picture's, and transparent ones leave them.
    #[default]
    Masked,
    /// The whole box is replaced. Transparent pixels come out white.
    Opaque,
    /// Levels are ORed in, so nothing gets lighter and white is transparent.
    Or,
    /// Levels are XORed in, so drawing twice restores the picture.
    Xor,
}

impl Frame {
    /// Draws a sprite with its top left pixel at `at`, which may be anywhere.
    #[inline]
    pub fn draw_sprite(&mut self, sprite: &Sprite, at: Point) {
        self.draw_sprite_with(sprite, at, Mode::Masked);
    }

    /// As [`draw_sprite`](Self::draw_sprite), in any mode. Where the mode is a constant, only its
    /// code is linked.
    #[inline(always)]
    pub fn draw_sprite_with(&mut self, sprite: &Sprite, at: Point, mode: Mode) {
        match mode {
            Mode::Masked => draw::<{ Mode::Masked as u8 }>(self, sprite, at),
            Mode::Opaque => draw::<{ Mode::Opaque as u8 }>(self, sprite, at),
            Mode::Or => draw::<{ Mode::Or as u8 }>(self, sprite, at),
            Mode::Xor => draw::<{ Mode::Xor as u8 }>(self, sprite, at),
        }
    }
}

/// The visible rows of one strip of a sprite, and the two words of each row that they fall on.
pub(super) struct Strip {
    pub cells: *const Cell,
    /// The first of the two words in the top row. Both are always on the screen.
    pub words: *mut u16,
    /// At least one.
    pub rows: u16,
    /// The pixels of a cell that are in the sprite's box and on the screen.
    pub visible: u16,
    /// How far to rotate the low word of a long leftward, to bring it over the two words. The
    /// same rotation of a cell's two planes brings the dark one there, and a swap then the light.
    pub turn: u16,
}

/// Clips a sprite and hands each strip that shows to `draw`.
#[inline(always)]
pub(super) fn for_strips(frame: &mut Frame, sprite: &Sprite, at: Point, draw: impl Fn(Strip)) {
    let Some((y, rows)) = clip(at.y, sprite.height, HEIGHT) else {
        return;
    };
    let row = frame.word_at(0, y);
    let mut cells = step(sprite.cells.as_ptr(), y as i16 - at.y);
    let mut x = at.x;
    if x >= WIDTH {
        return;
    }
    let end = (x + sprite.width).min(WIDTH);
    while x < end {
        if x > -16 {
            let mut visible = first_pixels(end - x);
            let mut column = x >> 4;
            let mut turn = 16 - (x as u16 & 15);
            if x < 0 {
                visible &= 0xffff >> turn;
                (column, turn) = (0, turn ^ 16);
            } else if column == COLUMNS as i16 - 1 {
                (column, turn) = (column - 1, turn ^ 16);
            }
            draw(Strip {
                cells,
                words: row.wrapping_byte_offset((column * 2).into()),
                rows,
                visible,
                turn,
            });
        }
        x += 16;
        cells = step(cells, sprite.height);
    }
}

/// The cell that is so many rows on, which is at most a sprite's height.
#[inline(always)]
pub(super) fn step(cell: *const Cell, rows: i16) -> *const Cell {
    cell.wrapping_byte_offset(rows.wrapping_mul(size_of::<Cell>() as i16).into())
}

#[inline(never)]
fn draw<const MODE: u8>(frame: &mut Frame, sprite: &Sprite, at: Point) {
    for_strips(frame, sprite, at, |strip| {
        let Strip {
            mut cells,
            mut words,
            rows,
            visible,
            turn,
        } = strip;
        for _ in 0..rows {
            // SAFETY: the strip is clipped.
            unsafe {
                let mask = match MODE {
                    0 => visible & (*cells).mask,
                    _ => visible,
                };
                if mask != 0 {
                    let mask = u32::from(mask).rotate_left(turn.into());
                    let dark = (*cells.cast::<Pair>()).get().rotate_left(turn.into());
                    for (plane, bits) in [(DARK, dark), (0, dark.rotate_left(16))] {
                        let pair = &mut *words.add(plane).cast::<Pair>();
                        let old = pair.get();
                        *pair = Pair::new(match MODE {
                            0 | 1 => old ^ (old ^ bits) & mask,
                            2 => old | bits & mask,
                            _ => old ^ bits & mask,
                        });
                    }
                }
                cells = cells.add(1);
            }
            words = words.wrapping_add(ROW);
        }
    });
}

/// Room on the stack for one strip as tall as the screen, for sprites that change as they draw.
#[repr(C)]
pub(super) struct Scratch(MaybeUninit<[Cell; HEIGHT as usize + 1]>);

impl Scratch {
    #[inline(always)]
    pub fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    /// A sprite whose cells `fill` writes.
    ///
    /// # Safety
    /// `width` must be at most 16 and `rows` at most the screen's, and `fill` must write them all.
    #[inline(always)]
    pub unsafe fn sprite(
        &mut self,
        width: i16,
        rows: u16,
        fill: impl FnOnce(*mut Cell),
    ) -> &Sprite {
        let header = self.0.as_mut_ptr().cast::<[u16; 3]>();
        // SAFETY: promised by the caller.
        unsafe {
            header.write([width as u16, rows, 0]);
            fill(header.add(1).cast());
            &*Sprite::at(header.cast(), rows.into())
        }
    }
}
