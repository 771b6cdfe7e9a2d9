//! Clearing and copying whole rows. These loops are `movem`, which Rust cannot say.

use super::plane::{COLUMNS, DARK};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::heap::Zeroable;
use crate::{Frame, HEIGHT, Shade};

/// A whole picture in 4,000 bytes, for putting back quickly. It cannot be drawn on.
///
/// ```no_run
/// use ti89::{draw::Snapshot, heap::Buffer};
/// # fn demo(calc: ti89::Calculator, frame: &mut ti89::Frame) {
/// let mut scenery = Buffer::<Snapshot>::zeroed(&calc).unwrap();
/// frame.save(&mut scenery);
/// frame.restore(&scenery);
/// # }
/// ```
pub struct Snapshot {
    /// Row by row: the light plane's words, then the dark plane's.
    words: [u16; 2 * COLUMNS as usize * HEIGHT as usize],
}

// SAFETY: it is only words.
unsafe impl Zeroable for Snapshot {}

impl Frame {
    /// Fills the whole picture.
    #[inline]
    pub fn clear(&mut self, shade: impl Into<Shade>) {
        self.fill_rows(0, HEIGHT as u16, shade.into());
    }

    /// Fills whole rows, which must be on screen.
    #[inline(never)]
    pub(super) fn fill_rows(&mut self, top: u16, rows: u16, shade: Shade) {
        let light = self.word_at(0, top);
        // SAFETY: writes the 20 visible bytes of those rows, in both planes.
        unsafe {
            fill_plane(light, rows, (shade as u16 & 1).wrapping_neg());
            fill_plane(light.add(DARK), rows, (shade as u16 >> 1).wrapping_neg());
        }
    }

    /// Makes this picture the same as `source`.
    pub fn copy_from(&mut self, source: &Frame) {
        let (from, to) = (source.words.as_ptr(), self.words.as_mut_ptr());
        // SAFETY: both frames have that many rows.
        unsafe { copy_rows(from, to, HEIGHT as u16, ROW_BYTES as i16) };
    }

    /// Keeps the picture in `snapshot`.
    pub fn save(&self, snapshot: &mut Snapshot) {
        // SAFETY: reads the visible rows, and fills the snapshot from its end.
        unsafe {
            m68k_asm!(
                "1: movem.l {dark}(%a0),%d1-%d5",
                "movem.l %d1-%d5,-(%a1)",
                "movem.l (%a0),%d1-%d5",
                "movem.l %d1-%d5,-(%a1)",
                "lea -{row}(%a0),%a0",
                "dbra %d0,1b",
                dark = const PLANE_BYTES,
                row = const ROW_BYTES,
                inout("a0") self.words.as_ptr().byte_add((HEIGHT as usize - 1) * ROW_BYTES) => _,
                inout("a1") snapshot.words.as_mut_ptr_range().end => _,
                inout("d0") HEIGHT - 1 => _,
                out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _,
            );
        }
    }

    /// Puts back the picture that [`save`](Self::save) kept.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        // SAFETY: reads the snapshot and writes the visible rows. a4, which cannot be named as an
        // operand, is put back.
        unsafe {
            m68k_asm!(
                "move.l %a4,-(%sp)",
                "1:",
                ".irp n,0,1,2,3",
                "movem.l (%a0)+,%d1-%d7/%a2-%a4",
                "movem.l %d1-%d5,\\n*{row}(%a1)",
                "movem.l %d6-%d7/%a2-%a4,\\n*{row}+{dark}(%a1)",
                ".endr",
                "lea 4*{row}(%a1),%a1",
                "dbra %d0,1b",
                "move.l (%sp)+,%a4",
                dark = const PLANE_BYTES,
                row = const ROW_BYTES,
                inout("a0") snapshot.words.as_ptr() => _,
                inout("a1") self.words.as_mut_ptr() => _,
                inout("d0") HEIGHT / 4 - 1 => _,
                out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _,
                out("d6") _, out("d7") _, out("a2") _, out("a3") _,
            );
        }
    }
}

/// Fills rows of one plane with `word`, which is all ones or all zeros.
///
/// # Safety
/// `first` must start a row that has `rows - 1` more below it.
#[inline(never)]
unsafe fn fill_plane(first: *mut u16, rows: u16, word: u16) {
    // SAFETY: writes ten rows at a time while there are ten, and then the rest.
    unsafe {
        m68k_asm!(
            "ext.l %d1",
            "move.l %d1,%d2", "move.l %d1,%d3", "move.l %d1,%d4", "move.l %d1,%a1",
            "bra.s 2f",
            "1: .irp n,0,1,2,3,4,5,6,7,8,9",
            "movem.l %d1-%d4/%a1,\\n*{row}(%a0)",
            ".endr",
            "lea 10*{row}(%a0),%a0",
            "2: subi.w #10,%d0",
            "bcc.s 1b",
            "addi.w #10,%d0",
            "bra.s 4f",
            "3: movem.l %d1-%d4/%a1,(%a0)",
            "lea {row}(%a0),%a0",
            "4: dbra %d0,3b",
            row = const ROW_BYTES,
            inout("a0") first => _,
            inout("d0") rows => _,
            inout("d1") word => _,
            out("d2") _, out("d3") _, out("d4") _, out("a1") _,
        );
    }
}

/// Copies rows of both planes one by one, moving `step` bytes after each.
///
/// # Safety
/// Each row that it comes to must be a row of a frame.
#[inline(never)]
pub(super) unsafe fn copy_rows(from: *const u16, to: *mut u16, rows: u16, step: i16) {
    // SAFETY: touches only the 20 visible bytes of those rows.
    unsafe {
        m68k_asm!(
            "bra.s 2f",
            "1: movem.l (%a0),%d2-%d6",
            "movem.l %d2-%d6,(%a1)",
            "movem.l {dark}(%a0),%d2-%d6",
            "movem.l %d2-%d6,{dark}(%a1)",
            "adda.w %d1,%a0",
            "adda.w %d1,%a1",
            "2: dbra %d0,1b",
            dark = const PLANE_BYTES,
            inout("a0") from => _,
            inout("a1") to => _,
            inout("d0") rows => _,
            in("d1") step,
            out("d2") _, out("d3") _, out("d4") _, out("d5") _, out("d6") _,
        );
    }
}
