//! Spreading eight old columns over a strip of a scaled sprite.

use core::mem::{MaybeUninit, offset_of};

use super::cell::Cell;
use crate::kernels::use_assembly;

/// Which old pixel lies under the centre of each new one along an axis.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Axis {
    /// The old pixel.
    pub place: i16,
    /// What is left of the old pixel, less 1, in units of which it has `new_length`.
    pub left: i16,
    pub old_length: i16,
    pub new_length: i16,
    /// 1, or -1 when flipped.
    pub direction: i16,
}

impl Axis {
    /// Moves on by a new pixel. Returns whether that leaves the old one, for `catch_up`.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.left -= self.old_length;
        self.left < 0
    }

    /// Finds the old pixel that `advance` has come to.
    #[inline(always)]
    pub fn catch_up(&mut self) {
        loop {
            self.place += self.direction;
            self.left += self.new_length;
            if self.left >= 0 {
                break;
            }
        }
    }
}

/// The eight old columns, in the row that the top new one comes from.
#[derive(Clone, Copy)]
pub struct Source {
    pub cell: *const Cell,
    pub is_right_half: bool,
    /// Not 0 if every mask is full.
    pub solid: u16,
}

/// Makes the pixels of `more + 1` cells that come from one byte of the old rows. `pixels` has those
/// that each pixel of the byte becomes, from the left. The first byte of a strip writes its cells,
/// and later ones add to them.
///
/// # Safety
/// There must be that many cells, and the source must have the rows that `down` comes to in them.
#[inline(always)]
pub unsafe fn spread(
    pixels: &[u16; 8],
    down: &Axis,
    from: Source,
    to: *mut Cell,
    more: u16,
    is_first: bool,
) {
    if use_assembly() {
        // The mask that a full byte makes, 16 words to look the low nibble up in, and 16 for the high
        // one, which are 16 bytes apart to save a shift.
        let mut tables = MaybeUninit::<[u16; 1 + 16 + 16 * 8]>::uninit();
        // | Register | Holds |
        // |---|---|
        // | a0, a1, a2 | The new cell, the old byte and the tables |
        // | a3, a4 | Where a row starts, and where it is stored |
        // | a5 | The bytes from one old row to the next |
        // | d0, d1 | The nibbles of an old byte |
        // | d2, d3 | The new cell's planes and mask |
        // | d4, d6, d7 | `left`, `old_length` and `new_length` |
        // | d5 | `more` |
        // SAFETY: it steps through the old rows as `Axis` does, reads none after the last new one,
        // and puts back the registers that cannot be operands. The tables are written before use.
        return unsafe {
            m68k_asm!(
                ".macro look_up word",
                "moveq #15,%d1",
                "and.w %d0,%d1",
                "eor.w %d1,%d0",
                "add.w %d1,%d1",
                r"move.w {tables}(%a2,%d1.w),\word",
                r"or.w {tables}+32(%a2,%d0.w),\word",
                ".endm",
                // Stores the cell in as many new rows as the old one covers.
                ".macro store operation",
                r".Lstore_\operation:",
                r"\operation\().l %d2,(%a0)+",
                r"\operation\().w %d3,(%a0)+",
                "sub.w %d6,%d4",
                r"dbmi %d5,.Lstore_\operation",
                "bpl.s .Ldone",
                r".Lcatch_up_\operation:",
                "adda.w %a5,%a1",
                "add.w %d7,%d4",
                r"bmi.s .Lcatch_up_\operation",
                "dbra %d5,.Lrow",
                ".endm",
                "movem.l %a4-%a5,-(%sp)",
                // The tables. Each of d0 to d3 has a pixel of the high nibble above the same one of
                // the low nibble. Counting up, an entry is the one before with what changed XORed in.
                "move.l %d4,-(%sp)",
                ".irp pixels,%d3,%d2,%d1,%d0",
                r"move.w (%a3)+,\pixels",
                r"swap \pixels",
                r"move.w 6(%a3),\pixels",
                ".endr",
                "eor.l %d0,%d1",
                "eor.l %d2,%d3",
                "lea {tables}(%a2),%a3",
                "lea 32(%a3),%a4",
                "swap %d5",
                "move.w #3,%d5",
                "moveq #0,%d4",
                ".Lfour_entries:",
                ".irp entry,0,1,2,3",
                "move.w %d4,(%a3)+",
                r"move.l %d4,16*\entry(%a4)",
                r".if \entry % 2 == 0",
                "eor.l %d0,%d4",
                ".else",
                "eor.l %d1,%d4",
                ".endif",
                ".endr",
                "lea 64(%a4),%a4",
                "eor.l %d2,%d4",
                "exg %d2,%d3",
                "dbra %d5,.Lfour_entries",
                "swap %d5",
                // The mask that a full byte makes.
                "move.w -(%a3),%d3",
                "or.w -16(%a4),%d3",
                "move.w %d3,(%a2)",
                "lea .Lmask(%pc),%a3",
                "tst.w %d6",
                "beq.s .Lchoose_store",
                "lea .Lplanes(%pc),%a3",
                ".Lchoose_store:",
                "lea .Lstore_or(%pc),%a4",
                "tst.b %d7",
                "beq.s .Lstart",
                "lea .Lstore_move(%pc),%a4",
                ".Lstart:",
                "movea.l (%sp)+,%a5",
                "movem.w {left}(%a5),%d4/%d6-%d7",
                "move.w {direction}(%a5),%d0",
                "movea.w %d0,%a5",
                "adda.w %a5,%a5",
                "adda.w %d0,%a5",
                "adda.w %a5,%a5",
                "moveq #0,%d0",
                ".Lrow:",
                "jmp (%a3)",
                ".Lempty:",
                "moveq #0,%d2",
                "moveq #0,%d3",
                "jmp (%a4)",
                ".Lmask:",
                "move.b 4(%a1),%d0",
                "beq.s .Lempty",
                "move.w (%a2),%d3",
                "cmp.b #0xff,%d0",
                "beq.s .Lplanes",
                "look_up %d3",
                ".Lplanes:",
                "move.b (%a1),%d0",
                "look_up %d2",
                "swap %d2",
                "move.b 2(%a1),%d0",
                "look_up %d2",
                "jmp (%a4)",
                "store move",
                "bra.s .Ldone",
                "store or",
                ".Ldone:",
                "movem.l (%sp)+,%a4-%a5",
                ".purgem look_up",
                ".purgem store",
                left = const offset_of!(Axis, left),
                direction = const offset_of!(Axis, direction),
                tables = const size_of::<u16>(),
                inout("a0") to => _,
                inout("a1") from.cell.wrapping_byte_add(from.is_right_half.into()) => _,
                in("a2") tables.as_mut_ptr(),
                inout("a3") pixels => _,
                out("d0") _,
                out("d1") _,
                out("d2") _,
                out("d3") _,
                inout("d4") down => _,
                inout("d5") more => _,
                inout("d6") from.solid => _,
                inout("d7") u16::from(is_first) => _,
            )
        };
    }
    let (top, mut down) = (down.place, *down);
    let widen = |word: u16| {
        let word = if from.is_right_half { word << 8 } else { word };
        let pixels = (pixels.iter().zip(0..)).filter(|(_, x)| word & 0x8000 >> x != 0);
        pixels.fold(0, |word, (pixels, _)| word | pixels)
    };
    for row in 0..=usize::from(more) {
        // SAFETY: `down` is at a row that the caller vouches for, and `row` is below the count.
        unsafe {
            let new = (*from.cell.offset((down.place - top).into())).map(widen);
            let old = if is_first {
                Cell::default()
            } else {
                *to.add(row)
            };
            to.add(row).write(old | new);
        }
        if down.advance() {
            down.catch_up();
        }
    }
}
