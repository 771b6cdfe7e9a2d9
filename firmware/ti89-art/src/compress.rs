//! The encoders of the forms that `ti89::sprite::Packed` unpacks.

use super::format::{
    EVEN_SHARE, FILE_TAG, GREATEST_SHARE, HEADER_BYTES, LEARNING_SHIFT, LEAST_RANGE, SHARE_STEP,
    checksum,
};
use super::picture::{Picture, STRIP};

/// Transparent, and the four levels.
const SYMBOLS: usize = 5;

/// The source of the definitions that the engine shares.
pub const FORMAT_SOURCE: &str = include_str!("format.rs");

/// Frames of one size, as the engine's `Packed` holds them.
pub fn compress(frames: &[Picture]) -> Vec<u8> {
    with_header(frames, &code(frames))
}

/// The form that is quick to unpack: an LZ4 block of every cell's light word, then every dark word,
/// then every mask.
pub fn compress_fast(frames: &[Picture]) -> Vec<u8> {
    let cells: Vec<[u16; 3]> = frames.iter().flat_map(Picture::cells).collect();
    let plane = |plane: usize| cells.iter().flat_map(move |cell| cell[plane].to_be_bytes());
    with_header(frames, &lz4(&Vec::from_iter((0..3).flat_map(plane))))
}

/// One LZ4 block.
pub fn lz4(bytes: &[u8]) -> Vec<u8> {
    lz4_flex::block::compress(bytes)
}

/// What `Packed::from_bytes` reads.
pub fn art_file(frames: &[Picture]) -> Vec<u8> {
    sealed(&compress(frames))
}

/// A compressed image with the tag and the checksum of a file.
pub fn sealed(image: &[u8]) -> Vec<u8> {
    [&FILE_TAG, &checksum(image), image].concat()
}

fn with_header(frames: &[Picture], pixels: &[u8]) -> Vec<u8> {
    let header: [usize; HEADER_BYTES / 2] = [frames[0].width, frames[0].height, frames.len()];
    let header = header.map(|number| (number as u16).to_be_bytes());
    [header.as_flattened(), pixels].concat()
}

fn code(frames: &[Picture]) -> Vec<u8> {
    let mut coder = Coder {
        range: u16::MAX,
        sums: vec![0; 16],
    };
    let mut cell_differs = [Question::NEW; SYMBOLS];
    let mut guesses = [[[Question::NEW; SYMBOLS - 1]; SYMBOLS]; SYMBOLS];
    let mut before = 0;
    for frame in frames {
        let mut above = vec![0; frame.width.next_multiple_of(STRIP)];
        for row in frame.pixels.chunks(frame.width) {
            let symbol = |pixel: &Option<u8>| pixel.map_or(0, |level| usize::from(level) + 1);
            let mut row: Vec<usize> = row.iter().map(symbol).collect();
            row.resize(above.len(), 0);
            for (cell, above) in row.chunks(STRIP).zip(above.chunks(STRIP)) {
                if !coder.answer(&mut cell_differs[before], cell != above) {
                    continue;
                }
                for (&symbol, &above) in cell.iter().zip(above) {
                    for (guess, question) in guesses[before][above].iter_mut().enumerate() {
                        if coder.answer(question, (before + guess) % SYMBOLS == symbol) {
                            break;
                        }
                    }
                    before = symbol;
                }
            }
            above = row;
        }
    }
    coder.finish()
}

/// What the decoder has learnt about one of its questions.
#[derive(Clone, Copy)]
struct Question {
    expected: bool,
    /// The part of the range that stands for the other answer.
    share: u16,
}

impl Question {
    const NEW: Self = Self {
        expected: true,
        share: EVEN_SHARE,
    };
}

struct Coder {
    range: u16,
    /// The bits of the range's start, highest first, with their carries still to make.
    sums: Vec<u64>,
}

impl Coder {
    /// Codes an answer, and hands it back.
    fn answer(&mut self, question: &mut Question, answer: bool) -> bool {
        let share = question.share;
        if answer == question.expected {
            *self.sums.last_mut().expect("there are 16 or more") += u64::from(share);
            self.range -= share;
            if self.range < LEAST_RANGE {
                question.share -= share >> LEARNING_SHIFT;
            }
        } else {
            self.range = share;
            question.share += (share >> LEARNING_SHIFT) + SHARE_STEP;
            if question.share >= GREATEST_SHARE {
                (question.expected, question.share) = (answer, EVEN_SHARE);
            }
        }
        while self.range < LEAST_RANGE {
            self.range *= 2;
            self.sums.push(0);
        }
        answer
    }

    fn finish(self) -> Vec<u8> {
        let mut bytes = vec![0; self.sums.len().div_ceil(16) * 2];
        let mut carry = 0;
        for (place, sum) in self.sums.iter().enumerate().rev() {
            carry += sum;
            bytes[place / 8] |= (carry as u8 & 1) << (7 - place % 8);
            carry >>= 1;
        }
        bytes
    }
}
