//! A copy of a sprite that moves right a pixel at a time, for each shift to be read from.

use crate::Calculator;
use crate::heap::{Buffer, OutOfMemory};
use crate::kernels::plane::Pair;
use crate::kernels::sprite::thread::{Shape, shift_right};
use crate::math::mul_unsigned;
use crate::sprite::{Mode, Sprite, first_pixels, strips_for};

/// The rows in a block. Judging rows in blocks keeps bands long and choosing them quick.
pub(super) const BLOCK: u16 = 2;

/// Each row is its words of pixels that are drawn, then its light words, then its dark ones. After
/// the rows of a wide sprite, each block has its pixels that any row draws, then those that all do.
pub(super) struct Rows {
    words: Buffer<[[u16; 8]]>,
    /// The words in a plane of a row. They leave room for every shift.
    across: u16,
    height: u16,
    pub blocks: u16,
}

/// The blocks in which a column's word is full, and those in which it is partly drawn. The top one
/// is the low bit, and the rest are empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Classes {
    pub plain: u16,
    pub edge: u16,
}

impl Rows {
    /// Without `has_pixels` it has only the blocks, which are enough to choose bands by.
    #[inline(never)]
    pub fn new(
        calc: &Calculator,
        sprite: &Sprite,
        mode: Mode,
        has_pixels: bool,
    ) -> Result<Self, OutOfMemory> {
        let (across, height) = (strips_for(sprite.width + 15), sprite.height as u16);
        // One strip has too few words to be worth judging.
        let blocks = if sprite.width > 16 {
            height.div_ceil(BLOCK)
        } else {
            0
        };
        let kept = if has_pixels { height } else { 0 };
        let length = mul_unsigned(across, 3 * kept + 2 * blocks).div_ceil(8);
        let mut words = Buffer::<[[u16; 8]]>::zeroed_slice(calc, length as usize)?;
        let (first, plane) = (words.as_mut_ptr().cast::<u16>(), usize::from(across));
        let mut cell = sprite.cells.as_ptr();
        for strip in 0..strips_for(sprite.width) {
            let in_box = first_pixels(sprite.width - 16 * strip as i16);
            let mut to = first.wrapping_add(strip.into());
            let mut block = to.wrapping_add(mul_unsigned(across, 3 * kept) as usize);
            let (mut any, mut all) = (0, u16::MAX);
            for row in 1..height + 1 {
                // SAFETY: cells come strip by strip, and there is room for each kept row and each block.
                unsafe {
                    let drawn = match mode {
                        Mode::Masked => (*cell).mask,
                        Mode::Opaque => in_box,
                        Mode::Or | Mode::Xor => (*cell).light | (*cell).dark,
                    };
                    if has_pixels {
                        (*to, *to.add(plane), *to.add(2 * plane)) =
                            (drawn, (*cell).light, (*cell).dark);
                    }
                    (cell, to) = (cell.add(1), to.wrapping_add(3 * plane));
                    (any, all) = (any | drawn, all & drawn);
                    if blocks != 0 && (row % BLOCK == 0 || row == height) {
                        (*block, *block.add(plane)) = (any, all);
                        (block, any, all) = (block.wrapping_add(2 * plane), 0, u16::MAX);
                    }
                }
            }
        }
        Ok(Self {
            words,
            across,
            height: kept,
            blocks,
        })
    }

    pub fn shift_right(&mut self) {
        shift_right(&mut self.words);
    }

    /// A column's word in one of the planes, counted from the first row's first.
    #[inline(always)]
    fn word(&self, column: u16, plane: u16) -> *const u16 {
        let index = plane * self.across + column;
        self.words.as_ptr().cast::<u16>().wrapping_add(index.into())
    }

    /// Of up to 16 blocks from `first`.
    ///
    /// # Safety
    /// It must have that block and the column.
    #[inline(never)]
    pub unsafe fn classes(&self, column: u16, first: u16) -> Classes {
        let (mut any, plane) = (
            self.word(column, 3 * self.height + 2 * first),
            2 * self.across as i16,
        );
        let (mut classes, mut bit) = (Classes::default(), 1_u16);
        for _ in 0..(self.blocks - first).min(16) {
            let all = any.wrapping_byte_offset(plane.into());
            // SAFETY: the loop stops at the last block.
            match unsafe { (*any, *all) } {
                (0, _) => {}
                (_, u16::MAX) => classes.plain |= bit,
                _ => classes.edge |= bit,
            }
            (any, bit) = (all.wrapping_byte_offset(plane.into()), bit << 1);
        }
        classes
    }

    /// Writes a band's rows as its shape stores them.
    ///
    /// # Safety
    /// It must have those rows, at least one, and the shape's columns. `to` must have room.
    #[inline(always)]
    pub unsafe fn copy(&self, shape: Shape, column: u16, top: u16, rows: u16, to: *mut u16) {
        let (from, plane) = (self.word(column, 3 * top), 2 * self.across as i16);
        // SAFETY: each reads as many words of a plane as the shape has columns, and writes a row.
        unsafe {
            match shape {
                Shape::Plain => copy(from, plane, rows, to, |_: u16| ()),
                Shape::PlainPair => copy(from, plane, rows, to, |_: Pair| ()),
                Shape::Edge => copy(from, plane, rows, to, |drawn: u16| !drawn),
                Shape::EdgePair => {
                    copy(from, plane, rows, to, |drawn: Pair| Pair::new(!drawn.get()))
                }
                Shape::Bridge => copy(from, plane, rows, to, |[left, _, right]: [u16; 3]| {
                    [!left, !right]
                }),
            }
        }
    }
}

/// Copies the `Words` of each plane, after the `masks` that are made of the pixels drawn.
///
/// # Safety
/// Both must have that many rows. The types must be made of words.
#[inline(always)]
unsafe fn copy<Words: Copy, Masks>(
    from: *const u16,
    plane: i16,
    rows: u16,
    to: *mut u16,
    masks: impl Fn(Words) -> Masks,
) {
    let (mut from, mut to) = (from.cast::<Words>(), to.cast::<Masks>());
    for _ in 0..rows {
        // SAFETY: the loop stays within the rows, each of which has three planes.
        unsafe {
            to.write(masks(*from));
            let (light, planes) = (from.byte_offset(plane.into()), to.add(1).cast::<Words>());
            let dark = light.byte_offset(plane.into());
            planes.write(*light);
            planes.add(1).write(*dark);
            (from, to) = (
                dark.wrapping_byte_offset(plane.into()),
                planes.add(2).cast(),
            );
        }
    }
}
