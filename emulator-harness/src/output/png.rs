//! Pictures as PNG files, in neutral grays.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use png::ColorType;
use ti89_view::enlarge;

use super::{OutputError, OutputFile};
use crate::Picture;

/// No screenshot is larger, at any scale.
const MOST_PIXELS: u64 = 4096 * 4096;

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
    let grays = Vec::from_iter(picture.pixels.iter().map(|darkness| [!darkness]));
    encode(&grays, ColorType::Grayscale, picture.width, scale, out)
}

pub(crate) fn write_rgb_png(
    pixels: &[[u8; 3]],
    width: usize,
    scale: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    encode(pixels, ColorType::Rgb, width, scale, out)
}

fn encode<const N: usize>(
    pixels: &[[u8; N]],
    color: ColorType,
    width: usize,
    scale: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let height = pixels.len() / width;
    let mut encoder = png::Encoder::new(out, (width * scale) as u32, (height * scale) as u32);
    encoder.set_color(color);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(enlarge(pixels.chunks(width), scale).as_flattened())?;
    Ok(writer.finish()?)
}

/// Reads a PNG of any colour type. What is transparent counts as white.
pub(crate) fn read_png(path: &Path) -> io::Result<Picture> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    let size = (reader.output_buffer_size())
        .filter(|_| u64::from(width) * u64::from(height) <= MOST_PIXELS)
        .ok_or_else(|| io::Error::other(format!("{width}x{height} is too large for a screen")))?;
    let mut samples = vec![0; size];
    let frame = reader.next_frame(&mut samples)?;
    let darkness = |pixel: &[u8]| {
        let sample = |index: usize| u32::from(pixel[index]);
        let gray = match pixel.len() {
            1 | 2 => sample(0),
            _ => (77 * sample(0) + 150 * sample(1) + 29 * sample(2)) >> 8,
        };
        let alpha = match pixel.len() {
            2 | 4 => sample(pixel.len() - 1),
            _ => 255,
        };
        ((255 - gray) * alpha / 255) as u8
    };
    let pixels = samples[..frame.buffer_size()].chunks(frame.color_type.samples());
    Ok(Picture {
        width: frame.width as usize,
        height: frame.height as usize,
        pixels: pixels.map(darkness).collect(),
    })
}
