//! `data --image`: turns an image into the bytes that the engine's `Packed::from_bytes` reads.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use ti89_art::{Art, MAX_BYTES, MAX_SIDE, MAX_TILES, Picture, Recipe, compress};

/// The variable's type, unless another is given.
pub const KIND: &str = "ART";

#[derive(clap::Args)]
pub struct ImageArgs {
    /// Read each file as an image, and store it as compressed art of type ART
    #[arg(long)]
    pub image: bool,
    /// Cut the image into the frames of a sheet
    #[arg(long, value_name = "WxH", value_parser = size, requires = "image")]
    frame: Option<(usize, usize)>,
    /// Cut it into a tile set, whose tiles have this side
    #[arg(long, value_name = "8|16", value_parser = tile_size, requires = "image", conflicts_with = "frame")]
    tiles: Option<(usize, usize)>,
}

/// The bytes, and what has probably not come out as the image's author meant.
pub fn pack(args: &ImageArgs, path: &Path) -> Result<(Vec<u8>, Vec<String>)> {
    let art =
        Art::read(&std::fs::read(path)?, &Recipe::default()).map_err(|cause| anyhow!(cause))?;
    let (across, down) = (art.pictures[0].width, art.pictures[0].height);
    let size @ (width, height) = args.frame.or(args.tiles).unwrap_or((across, down));
    ensure!(
        across % width == 0 && down % height == 0,
        "its {across}x{down} pixels do not divide into parts of {width}x{height}"
    );
    let each = (across / width) * (down / height);
    let parts =
        |picture: &Picture| Vec::from_iter((0..each).map(|index| picture.part(size, index)));
    let mut frames: Vec<Picture> = art.pictures.iter().flat_map(parts).collect();
    if args.tiles.is_some() {
        let count = frames.len();
        ensure!(
            count <= MAX_TILES,
            "it has {count} tiles, and a tile set holds at most {MAX_TILES}"
        );
        frames = vec![Picture::stacked(&frames)];
    }
    ensure!(
        width.max(height) <= MAX_SIDE,
        "a side can be at most {MAX_SIDE} pixels"
    );
    let bytes = 2 * frames[0].sprite_words().len() * frames.len() + 6;
    ensure!(
        bytes <= MAX_BYTES,
        "it would unpack to {bytes} bytes, and the calculator holds at most {MAX_BYTES} in one piece"
    );
    Ok((compress::art_file(&frames), art.warnings))
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|&side| side != 0);
    let sides = text.split_once(['x', 'X']);
    let size = sides.and_then(|(width, height)| Some((side(width)?, side(height)?)));
    size.ok_or("give a width and a height, as 16x24")
}

fn tile_size(text: &str) -> Result<(usize, usize), &'static str> {
    match text.parse() {
        Ok(side @ (8 | 16)) => Ok((side, side)),
        _ => Err("a tile's side is 8 or 16"),
    }
}
