//! The unrolled kernels that a thread runs through. Rust cannot jump into the middle of one.
//!
//! `a0` reads the thread and `a1` points into the light plane; `d0` to `d2` and `a2` are scratch.

use core::mem::offset_of;

use super::{BAND_ROWS, Preshifted};
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::sprite::Mode;
use crate::{Frame, HEIGHT, Point};

/// The code for [`BAND_ROWS`] rows of one shape.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub code: unsafe extern "C" fn(),
    pub row_bytes: u16,
}

/// Goes on to the thread's next band.
#[cfg_attr(not(target_arch = "m68k"), allow(unused_macros))]
macro_rules! next_band {
    () => {
        "movea.l (%a0)+,%a2\n adda.w (%a0)+,%a1\n jmp (%a2)"
    };
}

/// Defines a kernel from the code of one row. `a1` is at the row below the band, so `light` and
/// `dark` are this row's offsets from it.
macro_rules! kernel {
    ($name:ident, $row_bytes:literal, $($line:literal),+) => {
        const $name: Kernel = {
            #[inline(never)]
            unsafe extern "C" fn code() {
                // SAFETY: only a thread comes here, with the registers set.
                unsafe {
                    m68k_asm!(
                        ".set .Lrow,{row}",
                        ".set .Lplane,{plane}",
                        ".set .Llight,-{rows}*.Lrow",
                        "1: .rept {rows}",
                        ".set .Ldark,.Llight+.Lplane",
                        $($line),+,
                        ".set .Llight,.Llight+.Lrow",
                        ".endr",
                        concat!(".if .-1b != {rows}*", $row_bytes, "\n.error \"wrong row size\"\n.endif"),
                        next_band!(),
                        rows = const BAND_ROWS,
                        row = const ROW_BYTES,
                        plane = const PLANE_BYTES,
                        options(noreturn),
                    )
                }
            }
            Kernel { code, row_bytes: $row_bytes }
        };
    };
}

kernel!(
    COPY,
    8,
    "move.w (%a0)+,.Llight(%a1)",
    "move.w (%a0)+,.Ldark(%a1)"
);
kernel!(
    COPY_PAIR,
    8,
    "move.l (%a0)+,.Llight(%a1)",
    "move.l (%a0)+,.Ldark(%a1)"
);
kernel!(
    OR,
    12,
    "move.w (%a0)+,%d0; or.w %d0,.Llight(%a1)",
    "move.w (%a0)+,%d0; or.w %d0,.Ldark(%a1)"
);
kernel!(
    OR_PAIR,
    12,
    "move.l (%a0)+,%d0; or.l %d0,.Llight(%a1)",
    "move.l (%a0)+,%d0; or.l %d0,.Ldark(%a1)"
);
kernel!(
    XOR,
    12,
    "move.w (%a0)+,%d0; eor.w %d0,.Llight(%a1)",
    "move.w (%a0)+,%d0; eor.w %d0,.Ldark(%a1)"
);
kernel!(
    XOR_PAIR,
    12,
    "move.l (%a0)+,%d0; eor.l %d0,.Llight(%a1)",
    "move.l (%a0)+,%d0; eor.l %d0,.Ldark(%a1)"
);
kernel!(
    EDGE,
    24,
    "move.w (%a0)+,%d1; move.w %d1,%d0",
    "and.w .Llight(%a1),%d0; or.w (%a0)+,%d0; move.w %d0,.Llight(%a1)",
    "and.w .Ldark(%a1),%d1; or.w (%a0)+,%d1; move.w %d1,.Ldark(%a1)"
);
kernel!(
    EDGE_PAIR,
    24,
    "move.l (%a0)+,%d1; move.l %d1,%d0",
    "and.l .Llight(%a1),%d0; or.l (%a0)+,%d0; move.l %d0,.Llight(%a1)",
    "and.l .Ldark(%a1),%d1; or.l (%a0)+,%d1; move.l %d1,.Ldark(%a1)"
);
// With five accesses to each plane, walking is quicker than offsets. So this kernel starts with
// `a1` at the band's top row, and ends where the others do.
kernel!(
    BRIDGE,
    44,
    "move.w (%a0)+,%d1; move.w (%a0)+,%d2",
    "move.w %d1,%d0; and.w (%a1),%d0; or.w (%a0)+,%d0; move.w %d0,(%a1)+",
    "move.w (%a0)+,(%a1)+",
    "move.w %d2,%d0; and.w (%a1),%d0; or.w (%a0)+,%d0; move.w %d0,(%a1)",
    "lea .Lplane-4(%a1),%a1",
    "and.w (%a1),%d1; or.w (%a0)+,%d1; move.w %d1,(%a1)+",
    "move.w (%a0)+,(%a1)+",
    "and.w (%a1),%d2; or.w (%a0)+,%d2; move.w %d2,(%a1)",
    "lea .Lrow-.Lplane-4(%a1),%a1"
);

/// The kernel of each shape that a mode has.
#[inline(always)]
pub(super) fn for_mode(mode: Mode) -> &'static [Kernel] {
    match mode {
        Mode::Masked | Mode::Opaque => &[COPY, COPY_PAIR, EDGE, EDGE_PAIR, BRIDGE],
        Mode::Or => &[OR, OR_PAIR],
        Mode::Xor => &[XOR, XOR_PAIR],
    }
}

/// Where every thread ends.
#[inline(never)]
pub(super) unsafe extern "C" fn finish() {
    // SAFETY: returns to `run`.
    unsafe { m68k_asm!("rts", options(noreturn)) }
}

/// Draws the sprite at `a0` on the frame at `a1`, at x = `d0` and y = `d1`: by its thread if all of
/// it is on the screen.
#[inline(never)]
unsafe extern "C" fn start() {
    // SAFETY: only `run` comes here.
    unsafe {
        m68k_asm!(
            "cmp.w (%a0)+,%d0; bcc.s 2f",
            "cmp.w (%a0),%d1; bcc.s 2f",
            "moveq #15,%d2",
            "and.w %d0,%d2",
            "add.w %d2,%d2",
            "add.w %d2,%d2",
            "movea.l {threads}-2(%a0,%d2.w),%a0",
            "lsr.w #4,%d0",
            "add.b %d1,%d1",
            "add.w %d0,%d0",
            "add.w 1f(%pc,%d1.w),%d0",
            "adda.w %d0,%a1",
            next_band!(),
            "2: jbra {clipped}",
            ".set .Ly,0",
            "1: .rept {height}",
            ".word .Ly*{row}",
            ".set .Ly,.Ly+1",
            ".endr",
            clipped = sym super::clipped::draw,
            threads = const offset_of!(Preshifted, threads),
            height = const HEIGHT,
            row = const ROW_BYTES,
            options(noreturn),
        )
    }
}

#[inline(always)]
pub(super) fn run(frame: &mut Frame, sprite: &Preshifted, at: Point) {
    // SAFETY: a thread touches only words that hold pixels of its sprite, and others are clipped.
    unsafe {
        m68k_asm!(
            "jbsr {start}",
            start = sym start,
            inout("a0") sprite => _,
            inout("a1") frame => _,
            inout("d0") at.x => _,
            inout("d1") at.y => _,
            out("d2") _,
            out("d3") _,
            out("d4") _,
            out("a2") _,
            out("a3") _,
        )
    }
}
