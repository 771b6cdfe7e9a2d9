//! Aseprite files, with the pixels that Aseprite exports to a PNG.

mod blend;
mod chunks;
mod compose;
#[cfg(test)]
mod tests;

use aseprite::{AsepriteFile, LoopDirection};

use super::clip::{Clip, Direction, Timing, check_size};
use chunks::Outline;

pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// The frames of `tag`, or all of them, in the file's order.
pub fn read(bytes: &[u8], tag: Option<&str>) -> Result<Clip, String> {
    let outline = Outline::read(bytes).ok_or("it is damaged or cut short")?;
    let file = AsepriteFile::from_reader(&outline.essentials[..])
        .map_err(|error| format!("cannot decode it: {error}"))?;
    let (frames, direction, passes) = match tag {
        None => (0..file.frames().len(), LoopDirection::Forward, 0),
        Some(name) => {
            let tag = (file.tags().iter().find(|tag| tag.name == name)).ok_or_else(|| {
                let tags: Vec<_> = file.tags().iter().map(|tag| &tag.name).collect();
                format!("it has no tag {name:?}; its tags are {tags:?}")
            })?;
            let end = file.frames().len().min(tag.to_frame + 1);
            (tag.from_frame..end, tag.direction, tag.repeat)
        }
    };
    check_size(file.width().into(), file.height().into(), frames.len())?;
    let duration = |frame: usize| match file.frames()[frame].duration_ms {
        0 => outline.default_duration.into(),
        own => own.into(),
    };
    let timing = Timing {
        milliseconds: frames.clone().map(duration).collect(),
        direction: match direction {
            LoopDirection::Reverse => Direction::Reverse,
            LoopDirection::PingPong => Direction::PingPong,
            LoopDirection::PingPongReverse => Direction::PingPongReverse,
            _ => Direction::Forward,
        },
        passes,
    };
    let images = frames.map(|frame| compose::frame(&file, frame, &outline.palettes[frame]));
    Ok(Clip {
        images: images.collect::<Result<_, _>>()?,
        timing,
    })
}
