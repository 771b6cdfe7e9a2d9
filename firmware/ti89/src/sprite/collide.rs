//! Collision pixel for pixel, between compact sprites.

use super::Sprite;
use crate::Point;

impl Sprite {
    /// Whether it, drawn at `at`, and `other`, drawn at `other_at`, have an opaque pixel in common.
    ///
    /// The boxes are tested first. It needs no heap, so the scene callback can use it; a
    /// [`Hitmask`](super::Hitmask) is faster still.
    ///
    /// ```
    /// use ti89::{Point, sprite::Sprite};
    /// static GAP: &Sprite = Sprite::from_words(&[3, 1, 0, 0, 0, 0xa000]);
    /// assert!(!GAP.collides(Point::new(0, 0), GAP, Point::new(1, 0)));
    /// assert!(GAP.collides(Point::new(0, 0), GAP, Point::new(2, 0)));
    /// ```
    #[inline(always)]
    pub fn collides(&self, at: Point, other: &Sprite, other_at: Point) -> bool {
        if cfg!(not(target_arch = "m68k")) {
            return self.collides_on_pc(at, other, other_at);
        }
        let shared: u16;
        // SAFETY: these are the registers that it takes and changes.
        unsafe {
            m68k_asm!(
                "jbsr {meet}",
                meet = sym meet,
                inout("a0") self.header() => _,
                inout("a1") other.header() => _,
                inout("d0") at.x as u16 => shared,
                inout("d1") at.y => _,
                inout("d2") other_at.x => _,
                inout("d3") other_at.y => _,
                out("d4") _,
                out("d5") _,
                out("a2") _,
                out("a3") _,
                options(pure, readonly),
            );
        }
        shared != 0
    }

    /// Lets a game's rules be tested on a PC.
    fn collides_on_pc(&self, at: Point, other: &Sprite, other_at: Point) -> bool {
        // Pairs of the same column, or row, counted in each sprite.
        let shared = |length: i16, start: i16, other_length: i16, other_start: i16| {
            let lead = i32::from(start) - i32::from(other_start);
            ((-lead).max(0)..i32::from(length).min(i32::from(other_length) - lead))
                .map(move |place| (place as i16, (place + lead) as i16))
        };
        shared(self.width, at.x, other.width, other_at.x).any(|(x, other_x)| {
            shared(self.height, at.y, other.height, other_at.y).any(|(y, other_y)| {
                self.pixel(Point::new(x, y)).is_some()
                    && other.pixel(Point::new(other_x, other_y)).is_some()
            })
        })
    }
}

/// Leaves `d0.w` other than 0 if the sprite at `a0`, drawn at `d0`, `d1`, meets the one at `a1`,
/// drawn at `d2`, `d3`. In Rust this measured 1.5 times as slow.
#[inline(never)]
unsafe extern "C" fn meet() {
    // SAFETY: only `collides` comes here, and it reads only rows and strips that both have.
    unsafe {
        m68k_asm!(
            // Leaves out the upper sprite's first d3 rows. d1 becomes the rows that are shared.
            ".macro skip_rows size,masks,other_size",
            r"move.w \size,%d1; sub.w %d3,%d1; bls.s 8f",
            r"add.w %d3,%d3; adda.w %d3,\masks; add.w %d3,%d3; adda.w %d3,\masks; move.w \other_size,%d3",
            ".endm",
            ".macro four_rows size,left",
            r"1: .irp row,0,6,12",
            r"move\size \left+\row(%a0),%d0; lsl\size %d2,%d0; and\size \row(%a1),%d0; bne.s 9f",
            ".endr",
            r"move\size \left+18(%a0),%d0; lsl\size %d2,%d0; and\size 18(%a1),%d0",
            "lea 24(%a0),%a0; lea 24(%a1),%a1; dbne %d3,1b; bne.s 9f",
            ".endm",
            // The left sprite's size goes in d4 and its masks in a2, the right one's in d5 and a3,
            // and the columns from one to the other in d2.
            "sub.w %d0,%d2; bge.s 1f; neg.w %d2; exg %a0,%a1; exg %d1,%d3",
            "1: cmp.w (%a0),%d2; bcc.s 8f",
            "move.l (%a0),%d4; move.l (%a1),%d5; lea 10(%a0),%a2; lea 10(%a1),%a3",
            "sub.w %d1,%d3; bge.s 2f; neg.w %d3; skip_rows %d5,%a3,%d4; bra.s 3f",
            "2: skip_rows %d4,%a2,%d5",
            "3: cmp.w %d3,%d1; bls.s 1f; move.w %d3,%d1",
            "1: swap %d4; swap %d5; tst.w %d5; bne.s 5f",
            "8: moveq #0,%d0; rts",
            // On to the left sprite's next strip. If that starts further right, they change sides.
            "4: add.w %d0,%d0; adda.w %d0,%a2; add.w %d0,%d0; adda.w %d0,%a2",
            "sub.w #16,%d2; bcc.s 41f; neg.w %d2; exg %d4,%d5; exg %a2,%a3",
            "41: cmp.w %d4,%d2; bcc.s 8b",
            // Compare two strips: the odd rows, and then the rest by fours.
            "5: cmp.w #16,%d2; jbcc 7f",
            "movea.l %a2,%a0; movea.l %a3,%a1; moveq #3,%d3; and.w %d1,%d3; beq.s 52f",
            "subq.w #1,%d3",
            "51: move.w (%a0),%d0; lsl.w %d2,%d0; and.w (%a1),%d0",
            "addq.l #6,%a0; addq.l #6,%a1; dbne %d3,51b; bne.s 9f",
            "52: move.w %d1,%d3; lsr.w #2,%d3; subq.w #1,%d3; jbcs 7f",
            "subq.w #8,%d2; bcc.s 6f; addq.w #8,%d2",
            "four_rows .w,0; bra.s 7f",
            "9: rts",
            // Past 8 columns only one byte of each is left, with less to shift.
            "6: moveq #0,%d0; four_rows .b,1; addq.w #8,%d2",
            "7: moveq #0,%d0; sub.w #16,%d4; bls.s 9f",
            "move.l %d4,%d0; swap %d0; jbra 4b",
            "9: rts",
            ".purgem skip_rows; .purgem four_rows",
            options(noreturn),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pc_finds_just_the_offsets_at_which_pixels_meet() {
        // Opaque at 0,0 and 17,1.
        let ends = Sprite::from_words(&[18, 2, 0, 0, 0, 0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0x4000]);
        for (x, y) in (-20..20).flat_map(|x| (-3..3).map(move |y| (x, y))) {
            let expected = [(0, 0), (17, 1), (-17, -1)].contains(&(x, y));
            assert_eq!(ends.collides(Point::ZERO, ends, Point::new(x, y)), expected);
        }
        assert!(!ends.collides(Point::new(i16::MIN, 0), ends, Point::new(i16::MAX - 16, -1)));
    }
}
