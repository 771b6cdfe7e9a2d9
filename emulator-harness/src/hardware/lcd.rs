//! The LCD, scanned row by row and averaged over time.

use std::collections::VecDeque;

pub const ROWS: usize = 128;
const STRIDE: usize = 30;
const KEPT_FRAMES: usize = 24;

/// The screen as the eye sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Row by row, from 0 for clear to 255 for dark.
    pub pixels: Vec<u8>,
}

impl Picture {
    /// A pixel's darkness.
    pub fn get(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * self.width + x]
    }
    /// The nearest of the four shades.
    pub fn level(&self, x: usize, y: usize) -> u8 {
        ((u16::from(self.get(x, y)) + 42) / 85) as u8
    }
}

/// One scan of the LCD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LcdFrame {
    /// When it ended.
    pub cycle: u64,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// `width / 8` bytes a row.
    pub bits: Vec<u8>,
}

impl LcdFrame {
    /// Whether a pixel was dark.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.bits[(y * self.width + x) / 8] << (x % 8) & 0x80 != 0
    }
}

#[derive(Default)]
pub struct Lcd {
    pub size: (usize, usize),
    pub row: usize,
    pub base: usize,
    pub frame_count: u64,
    pub recorded: Option<Vec<LcdFrame>>,
    bits: Vec<u8>,
    recent: VecDeque<LcdFrame>,
}

impl Lcd {
    /// Latches the next row. Returns whether that ended a frame.
    pub fn scan_row(&mut self, ram: &[u8], on: bool, cycle: u64) -> bool {
        let (width, height) = self.size;
        if self.row < height {
            let start = self.base + self.row * STRIDE;
            self.bits.extend(
                (start..start + width / 8).map(|at| if on { ram[at % ram.len()] } else { 0 }),
            );
        }
        self.row = (self.row + 1) % ROWS;
        if self.row == 0 {
            let frame = LcdFrame {
                cycle,
                width,
                height,
                bits: std::mem::take(&mut self.bits),
            };
            self.recorded
                .iter_mut()
                .for_each(|all| all.push(frame.clone()));
            self.recent.push_front(frame);
            self.recent.truncate(KEPT_FRAMES);
            self.frame_count += 1;
        }
        self.row == 0
    }

    pub fn picture(&self, frames: usize) -> Picture {
        let (width, height) = self.size;
        let mut pixels = vec![0u8; width * height];
        for frame in self.recent.iter().take(frames) {
            for (eight, byte) in pixels.chunks_exact_mut(8).zip(&frame.bits) {
                eight
                    .iter_mut()
                    .enumerate()
                    .for_each(|(bit, sum)| *sum += byte >> (7 - bit) & 1);
            }
        }
        let count = frames.min(self.recent.len()).max(1) as u16;
        pixels
            .iter_mut()
            .for_each(|sum| *sum = (u16::from(*sum) * 255 / count) as u8);
        Picture {
            width,
            height,
            pixels,
        }
    }
}
