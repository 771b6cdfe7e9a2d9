//! Drawing compact sprites. One routine clips, and calls a *kernel* for each strip that shows.
//!
//! A kernel gets these registers, and may change `d0` to `d5`, `a0` and `a1`:
//!
//! | Register | Holds |
//! |---|---|
//! | `a0` | The strip's first visible cell |
//! | `a1` | The two words of the light plane that it falls on. Both are always on the screen |
//! | `a2` | The kernel's argument |
//! | `d3.w` | The visible rows, less one |
//! | `d4.w` | How far to rotate a long leftward to bring its low word over the two words |
//! | `d5.l` | The pixels of a cell that are in the sprite's box and on the screen |
//!
//! One rotation shifts both planes of a cell: it brings the dark one into place, and a swap then
//! the light one. The mask hides the other plane's bits.

use core::mem::MaybeUninit;

use super::Sprite;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::{Frame, HEIGHT, Point, Size, WIDTH};

pub(super) type Kernel = unsafe extern "C" fn();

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

impl Mode {
    #[inline(always)]
    pub(super) fn kernel(self) -> Kernel {
        match self {
            Self::Masked => kernel::<{ Self::Masked as u8 }>,
            Self::Opaque => kernel::<{ Self::Opaque as u8 }>,
            Self::Or => kernel::<{ Self::Or as u8 }>,
            Self::Xor => kernel::<{ Self::Xor as u8 }>,
        }
    }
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
        // SAFETY: these kernels take no argument.
        unsafe {
            for_strips(
                self,
                sprite.header(),
                at,
                MaybeUninit::uninit(),
                mode.kernel(),
            )
        };
    }
}

/// Clips a sprite and calls `kernel` for each strip that shows, from left to right.
///
/// # Safety
/// `header` must be a sprite's, or at least its size if the kernel reads no cells. `argument` must
/// be what the kernel takes, and the kernel allowed to use the frame and the cells as it does.
#[inline(never)]
pub(super) unsafe fn for_strips(
    frame: *mut Frame,
    header: *const Size,
    at: Point,
    argument: MaybeUninit<*const ()>,
    kernel: Kernel,
) {
    // SAFETY: the kernel gets only words of the screen and cells of the sprite.
    unsafe {
        m68k_asm!(
            // d6 is the strip's x, a3 its cells, d7 the frame's row and a4 the kernel. The stack
            // holds the x to stop at, the bytes in a strip, and d3.
            "cmp.w #{width},%d0; bge.w 9f",
            "move.l %a4,-(%sp); movea.l %a3,%a4",
            "move.w %d0,%d6; add.w (%a1)+,%d0",
            "cmp.w #{width},%d0; ble.s 1f; move.w #{width},%d0",
            "1: move.w (%a1),%d3; moveq #6,%d2; mulu.w %d3,%d2",
            "lea 4(%a1),%a3",
            "tst.w %d1; bpl.s 1f",
            "add.w %d1,%d3; ble.s 8f; muls.w #6,%d1; suba.l %d1,%a3; moveq #0,%d1",
            "1: moveq #{height},%d4; sub.w %d1,%d4; cmp.w %d4,%d3; ble.s 1f; move.w %d4,%d3",
            "1: subq.w #1,%d3; bmi.s 8f",
            "moveq #{row},%d7; mulu.w %d1,%d7; add.l %a0,%d7",
            "movem.w %d0/%d2-%d3,-(%sp)",
            "bra.s 5f",
            "2: cmp.w #-16,%d6; ble.s 4f",
            "moveq #0,%d5; move.w (%sp),%d0; sub.w %d6,%d0",
            "moveq #16,%d4; cmp.w %d4,%d0; bge.s 1f; not.w %d5; lsr.w %d0,%d5",
            "1: not.w %d5",
            "moveq #15,%d0; and.w %d6,%d0; sub.w %d0,%d4",
            // At either side, the pair of words moves inward and the rotation makes up for it.
            "move.w %d6,%d0; asr.w #4,%d0; bpl.s 1f",
            "lsl.w %d4,%d5; lsr.w %d4,%d5; moveq #0,%d0; bra.s 6f",
            "1: cmp.w #{width}/16-1,%d0; bne.s 3f; subq.w #1,%d0",
            "6: eor.w #16,%d4",
            "3: add.w %d0,%d0; movea.l %d7,%a1; adda.w %d0,%a1",
            "movea.l %a3,%a0; move.w 4(%sp),%d3; jsr (%a4)",
            "4: add.w #16,%d6; adda.w 2(%sp),%a3",
            "5: cmp.w (%sp),%d6; blt.s 2b",
            "addq.l #6,%sp",
            "8: movea.l (%sp)+,%a4",
            "9:",
            width = const WIDTH,
            height = const HEIGHT,
            row = const ROW_BYTES,
            inout("a1") header => _,
            inout("a0") frame => _,
            in("a2") argument,
            inout("a3") kernel => _,
            inout("d0") at.x => _,
            inout("d1") at.y => _,
            out("d2") _,
            out("d3") _,
            out("d4") _,
            out("d5") _,
            out("d6") _,
            out("d7") _,
        )
    }
}

