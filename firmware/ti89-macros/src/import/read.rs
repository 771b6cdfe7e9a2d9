//! From a file's bytes to its frames, in colour. The contents tell the format, not the name.

use std::io::Cursor;

use asefile::AsepriteFile;
use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, Frames, ImageFormat, ImageReader, ImageResult, RgbaImage};

/// Six times what a calculator can hold, which leaves room to pick frames from a larger file.
const MAX_PIXELS: u64 = 1 << 20;

/// At least one frame. They all have one size, which is not empty.
pub fn read(bytes: &[u8], tag: Option<&str>) -> Result<Vec<RgbaImage>, String> {
    let decode = || match (bytes.get(4..6), tag) {
        (Some([0xe0, 0xa5]), _) => aseprite(bytes, tag),
        (_, Some(_)) => Err("only an Aseprite file has tags".into()),
        (_, None) => bitmap(bytes),
    };
    let frames = std::panic::catch_unwind(decode).map_err(|_| "it is damaged")??;
    match frames.first() {
        Some(first) if !first.is_empty() => Ok(frames),
        _ => Err("it has no pixels".into()),
    }
}

fn check_size(width: u32, height: u32, frames: usize) -> Result<(), String> {
    match (u64::from(width) * u64::from(height)).saturating_mul(frames as u64) {
        ..=MAX_PIXELS => Ok(()),
        _ => Err(format!(
            "it is too large: its frames of {width}x{height} come to over {MAX_PIXELS} pixels"
        )),
    }
}

fn bitmap(bytes: &[u8]) -> Result<Vec<RgbaImage>, String> {
    let Ok(format @ (ImageFormat::Png | ImageFormat::Gif | ImageFormat::Bmp)) =
        image::guess_format(bytes)
    else {
        return Err("it is not a PNG, BMP, GIF or Aseprite file".into());
    };
    let damaged = |error| format!("cannot decode it: {error}");
    let reader = || ImageReader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    check_size(width, height, 1)?;
    let Some(animation) = animation(bytes, format).map_err(damaged)? else {
        return Ok(vec![reader().decode().map_err(damaged)?.into_rgba8()]);
    };
    let mut frames = Vec::new();
    for frame in animation {
        frames.push(frame.map_err(damaged)?.into_buffer());
        check_size(width, height, frames.len())?;
    }
    Ok(frames)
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

fn aseprite(bytes: &[u8], tag: Option<&str>) -> Result<Vec<RgbaImage>, String> {
    let file = AsepriteFile::read(bytes).map_err(|error| format!("cannot decode it: {error}"))?;
    let frames = match tag.map(|name| file.tag_by_name(name).ok_or(name)) {
        None => 0..file.num_frames(),
        Some(Ok(tag)) => tag.from_frame()..tag.to_frame() + 1,
        Some(Err(name)) => {
            let tags: Vec<_> = (0..file.num_tags()).map(|id| file.tag(id).name()).collect();
            return Err(format!("it has no tag {name:?}; its tags are {tags:?}"));
        }
    };
    check_size(file.width() as u32, file.height() as u32, frames.len())?;
    // As bytes, since cargo may give that crate another version of `image`.
    let frame = |index| {
        let image = file.frame(index).image();
        RgbaImage::from_raw(image.width(), image.height(), image.into_raw())
            .ok_or_else(|| format!("its frame {index} is cut short"))
    };
    frames.map(frame).collect()
}
