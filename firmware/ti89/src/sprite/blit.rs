//! Drawing compact sprites.
//!
//! Strips are drawn two at a time where they can be, by whichever loop touches the fewest words of
//! the screen and rotates the shorter way.

use super::Sprite;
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
    #[inline(always)]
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

#[inline(always)]
pub(super) fn draw<const MODE: u8>(frame: &mut Frame, sprite: &Sprite, at: Point) {
    // SAFETY: these are the registers that it takes and changes.
    unsafe {
        m68k_asm!(
            "jbsr {draw}",
            draw = sym clip_and_draw::<MODE>,
            inout("a0") frame => _,
            inout("a1") sprite.header() => _,
            inout("d0") at.x => _,
            inout("d1") at.y => _,
            out("d2") _,
            out("d3") _,
            out("d4") _,
            out("a2") _,
        )
    }
}

/// Assembly for the loops over one strip: `a1` is its cell, `a0` the screen's word, `d3` the rows
/// less one, and `d4` the shift. In modes that read no masks, `a2` has the pixels of the box.
///
/// One shift moves both planes of a cell: it brings one into place, and a swap then the other. The
/// mask hides the other plane's bits.
#[cfg_attr(not(target_arch = "m68k"), allow(unused_macros))]
macro_rules! strip_loop_asm {
    () => {
        r"
        .macro paint size,place
            .if {mode} < {or}; move\size \place,%d2; eor\size %d1,%d2
            .else; move\size %d1,%d2
            .endif
            and\size %d0,%d2
            combine \size,%d2,\place
        .endm
        .macro strip_loop size,shift,first,second,swap
            .if {mode} == {masked}
        1:      move.l (%a1)+,%d1
                .ifc \size,.l; moveq #0,%d0; .endif
                move.w (%a1)+,%d0; beq.s 2f
                \swap; \shift\size %d4,%d0
            .else
                moveq #0,%d0; move.w %a2,%d0; \swap; \shift\size %d4,%d0
        1:      move.l (%a1)+,%d1; addq.l #2,%a1
            .endif
            \shift\().l %d4,%d1
            paint \size,\first(%a0); swap %d1; paint \size,\second(%a0)
        2:  lea {row}(%a0),%a0; dbra %d3,1b
            rts
        .endm"
    };
}

/// Assembly for the loops over two strips, whose cells are at `high` and `low`. Their words are
/// joined in `d1`, `d2` and `d5`, so that three shifts do for both.
///
/// Over three words of the screen, a rotation leaves the middle one in the high half, and the
/// pixels of both others in the low half. `d7` has ones at those of the left word, and `a3` at
/// those of the right.
#[cfg_attr(not(target_arch = "m68k"), allow(unused_macros))]
macro_rules! pair_loop_asm {
    () => {
        r"
        .macro paint_left plane
            .if {mode} < {or}
                move.w (%a0),%d0; eor.w \plane,%d0; and.w %d6,%d0; eor.w \plane,%d0
                move.w %d0,(%a0)+; and.w %d6,\plane
            .else
                move.w %d7,%d0; and.w \plane,%d0; eor.w %d0,\plane; combine .w,%d0,(%a0)+
            .endif
        .endm
        .macro pair_loop words,shift,high,low
            .if {mode} == {opaque}
                .ifc \high,%a2; swap %d5; .endif
                \shift %d4,%d5; not.l %d5; move.l %d5,-(%sp)
            .endif
        1:  move.l (\high)+,%d1; move.w %d1,%d2; swap %d2; move.w (\low)+,%d1; move.w (\low)+,%d2
            .if {mode} == {masked}
                move.w (\high)+,%d5; swap %d5; move.w (\low)+,%d5
                \shift %d4,%d5; beq.s 2f; not.l %d5
            .else
                addq.l #2,%a1; addq.l #2,%a2
                .if {mode} == {opaque}; move.l (%sp),%d5; .endif
            .endif
            \shift %d4,%d1; \shift %d4,%d2
            .if \words == 3
                .if {mode} < {or}; move.w %a3,%d6; or.w %d5,%d6; or.w %d7,%d5; .endif
                paint_left %d1; paint_light; lea {plane}-2(%a0),%a0
                paint_left %d2; paint_dark (%a0); lea {row}-{plane}-2(%a0),%a0
                .if {mode} == {masked}; dbra %d3,1b; bra.s 3f; 2: lea {row}(%a0),%a0; .endif
            .else
                paint_light; paint_dark {plane}(%a0)
        2:      lea {row}(%a0),%a0
            .endif
            dbra %d3,1b
        3:  .if {mode} == {opaque}; addq.l #4,%sp; .endif
        .endm
        .macro paint_light
            .if {mode} < {or}; and.l %d5,(%a0); .endif
            combine .l,%d1,(%a0)
        .endm
        .macro paint_dark place
            .if {mode} < {or}; and.l \place,%d5; or.l %d2,%d5; move.l %d5,\place
            .else; combine .l,%d2,\place
            .endif
        .endm"
    };
}

