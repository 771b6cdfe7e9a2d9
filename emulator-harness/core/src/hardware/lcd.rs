//! The LCD controller, which scans one row at a time.
//!
//! The scan is worked out late, but always before anything that it depends on changes: the plane
//! on show is guarded, so that writes to it arrive here.

use std::ops::Range;

use ti89_cpu::{Memory, RAM_BYTES};

use super::clock::{Fine, cycle, fine};
use super::picture::{History, LcdFrame};
use super::{PLANE_BYTES, ROW_BYTES, SCREEN, guard};

pub(super) const USUAL_CLOCKS_PER_ROW: u32 = 64;

/// What the ports ask of the controller.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// The plane to show from the next frame on.
    pub plane: u32,
    pub row_bytes: usize,
    pub rows: usize,
    pub clocks_per_row: u32,
    pub on: bool,
    /// Whether rows and frames are signalled at all.
    pub synchronises: bool,
}

/// A run of writes that moves through the plane from row to row, as a copy does.
#[derive(Default)]
struct Sweep {
    row: usize,
    /// The first frame that shows the latest write.
    frame: u64,
    /// The first frame that shows the latest write that changed something.
    changed_frame: Option<u64>,
}

pub(crate) struct Lcd {
    clock: Fine,
    pub(super) settings: Settings,
    width: usize,
    height: usize,
    plane: u32,
    row: usize,
    next_row: Fine,
    frame: u64,
    /// Bit 7 of port 0x70001D.
    pub(super) frame_bit: bool,
    scanned: Vec<u8>,
    sweep: Sweep,
    last_torn: Option<u64>,
    pub torn_frames: u64,
    pub history: History,
    pub recording: Option<Vec<LcdFrame>>,
}

impl Lcd {
    pub(super) fn new(clock: Fine, width: usize, height: usize, memory: &mut Memory) -> Self {
        guard::set(memory, plane_range(SCREEN), guard::ON_SHOW);
        Self {
            clock,
            settings: Settings {
                plane: SCREEN,
                row_bytes: ROW_BYTES,
                rows: 128,
                clocks_per_row: USUAL_CLOCKS_PER_ROW,
                on: true,
                synchronises: true,
            },
            width,
            height,
            plane: SCREEN,
            row: 0,
            next_row: 0,
            frame: 0,
            frame_bit: false,
            scanned: vec![0; width / 8 * height],
            sweep: Sweep::default(),
            last_torn: None,
            torn_frames: 0,
            history: History::new(width, height),
            recording: None,
        }
    }

    fn row_period(&self) -> Fine {
        self.clock * Fine::from(self.settings.clocks_per_row)
    }

    pub fn is_on(&self) -> bool {
        self.settings.on
    }

    /// Starts the scan again from the top.
    pub fn restart(&mut self, now: u64) {
        self.row = 0;
        self.next_row = fine(now);
    }

    /// When the next frame starts.
    pub fn next_event(&self) -> u64 {
        let rows_left = self.settings.rows.saturating_sub(self.row);
        cycle(self.next_row + rows_left as Fine * self.row_period())
    }

    #[inline]
    pub fn advance(&mut self, memory: &mut Memory, now: u64) {
        while self.next_row <= fine(now) {
            if self.row >= self.settings.rows {
                self.start_frame(memory);
            }
            if self.row < self.height {
                let bytes = self.width / 8;
                let from = self.plane as usize + self.row * self.settings.row_bytes;
                let row = &mut self.scanned[self.row * bytes..][..bytes];
                match memory.ram.get(from..from + bytes) {
                    Some(pixels) if self.settings.on => row.copy_from_slice(pixels),
                    _ => row.fill(0),
                }
            }
            self.row += 1;
            self.next_row += self.row_period();
        }
    }

    fn start_frame(&mut self, memory: &mut Memory) {
        // A frame of too few rows repeats down the screen.
        let scanned_bytes = self.row * self.width / 8;
        for at in scanned_bytes..self.scanned.len() {
            self.scanned[at] = self.scanned[at - scanned_bytes];
        }
        self.history.push(&self.scanned);
        if let Some(recording) = &mut self.recording {
            recording.push(LcdFrame {
                cycle: cycle(self.next_row),
                width: self.width,
                height: self.height,
                bits: self.scanned.clone(),
            });
        }
        self.row = 0;
        self.frame += 1;
        self.frame_bit ^= self.settings.synchronises;
        if self.plane != self.settings.plane {
            guard::clear(memory, plane_range(self.plane), guard::ON_SHOW);
            self.plane = self.settings.plane;
            guard::set(memory, plane_range(self.plane), guard::ON_SHOW);
            self.sweep = Sweep::default();
        }
    }

    /// Notes a write to the plane on show. A frame is torn when it shows only a part of what one
    /// sweep changed, because the sweep and the scan crossed.
    pub fn note_write(&mut self, address: u32, changes: bool) {
        let offset = address.wrapping_sub(self.plane) as usize;
        let row = offset / ROW_BYTES;
        if row >= self.height || offset % ROW_BYTES >= self.width / 8 {
            return;
        }
        let frame = self.frame + u64::from(row < self.row);
        let sweep = &mut self.sweep;
        if row.abs_diff(sweep.row) > 1 || frame.abs_diff(sweep.frame) > 1 {
            sweep.changed_frame = None;
        }
        (sweep.row, sweep.frame) = (row, frame);
        if changes && let Some(earlier) = sweep.changed_frame.replace(frame) {
            let torn = Some(earlier.min(frame));
            if earlier.abs_diff(frame) == 1 && self.last_torn != torn {
                self.last_torn = torn;
                self.torn_frames += 1;
            }
        }
    }
}

fn plane_range(plane: u32) -> Range<u32> {
    plane..(plane + PLANE_BYTES).min(RAM_BYTES as u32)
}
