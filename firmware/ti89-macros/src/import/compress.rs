//! The encoder of the format that `ti89::sprite::Packed` describes and decodes.

use std::collections::HashMap;

use super::picture::{Picture, STRIP};

/// The decoder reads a byte whenever its state is below this.
const LEAST_STATE: u32 = 0x1000;

pub fn compress(frames: &[Picture]) -> Vec<u8> {
    // The decoder undoes these steps, so they go from the last decision to the first.
    let (mut state, mut bytes) = (LEAST_STATE, Vec::new());
    for (is_yes, chance) in decisions(frames).into_iter().rev() {
        let (start, share) = if is_yes {
            (0, chance)
        } else {
            (chance, 256 - chance)
        };
        while state >= share * LEAST_STATE {
            bytes.push(state as u8);
            state >>= 8;
        }
        state = ((state / share) << 8) + state % share + start;
    }
    while state != 0 {
        bytes.push(state as u8);
        state >>= 8;
    }
    bytes.reverse();
    bytes
}

/// Each decision, and the chance of a yes in 256ths that the decoder will have for it.
fn decisions(frames: &[Picture]) -> Vec<(bool, u32)> {
    let mut chances = HashMap::new();
    let mut decisions = Vec::new();
    let mut decide = |context: Option<[u8; 3]>, is_yes: bool| {
        let chance = chances.entry(context).or_insert(128);
        decisions.push((is_yes, *chance));
        match is_yes {
            true => *chance += (259 - *chance) >> 3,
            false => *chance -= (*chance + 3) >> 3,
        }
        is_yes
    };
    let mut before = 0;
    for frame in frames {
        let mut above = vec![0; frame.width.next_multiple_of(STRIP)];
        for row in frame.pixels.chunks(frame.width) {
            let symbol = |pixel: &Option<u8>| pixel.map_or(0, |level| level + 1);
            let mut row: Vec<u8> = row.iter().map(symbol).collect();
            row.resize(above.len(), 0);
            for (cell, above) in row.chunks(STRIP).zip(above.chunks(STRIP)) {
                if decide(None, cell == above) {
                    continue;
                }
                for (&symbol, &above) in cell.iter().zip(above) {
                    for guess in 0..4 {
                        if decide(Some([before, above, guess]), (before + guess) % 5 == symbol) {
                            break;
                        }
                    }
                    before = symbol;
                }
            }
            above = row;
        }
    }
    decisions
}
