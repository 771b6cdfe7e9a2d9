//! The files that a run leaves: screenshots, animations and reports.

mod file;
mod gif;
mod png;
mod recording;
mod report;

pub use self::png::save_png;
pub(crate) use self::png::{read_png, write_png, write_rgb_png};
pub use file::{OutputError, OutputFile};
pub(crate) use recording::Recording;

/// Repeats each pixel `scale` times both ways.
fn enlarge<'a, T: Copy + 'a>(rows: impl Iterator<Item = &'a [T]>, scale: usize) -> Vec<T> {
    let mut pixels = Vec::new();
    for row in rows {
        let start = pixels.len();
        pixels.extend(row.iter().flat_map(|&p| std::iter::repeat_n(p, scale)));
        for _ in 1..scale {
            pixels.extend_from_within(start..start + row.len() * scale);
        }
    }
    pixels
}