/// Draws the sprite at `a1` on the frame at `a0`, at any x = `d0` and y = `d1`. It changes `d0` to
/// `d4` and `a0` to `a2`.
///
/// In Rust the loops measured 1.2 to 1.35 times as slow. With only the clipping in Rust, small
/// sprites measured 1.1 to 1.3 times as slow, which lost to ExtGraph, in 1.6 times the bytes.
#[inline(never)]
unsafe extern "C" fn clip_and_draw<const MODE: u8>() {
    // SAFETY: only `draw` comes here, and each loop is given only words that are on the screen.
    unsafe {
        m68k_asm!(
            r".macro combine size,value,place
                .if {mode} == {or}; or\size \value,\place; .else; eor\size \value,\place; .endif
            .endm",
            strip_loop_asm!(),
            pair_loop_asm!(),
            // Clip the rows. d2 becomes the last column, d3 the last row, and a2 the height.
            "move.w (%a1)+,%d2; move.w (%a1)+,%d3; move.w (%a1)+,%d4; movea.w %d3,%a2",
            "ext.l %d2; ext.l %d3; ext.l %d4",
            "10: moveq #{height},%d4; sub.w %d1,%d4; jbls 20f",
            "11: subq.w #1,%d3; cmp.w %d4,%d3; jbcc 21f",
            "add.w %d1,%d1; suba.w %d1,%a0; lsl.w #4,%d1; adda.w %d1,%a0",
            "subq.w #1,%d2; moveq #15,%d4; cmp.w %d4,%d2; jbhi 30f",
            // One strip.
            "12: .if {mode} != {masked}",
            "move.w #0x8000,%d1; asr.w %d2,%d1; movea.w %d1,%a2",
            ".endif",
            "and.w %d0,%d4; cmp.w #{width}-16,%d0; jbcc 22f",
            "sub.w %d4,%d0; lsr.w #3,%d0; adda.w %d0,%a0",
            "add.w %d4,%d2; cmp.w #16,%d2; jbcc 14f",
            "13: strip_loop .w,lsr,{plane},0",
            // Above or below the screen, and across its bottom.
            "20: tst.w %d1; jbpl 29f; add.w %d1,%d3; jble 29f",
            "muls.w #6,%d1; suba.l %d1,%a1; moveq #0,%d1; jbra 10b",
            "21: addq.w #1,%d3; jbeq 29f; move.w %d4,%d3; jbra 11b",
            "23: lea {width}/8-2(%a0),%a0; jbra 13b",
            "29: rts",
            "14: subq.w #8,%d4; jbcc 15f; addq.w #8,%d4",
            "strip_loop .l,ror,0,{plane},\"swap %d0\"",
            // At either side, the shift drops what is off the screen.
            "22: cmp.w #{width},%d0; jbcs 23b",
            "neg.w %d0; cmp.w %d2,%d0; jbhi 29b; move.w %d0,%d4",
            "strip_loop .w,lsl,{plane},0",
            "15: neg.w %d4; addq.w #8,%d4",
            "strip_loop .l,rol,{plane},0",
            // Several strips. a2 becomes the bytes in one.
            "30: move.w %a2,%d1; adda.w %a2,%a2; adda.w %d1,%a2; adda.w %a2,%a2; jbra 33f",
            "31: moveq #16,%d1",
            "32: adda.w %a2,%a1; add.w %d1,%d0; sub.w %d1,%d2",
            "33: tst.w %d2; jbpl 34f; rts",
            "34: cmp.w #-16,%d0; jble 31b",
            "moveq #15,%d4; cmp.w %d4,%d2; jbls 12b",
            "cmp.w #{width}-16,%d0; jblt 35f; moveq #15,%d2; jbra 12b",
            // Two strips.
            "35: movem.l %d0/%d2-%d3/%d5-%d7/%a0-%a3,-(%sp); adda.l %a1,%a2",
            ".if {mode} == {opaque}",
            "moveq #-1,%d5; cmp.w #31,%d2; jbcc 1f; lsr.l #1,%d5; lsr.l %d2,%d5; not.l %d5; 1:",
            ".endif",
            "and.w %d0,%d4; sub.w %d4,%d0; jbmi 38f; lsr.w #3,%d0; adda.w %d0,%a0",
            "add.w %d4,%d2; cmp.w #32,%d2; jbcs 37f",
            "cmp.w #{width}/8-4,%d0; jbeq 37f",
            "moveq #-1,%d7; lsr.w %d4,%d7; move.w %d7,%d0; not.w %d0; jbeq 37f; movea.w %d0,%a3",
            "subq.w #8,%d4; jbcc 36f; addq.w #8,%d4",
            "pair_loop 3,ror.l,%a2,%a1; jbra 39f",
            "36: neg.w %d4; addq.w #8,%d4; pair_loop 3,rol.l,%a1,%a2; jbra 39f",
            "37: pair_loop 2,lsr.l,%a1,%a2; jbra 39f",
            "38: not.w %d4; add.w #17,%d4; pair_loop 2,lsl.l,%a1,%a2",
            "39: movem.l (%sp)+,%d0/%d2-%d3/%d5-%d7/%a0-%a3; adda.w %a2,%a1; moveq #32,%d1; jbra 32b",
            ".irp name,combine,paint,strip_loop,paint_left,paint_light,paint_dark,pair_loop",
            r".purgem \name",
            ".endr",
            mode = const MODE,
            masked = const Mode::Masked as u8,
            opaque = const Mode::Opaque as u8,
            or = const Mode::Or as u8,
            width = const WIDTH,
            height = const HEIGHT,
            row = const ROW_BYTES,
            plane = const PLANE_BYTES,
            options(noreturn),
        )
    }
}
