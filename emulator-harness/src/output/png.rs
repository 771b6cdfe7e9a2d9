//! Pictures as PNG files, in neutral grays.

use std::io::{self, Write};
use std::path::Path;

use png::ColorType;
use ti89_view::enlarge;

use super::{OutputError, OutputFile};
use crate::Picture;

/// Saves a picture with each pixel `scale` times as wide and as high.
///
/// ```no_run
/// # fn shoot(machine: &ti89_harness::Machine) -> Result<(), ti89_harness::output::OutputError> {
/// ti89_harness::output::save_png(&machine.picture(), 3, "screen.png")
/// # }
/// ```
pub fn save_png(
    picture: &Picture,
    scale: usize,
    path: impl AsRef<Path>,
) -> Result<(), OutputError> {
    OutputFile::create(path)?.commit(|out| write_png(picture, scale, out))
}

pub(crate) fn write_png(picture: &Picture, scale: usize, out: &mut dyn Write) -> io::Result<()> {
    let grays = Vec::from_iter(picture.pixels.iter().map(|darkness| !darkness));
    let (width, height) = (picture.width * scale, picture.height * scale);
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Grayscale);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&enlarge(grays.chunks(picture.width), scale))?;
    Ok(writer.finish()?)
}
