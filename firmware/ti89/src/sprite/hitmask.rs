//! Collision pixel for pixel, between masks that are shifted beforehand.

use core::mem::offset_of;

use super::column::Column;
use super::{Sprite, strips_for};
use crate::heap::{Buffer, OutOfMemory};
use crate::math::mul_unsigned;
use crate::{Calculator, Point, Size};

/// Rows compared in one turn of the inner loop.
const BATCH: u16 = 8;

/// A sprite's opaque pixels at all 16 alignments, so that a collision test shifts nothing.
///
/// The scene's state may hold a reference to one.
///
/// ```no_run
/// # fn demo(calc: ti89::Calculator, ship: &ti89::sprite::Sprite) -> Result<(), ti89::heap::OutOfMemory> {
/// use ti89::{Point, sprite::Hitmask};
/// let hull = Hitmask::new(&calc, ship)?;
/// let crashed = hull.collides(Point::new(40, 40), &hull, Point::new(52, 45));
/// # Ok(()) }
/// ```
#[derive(Debug)]
#[repr(C)]
pub struct Hitmask {
    /// The height, but at least 1. It comes first so that reading it takes no offset.
    rows: u16,
    size: Size,
    /// The width of the first strip.
    first_width: u16,
    /// The index of the last strip, as it is and when shifted.
    last: u16,
    last_shifted: u16,
    /// Bytes from one strip to the next. Each ends in empty rows, so a batch may overrun it.
    stride: u16,
    /// The first strip at each shift. They all have one more strip than the sprite.
    shifts: [*const u16; 16],
    _words: Buffer<[u16]>,
}

// SAFETY: a shared reference only reads plain words, and never reaches the heap's bookkeeping.
unsafe impl Sync for Hitmask {}

impl Hitmask {
    /// Prepares the mask of `sprite` in the heap.
    pub fn new(calc: &Calculator, sprite: &Sprite) -> Result<Self, OutOfMemory> {
        let (strips, height) = (strips_for(sprite.width), sprite.height as u16);
        let rows = height.max(1) + BATCH - 1;
        let each = mul_unsigned(strips + 1, rows) as usize;
        let mut words = Buffer::<[u16]>::zeroed_slice(calc, each * 16)?;
        let mut column = words.as_mut_ptr();
        for strip in 0..strips + strips.min(1) {
            // SAFETY: it is one of the sprite's columns, and every shift has it.
            unsafe { write_shifts(Column::new(sprite, strip, 0), height, column, each) };
            column = column.wrapping_add(rows.into());
        }
        let mut shifts = [words.as_ptr(); 16];
        for shift in 1..16 {
            shifts[shift] = shifts[shift - 1].wrapping_add(each);
        }
        Ok(Self {
            rows: height.max(1),
            size: sprite.size(),
            first_width: sprite.width.min(16) as u16,
            last: strips.saturating_sub(1),
            last_shifted: strips,
            stride: rows * 2,
            shifts,
            _words: words,
        })
    }

    /// The size of the sprite that it was made from.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// As [`Sprite::collides`].
    #[inline(always)]
    pub fn collides(&self, at: Point, other: &Self, other_at: Point) -> bool {
        let shared: u32;
        // SAFETY: it reads only rows that both masks have, and their empty ends.
        unsafe {
            // In Rust its loop measured 1.5 times as slow.
            m68k_asm!(
                // Make `a` the left one: it is read as it is, and `b` shifted by the gap.
                "sub.w {shared},{gap}; bge.s 1f",
                "neg.w {gap}; exg {a},{b}; exg {rows},{drop}",
                "1: movea.l {shifts}({a}),{a_strip}",
                "move.w {last}({a}),{strips}",
                "cmp.w {first_width}({a}),{gap}; bcs.s 2f",
                "cmp.w {width}({a}),{gap}; bcs.s 11f",
                "10: moveq #0,{shared}; bra.w 9f",
                "8: adda.w {stride}({a}),{a_strip}; adda.w {stride}({b}),{b_strip}; bra.s 6f",
                "11: move.w {gap},{shared}; lsr.w #4,{shared}; sub.w {shared},{strips}",
                "mulu.w {stride}({a}),{shared}; adda.l {shared},{a_strip}; and.w #15,{gap}",
                "2: add.w {gap},{gap}; add.w {gap},{gap}; movea.l {shifts}({b},{gap}.w),{b_strip}",
                "cmp.w {last_shifted}({b}),{strips}; bls.s 3f; move.w {last_shifted}({b}),{strips}",
                // Now make `a` the upper one.
                "3: sub.w {rows},{drop}; bge.s 4f",
                "neg.w {drop}; exg {a},{b}; exg {a_strip},{b_strip}",
                "4: move.w ({a}),{rows}; sub.w {drop},{rows}; bls.s 10b",
                "add.w {drop},{drop}; adda.w {drop},{a_strip}",
                "cmp.w ({b}),{rows}; bls.s 5f; move.w ({b}),{rows}",
                "5: subq.w #1,{rows}; lsr.w #3,{rows}",
                // Compare each strip, eight rows at a time.
                "6: movea.l {a_strip},{a_row}; movea.l {b_strip},{b_row}; move.w {rows},{drop}",
                "7: .rept 3",
                "move.l ({a_row})+,{shared}; and.l ({b_row})+,{shared}; bne.s 9f",
                ".endr",
                "move.l ({a_row})+,{shared}; and.l ({b_row})+,{shared}",
                "dbne {drop},7b",
                "dbne {strips},8b",
                "9:",
                a = inout(reg_addr) self => _,
                b = inout(reg_addr) other => _,
                shared = inout(reg_data) at.x as u32 => shared,
                gap = inout(reg_data) other_at.x => _,
                rows = inout(reg_data) at.y => _,
                drop = inout(reg_data) other_at.y => _,
                strips = out(reg_data) _,
                a_strip = out(reg_addr) _,
                b_strip = out(reg_addr) _,
                a_row = out(reg_addr) _,
                b_row = out(reg_addr) _,
                width = const offset_of!(Self, size.width),
                first_width = const offset_of!(Self, first_width),
                last = const offset_of!(Self, last),
                last_shifted = const offset_of!(Self, last_shifted),
                stride = const offset_of!(Self, stride),
                shifts = const offset_of!(Self, shifts),
                options(pure, readonly, nostack),
            );
        }
        shared != 0
    }
}

/// Writes a column's masks at each shift, `each` words apart, over zeros.
///
/// # Safety
/// The column must have that many rows, and there must be room for them.
#[inline(never)]
unsafe fn write_shifts(mut source: Column, rows: u16, mut first: *mut u16, each: usize) {
    for _ in 0..rows {
        // SAFETY: promised by the caller.
        unsafe {
            let [left, right] = source.read(|cell| cell.mask);
            let (mut masks, mut word) = (u32::from(left) << 16 | u32::from(right), first);
            let end = first.wrapping_add(each * 16);
            while masks != 0 && word != end {
                *word = masks as u16;
                *word.add(each) = (masks >> 1) as u16;
                (masks, word) = (masks >> 2, word.wrapping_add(2 * each));
            }
        }
        source.advance();
        first = first.wrapping_add(1);
    }
}
