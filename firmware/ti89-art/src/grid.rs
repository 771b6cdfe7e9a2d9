//! Where the frames of a sheet are.

use image::RgbaImage;

/// Frames in rows and columns. Each pair is across and then down, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The size of one.
    pub frame: (usize, usize),
    /// Between two frames.
    pub spacing: (usize, usize),
    /// Round them all.
    pub margin: (usize, usize),
}

impl Grid {
    /// The frames side by side, without what is between and round them.
    pub(crate) fn close_up(&self, image: &RgbaImage) -> Result<RgbaImage, String> {
        let Self {
            frame,
            spacing,
            margin,
        } = *self;
        let (across, down) = (image.width() as usize, image.height() as usize);
        let columns = kept(across, frame.0, spacing.0, margin.0);
        let rows = kept(down, frame.1, spacing.1, margin.1);
        let (columns, rows) = columns.zip(rows).ok_or_else(|| {
            format!(
                "its {across}x{down} pixels do not divide into parts of {}x{} \
                 with a spacing of {spacing:?} and a margin of {margin:?}",
                frame.0, frame.1
            )
        })?;
        let pixel = |x: u32, y: u32| image[(columns[x as usize], rows[y as usize])];
        let (width, height) = (columns.len() as u32, rows.len() as u32);
        Ok(RgbaImage::from_fn(width, height, pixel))
    }
}

/// Along one axis, the pixels that are in a frame. Packers differ in what follows the last frame:
/// the margin, the spacing, both or neither.
fn kept(length: usize, frame: usize, spacing: usize, margin: usize) -> Option<Vec<u32>> {
    let pitch = frame + spacing;
    let span = [margin, margin + spacing, spacing, 0]
        .into_iter()
        .filter_map(|after| length.checked_sub(margin + after))
        .find(|span| span % pitch == frame % pitch && *span > 0)?;
    let inside = (0..span).filter(|place| place % pitch < frame);
    Some(inside.map(|place| (margin + place) as u32).collect())
}
