//! The encoder of the format that `ti89::sprite::Packed` describes and decodes.

use super::picture::Picture;

const TRANSPARENT: u8 = 4;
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
    let mut chances = [[[128; 4]; 5]; 5];
    let (mut before, mut above) = (0, [0; 256]);
    let mut decisions = Vec::new();
    for row in frames.iter().flat_map(|it| it.pixels.chunks(it.width)) {
        for (x, pixel) in row.iter().enumerate() {
            let symbol = usize::from(pixel.unwrap_or(TRANSPARENT));
            for (guess, chance) in chances[before][above[x % 256]].iter_mut().enumerate() {
                let is_yes = (before + guess) % 5 == symbol;
                decisions.push((is_yes, *chance));
                if is_yes {
                    *chance += (259 - *chance) >> 3;
                    break;
                }
                *chance -= (*chance + 3) >> 3;
            }
            (before, above[x % 256]) = (symbol, symbol);
        }
    }
    decisions
}
