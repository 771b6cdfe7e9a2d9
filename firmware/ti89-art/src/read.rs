//! From a file's bytes to its frames, in colour. The contents tell the format, not the name.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::imageops::crop_imm;
use image::{AnimationDecoder, Frames, ImageFormat, ImageReader, ImageResult, RgbaImage};

use super::aseprite;
use super::clip::{Clip, Timing, check_size};

/// At least one frame, which is not empty.
pub fn read(bytes: &[u8], tag: Option<&str>) -> Result<Clip, String> {
    let decode = || match tag {
        _ if aseprite::is_aseprite(bytes) => aseprite::read(bytes, tag),
        Some(_) => Err("only an Aseprite file has tags".into()),
        None => bitmap(bytes),
    };
    let clip = std::panic::catch_unwind(decode).map_err(|_| "it is damaged")??;
    match clip.images.first() {
        Some(first) if !first.is_empty() => Ok(clip),
        _ => Err("it has no pixels".into()),
    }
}

fn bitmap(bytes: &[u8]) -> Result<Clip, String> {
    let Ok(format @ (ImageFormat::Png | ImageFormat::Gif | ImageFormat::Bmp)) =
        image::guess_format(bytes)
    else {
        return Err("it is not a PNG, BMP, GIF or Aseprite file".into());
    };
    let damaged = |error| format!("cannot decode it: {error}");
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader.into_dimensions().map_err(damaged)?;
    check_size(width, height, 1)?;
    let (mut images, mut timing) = (Vec::new(), Timing::default());
    match animation(bytes, format).map_err(damaged)? {
        None => images.push(still(bytes, format, width, height).map_err(damaged)?),
        Some(frames) => {
            for frame in frames {
                let frame = frame.map_err(damaged)?;
                let (numerator, denominator) = frame.delay().numer_denom_ms();
                timing.milliseconds.push(match numerator / denominator {
                    // As in browsers, so that it plays as its author saw it.
                    ..=10 => 100,
                    delay => delay,
                });
                images.push(frame.into_buffer());
                check_size(width, height, images.len())?;
            }
        }
    }
    Ok(Clip { images, timing })
}

fn animation(bytes: &[u8], format: ImageFormat) -> ImageResult<Option<Frames<'_>>> {
    Ok(match format {
        ImageFormat::Gif => Some(GifDecoder::new(Cursor::new(bytes))?.into_frames()),
        ImageFormat::Png => {
            let decoder = PngDecoder::new(Cursor::new(bytes))?;
            match decoder.is_apng()? {
                true => Some(decoder.apng()?.into_frames()),
                false => None,
            }
        }
        _ => None,
    })
}

fn still(bytes: &[u8], format: ImageFormat, width: u32, height: u32) -> ImageResult<RgbaImage> {
    let mut bytes = bytes.to_vec();
    if format == ImageFormat::Bmp {
        admit_row_padding(&mut bytes, width);
    }
    let image = image::load_from_memory_with_format(&bytes, format)?.into_rgba8();
    Ok(crop_imm(&image, 0, 0, width, height).to_image())
}

/// ImageMagick pads each row of a run-length BMP to four bytes, and encodes the padding too. This
/// widens the picture to take it in.
fn admit_row_padding(bmp: &mut [u8], width: u32) {
    const HEADER_SIZE_AT: usize = 14;
    const WIDTH_AT: usize = 18;
    const COMPRESSION_AT: usize = 30;
    let field = |at: usize| Some(u32::from_le_bytes(*bmp.get(at..)?.first_chunk()?));
    let pixels_in_four_bytes = match (field(HEADER_SIZE_AT), field(COMPRESSION_AT)) {
        (Some(40..), Some(1)) => 4,
        (Some(40..), Some(2)) => 8,
        _ => return,
    };
    let padded = width.next_multiple_of(pixels_in_four_bytes);
    bmp[WIDTH_AT..][..4].copy_from_slice(&padded.to_le_bytes());
}
