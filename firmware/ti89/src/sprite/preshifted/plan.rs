//! Choosing the bands of a shifted sprite, so that empty words are skipped and full ones need no
//! mask. Sixteen blocks of rows are judged at once, each as a bit of a word.

use super::rows::{BLOCK, Classes, Rows};
use crate::kernels::sprite::thread::Shape;
use crate::sprite::{Mode, Sprite, strips_for};

/// Covers every word that is drawn with exactly one run of rows. `rows` is `sprite` moved right by
/// `shift`. `visit` gets each run's shape, first column, top row and height, and may stop it.
#[inline(always)]
pub(super) fn for_runs(
    (sprite, mode): (&Sprite, Mode),
    (rows, shift): (&Rows, u16),
    mut visit: impl FnMut(Shape, u16, u16, u16) -> Option<()>,
) -> Option<()> {
    let (height, columns) = (
        sprite.height as u16,
        strips_for(sprite.width + shift as i16),
    );
    if let 1..=16 = sprite.width {
        let is_full = sprite.solid != 0 || mode == Mode::Opaque && sprite.width == 16;
        let shape = match (columns, !mode.replaces() || is_full && shift == 0) {
            (1, true) => Shape::Plain,
            (1, false) => Shape::Edge,
            (_, true) => Shape::PlainPair,
            (_, false) => Shape::EdgePair,
        };
        return visit(shape, 0, 0, height);
    }
    let mut first = 0;
    while first < rows.blocks {
        // The blocks that runs from further left have taken, in this column and the next.
        let (mut window, mut taken) = ([Classes::default(); 3], [0; 2]);
        for ahead in 0..columns + 2 {
            window = [window[1], window[2], Classes::default()];
            if ahead < columns {
                // SAFETY: the rows have every column of the shifted sprite, and this block.
                let Classes { plain, edge } = unsafe { rows.classes(ahead, first) };
                let masked = if mode.replaces() { edge } else { 0 };
                (window[2].plain, window[2].edge) = (plain | edge ^ masked, masked);
            }
            let Some(column) = ahead.checked_sub(2) else {
                continue;
            };
            let sets = choose_shapes(window, !taken[0]);
            let [_, plain_pair, _, edge_pair, bridge] = sets;
            taken = [taken[1] | plain_pair | edge_pair | bridge, bridge];
            for (&set, &shape) in sets.iter().zip(&Shape::ALL) {
                let (mut set, mut end) = (set, first * BLOCK);
                while set != 0 {
                    while set & 1 == 0 {
                        (set, end) = (set >> 1, end + BLOCK);
                    }
                    let top = end;
                    while set & 1 != 0 {
                        (set, end) = (set >> 1, end + BLOCK);
                    }
                    visit(shape, column, top, end.min(height) - top)?;
                }
            }
        }
        first += 16;
    }
    Some(())
}

/// For each shape, the `free` blocks in which it is the quickest to start at the first of three
/// columns. A word that is alone costs more as a band of its own than as part of its neighbour's.
#[inline(always)]
fn choose_shapes([first, second, third]: [Classes; 3], free: u16) -> [u16; 5] {
    let (starts, is_last) = (
        (first.plain | first.edge) & free,
        !(second.plain | second.edge),
    );
    let plain = starts & first.plain & is_last;
    let plain_pair = starts & first.plain & second.plain;
    let masked = starts ^ plain ^ plain_pair;
    let edge = masked & (is_last | second.plain & third.plain);
    let bridge = masked & second.plain & third.edge;
    [plain, plain_pair, edge, masked ^ edge ^ bridge, bridge]
}