/// Assembly that replaces the pixels of mask `d0` with those of `d1`, in the plane at that offset.
#[cfg_attr(not(target_arch = "m68k"), allow(unused_macros))]
macro_rules! replace_asm {
    ($size:literal, $offset:literal) => {
        concat!(
            concat!("move", $size, " ", $offset, "(%a1),%d2\n"),
            concat!("eor", $size, " %d1,%d2\n"),
            concat!("and", $size, " %d0,%d2\n"),
            concat!("eor", $size, " %d2,", $offset, "(%a1)"),
        )
    };
}
pub(super) use replace_asm;

/// In Rust, drawing a sprite measured 1.5 times as slow.
#[inline(never)]
unsafe extern "C" fn kernel<const MODE: u8>() {
    // SAFETY: only `for_strips` comes here.
    unsafe {
        m68k_asm!(
            ".macro draw_rows size,swap,rotate,first,second",
            ".if {mode} == {masked}",
            "1: move.l (%a0)+,%d1; move.l %d5,%d0; and.w (%a0)+,%d0; beq.s 2f",
            r"\swap; \rotate\size %d4,%d0",
            ".else",
            r"move.l %d5,%d0; \swap; \rotate\size %d4,%d0",
            "1: move.l (%a0)+,%d1; addq.l #2,%a0",
            ".endif",
            r"\rotate\().l %d4,%d1",
            ".if {mode} < {or}",
            replace_asm!(r"\size", r"\first"),
            "swap %d1",
            replace_asm!(r"\size", r"\second"),
            ".else",
            r"move\size %d1,%d2; and\size %d0,%d2; swap %d1; and\size %d0,%d1",
            ".if {mode} == {or}",
            r"or\size %d2,\first(%a1); or\size %d1,\second(%a1)",
            ".else",
            r"eor\size %d2,\first(%a1); eor\size %d1,\second(%a1)",
            ".endif",
            ".endif",
            "2: lea {row}(%a1),%a1; dbra %d3,1b",
            "rts",
            ".endm",
            // A strip that falls on only one of the two words is drawn in words.
            "move.l %d5,%d0; rol.l %d4,%d0; tst.w %d0; beq.s 4f",
            "cmp.l #0xffff,%d0; bhi.s 7f",
            "addq.l #2,%a1; bra.s 5f",
            "4: eor.w #16,%d4",
            "5: moveq #32,%d0; sub.w %d4,%d0; cmp.w %d0,%d4; bhi.s 6f",
            "draw_rows .w,,rol,{dark},0",
            "6: move.w %d0,%d4",
            "draw_rows .w,,ror,{dark},0",
            // A rotation costs 2 cycles a bit, so a long one is made the other way round.
            "7: moveq #16,%d0; sub.w %d4,%d0; cmp.w #8,%d0; bcs.s 3f",
            "draw_rows .l,,rol,{dark},0",
            "3: move.w %d0,%d4",
            "draw_rows .l,\"swap %d0\",ror,0,{dark}",
            ".purgem draw_rows",
            mode = const MODE,
            masked = const Mode::Masked as u8,
            or = const Mode::Or as u8,
            row = const ROW_BYTES,
            dark = const PLANE_BYTES,
            options(noreturn),
        )
    }
}
