//! Replacing each gray with a pattern.

use crate::Frame;
use crate::frame::{PLANE_BYTES, ROW_BYTES};
use crate::kernels::plane::{COLUMNS, DARK, Pair, ROW};
use crate::kernels::use_assembly;
use crate::kernels::visible::Rows;

/// What each gray becomes in one row: 32 pixels of the light plane, and of the dark one. Each
/// repeats every eight pixels.
pub type Patterns = [[[u16; 2]; 2]; 4];

/// What is known of some [`Patterns`].
pub const ANY_PATTERNS: u8 = 0;
/// White stays white, and light gray has no dark bit.
pub const LIGHTER: u8 = 1;
/// Black stays black, and dark gray keeps its dark bit.
pub const DARKER: u8 = 2;

/// Rewrites the first of `rows`, and every fourth after it.
pub fn map<const KIND: u8>(frame: &mut Frame, rows: Rows, patterns: &Patterns) {
    let (mut row, rows) = (frame.word_at(0, rows.first()), (rows.count() + 3) >> 2);
    let end = row.wrapping_add(usize::from(rows * 4 * ROW as u16));
    let pattern = |level: usize, plane: usize| bytemuck::cast::<_, u32>(patterns[level][plane]);
    // SAFETY: each way reads the patterns, and rewrites the visible words of those rows. a4 to a6,
    // which cannot be named as operands, are put back.
    unsafe {
        if use_assembly() && KIND == ANY_PATTERNS {
            // With l and d the old planes, a new one is w ^ l & x ^ d & (y ^ l & z).
            // | d0, a2, d4, a4 | w, x, y, z of the light plane | d2, d3 | l, d    | a0 | the word |
            // | d1, a3, d5, a5 | those of the dark one | d6, d7 | scratch | a1, a6 | where to stop |
            return m68k_asm!(
                ".macro prepare w, x, y, z",
                "eor.l \\y,\\z",
                "eor.l \\w,\\x",
                "eor.l \\x,\\z",
                "eor.l \\w,\\y",
                ".endm",
                ".macro pick w, x, y, z, place",
                "move.l \\z,%d6",
                "and.l %d2,%d6",
                "eor.l \\y,%d6",
                "and.l %d3,%d6",
                "move.l \\x,%d7",
                "and.l %d2,%d7",
                "eor.l %d7,%d6",
                "eor.l \\w,%d6",
                "move.l %d6,\\place",
                ".endm",
                "movem.l %a4-%a6,-(%sp)",
                "movea.l %a2,%a6",
                "movem.l (%a1),%d0-%d7",
                "prepare %d0,%d2,%d4,%d6",
                "prepare %d1,%d3,%d5,%d7",
                "movea.l %d2,%a2",
                "movea.l %d3,%a3",
                "movea.l %d6,%a4",
                "movea.l %d7,%a5",
                ".Lrow:",
                "lea 20(%a0),%a1",
                ".Lpair:",
                "move.l (%a0),%d2",
                "move.l {dark}(%a0),%d3",
                "pick %d1,%a3,%d5,%a5,{dark}(%a0)",
                "pick %d0,%a2,%d4,%a4,(%a0)+",
                "cmpa.l %a0,%a1",
                "bne.s .Lpair",
                "lea 4*{row}-20(%a0),%a0",
                "cmpa.l %a0,%a6",
                "bne.s .Lrow",
                "movem.l (%sp)+,%a4-%a6",
                ".purgem prepare",
                ".purgem pick",
                dark = const PLANE_BYTES,
                row = const ROW_BYTES,
                inout("a0") row => _,
                inout("a1") patterns => _,
                inout("a2") end => _,
                out("d0") _, out("d1") _, out("d2") _, out("d3") _,
                out("d4") _, out("d5") _, out("d6") _, out("d7") _, out("a3") _,
            );
        }
        if use_assembly() {
            // Lighter, the light plane is l & x ^ d & (y ^ l & z) and the dark one d & (p ^ l & q).
            // Darker is the same on the negative, which makes each & an |.
            let (light, dark) = (|level| pattern(level, 0), |level| pattern(level, 1));
            let (x, y, z, p, q) = match KIND {
                LIGHTER => (light(1), light(2), light(3), dark(2), dark(3)),
                _ => (light(2), !light(1), !light(0), !dark(1), dark(0)),
            };
            return m68k_asm!(
                ".macro mask with, bits",
                ".if {is_lighter}",
                "and.l \\with,\\bits",
                ".else",
                "or.l \\with,\\bits",
                ".endif",
                ".endm",
                ".Lrow:",
                ".rept 5",
                "move.l ({light}),{l}",
                "move.l ({dark}),{d}",
                "move.l {q},{new}",
                "mask {l},{new}",
                "eor.l {p},{new}",
                "mask {d},{new}",
                "move.l {new},({dark})+",
                "move.l {z},{new}",
                "mask {l},{new}",
                "eor.l {y},{new}",
                "mask {d},{new}",
                "mask {x},{l}",
                "eor.l {l},{new}",
                ".if !{is_lighter}",
                "not.l {new}",
                ".endif",
                "move.l {new},({light})+",
                ".endr",
                "lea 4*{row}-20({light}),{light}",
                "lea 4*{row}-20({dark}),{dark}",
                "dbra {rows},.Lrow",
                ".purgem mask",
                is_lighter = const (KIND == LIGHTER) as u8,
                row = const ROW_BYTES,
                light = inout(reg_addr) row => _,
                dark = inout(reg_addr) row.add(DARK) => _,
                rows = inout(reg_data) rows - 1 => _,
                x = in(reg_data) x,
                y = in(reg_data) y,
                p = in(reg_data) p,
                z = in(reg_addr) x ^ y ^ z,
                q = in(reg_addr) p ^ q,
                l = out(reg_data) _,
                d = out(reg_data) _,
                new = out(reg_data) _,
                options(nostack),
            );
        }
        while row != end {
            for pair in 0..usize::from(COLUMNS / 2) {
                let light = row.cast::<Pair>().add(pair);
                let dark = light.byte_add(PLANE_BYTES);
                let (l, d) = ((*light).0, (*dark).0);
                let pick = |clear: u32, set: u32, by: u32| clear ^ (clear ^ set) & by;
                let plane = |n: usize| {
                    let pale = pick(pattern(0, n), pattern(1, n), l);
                    Pair(pick(pale, pick(pattern(2, n), pattern(3, n), l), d))
                };
                (*light, *dark) = (plane(0), plane(1));
            }
            row = row.wrapping_add(4 * ROW);
        }
    }
}
