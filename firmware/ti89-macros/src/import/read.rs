//! From a file to its frames, in colour. The contents tell the format, not the name.

use std::io::Cursor;
use std::path::Path;

use asefile::AsepriteFile;
use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, Frames, ImageFormat, ImageResult, RgbaImage, io::Reader};

/// Six times what a calculator can hold, which leaves room to pick frames from a larger file.
const MAX_PIXELS: u64 = 1 << 20;

/// At least one frame. They all have one size, which is not empty.
pub fn read(path: &Path, tag: Option<&str>) -> Result<Vec<RgbaImage>, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("cannot read it: {error}"))?;
    let frames = match (bytes.get(4..6), tag) {
        (Some([0xe0, 0xa5]), _) => std::panic::catch_unwind(|| aseprite(&bytes, tag))
            .unwrap_or_else(|_| Err("it is a damaged Aseprite file".into()))?,
        (_, Some(_)) => return Err("only an Aseprite file has tags".into()),
        (_, None) => bitmap(&bytes)?,
    };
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
    let reader = || Reader::with_format(Cursor::new(bytes), format);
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
        ImageFormat::Gif => Some(GifDecoder::new(bytes)?.into_frames()),
        ImageFormat::Png => {
            let decoder = PngDecoder::new(bytes)?;
            decoder.is_apng().then(|| decoder.apng().into_frames())
        }
        _ => None,
    })
}

fn aseprite(bytes: &[u8], tag: Option<&str>) -> Result<Vec<RgbaImage>, String> {
    let mut bytes = bytes.to_vec();
    forget_colour_profile(&mut bytes);
    let file = AsepriteFile::read(&*bytes).map_err(|error| format!("cannot decode it: {error}"))?;
    let frames = match tag.map(|name| file.tag_by_name(name).ok_or(name)) {
        None => 0..file.num_frames(),
        Some(Ok(tag)) => tag.from_frame()..tag.to_frame() + 1,
        Some(Err(name)) => {
            let tags: Vec<_> = (0..file.num_tags()).map(|id| file.tag(id).name()).collect();
            return Err(format!("it has no tag {name:?}; its tags are {tags:?}"));
        }
    };
    check_size(file.width() as u32, file.height() as u32, frames.len())?;
    Ok(frames.map(|index| file.frame(index).image()).collect())
}

/// The library refuses a file with an ICC profile, as Aseprite keeps from an imported picture. Four
/// grays have no use for one, so it is marked as absent.
fn forget_colour_profile(bytes: &mut [u8]) -> Option<()> {
    const FIRST_CHUNK: usize = 128 + 16;
    let mut rest = bytes.get_mut(FIRST_CHUNK..)?;
    loop {
        let length = u32::from_le_bytes(*rest.first_chunk()?);
        let chunk;
        (chunk, rest) = rest.split_at_mut_checked(length as usize)?;
        if let [0x07, 0x20, kind_and_flags @ ..] = chunk.get_mut(4..10)? {
            kind_and_flags.fill(0);
            return Some(());
        }
    }
}
