//! Drawing compact sprites, strip by strip.

use core::mem::MaybeUninit;

use super::{Cell, Sprite, first_pixels};
use crate::draw::plane::{COLUMNS, clip};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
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

/// Assembly that draws a strip's rows. The mask goes through `$swap` and `$rotate`, the planes only
/// through `$rotate`, after which they are in place for the plane at offset `$first`.
#[cfg_attr(not(target_arch = "m68k"), allow(unused_macros))]
macro_rules! rows_asm {
    ($swap:literal, $rotate:literal, $first:literal, $second:literal) => {
        concat!(
            ".if {mode} == {masked}\n",
            "1: move.l ({cells})+,{bits}; move.l {visible},{mask}; and.w ({cells})+,{mask}\n",
            "beq.s 2f\n",
            $swap,
            "\n",
            $rotate,
            " {turn},{mask}\n",
            ".else\n",
            "move.l {visible},{mask}\n",
            $swap,
            "\n",
            $rotate,
            " {turn},{mask}\n",
            "1: move.l ({cells})+,{bits}; addq.l #2,{cells}\n",
            ".endif\n",
            $rotate,
            " {turn},{bits}\n",
            plane_asm!($first),
            "swap {bits}\n",
            plane_asm!($second),
            "2: lea {row}({words}),{words}; dbra {rows},1b"
        )
    };
}

#[cfg_attr(not(target_arch = "m68k"), allow(unused_macros))]
macro_rules! plane_asm {
    ($offset:literal) => {
        concat!(
            ".if {mode} < {or}\n",
            "move.l ",
            $offset,
            "({words}),{change}; eor.l {bits},{change}\n",
            ".else\n move.l {bits},{change}\n .endif\n",
            "and.l {mask},{change}\n",
            ".if {mode} == {or}\n or.l {change},",
            $offset,
            "({words})\n",
            ".else\n eor.l {change},",
            $offset,
            "({words})\n .endif\n",
        )
    };
}

#[inline(never)]
fn draw<const MODE: u8>(frame: &mut Frame, sprite: &Sprite, at: Point) {
    // SAFETY: the strip is clipped.
    for_strips(frame, sprite, at, |strip| unsafe {
        // The same loop in Rust measured half as slow again.
        // A rotation costs 2 cycles a bit, so a long one is made the other way round.
        m68k_asm!(
            "moveq #16,{change}; sub.w {turn},{change}",
            "cmp.w #8,{change}; bcs.s 3f",
            rows_asm!("", "rol.l", "{dark}", ""),
            "bra.s 4f",
            "3: move.w {change},{turn}",
            rows_asm!("swap {mask}", "ror.l", "", "{dark}"),
            "4:",
            cells = inout(reg_addr) strip.cells => _,
            words = inout(reg_addr) strip.words => _,
            rows = inout(reg_data) strip.rows - 1 => _,
            turn = inout(reg_data) strip.turn => _,
            visible = in(reg_addr) u32::from(strip.visible),
            bits = out(reg_data) _,
            mask = out(reg_data) _,
            change = out(reg_data) _,
            mode = const MODE,
            masked = const Mode::Masked as u8,
            or = const Mode::Or as u8,
            row = const ROW_BYTES,
            dark = const PLANE_BYTES,
            options(nostack),
        )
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
