//! Rectangles, with an inner loop for each shade and each width in words.

use super::plane::clip_small;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point, Rect, Shade, WIDTH};

impl Frame {
    /// Fills a rectangle, fast. [`fill_dithered`](Self::fill_dithered) takes fewer bytes.
    #[inline]
    pub fn fill_rect(&mut self, rect: Rect, shade: Shade) {
        for_shade!(shade, LEVEL => self.rectangle::<LEVEL>(rect.x, rect.y, rect.height, rect.width));
    }

    /// Draws the outermost pixels of a rectangle.
    #[inline]
    pub fn outline_rect(&mut self, rect: Rect, shade: Shade) {
        for_shade!(shade, LEVEL => self.outline::<LEVEL>(rect));
    }

    /// Draws `length` pixels from `start` downward.
    #[inline]
    pub fn vline(&mut self, start: Point, length: i16, shade: Shade) {
        self.fill_rect(Rect::new(start.x, start.y, 1, length), shade);
    }

    /// The order of the arguments suits the registers of the loops.
    #[inline(never)]
    #[cfg_attr(target_arch = "m68k", optimize(speed))]
    fn rectangle<const LEVEL: u8>(&mut self, x: i16, y: i16, height: i16, width: i16) {
        let (left, top) = (x as u16, y as u16);
        let (right, more_rows) = (
            left.wrapping_add(width as u16).wrapping_sub(1),
            (height as u16).wrapping_sub(1),
        );
        // Those that reach the right edge go the long way too, to find the full-width ones.
        if right >= WIDTH as u16 - 1
            || left > right
            || top >= HEIGHT as u16
            || more_rows >= HEIGHT as u16 - top
        {
            core::hint::cold_path();
            return self.clipped_rectangle::<LEVEL>(x, y, height, width);
        }
        // SAFETY: it is on screen.
        unsafe { self.block::<LEVEL>(left, right, top, more_rows) };
    }

    #[inline(never)]
    fn clipped_rectangle<const LEVEL: u8>(&mut self, x: i16, y: i16, height: i16, width: i16) {
        let ((left, columns), (top, rows)) =
            (clip_small(x, width, WIDTH), clip_small(y, height, HEIGHT));
        if columns == WIDTH as u16 {
            self.fill_rows(top, rows, Shade::from_level(LEVEL));
        } else if columns != 0 && rows != 0 {
            // SAFETY: clipped, and not empty.
            unsafe { self.block::<LEVEL>(left, left + columns - 1, top, rows - 1) };
        }
    }

    /// # Safety
    /// The columns `left..=right` of the rows `top..=top + more_rows` must be on screen.
    #[inline(always)]
    unsafe fn block<const LEVEL: u8>(&mut self, left: u16, right: u16, top: u16, more_rows: u16) {
        // SAFETY: the loops touch only those words, and these registers.
        unsafe {
            m68k_asm!(
                "jbsr {loops}",
                loops = sym loops::<LEVEL>,
                inout("a0") self.words.as_mut_ptr() => _,
                inout("d0") left => _,
                inout("d1") top => _,
                inout("d2") more_rows => _,
                inout("d3") right => _,
                out("a1") _, out("a2") _, out("d4") _, out("d5") _,
            );
        }
    }

    fn outline<const LEVEL: u8>(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        for y in [rect.y, rect.y.saturating_add(rect.height - 1)] {
            self.rectangle::<LEVEL>(rect.x, y, 1, rect.width);
        }
        for x in [rect.x, rect.x.saturating_add(rect.width - 1)] {
            self.rectangle::<LEVEL>(x, rect.y, rect.height, 1);
        }
    }
}

/// a0: the frame; d0, d1: the top left pixel; d2: rows less one; d3: the last column.
///
/// Both grays set the plane at a0 and clear the one at a1, so they share their loops. One
/// loop for all shades and widths, as in `fill_dithered`, takes three times as long.
#[inline(never)]
unsafe extern "C" fn loops<const LEVEL: u8>() -> ! {
    // SAFETY: see `Frame::block`.
    unsafe {
        m68k_asm!(
            ".macro edge size, mask, inverse, step",
            ".if {level}\n or.\\size \\mask,(%a0)\\step\n .else\n and.\\size \\inverse,(%a0)\\step\n .endif",
            ".if {level} == 3\n or.\\size \\mask,(%a1)\\step\n .else\n and.\\size \\inverse,(%a1)\\step\n .endif",
            ".endm",
            ".macro middle size",
            "move.\\size %d5,(%a0)+",
            ".if {level} == 2\n move.\\size %a2,(%a1)+\n .else\n move.\\size %d5,(%a1)+\n .endif",
            ".endm",
            ".macro invert size, mask, inverse",
            ".if {level} != 3\n move.\\size \\mask,\\inverse\n not.\\size \\inverse\n .endif",
            ".endm",
            "0:",
            row_address_asm!(),
            first_word_asm!("%d3", "%d4"),
            "moveq #15,%d4",
            "and.w %d3,%d4",
            "sub.w %d4,%d3",
            "lsr.w #3,%d3",
            "add.w %d4,%d4",
            "move.w 7f(%pc,%d4.w),%d1",
            "movea.l %a0,%a1",
            ".if {level} == 1",
            "lea {dark}(%a1),%a1",
            "5: jbra {grays}+(5b-0b)",
            mask_tables_asm!(),
            ".else",
            "lea {dark}(%a0),%a0",
            // The table gives each width's entry.
            "move.w 9f(%pc,%d3.w),%d3",
            "jmp 9f(%pc,%d3.w)",
            mask_tables_asm!(),
            "9: .irp words,1,2,3,4,5,6,7,8,9,10",
            ".word 1\\words\\()f-9b",
            ".endr",
            ".irp words,1,2,3,4,5,6,7,8,9,10",
            "1\\words:",
            ".if \\words == 1",
            "and.w %d1,%d0",
            "invert w,%d0,%d3",
            ".elseif \\words == 2",
            "swap %d0",
            "move.w %d1,%d0",
            "invert l,%d0,%d3",
            ".else",
            "invert w,%d0,%d3",
            "invert w,%d1,%d4",
            "moveq #-({level} / 2),%d5",
            ".if {level} == 2\n suba.l %a2,%a2\n .endif",
            ".endif",
            "1:",
            ".if \\words == 1",
            "edge w,%d0,%d3",
            ".elseif \\words == 2",
            "edge l,%d0,%d3",
            ".else",
            "edge w,%d0,%d3,+",
            ".rept \\words / 2 - 1\n middle l\n .endr",
            ".if \\words & 1\n middle w\n .endif",
            "edge w,%d1,%d4",
            ".endif",
            ".irp plane,%a0,%a1",
            ".if \\words > 2\n lea {row}+2-2*\\words(\\plane),\\plane\n .else\n lea {row}(\\plane),\\plane\n .endif",
            ".endr",
            "dbra %d2,1b",
            "rts",
            ".endr",
            ".endif",
            ".purgem edge\n .purgem middle\n .purgem invert",
            level = const LEVEL,
            dark = const PLANE_BYTES,
            row = const ROW_BYTES,
            grays = sym loops::<2>,
            options(noreturn),
        );
    }
}
